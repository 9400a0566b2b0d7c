"""The turns that a rabbit needs from each space, if it is alone and may let a spin go by."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf

from companion.games.lotti.position import Board

ODDS = {1: 0.4, 2: 0.2, 3: 0.2}
"""The chance of a spin that hops so many spaces, on the stand-in wheel."""
WAIT_FOR_A_SPIN = 5.0
"""How many turns it takes, on average, until a plank or the bridge can be moved."""
NO_SITE = -1
_Way = tuple[int, int, int]
"""One way to play a spin: its count, where it ends, and the bridge's site if it crosses one."""


@lru_cache(maxsize=128)
def turns_needed(
    board: Board, planks: tuple[int, ...], bridge: int, exact: bool
) -> tuple[float, ...]:
    """The turns that are needed from each space, worked out backwards from the finish."""
    finish, open_holes = board.finish, set(board.holes).difference(planks)
    turns = [0.0] * (finish + 1)

    def wait_for(space: int) -> float:
        """The turns that it costs to wait until a plank or the bridge is brought to a space."""
        # Nearer things cost more, or one that lies usefully far ahead would never be fetched.
        return WAIT_FOR_A_SPIN * (1.5 - space / finish)

    def taking(ways: tuple[_Way, ...], covered: int | None, site: int) -> float:
        """The turns needed by these ways, with one more hole covered and the bridge at a site."""
        best = dict.fromkeys(ODDS, inf)
        for count, to, crossed in ways:
            if crossed in (NO_SITE, site) and (to not in open_holes or to == covered):
                best[count] = min(best[count], turns[to])
        return _with_the_best_spins(best.values())

    for space, ways in reversed(list(enumerate(_ways(board, exact)))):
        least = taking(ways, None, bridge)
        # Or it first waits for the plank or the bridge that one of its ways lacks.
        for _, to, crossed in ways:
            site = bridge if crossed == NO_SITE else crossed
            wait = wait_for(to) if to in open_holes else 0.0
            if site != bridge:
                wait += wait_for(board.bridges[site][0])
            if wait and wait + 1 + turns[to] < least:
                least = min(least, wait + taking(ways, to, site))
        turns[space] = least
    return tuple(turns)


def reach(board: Board, space: int) -> set[int]:
    """The spaces on which one spin could end, with the bridge at either site."""
    if space >= board.finish:
        return set()
    return {to for _, to, _ in _ways(board, True)[space]}


@lru_cache(maxsize=4)
def _ways(board: Board, exact: bool) -> tuple[tuple[_Way, ...], ...]:
    """For each space before the finish, every way to play a spin from it."""
    # If the finish has to be hit exactly, a hop can overshoot it, and is then dropped.
    furthest = board.finish + 1 if exact else board.finish

    def ways_from(space: int) -> Iterable[_Way]:
        ends = {(space, NO_SITE)}
        for count in ODDS:
            onward = {(min(at + 1, furthest), crossed) for at, crossed in ends}
            for site, (near, far) in enumerate(board.bridges):
                if (near, NO_SITE) in ends:
                    onward.add((far, site))
            ends = onward
            yield from ((count, to, site) for to, site in sorted(ends) if to <= board.finish)

    return tuple(tuple(ways_from(space)) for space in range(board.finish))


def _with_the_best_spins(left_after: Iterable[float]) -> float:
    """The turns needed from a space, given those that are left after each count.

    A spin is worth taking if it leaves less to do than waiting for another would.
    """
    best, odds, total = inf, 0.0, 1.0
    for left, chance in sorted(zip(left_after, ODDS.values(), strict=True)):
        if left >= best:
            break
        odds, total = odds + chance, total + chance * left
        best = total / odds
    return best

"""The turns that a rabbit needs from each space, if it is alone and may let a spin go by."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf

from companion.games.lotti.position import Board

ODDS = {1: 0.4, 2: 0.2, 3: 0.2}
"""Of hopping that far, on the stand-in wheel."""
WAIT_FOR_A_SPIN = 5.0
"""Turns until a plank or the bridge can be moved."""
NO_SITE = -1
Hop = tuple[int, int, int]
"""The count, where it ends, and the site of the bridge that it crosses."""


@lru_cache(maxsize=128)
def turns_needed(
    board: Board, planks: tuple[int, ...], bridge: int, exact: bool
) -> tuple[float, ...]:
    finish, open_holes = board.finish, set(board.holes).difference(planks)
    turns = [0.0] * (finish + 1)

    def wait_for(space: int) -> float:
        # Nearer things cost more, or one that lies usefully far ahead would never be fetched.
        return WAIT_FOR_A_SPIN * (1.5 - space / finish)

    def taking(hops: tuple[Hop, ...], covered: int | None, site: int) -> float:
        best = dict.fromkeys(ODDS, inf)
        for count, to, crossed in hops:
            if crossed in (NO_SITE, site) and (to not in open_holes or to == covered):
                best[count] = min(best[count], turns[to])
        return _with_the_best_spins(best.values())

    for space, hops in reversed(list(enumerate(_hops(board, exact)))):
        least = taking(hops, None, bridge)
        # Or it first waits for the plank or the bridge that one of its hops lacks.
        for _, to, crossed in hops:
            site = bridge if crossed == NO_SITE else crossed
            wait = wait_for(to) if to in open_holes else 0.0
            wait += wait_for(board.bridges[site][0]) if site != bridge else 0.0
            if wait and wait + 1 + turns[to] < least:
                least = min(least, wait + taking(hops, to, site))
        turns[space] = least
    return tuple(turns)


def reach(board: Board, space: int) -> set[int]:
    """Where one spin could end, with the bridge at either site."""
    return {to for _, to, _ in _hops(board, True)[space]} if space < board.finish else set()


@lru_cache(maxsize=4)
def _hops(board: Board, exact: bool) -> tuple[tuple[Hop, ...], ...]:
    def from_(space: int) -> Iterable[Hop]:
        ends = {(space, NO_SITE)}
        for count in ODDS:
            onward = {(min(at + 1, board.finish + exact), crossed) for at, crossed in ends}
            for site, (near, far) in enumerate(board.bridges):
                onward |= {(far, site)} if (near, NO_SITE) in ends else set()
            ends = onward
            yield from ((count, to, site) for to, site in sorted(ends) if to <= board.finish)

    return tuple(tuple(from_(space)) for space in range(board.finish))


def _with_the_best_spins(left_after: Iterable[float]) -> float:
    """A spin is worth taking if it leaves less to do than waiting for another would."""
    best, odds, total = inf, 0.0, 1.0
    for left, chance in sorted(zip(left_after, ODDS.values(), strict=True)):
        if left >= best:
            break
        odds, total = odds + chance, total + chance * left
        best = total / odds
    return best

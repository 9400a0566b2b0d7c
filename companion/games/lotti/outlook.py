"""How well a player stands, from the turns that each rabbit still needs.

Counting spaces is not enough: a rabbit before a row of holes has to wait for planks, and a rabbit
just past an open hole is one push from the start.
"""

from functools import lru_cache

from companion.games.lotti.position import START, Board, Race
from companion.games.lotti.turns_needed import NO_SITE, reach, turns_needed

PUSH_RISK = 0.15
SECOND_RABBIT = 0.35
"""One rabbit wins the race. The other takes the spins that would harm it, and is its spare."""
RIVALRY = 0.7
COVER = 0.3
"""Turns that it is worth to have other rabbits out for the mole. It must not depend on where the
leader stands, or the leader would wait for ever before a risky space."""
WON = 1000.0
HARD = 12.0
"""From here on, players who hinder each other take hundreds of turns, or never finish."""


def merit(race: Race, player: int) -> float:
    """What the suggested move makes the most of."""
    return _teamwork(race) if is_hard(race.board) else outlook(race, player)


@lru_cache(maxsize=4)
def is_hard(board: Board) -> bool:
    """By the turns that its holes cost a lone rabbit, and the chances that they give the mole."""
    open_, covered = (
        min(turns_needed(board, planks, site, True)[START] for site in (0, 1))
        for planks in ((), board.holes)
    )
    return open_ - covered + len(board.holes) / 2 >= HARD


def _teamwork(race: Race) -> float:
    """Everyone helps the rabbit that is nearest to winning, and keeps others out for the mole."""
    everyone = [(space, owner) for owner, pair in enumerate(race.rabbits) for space in pair]
    turns = {space: _turns_with_what_is_near(race, space) for space, _ in everyone}
    space, leader = best = min(everyone, key=lambda rabbit: (turns[rabbit[0]], -rabbit[0]))
    if space == race.board.finish:
        return WON
    everyone.remove(best)
    holes = set(race.open_holes)
    spare = [(_pushes_left(other, holes), owner) for other, owner in everyone]
    moles = [player for player in range(len(race.rabbits)) if player != leader]
    exposed = sum(0.5 ** sum(n for n, owner in spare if owner != mole) for mole in moles)
    return -turns[space] - COVER * exposed / len(moles)


def _turns_with_what_is_near(race: Race, space: int) -> float:
    """A plank or bridge further on counts for nothing, so that it is always free to be fetched."""
    within = reach(race.board, space)
    planks = tuple(plank for plank in race.planks if plank in within)
    bridge = race.bridge if race.bridge_ends[1] in within else NO_SITE
    return turns_needed(race.board, planks, bridge, race.rules.exact_finish)[space]


def _pushes_left(space: int, open_holes: set[int]) -> int:
    """Before the rabbit is back at the start, as far ahead as matters."""
    return next((n for n in range(4) if space - n == START or space - n in open_holes), 4)


def outlook(race: Race, player: int) -> float:
    """In turns ahead of the others; higher is better."""
    turns = turns_needed(race.board, race.planks, race.bridge, race.rules.exact_finish)
    holes, needs = race.open_holes, []

    def with_risk(space: int) -> float:
        exposed = space - 1 in holes and space != race.board.finish
        return turns[space] + PUSH_RISK * exposed * max(0.0, turns[START] - turns[space])

    for back, front in race.rabbits:
        best, other = sorted((with_risk(back), with_risk(front)))
        needs.append(best + SECOND_RABBIT * other - WON * (front == race.board.finish))
    own = needs.pop(player)
    return RIVALRY * (min(needs) + sum(needs) / len(needs)) / 2 - own

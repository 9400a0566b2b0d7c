"""How well a player stands, from the turns that each rabbit still needs.

Counting spaces is not enough: a rabbit before a row of holes has to wait for planks, and a rabbit
just past an open hole is one push from the start.
"""

from functools import lru_cache

from companion.games.lotti.position import START, Board, Race
from companion.games.lotti.turns_needed import NO_SITE, reach, turns_needed

PUSH_RISK = 0.15
"""The chance that is allowed for a rabbit just past an open hole being pushed into it."""
SECOND_RABBIT = 0.35
"""What the second rabbit's turns count for. One rabbit wins the race; the other takes the spins
that would harm it, and is its spare."""
RIVALRY = 0.7
"""What the others' turns count for, against a player's own."""
COVER = 0.3
"""How many turns it is worth to have other rabbits out for the mole. That must not depend on where
the leader stands, or the leader would wait for ever before a risky space."""
WON = 1000.0
HARD = 12.0
"""On a board this hard, players who hinder each other take hundreds of turns, or never finish."""
MOST_PUSHES = 4
"""A rabbit that can take this many pushes is as good a cover as any."""


def merit(race: Race, player: int) -> float:
    """How good a position is for a player. The suggested move is the one with the most merit."""
    return _teamwork(race) if is_hard(race.board) else outlook(race, player)


@lru_cache(maxsize=4)
def is_hard(board: Board) -> bool:
    """Whether the players have to help each other on this board.

    That goes by the turns that its holes cost a lone rabbit, and the chances they give the mole.
    """

    def turns_with(planks: tuple[int, ...]) -> float:
        return min(turns_needed(board, planks, site, True)[START] for site in (0, 1))

    cost_of_holes = turns_with(()) - turns_with(board.holes)
    return cost_of_holes + len(board.holes) / 2 >= HARD


def _teamwork(race: Race) -> float:
    """The merit of a position on a hard board, which is the same for all players.

    Everyone helps the rabbit that is nearest to winning, and keeps others out for the mole.
    """
    rabbits = [(space, owner) for owner, pair in enumerate(race.rabbits) for space in pair]
    turns = {space: _turns_with_what_is_near(race, space) for space, _ in rabbits}
    front, leader = min(rabbits, key=lambda rabbit: (turns[rabbit[0]], -rabbit[0]))
    if front == race.board.finish:
        return WON
    rabbits.remove((front, leader))
    holes = set(race.open_holes)
    cover = [(_pushes_left(space, holes), owner) for space, owner in rabbits]
    pushers = [player for player in range(len(race.rabbits)) if player != leader]
    exposure = 0.0
    for pusher in pushers:  # Each push that can go to another rabbit halves the leader's risk.
        exposure += 0.5 ** sum(pushes for pushes, owner in cover if owner != pusher)
    return -turns[front] - COVER * exposure / len(pushers)


def _turns_with_what_is_near(race: Race, space: int) -> float:
    """The turns needed from a space, counting only the planks and the bridge within one spin.

    Those further on count for nothing, so that they are always free to be fetched.
    """
    within = reach(race.board, space)
    planks = tuple(plank for plank in race.planks if plank in within)
    bridge = race.bridge if race.bridge_ends[1] in within else NO_SITE
    return turns_needed(race.board, planks, bridge, race.rules.exact_finish)[space]


def _pushes_left(space: int, open_holes: set[int]) -> int:
    """How many pushes a rabbit can take before it is back at the start, up to `MOST_PUSHES`."""
    for pushes in range(MOST_PUSHES):
        if space - pushes == START or space - pushes in open_holes:
            return pushes
    return MOST_PUSHES


def outlook(race: Race, player: int) -> float:
    """How many turns a player is ahead of the others; higher is better."""
    turns = turns_needed(race.board, race.planks, race.bridge, race.rules.exact_finish)
    holes, finish = race.open_holes, race.board.finish

    def with_risk(space: int) -> float:
        if space - 1 in holes and space != finish:
            return turns[space] + PUSH_RISK * max(0.0, turns[START] - turns[space])
        return turns[space]

    needs = []
    for back, front in race.rabbits:
        best, other = sorted((with_risk(back), with_risk(front)))
        need = best + SECOND_RABBIT * other
        needs.append(need - WON if front == finish else need)
    own = needs.pop(player)
    # The best of the others counts for as much as all of them on average.
    return RIVALRY * (min(needs) + sum(needs) / len(needs)) / 2 - own

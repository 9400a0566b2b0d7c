"""What the box looks at when it plays a race, and how it asks for a hand."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from companion.core.moves import Move
from companion.core.phrases import Words, say
from companion.games.lotti import quick, telling
from companion.games.lotti.outlook import SECOND_RABBIT
from companion.games.lotti.position import START, Race, winners
from companion.games.lotti.routes import BACKWARDS, FORWARDS, routes
from companion.games.lotti.turns_needed import ODDS, turns_needed
from companion.games.lotti.weights import WEIGHTS
from companion.protocol.game import Opponent

EASE_OFF_ABOVE = -0.5
OWN_DELAY = 0.1
"""What a gentle box's own turns count for, beside those that the others still need."""


class _Prospects(NamedTuple):
    """How one player stands. The weights depend on the order of these fields."""

    leader_needs: float
    """The turns that the rabbit which is nearer to winning still needs."""
    second_needs: float
    spaces_to_go: int
    worst_push: float
    """The most turns that the mole could cost."""
    gain: float
    """The turns that the next spin is expected to save."""
    leader_gain: float
    """The same, if only the leading rabbit moves."""
    winning_chance: float
    """The chance that the next spin wins."""


def features(race: Race, player: int, rival: int) -> list[float]:
    """Measures how a player stands against a rival. A lead counts for more near the end."""
    own, other = _prospects(race, player), _prospects(race, rival)
    nearness = 1 / sqrt(1 + min(own.leader_needs, other.leader_needs))
    scaled = [measure * scale for scale in (nearness, nearness**2) for measure in (*own, *other)]
    return [1.0, nearness, *scaled]


@lru_cache(maxsize=4)
def _prospects(race: Race, player: int) -> _Prospects:
    turns = turns_needed(race.board, race.planks, race.bridge, race.rules.exact_finish)
    holes, occupied, finish = race.open_holes, race.occupied, race.board.finish
    spaces = sorted(race.rabbits[player], key=lambda space: turns[space])

    def loss(rabbit: int, to: int) -> float:
        """How many more turns the player needs once this rabbit has landed there."""
        needs = [turns[space] for space in spaces]
        before = needs[0] + SECOND_RABBIT * needs[1]
        needs[rabbit] = turns[START if to in holes else to]
        return min(needs) + SECOND_RABBIT * max(needs) - before

    pushes = (
        loss(rabbit, route[-1].to)
        for rabbit, space in enumerate(spaces)
        if space != START
        for route in routes(race, space, 1, BACKWARDS, occupied)
    )
    gain = leader_gain = winning_chance = 0.0
    for count, odds in ODDS.items():
        ends = [
            (rabbit, route[-1].to)
            for rabbit, space in enumerate(spaces)
            for route in routes(race, space, count, FORWARDS, occupied)
            if len(route) == count or not race.rules.exact_finish
        ]
        best = max((-loss(rabbit, to) for rabbit, to in ends), default=0.0)
        if count == 1:  # A plank or the bridge can be moved instead.
            best = max(best, 0.0)
        gain += odds * best
        leader_gain += odds * max([0.0, *(-loss(0, to) for rabbit, to in ends if rabbit == 0)])
        if any(to == finish for _, to in ends):
            winning_chance += odds
    return _Prospects(
        leader_needs=turns[spaces[0]],
        second_needs=turns[spaces[1]],
        spaces_to_go=finish - max(spaces),
        worst_push=max(pushes, default=0.0),
        gain=gain,
        leader_gain=leader_gain,
        winning_chance=winning_chance,
    )


def _delay(race: Race, player: int) -> float:
    """How long the game will drag on: the turns that the others need, and a little of the box's."""
    if winners(race):
        return 0.0
    others = [_prospects(race, each) for each in range(len(race.colours))]
    own = others.pop(player)
    needs = [each.leader_needs + SECOND_RABBIT * each.second_needs - each.gain for each in others]
    return sum(needs) / len(needs) + OWN_DELAY * own.leader_needs


def _is_foolish(race: Race, move: Move[Race]) -> bool:
    return quick.falls(move) and move.mark.thing == race.player


def _request(race: Race, move: Move[Race]) -> Words:
    """Asks the table to make the box's move."""
    mark = move.mark
    if mark.thing == race.player:
        return say(f"lotti.please.{quick.own_rabbit(race, mark.places[0])}") + quick.way(move)
    if mark.thing in race.colours:
        whose = telling.whose(race, race.colours.index(mark.thing), mark.places[0])
        return say("lotti.please.push") + whose + quick.way(move)
    if mark.thing == "plank":
        return say("lotti.please.plank") + quick.plank(race, mark)
    return say("lotti.please.bridge" if mark.thing else "box.cannot_move")


OPPONENT = Opponent(features, WEIGHTS, EASE_OFF_ABOVE, _is_foolish, _request, _delay)

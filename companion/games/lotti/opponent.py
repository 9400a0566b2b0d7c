"""What the box looks at when it plays a race, and how it asks for a hand."""

from functools import lru_cache
from math import sqrt

from companion.core.moves import Move
from companion.core.phrases import Words, say
from companion.games.lotti import quick, telling
from companion.games.lotti.outlook import SECOND_RABBIT
from companion.games.lotti.position import START, Race, winners
from companion.games.lotti.routes import BACKWARDS, FORWARDS, routes
from companion.games.lotti.turns_needed import ODDS, turns_needed
from companion.games.lotti.weights import WEIGHTS
from companion.protocol.game import Opponent


def features(race: Race, player: int, rival: int) -> list[float]:
    """A turn's lead counts for more the nearer the end is."""
    own, other = _prospects(race, player), _prospects(race, rival)
    nearness = 1 / sqrt(1 + min(own[0], other[0]))
    return [1.0, nearness, *(f * n for n in (nearness, nearness**2) for f in (*own, *other))]


@lru_cache(maxsize=4)
def _prospects(race: Race, player: int) -> tuple[float, ...]:
    """Turns needed by each rabbit; what the mole could cost; and what the next spin may bring."""
    turns = turns_needed(race.board, race.planks, race.bridge, race.rules.exact_finish)
    holes, occupied, finish = race.open_holes, race.occupied, race.board.finish
    spaces = sorted(race.rabbits[player], key=lambda space: turns[space])

    def loss(rabbit: int, to: int) -> float:
        needs = [turns[space] for space in spaces]
        before = needs[0] + SECOND_RABBIT * needs[1]
        needs[rabbit] = turns[START if to in holes else to]
        return min(needs) + SECOND_RABBIT * max(needs) - before

    pushed = (
        loss(rabbit, route[-1].to)
        for rabbit, space in enumerate(spaces)
        if space != START
        for route in routes(race, space, 1, BACKWARDS, occupied)
    )
    worst_push, gain, front_gain, wins = max(pushed, default=0.0), 0.0, 0.0, 0.0
    for count, odds in ODDS.items():
        ends = [
            (rabbit, route[-1].to)
            for rabbit, space in enumerate(spaces)
            for route in routes(race, space, count, FORWARDS, occupied)
            if len(route) == count or not race.rules.exact_finish
        ]
        best = max((-loss(*end) for end in ends), default=0.0)
        gain += odds * (max(best, 0.0) if count == 1 else best)
        front_gain += odds * max([0.0, *(-loss(*end) for end in ends if end[0] == 0)])
        wins += odds * any(to == finish for _, to in ends)
    to_go = finish - max(spaces)
    return turns[spaces[0]], turns[spaces[1]], to_go, worst_push, gain, front_gain, wins


def _delay(race: Race, player: int) -> float:
    """The turns that the others still need, and a little for its own."""
    if winners(race):
        return 0.0
    needs = [_prospects(race, each) for each in range(len(race.colours))]
    own = needs.pop(player)
    others = (best + SECOND_RABBIT * second - gain for best, second, _, _, gain, _, _ in needs)
    return sum(others) / len(needs) + 0.1 * own[0]


def _is_foolish(race: Race, move: Move[Race]) -> bool:
    return quick.falls(move) and move.mark.thing == race.player


def _request(race: Race, move: Move[Race]) -> Words:
    mark = move.mark
    if mark.thing == race.player:
        return say(f"lotti.please.{quick.own_rabbit(race, mark.places[0])}") + quick.way(move)
    if mark.thing in race.colours:
        whose = telling.whose(race, race.colours.index(mark.thing), mark.places[0])
        return say("lotti.please.push") + whose + quick.way(move)
    if mark.thing == "plank":
        return say("lotti.please.plank") + quick.plank(race, mark)
    return say("lotti.please.bridge" if mark.thing else "box.cannot_move")


OPPONENT = Opponent(features, WEIGHTS, -0.5, _is_foolish, _request, _delay)

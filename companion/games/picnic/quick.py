"""An outing in a few words, and with no question about which food was taken."""

from msgspec.structs import replace

from companion.core.moves import Move, Step
from companion.core.phrases import Words, say
from companion.games.picnic import rules
from companion.games.picnic.position import UNKNOWN, Outing
from companion.games.picnic.table import FOODS


def result(label: str) -> Words:
    """Says a spin in a few words."""
    rabbit, fox = label.split()
    if rabbit == fox:
        return say("picnic.quick.both", fox)
    return say("picnic.quick.rabbit_to", rabbit) + say("picnic.quick.fox_to", fox)


def moves(outing: Outing, spin: str) -> list[Move[Outing]]:
    """The legal moves in a few words. Those that differ only in which food is taken become one."""
    short: dict[Outing, Move[Outing]] = {}
    for move in rules.moves(outing, spin):
        move = _in_short(move) if move.mark.places else replace(move, steps=())
        short.setdefault(move.after, move)
    return list(short.values())


def moves_by_food(outing: Outing, spin: str) -> list[Move[Outing]]:
    """The legal moves in a few words, with one for each food that may be taken."""
    return [
        replace(move, steps=tuple(Step(s.position, (), s.tune or "hop") for s in move.steps[1:]))
        for move in rules.moves(outing, spin)
    ]


def _in_short(move: Move[Outing]) -> Move[Outing]:
    (go, find), (arrival, end) = move.choices, move.steps
    if find.id in FOODS:
        arrived, tile = arrival.position, go.mark.places[-1]
        left = [UNKNOWN] * (len(arrived.counters[tile]) - 1)
        end = replace(end, position=arrived.with_counters(tile, left).taking(UNKNOWN))
        find = replace(find, id="food", words=say("picnic.free.food"), picture="counter")
    if find.prompt == say("picnic.ask.food"):
        find = replace(find, prompt=say("picnic.free.ask"))
    step = Step(end.position, (), end.tune or "hop")
    return replace(move, choices=(go, find), after=end.position.next_turn(), steps=(step,))

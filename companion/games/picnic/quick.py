"""An outing in a few words, and with no question about the food unless the rules turn on it."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from companion.core.moves import Move, Step
from companion.core.phrases import Words, say
from companion.games.picnic import rules, telling
from companion.games.picnic.position import ANIMALS, UNKNOWN, Outing
from companion.games.picnic.table import FOODS, PINEAPPLE

ANSWERS = {PINEAPPLE: "picnic.quick.pineapple", "no-pineapple": "answer.no"}


def result(label: str) -> Words:
    """Says a spin in a few words."""
    rabbit, fox = label.split()
    if rabbit == fox:
        return say("picnic.quick.both", fox)
    return say("picnic.quick.rabbit_to", rabbit) + say("picnic.quick.fox_to", fox)


def announce(outing: Outing, spin: str, expected: Move[Outing]) -> Words:
    """Says the spin and the expected move.

    The animal that is expected to move comes last in the spin, so that it need not be named twice.
    """
    spun, animal = result(spin), expected.mark.thing
    going, *rest = expected.choices[0].words
    if len(spun) == 1 or going.key != f"picnic.quick.{animal}":
        return (*spun, going, *rest)
    if animal != ANIMALS[-1]:
        spun = spun[::-1]
    return (*spun, *say("picnic.quick.way", *going.arguments), *rest)


def moves(outing: Outing, spin: str) -> list[Move[Outing]]:
    """The legal moves in a few words."""
    by_target = groupby(rules.moves(outing, spin), lambda move: move.choices[0])
    return [short for _, alike in by_target for short in _in_short(outing, list(alike))]


def _in_short(outing: Outing, outcomes: list[Move[Outing]]) -> Iterator[Move[Outing]]:
    """Shortens the outcomes of going to one tile. Those that differ only in the food become one."""
    go, mark = outcomes[0].choices[0], outcomes[0].mark
    if not mark.places:
        passed = outcomes[0].after
        yield Move((replace(go, words=say("quick.no_move")),), passed, (Step(passed, ()),))
        return
    tile, arrived = mark.places[-1], outcomes[0].steps[0].position
    words = telling.going_in_short(outing.table, ANIMALS.index(mark.thing), tile)
    if mark.verdict == "try":
        words += say("picnic.quick.try")
    go = replace(go, words=words)
    differ_in_food = len(outcomes) > 1 and outcomes[0].choices[1].id in FOODS
    if differ_in_food and not outing.rules.advanced:
        left = [UNKNOWN] * (len(outing.counters[tile]) - 1)
        fed = arrived.with_counters(tile, left).taking(UNKNOWN)
        yield Move((go,), fed.next_turn(), (Step(fed, (), "food"),), mark.verdict)
        return
    for move in outcomes:
        find, end = move.choices[1], move.steps[-1]
        if find.id in ANSWERS:
            find = replace(find, words=say(ANSWERS[find.id]), prompt=say("picnic.quick.ask"))
        yield replace(move, choices=(go, find), steps=(Step(end.position, (), end.tune or "hop"),))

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
    rabbit, fox = label.split()
    if rabbit == fox:
        return say("picnic.quick.both", fox)
    return say("picnic.quick.rabbit_to", rabbit) + say("picnic.quick.fox_to", fox)


def announce(outing: Outing, spin: str, expected: Move[Outing]) -> Words:
    """The animal that is expected to move comes last, so that it need not be named twice."""
    spun, mark, (which, *rest) = result(spin), expected.mark, expected.choices[0].words
    if len(spun) == 1 or which.key != f"picnic.quick.{mark.thing}":
        return (*spun, which, *rest)
    way = say("picnic.quick.way", *which.arguments)
    return (*(spun if mark.thing == ANIMALS[-1] else spun[::-1]), *way, *rest)


def moves(outing: Outing, spin: str) -> list[Move[Outing]]:
    by_target = groupby(rules.moves(outing, spin), lambda move: move.choices[0])
    return [short for _, alike in by_target for short in _in_short(outing, list(alike))]


def _in_short(outing: Outing, outcomes: list[Move[Outing]]) -> Iterator[Move[Outing]]:
    go, mark = outcomes[0].choices[0], outcomes[0].mark
    if not mark.places:
        passed = outcomes[0].after
        yield Move((replace(go, words=say("quick.no_move")),), passed, (Step(passed, ()),))
        return
    tile, arrived = mark.places[-1], outcomes[0].steps[0].position
    words = telling.going_in_short(outing.table, ANIMALS.index(mark.thing), tile)
    go = replace(go, words=words + say("picnic.quick.try") * (mark.verdict == "try"))
    if len(outcomes) > 1 and outcomes[0].choices[1].id in FOODS and not outing.rules.advanced:
        left = [UNKNOWN] * (len(outing.counters[tile]) - 1)
        fed = arrived.with_counters(tile, left).taking(UNKNOWN)
        yield Move((go,), fed.next_turn(), (Step(fed, (), "food"),), mark.verdict)
        return
    for move in outcomes:
        find, end = move.choices[1], move.steps[-1]
        if find.id in ANSWERS:
            find = replace(find, words=say(ANSWERS[find.id]), prompt=say("picnic.quick.ask"))
        yield replace(move, choices=(go, find), steps=(Step(end.position, (), end.tune or "hop"),))

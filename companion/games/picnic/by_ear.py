"""An outing for a player who cannot see it: each option says what there is to find."""

from msgspec.structs import replace

from companion.core.game import Move, by_decision
from companion.core.phrases import Words, say
from companion.games.picnic import rules, telling
from companion.games.picnic.position import ANIMALS, Outing
from companion.games.picnic.table import FOODS


def moves(outing: Outing, spin: str) -> list[Move[Outing]]:
    told = []
    for outcomes in by_decision(rules.moves(outing, spin)):
        go, mark = outcomes[0].choices[0], outcomes[0].mark
        if mark.places:
            words = telling.going_in_short(outing.table, ANIMALS.index(mark.thing), mark.places[-1])
            words += _what_is_there(outing, outcomes)
            go = replace(go, words=words + say("picnic.quick.try") * (mark.verdict == "try"))
        told += [replace(move, choices=(go, *move.choices[1:])) for move in outcomes]
    return told


def _what_is_there(outing: Outing, outcomes: list[Move[Outing]]) -> Words:
    tile = outcomes[0].mark.places[-1]
    if any(move.choices[1].id in FOODS for move in outcomes):
        return say("picnic.ear.two" if len(outing.counters[tile]) > 1 else "picnic.ear.one")
    return say("picnic.ear.turn" if len(outcomes) > 1 else "picnic.ear.nothing")

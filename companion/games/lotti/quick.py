"""A race in a few words."""

from msgspec.structs import replace

from companion.core.game import Move, Step
from companion.core.phrases import Words, say
from companion.games.lotti import rules, telling
from companion.games.lotti.position import START, Race, winners
from companion.games.lotti.wheel import WHEEL


def result(label: str) -> Words:
    sector = WHEEL.labelled(label)
    assert sector
    return sector.words[:1]


def falls(move: Move[Race]) -> bool:
    return move.steps[-1].tune == "fall"


def moves(race: Race, spin: str) -> list[Move[Race]]:
    found = rules.moves(race, spin)
    avoidable = not all(map(falls, found))
    return [_in_short(race, move, avoidable) for move in found]


def _in_short(race: Race, move: Move[Race], avoidable: bool) -> Move[Race]:
    mark, doubt = move.mark, Words()
    steps = [Step(move.steps[-1].position, (), move.steps[-1].tune)]
    if mark.thing == "plank":
        lifted, laid = mark.places
        words = telling.at_hole(race.board, lifted, "lotti.quick.from_hole")
        words += telling.at_hole(race.board, laid, "lotti.quick.to_hole")
    elif mark.thing == "bridge":
        words = say("lotti.quick.move_it")
    elif mark.thing:
        words = _rabbit(race, move)
    else:
        words = say("quick.no_move")
    if falls(move):
        words += say("lotti.quick.into_hole")
        steps = [
            Step(move.steps[-2].position, (), "hop"),
            Step(steps[0].position, say("lotti.quick.fell"), "fall"),
        ]
        doubt = say("lotti.quick.did_it_fall") * avoidable
    elif winners(move.after):
        words += say("lotti.quick.to_carrot")
        doubt = say("lotti.quick.on_the_carrot")
    joined = "/".join(choice.id for choice in move.choices)
    choice = replace(move.choices[-1], id=joined, words=words, prompt=())
    return Move((choice,), move.after, tuple(steps), doubt=doubt)


def _rabbit(race: Race, move: Move[Race]) -> Words:
    places, owner = move.mark.places, race.colours.index(move.mark.thing)
    back, front = race.rabbits[owner]
    if owner != race.turn:
        which = "push" if back == START else "push_front" if places[0] == front else "push_back"
        words = say(f"lotti.quick.{which}", move.mark.thing)
    else:
        which = "start" if places[0] == START else "front" if places[0] == front else "back"
        words = say(f"lotti.quick.{which}")
    crosses = any(step.tune == "shortcut" for step in move.steps)
    return words + say("lotti.over_bridge") * crosses

"""A race in a few words."""

from msgspec.structs import replace

from companion.core.moves import Mark, Move, Step
from companion.core.phrases import Words, say
from companion.games.lotti import rules, telling
from companion.games.lotti.position import START, Race, winners
from companion.games.lotti.wheel import WHEEL

FELL = say("lotti.quick.fell")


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
    last, doubt = move.steps[-1], Words()
    steps = [Step(last.position, (), last.tune)]
    if falls(move):
        steps = [Step(move.steps[-2].position, (), "hop"), replace(last, words=FELL)]
        doubt = say("lotti.quick.did_it_fall") * avoidable
    elif winners(move.after):
        doubt = say("lotti.quick.on_the_carrot")
    words = piece(race, move.mark) + way(move)
    joined = "/".join(choice.id for choice in move.choices)
    choice = replace(move.choices[-1], id=joined, words=words, prompt=())
    return Move((choice,), move.after, tuple(steps), doubt=doubt)


def piece(race: Race, mark: Mark) -> Words:
    if mark.thing == "plank":
        return plank(race, mark)
    if mark.thing not in race.colours:
        return say("lotti.quick.move_it" if mark.thing else "quick.no_move")
    if mark.thing == race.player:
        return say(f"lotti.quick.{own_rabbit(race, mark.places[0])}")
    back, front = race.rabbits[race.colours.index(mark.thing)]
    which = "push" if back == START else "push_front" if mark.places[0] == front else "push_back"
    return say(f"lotti.quick.{which}", mark.thing)


def own_rabbit(race: Race, space: int) -> str:
    return (
        "start" if space == START else "front" if space == race.rabbits[race.turn][-1] else "back"
    )


def plank(race: Race, mark: Mark) -> Words:
    lifted, laid = mark.places
    words = telling.at_hole(race.board, lifted, "lotti.quick.from_hole")
    return words + telling.at_hole(race.board, laid, "lotti.quick.to_hole")


def crosses_the_bridge(move: Move[Race]) -> bool:
    return any(step.tune == "shortcut" for step in move.steps)


def way(move: Move[Race]) -> Words:
    """What is special about a rabbit's way, if anything is."""
    words = say("lotti.over_bridge") * crosses_the_bridge(move)
    if falls(move):
        return words + say("lotti.quick.into_hole")
    return words + say("lotti.quick.to_carrot") * bool(winners(move.after))

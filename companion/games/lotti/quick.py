"""A race in a few words."""

from msgspec.structs import replace

from companion.core.moves import Mark, Move, Step
from companion.core.phrases import Words, say
from companion.games.lotti import rules, telling
from companion.games.lotti.position import START, Race, winners
from companion.games.lotti.wheel import WHEEL

FELL = say("lotti.quick.fell")


def result(label: str) -> Words:
    """Says a spin by its name alone."""
    sector = WHEEL.labelled(label)
    assert sector
    return sector.words[:1]


def falls(move: Move[Race]) -> bool:
    return move.steps[-1].tune == "fall"


def moves(race: Race, spin: str) -> list[Move[Race]]:
    """The legal moves, each as one choice in a few words."""
    return [_in_short(race, move) for move in rules.moves(race, spin)]


def _in_short(race: Race, move: Move[Race]) -> Move[Race]:
    last = move.steps[-1]
    steps = [Step(last.position, (), last.tune)]
    if falls(move):
        steps = [Step(move.steps[-2].position, (), "hop"), replace(last, words=FELL)]
    words = piece(race, move.mark) + way(move)
    joined_id = "/".join(choice.id for choice in move.choices)
    choice = replace(move.choices[-1], id=joined_id, words=words, prompt=())
    return Move((choice,), move.after, tuple(steps))


def piece(race: Race, mark: Mark) -> Words:
    """Names the piece that a move moves."""
    if mark.thing == "plank":
        return plank(race, mark)
    if mark.thing not in race.colours:
        return say("lotti.quick.move_it" if mark.thing else "quick.no_move")
    if mark.thing == race.player:
        return say(f"lotti.quick.{own_rabbit(race, mark.places[0])}")
    back, front = race.rabbits[race.colours.index(mark.thing)]
    if back == START:  # Only one of their rabbits can be pushed.
        return say("lotti.quick.push", mark.thing)
    which = "front" if mark.places[0] == front else "back"
    return say(f"lotti.quick.push_{which}", mark.thing)


def own_rabbit(race: Race, space: int) -> str:
    """Which of the player's rabbits is on this space, as the keys of phrases name it."""
    if space == START:
        return "start"
    return "front" if space == race.rabbits[race.turn][-1] else "back"


def plank(race: Race, mark: Mark) -> Words:
    """Says from which hole to which a plank goes."""
    lifted, laid = mark.places
    words = telling.at_hole(race.board, lifted, "lotti.quick.from_hole")
    return words + telling.at_hole(race.board, laid, "lotti.quick.to_hole")


def over_the_bridge(move: Move[Race]) -> Words:
    """Says that a rabbit crosses the bridge, if it does."""
    crosses = any(step.tune == "shortcut" for step in move.steps)
    return say("lotti.over_bridge") if crosses else ()


def way(move: Move[Race]) -> Words:
    """Says what is special about a rabbit's way, if anything is."""
    words = over_the_bridge(move)
    if falls(move):
        words += say("lotti.quick.into_hole")
    elif winners(move.after):
        words += say("lotti.quick.to_carrot")
    return words

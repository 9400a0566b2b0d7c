"""Who is playing: by colours alone, or by faces."""

from collections.abc import Iterator
from itertools import count
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from companion.core.people import name_of, picture_of
from companion.core.phrases import say
from companion.core.settings import COLOURS, Animal, Person, Settings
from companion.flows.context import Context
from companion.protocol.dialogue import Beat, Choice, Dialogue, ask, colours, option, reversible

STRENGTHS = [
    option("box.gentle", "snail", "gentle"),
    option("box.steady", "box", "steady"),
    option("box.sharp", "crown", "sharp"),
]
# No person's id can hold a space.
BY_FACES, EVERYONE, SAME, NEW, BOX, COLOUR = 0, " all", " same", " new", " box", " colour"


class LineUp(Struct, frozen=True):
    colours: tuple[str, ...]
    people: dict[str, Person]
    """Everyone whom the box knows, with today's seats."""

    @property
    def boxes(self) -> list[str]:
        taken = {person.colour for person in self.people.values() if person.strength}
        return [colour for colour in self.colours if colour in taken]


def nobody_plays(settings: Settings, players: tuple[str, ...]) -> bool:
    return all(map(settings.strength, players))


def choose_players(context: Context, most: int = len(COLOURS)) -> Dialogue[None]:
    usual = LineUp(context.players, context.settings.people)
    yield from take_seats(context, (yield from reversible(lambda: ask_players(usual, most))))


def take_seats(context: Context, line_up: LineUp) -> Dialogue[None]:
    """Seats are given up first, so that the file never has two people on one colour."""
    before = context.settings.people
    for who, person in before.items():
        if person.colour not in ("none", line_up.people.get(who, person).colour):
            yield from context.change(("people", who, "colour"), "none")
    for who, person in line_up.people.items():
        for key in ("face", "strength", "colour"):
            now = context.settings.people.get(who, Person())
            if getattr(person, key) != getattr(now, key):
                yield from context.change(("people", who, key), getattr(person, key))
    if line_up.colours != context.settings.players:
        yield from context.change(("players",), line_up.colours)


def ask_players(usual: LineUp, most: int) -> Dialogue[LineUp]:
    if usual.people:
        return (yield from _by_faces(usual, most))
    counts = [Choice(str(n), say("number", n), f"dots:{n}", n) for n in range(2, most + 1)]
    counts.append(option("people.by_faces", "cat", BY_FACES))
    number = yield from ask(say("ask.how_many_players"), counts, min(len(usual.colours), most))
    if number == BY_FACES:
        return (yield from _by_faces(usual, most))
    chosen: tuple[str, ...] = ()
    while len(chosen) < number:
        prompt = "ask.next_colour" if chosen else "ask.first_colour"
        chosen += ((yield from _ask_colour(prompt, chosen, usual.colours)),)
    return LineUp(chosen, {})


def _ask_colour(prompt: str, taken: tuple[str, ...], liked: tuple[str, ...]) -> Dialogue[str]:
    free = [colour for colour in COLOURS if colour not in taken]
    return (yield from ask(say(prompt), colours(free), next((c for c in liked if c in free), None)))


def _by_faces(usual: LineUp, most: int) -> Dialogue[LineUp]:
    line_up = LineUp((), {who: replace(p, colour="none") for who, p in usual.people.items()})
    while len(line_up.colours) < most:
        prompt = say("ask.next_colour" if line_up.colours else "people.who_is_playing")
        who = yield from ask(prompt, list(_faces(usual, line_up, most)))
        if who == SAME:
            return usual
        if who == EVERYONE:
            break
        line_up = yield from _seat(who, usual, line_up)
    return line_up


def _faces(usual: LineUp, line_up: LineUp, most: int) -> Iterator[Choice[str]]:
    """The likeliest first. The box is offered only while a person can still join it."""
    seats, persons = len(line_up.colours), len(line_up.colours) - len(line_up.boxes)
    if not seats and usual.people and len(usual.boxes) < len(usual.colours) <= most:
        yield option("people.same", "again", SAME)
    if seats > 1 and persons:
        yield option("people.everyone", "yes", EVERYONE)
    room_for_a_box = persons or seats < most - 1
    waiting = {who: person for who, person in line_up.people.items() if person.colour == "none"}
    for who, person in waiting.items():
        if room_for_a_box or not person.strength:
            yield Choice(
                f"person-{who}", (name_of(who, person),), picture_of(person) or "players", who
            )
    if _free_faces(line_up):
        yield option("people.new", "new", NEW)
    if room_for_a_box and not any(person.strength for person in line_up.people.values()):
        yield Choice("box", say("people.name", "robot"), "box", BOX)
    yield option("people.just_a_colour", "colours", COLOUR)


def _free_faces(line_up: LineUp) -> list[Animal]:
    taken = {person.face for person in line_up.people.values()}
    return [face for face in get_args(Animal) if face not in taken]


def _seat(who: str, usual: LineUp, line_up: LineUp) -> Dialogue[LineUp]:
    person = line_up.people.get(who, Person())
    if who == NEW:
        faces = [
            Choice(face, say("people.name", face), face, face) for face in _free_faces(line_up)
        ]
        person = Person(face=(yield from ask(say("people.choose_a_face"), faces)))
    if who == BOX or person.strength:
        yield Beat(say("box.joins"))
        strength = yield from ask(say("box.how_well"), STRENGTHS, person.strength)
        person = replace(person, strength=strength)
    if who in (NEW, BOX):
        stem = person.face or "robot"
        who = next(i for n in count(1) if (i := stem + str(n) * (n > 1)) not in line_up.people)
    liked = usual.people.get(who, person).colour, *usual.colours
    colour = yield from _ask_colour("people.which_colour", line_up.colours, liked)
    seated = {} if who == COLOUR else {who: replace(person, colour=colour)}
    return LineUp((*line_up.colours, colour), line_up.people | seated)

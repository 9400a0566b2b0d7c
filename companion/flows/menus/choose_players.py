"""Who is playing: by colours alone, or by faces."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from companion.core.people import name_of, picture_of
from companion.core.phrases import say
from companion.core.seating import changes_to_seat, colour_of, coming_seating
from companion.core.settings import COLOURS, Animal, Key, Person, Settings
from companion.flows.context import Context
from companion.protocol.dialogue import Beat, Choice, Dialogue, ask, colours, option, reversible

STRENGTHS = [
    option("box.gentle", "snail", "gentle"),
    option("box.steady", "box", "steady"),
    option("box.sharp", "crown", "sharp"),
]
BY_FACES = 0
"""The answer to "How many players?" that is no number of them."""
EVERYONE, SAME, NEW, BOX, COLOUR = " all", " same", " new", " box", " colour"
"""The answers that stand beside people's ids, none of which can hold a space."""


class LineUp(Struct, frozen=True):
    """The colours that play, in turn order, and who has them."""

    colours: tuple[str, ...]
    people: dict[str, Person]
    """Everyone whom the box knows, with today's seats."""
    retired_ids: frozenset[str] = frozenset()
    """Those of deleted people, whose spins a newcomer must not inherit."""

    @classmethod
    def coming(cls, context: Context) -> "LineUp":
        """The line-up of the next game, as the page shows it."""
        seating = coming_seating(context.settings)
        people = {
            who: replace(person, colour=colour_of(seating, who))
            for who, person in context.settings.people.items()
        }
        return cls(tuple(seating), people, context.snapshot.retired_ids)

    @property
    def boxes(self) -> list[str]:
        """The colours that the box plays."""
        taken = {person.colour for person in self.people.values() if person.strength}
        return [colour for colour in self.colours if colour in taken]


def nobody_plays(settings: Settings, players: tuple[str, ...]) -> bool:
    """Whether the box would play every one of these colours."""
    return all(map(settings.strength, players))


def choose_players(context: Context, most: int = len(COLOURS)) -> Dialogue[None]:
    usual = LineUp.coming(context)
    line_up = yield from reversible(lambda: ask_players(usual, most))
    changes = _changes_for(line_up, context.settings)
    if context.settings.next_game:
        changes["next_game",] = None
    yield from context.change_together(changes)


def take_seats(context: Context, line_up: LineUp) -> Dialogue[None]:
    return context.change_together(_changes_for(line_up, context.settings))


def _changes_for(line_up: LineUp, settings: Settings) -> dict[Key, Any]:
    changes: dict[Key, Any] = {}
    for who, person in line_up.people.items():
        before = settings.people.get(who, Person())
        for key in ("face", "strength", "colour"):
            if getattr(person, key) != getattr(before, key):
                changes["people", who, key] = getattr(person, key)
    if line_up.colours != settings.players:
        changes["players",] = line_up.colours
    return changes


def take_waiting_seats(context: Context) -> Dialogue[None]:
    """Puts the line-up in force that the page has put off until the next game, if there is one."""
    if context.settings.next_game:
        changes = changes_to_seat(context.settings, coming_seating(context.settings))
        yield from context.change_together(changes, past_lock=True)


def ask_players(usual: LineUp, most: int) -> Dialogue[LineUp]:
    """Asks who is playing: by faces if the box knows anyone, and else by number and colour."""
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
        colour = yield from _ask_colour(prompt, chosen, usual.colours)
        chosen += (colour,)
    return LineUp(chosen, {})


def _ask_colour(prompt: str, taken: tuple[str, ...], liked: tuple[str, ...]) -> Dialogue[str]:
    """Asks for a colour that is still free, starting on the first of the liked ones that is."""
    free = [colour for colour in COLOURS if colour not in taken]
    default = next((colour for colour in liked if colour in free), None)
    return (yield from ask(say(prompt), colours(free), default))


def _by_faces(usual: LineUp, most: int) -> Dialogue[LineUp]:
    standing = {who: replace(person, colour="none") for who, person in usual.people.items()}
    line_up = replace(usual, colours=(), people=standing)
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
    """Yields the choices for the next seat, the likeliest first.

    The box is offered only while a person has joined, or still can.
    """
    seats, persons = len(line_up.colours), len(line_up.colours) - len(line_up.boxes)
    usual_will_do = len(usual.boxes) < len(usual.colours) <= most
    if not seats and usual.people and usual_will_do:
        yield option("people.same", "again", SAME)
    if seats > 1 and persons:
        yield option("people.everyone", "yes", EVERYONE)
    room_for_a_box = persons or seats < most - 1
    for who, person in line_up.people.items():
        if person.colour == "none" and (room_for_a_box or not person.strength):
            picture = picture_of(person) or "players"
            yield Choice(f"person-{who}", (name_of(who, person),), picture, who)
    if _free_faces(line_up):
        yield option("people.new", "new", NEW)
    if room_for_a_box and not any(person.strength for person in line_up.people.values()):
        yield Choice("box", say("people.name", "robot"), "box", BOX)
    yield option("people.just_a_colour", "colours", COLOUR)


def _free_faces(line_up: LineUp) -> list[Animal]:
    taken = {person.face for person in line_up.people.values()}
    return [face for face in get_args(Animal) if face not in taken]


def _seat(who: str, usual: LineUp, line_up: LineUp) -> Dialogue[LineUp]:
    """Adds one seat to the line-up, asking for its face, strength and colour as needed."""
    person = line_up.people.get(who, Person())
    if who == NEW:
        faces = [
            Choice(face, say("people.name", face), face, face) for face in _free_faces(line_up)
        ]
        chosen = yield from ask(say("people.choose_a_face"), faces)
        person = Person(face=chosen)
    if who == BOX or person.strength:
        yield Beat(say("box.joins"))
        strength = yield from ask(say("box.how_well"), STRENGTHS, person.strength)
        person = replace(person, strength=strength)
    if who in (NEW, BOX):
        who = _new_id(person.face or "robot", line_up)
    liked = usual.people.get(who, person).colour, *usual.colours
    colour = yield from _ask_colour("people.which_colour", line_up.colours, liked)
    seated = {} if who == COLOUR else {who: replace(person, colour=colour)}
    return replace(line_up, colours=(*line_up.colours, colour), people=line_up.people | seated)


def _new_id(stem: str, line_up: LineUp) -> str:
    """The first of `owl`, `owl2`, `owl3` and so on that nobody has or had."""
    who, number = stem, 1
    while who in line_up.people or who in line_up.retired_ids:
        number += 1
        who = f"{stem}{number}"
    return who

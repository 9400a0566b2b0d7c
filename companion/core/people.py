"""What the box calls a person, and how it shows them."""

from msgspec import Struct

from companion.core.phrases import Name, Phrase, literal, phrase
from companion.core.settings import COLOURS, Person, Settings


class Sitter(Struct, frozen=True):
    """Whoever has a colour today."""

    colour: str
    name: Name
    picture: str
    """Their photo or their face; empty if they have neither yet."""


def name_of(who: str, person: Person) -> Phrase:
    """What a person is called: their name, else their face's, else their id."""
    if person.name:
        return literal(person.name)
    if person.face or person.strength:
        return phrase("people.name", person.face or "robot")
    return literal(who[:1].upper() + who[1:])


def picture_of(person: Person) -> str:
    return person.picture or person.face or ("box" if person.strength else "")


def sitters(settings: Settings) -> tuple[Sitter, ...]:
    return tuple(
        Sitter(person.colour, Name(who, name_of(who, person)), picture_of(person))
        for who, person in settings.people.items()
        if person.colour in COLOURS
    )


def names(seated: tuple[Sitter, ...]) -> dict[str, Name]:
    """The name of whoever has each colour."""
    return {sitter.colour: sitter.name for sitter in seated}

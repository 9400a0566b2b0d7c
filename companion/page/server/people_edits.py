"""Works out the changes to the settings that save a person, delete one or bring one back."""

from typing import Any

from msgspec.structs import replace

from companion.core.settings import PERSON_KEYS, Key, Person, Settings
from companion.page.server.refusals import conflict

FEWEST_PLAYERS = 2


def as_table(person: Person) -> dict[str, Any]:
    """Returns a person's keys as the settings file has them."""
    values = {key: getattr(person, key) for key in PERSON_KEYS}
    return {key: value for key, value in values.items() if value} | person.input


def to_save(settings: Settings, who: str, person: Person) -> dict[Key, Any]:
    """Adds or changes a person. Whoever had their colour or their socket gives it up."""
    before = settings.people.get(who)
    old, new = as_table(before) if before else {}, as_table(person)
    changes: dict[Key, Any] = {
        ("people", who, key): new.get(key) for key in old | new if old.get(key) != new.get(key)
    }
    for key, jack in settings.jacks.items():
        if jack == new.get("jack") and key[:2] != ("people", who):
            changes[key] = 0
    return changes | _to_reseat(settings, before.colour if before else "none", person.colour)


def to_delete(settings: Settings, who: str) -> dict[Key, Any]:
    return {("people", who): None, **_to_reseat(settings, settings.people[who].colour, "none")}


def to_bring_back(settings: Settings, who: str, table: dict[str, Any]) -> dict[Key, Any]:
    """Adds a deleted person again, with their old colour unless someone else has taken it."""
    if who in settings.people:
        raise conflict()
    own = {key: value for key, value in table.items() if key in PERSON_KEYS}
    timings = {key: value for key, value in table.items() if key not in PERSON_KEYS}
    person = Person(**own, input=timings)
    if settings.who_plays(person.colour):
        person = replace(person, colour="none")
    return to_save(settings, who, person)


def _to_reseat(settings: Settings, old: str, new: str) -> dict[Key, Any]:
    """Follows a person's change of colour: swaps with its holder, or else mends the order."""
    if new not in ("none", old) and (holder := settings.who_plays(new)):
        return {("people", holder, "colour"): old}
    if not settings.players:
        return {}
    players = _order_after(settings.players, old, new)
    return {("players",): players} if players != settings.players else {}


def _order_after(players: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    """Returns the order of play after a person has changed colour, in which they keep their place.

    The colour of one who stops playing stays in the order if a game could not do without it.
    """
    if new == "none":
        if len(players) == FEWEST_PLAYERS:
            return players
        return tuple(colour for colour in players if colour != old)
    if new in players:
        return players
    if old in players:
        return tuple(new if colour == old else colour for colour in players)
    return (*players, new)

"""Who plays, in which order. Every screen reads and changes the line-up through this."""

from collections.abc import Sequence
from typing import Any

from companion.core.settings import COLOURS, Key, Settings

Seating = dict[str, str]
"""The colours in turn order, each with its person's id, or "" for nobody in particular."""
USUAL_PLAYERS = ("red", "yellow")
FEWEST_PLAYERS = 2


def seating_of(settings: Settings) -> Seating:
    """Today's line-up. Somebody whose colour is not among `players` is not playing."""
    people: Seating = {p.colour: who for who, p in settings.people.items() if p.colour != "none"}
    return {colour: people.get(colour, "") for colour in settings.players or _order_of(people)}


def coming_seating(settings: Settings) -> Seating:
    """The line-up of the next game. It is today's, unless a change has been put off."""
    if not settings.next_game:
        return seating_of(settings)
    seating: Seating = {}
    for colour, who in settings.next_game:
        seating[colour] = who if who in settings.people and who not in seating.values() else ""
    return seating


def _order_of(people: Seating) -> tuple[str, ...]:
    """The order of play while the settings have none."""
    others = (colour for colour in USUAL_PLAYERS if colour not in people)
    return (*people, *others)[: max(FEWEST_PLAYERS, len(people))]


def colour_of(seating: Seating, who: str) -> str:
    return next((colour for colour, sitter in seating.items() if sitter == who), "none")


def seated(seating: Seating, who: str, colour: str) -> Seating:
    """The line-up once this person has that colour, or "none". Nobody else stops playing."""
    old = colour_of(seating, who)
    if colour == old:
        return seating
    if colour == "none":
        return _without(seating, old)
    if holder := seating.get(colour):
        if old == "none":
            spare = (each for each in (*seating, *COLOURS) if not seating.get(each))
            moved_to = next(spare, None)
            return seating | {colour: who} | ({moved_to: holder} if moved_to else {})
        return seating | {old: holder, colour: who}
    if colour in seating:
        return _without(seating | {colour: who}, old)
    # A person is more likely to be one of the bare colours than one more player.
    place = old if old != "none" else colour_of(seating, "")
    if place == "none":
        return seating | {colour: who}
    return dict((colour, who) if each == place else (each, seating[each]) for each in seating)


def in_order(seating: Seating, colours: Sequence[str]) -> Seating:
    """The line-up with these colours. Whoever's colour is exchanged for a new one plays that."""
    ordered = {colour: seating.get(colour, "") for colour in colours}
    if len(ordered) == len(seating):
        for (old, who), new in zip(seating.items(), colours, strict=False):
            if old not in ordered and new not in seating:
                ordered[new] = who
    return ordered


def _without(seating: Seating, colour: str) -> Seating:
    """Gives a seat up. If a game could not do without it, its colour stays."""
    if colour in seating and len(seating) <= FEWEST_PLAYERS:
        return seating | {colour: ""}
    return {each: who for each, who in seating.items() if each != colour}


def changes_to_seat(settings: Settings, seating: Seating) -> dict[Key, Any]:
    """The changes to the settings that make this the line-up."""
    colours = {who: person.colour for who, person in settings.people.items()}
    wanted = dict.fromkeys(colours, "none") | {who: c for c, who in seating.items() if who}
    changes: dict[Key, Any] = {
        ("people", who, "colour"): colour
        for who, colour in wanted.items()
        if colour != colours.get(who)
    }
    people = {colour: who for who, colour in wanted.items() if colour != "none"}
    if tuple(seating) != (settings.players or _order_of(people)):
        changes["players",] = tuple(seating)
    return changes | ({("next_game",): None} if settings.next_game else {})


def changes_for_next_game(settings: Settings, seating: Seating) -> dict[Key, Any]:
    """The changes that make this the line-up once the game under way has ended."""
    today = seating_of(settings)
    if list(seating.items()) == list(today.items()):
        return changes_to_seat(settings, seating)
    # With no order of its own, today's would change with the people.
    order: dict[Key, Any] = {} if settings.players else {("players",): tuple(today)}
    return order | {("next_game",): tuple(seating.items())}

"""People: their names, faces, recordings, colours and switches."""

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import web
from msgspec import Struct

from companion.core.errors import BadInput
from companion.core.people import name_of, picture_of
from companion.core.seating import FEWEST_PLAYERS, Seating, colour_of, coming_seating, seated
from companion.core.settings import Animal, Key, Person, SeatColour, Settings, Strength, Timings
from companion.page.server.fields import FieldMaker, check_value
from companion.page.server.mid_game import game_under_way, is_for_next_game
from companion.page.server.refusals import Refused, conflict, gone
from companion.page.server.site import Site, body, revision
from companion.page.server.wording import caption, language_for
from companion.shipped.words import catalogue
from companion.storage.folders import NAME_OF
from companion.storage.people import with_picture
from companion.storage.recordings import recordings_by_key
from companion.storage.things.requests import DeleteThing, SavePerson, SaveSeating
from companion.storage.things.thing import person_id


class PersonDraft(Struct, forbid_unknown_fields=True):
    """A person as the form holds them. One who is new has no id yet."""

    id: str = ""
    revision: str = ""
    token: str = ""
    """The form's own mark, by which a second Save after a lost answer adds nobody."""
    name: str = ""
    colour: SeatColour = "none"
    face: Animal | None = None
    strength: Strength | None = None
    notes: bool = False
    input: dict[str, Any] = {}
    photo: str | None = None
    """The id of a medium. None keeps the photo that they have, and "" removes it."""
    recording: str | None = None
    """The recording of their name, given in the same way. None keeps it only if the name stays."""


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    settings, language = site.box.settings, language_for(site, request)
    people = await asyncio.to_thread(_everyone, site, settings, language)
    timings = FieldMaker(language).section(Timings, (), settings.input)
    seats, game = list(coming_seating(settings).items()), await game_under_way(site)
    this_game = list(game.seating.items()) if game else seats
    differing = {"this_game": this_game} if this_game != seats else {}
    return {"people": people, "seats": seats, "timings": timings, **differing}


def _everyone(site: Site, settings: Settings, language: str) -> list[dict[str, Any]]:
    recorded, shown = recordings_by_key(site.folders, settings.people), []
    seating = coming_seating(settings)
    for who, person in settings.people.items():
        pictured, recording = person, ""
        with suppress(BadInput):
            pictured = with_picture(who, person, site.folders)
        for path in recorded.get(f"{NAME_OF}{who}", ()):
            with suppress(BadInput):
                recording = recording or site.media.sound(path)
        shown.append(
            {
                "id": who,
                "revision": _revision(settings, who, seating),
                "called": caption(catalogue(language), (name_of(who, person),)),
                "picture": site.media.picture(picture_of(pictured) or "other"),
                "has_photo": bool(pictured.picture),
                "recording": recording,
                "colour": colour_of(seating, who),
                "input": _timings(settings, who, seating),
                **{key: getattr(person, key) for key in ("name", "face", "strength", "notes")},
                "has_notes": site.folders.notes_of(who).exists(),
            }
        )
    return shown


def _timings(settings: Settings, who: str, seating: Seating) -> dict[str, Any]:
    """Those in which a person differs from everyone: their own, over any of their colour's."""
    return settings.own_input.get(colour_of(seating, who), {}) | settings.people[who].input


def _revision(settings: Settings, who: str, seating: Seating) -> str:
    person = settings.people[who]
    looks = person.name, person.photo, person.face, person.strength, person.notes
    return revision((looks, colour_of(seating, who), _timings(settings, who, seating)))


async def save(site: Site, request: web.Request) -> str:
    """Adds or changes a person, and returns their id."""
    draft = await body(request, PersonDraft)
    name = " ".join(draft.name.split())
    async with site.saving:
        if repeated := site.answer_to_repeated(draft):
            return repeated.key
        settings, who = site.box.settings, draft.id or person_id(draft.token)
        seating, before = coming_seating(settings), settings.people.get(who)
        if draft.id and not (before and _revision(settings, who, seating) == draft.revision):
            raise conflict()
        goes_by_a_typed_id = draft.id and before and not before.name
        if not (name or draft.face or draft.strength or goes_by_a_typed_id):
            raise Refused(422, "no_name", field="name")
        _check_timings(draft, settings)
        timings, of_colour = _own_timings(draft, settings, before or Person(), seating)
        table = {"name": name, "face": draft.face, "strength": draft.strength, "notes": draft.notes}
        wanted = seated(seating, who, draft.colour)
        change = SavePerson(
            who,
            {key: value for key, value in table.items() if value} | timings,
            wanted if wanted != seating else None,
            await is_for_next_game(site, request, wanted),
            photo=draft.photo and str(site.media.path(draft.photo, ".png")),
            recording=draft.recording and str(site.media.path(draft.recording, ".wav")),
            removed_settings=of_colour,
        )
        await site.keep(change, draft)
    return who


def _own_timings(
    draft: PersonDraft, settings: Settings, before: Person, seating: Seating
) -> tuple[dict[str, Any], tuple[Key, ...]]:
    """The person's timings, and the table of their colour's if theirs now takes its place."""
    colour = colour_of(seating, draft.id) if draft.id else "none"
    if colour not in settings.own_input:
        return draft.input, ()
    if draft.input == _timings(settings, draft.id, seating):
        return before.input, ()
    return draft.input, (("input", colour),)


def _check_timings(draft: PersonDraft, settings: Settings) -> None:
    timings = FieldMaker("en").section(Timings, (), settings.input)
    fields = {field.key[0]: field for field in timings}
    for key, value in draft.input.items():
        if key not in fields or value is None:
            raise gone()
        check_value(fields[key], value)


async def free_seat(site: Site, request: web.Request) -> None:
    """Takes a colour that nobody in particular has out of the line-up."""
    async with site.saving:
        seating, colour = coming_seating(site.box.settings), request.match_info["colour"]
        if seating.get(colour) == "" and len(seating) > FEWEST_PLAYERS:
            del seating[colour]
            await site.keep(SaveSeating(seating, await is_for_next_game(site, request, seating)))


async def delete(site: Site, request: web.Request) -> int | None:
    """Deletes a person, and returns the number that brings them back."""
    who = request.match_info["id"]
    async with site.saving:
        without = seated(coming_seating(site.box.settings), who, "none")
        later = await is_for_next_game(site, request, without)
        return (await site.keep(DeleteThing("person", who, later))).number

"""People: their names, faces, recordings, colours and switches."""

import asyncio
import re
import unicodedata
from contextlib import suppress
from typing import Any

from aiohttp import web
from msgspec import Struct

from companion.core.errors import BadInput
from companion.core.people import name_of, picture_of
from companion.core.settings import (
    COLOURS,
    Animal,
    Person,
    SeatColour,
    Settings,
    Strength,
    Timings,
)
from companion.page.server import people_edits, recordings
from companion.page.server.fields import FieldMaker, check_value
from companion.page.server.people_edits import as_table
from companion.page.server.refusals import Refused, conflict, gone
from companion.page.server.site import Site, body, revision
from companion.page.server.trash import Deleted
from companion.page.server.wording import caption, language_for
from companion.shipped.words import catalogue, languages
from companion.storage.people import with_picture

MOST_ID_LETTERS = 30


class PersonDraft(Struct, forbid_unknown_fields=True):
    """A person as the form holds them. One who is new has no id yet."""

    id: str = ""
    revision: str = ""
    name: str = ""
    colour: SeatColour = "none"
    face: Animal | None = None
    strength: Strength | None = None
    input: dict[str, Any] = {}
    photo: str | None = None
    """The id of a medium. None keeps the photo that they have, and "" removes it."""
    recording: str | None = None
    """The recording of their name, given in the same way as the photo."""


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    settings, language = site.box.settings, language_for(site, request)
    people = await asyncio.to_thread(
        lambda: [_shown(site, who, person, language) for who, person in settings.people.items()]
    )
    timings = FieldMaker(language).section(Timings, (), settings.input)
    return {"people": people, "timings": timings}


def _shown(site: Site, who: str, person: Person, language: str) -> dict[str, Any]:
    with suppress(BadInput):
        person = with_picture(who, person, site.folders)
    return {
        "id": who,
        "revision": revision(as_table(person)),
        "called": caption(catalogue(language), (name_of(who, person),)),
        "picture": site.media.picture(picture_of(person) or "other"),
        "has_photo": bool(person.picture),
        "recording": recordings.medium_of(site, f"name.{who}"),
        **{key: getattr(person, key) for key in ("name", "colour", "face", "strength", "input")},
    }


async def save(site: Site, request: web.Request) -> str:
    """Adds or changes a person, and returns their id."""
    draft = await body(request, PersonDraft)
    async with site.saving:
        settings = site.box.settings
        if draft.id:
            who, before = draft.id, _unchanged(settings, draft.id, draft.revision)
        elif draft.name.strip() or draft.face or draft.strength:
            who, before = _free_id(site, draft.name or draft.face or "robot"), Person()
        else:
            raise Refused(422, "no_name", field="name")
        _check_timings(draft, settings)
        sound = site.media.path(draft.recording, ".wav").read_bytes() if draft.recording else b""
        name, photo = " ".join(draft.name.split()), _photo(site, draft, before)
        after = Person(name, draft.colour, photo, draft.face, draft.strength, draft.input)
        await site.box.edit(people_edits.to_save(settings, who, after))
        if draft.recording is not None:
            # A name sounds the same whichever language the box speaks.
            await asyncio.to_thread(recordings.store, site, f"name.{who}", name, languages(), sound)
            site.live.changed()
    return who


def _photo(site: Site, draft: PersonDraft, before: Person) -> str:
    """Returns the photo's path as the settings will have it, after storing a new one."""
    if draft.photo is None:
        return before.photo
    if not draft.photo:
        return ""
    beside = site.folders.settings.parent
    return site.media.keep(draft.photo, ".png", beside / "people").relative_to(beside).as_posix()


def _check_timings(draft: PersonDraft, settings: Settings) -> None:
    timings = FieldMaker("en").section(Timings, (), settings.input)
    fields = {field.key[0]: field for field in timings}
    for key, value in draft.input.items():
        if key not in fields or value is None:
            raise gone()
        check_value(fields[key], value)


def _unchanged(settings: Settings, who: str, seen: str) -> Person:
    """Returns the person, or refuses if they have changed since the revision that was seen."""
    if who not in settings.people or revision(as_table(settings.people[who])) != seen:
        raise conflict()
    return settings.people[who]


def _free_id(site: Site, name: str) -> str:
    """Makes an id from a name.

    It is never a colour's or a deleted person's, since each may have a recording of its name.
    """
    letters = unicodedata.normalize("NFKD", name).lower().encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:MOST_ID_LETTERS] or "person"
    deleted = (what.person[0] for what in site.trash.listed().values() if what.person)
    taken = {*site.box.settings.people, *COLOURS, *deleted}
    who, number = stem, 1
    while who in taken or recordings.medium_of(site, f"name.{who}"):
        number += 1
        who = f"{stem}-{number}"
    return who


async def delete(site: Site, request: web.Request) -> int:
    """Deletes a person, and returns the number that brings them back."""
    who, language = request.match_info["id"], language_for(site, request)
    async with site.saving:
        settings = site.box.settings
        person = _unchanged(settings, who, request.query.get("revision", ""))
        name = caption(catalogue(language), (name_of(who, person),))
        what = Deleted(name, person.face or "players", person=(who, as_table(person)))
        number = await asyncio.to_thread(site.trash.keep, what)
        try:
            await site.box.edit(people_edits.to_delete(settings, who))
        except Refused:
            site.trash.drop(number)
            raise
    return number

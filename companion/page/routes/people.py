"""People: their names, faces, recordings, colours and switches."""

import asyncio
import re
import unicodedata
from contextlib import suppress
from itertools import count
from typing import Any

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import BadInput
from companion.core.people import name_of, picture_of
from companion.core.settings import (
    COLOURS,
    PERSON_KEYS,
    Animal,
    Key,
    Person,
    SeatColour,
    Settings,
    Strength,
    Timings,
)
from companion.page.routes import voices
from companion.page.routes.settings_form import Fields, check_value
from companion.page.server.refusals import Refused, conflict, gone
from companion.page.server.site import Site, body, revision
from companion.page.server.trash import Deleted
from companion.page.server.wording import caption, language_for
from companion.shipped.words import catalogue, languages
from companion.storage.people import with_picture


class PersonDraft(Struct, forbid_unknown_fields=True):
    id: str = ""
    revision: str = ""
    name: str = ""
    colour: SeatColour = "none"
    face: Animal | None = None
    strength: Strength | None = None
    input: dict[str, Any] = {}
    photo: str | None = None
    """A medium's id. None keeps the one that they have, and an empty one removes it."""
    recording: str | None = None


def _table(person: Person) -> dict[str, Any]:
    """As the settings file has it."""
    return {key: value for key in PERSON_KEYS if (value := getattr(person, key))} | person.input


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    settings, language = site.box.settings, language_for(site, request)
    people = await asyncio.to_thread(
        lambda: [_shown(site, who, person, language) for who, person in settings.people.items()]
    )
    return {"people": people, "timings": Fields(language).of(Timings, (), settings.input)}


def _shown(site: Site, who: str, person: Person, language: str) -> dict[str, Any]:
    with suppress(BadInput):
        person = with_picture(who, person, site.folders)
    return {
        "id": who,
        "revision": revision(_table(person)),
        "called": caption(catalogue(language), (name_of(who, person),)),
        "picture": site.media.picture(picture_of(person) or "other"),
        "has_photo": bool(person.picture),
        "recording": voices.recorded(site, f"name.{who}"),
        **{key: getattr(person, key) for key in ("name", "colour", "face", "strength", "input")},
    }


async def save(site: Site, request: web.Request) -> str:
    draft = await body(request, PersonDraft)
    async with site.saving:
        settings = site.box.settings
        before = _unchanged(settings, draft.id, draft.revision) if draft.id else Person()
        who = draft.id or _free_id(site, draft.name or draft.face or "robot")
        if not (draft.id or draft.name.strip() or draft.face or draft.strength):
            raise Refused(422, "no_name")
        _check_timings(draft, settings)
        recording = (
            site.media.path(draft.recording, ".wav").read_bytes() if draft.recording else b""
        )
        photo = before.photo if draft.photo is None else draft.photo and _kept(site, draft.photo)
        name = " ".join(draft.name.split())
        after = Person(name, draft.colour, photo, draft.face, draft.strength, draft.input)
        await site.box.edit(_changes(settings, who, after))
        if draft.recording is not None:
            # A name sounds the same whichever language the box speaks.
            await asyncio.to_thread(voices.store, site, f"name.{who}", name, languages(), recording)
            site.live.changed()
    return who


def _kept(site: Site, medium: str) -> str:
    beside = site.folders.settings.parent
    return site.media.keep(medium, ".png", beside / "people").relative_to(beside).as_posix()


def _check_timings(draft: PersonDraft, settings: Settings) -> None:
    fields = {field.key[0]: field for field in Fields("en").of(Timings, (), settings.input)}
    for key, value in draft.input.items():
        if key not in fields or value is None:
            raise gone()
        check_value(fields[key], value)


def _unchanged(settings: Settings, who: str, seen: str) -> Person:
    if who not in settings.people or revision(_table(settings.people[who])) != seen:
        raise conflict()
    return settings.people[who]


def _free_id(site: Site, name: str) -> str:
    """Not a colour's, nor a deleted person's: each may have a recording of its name."""
    letters = unicodedata.normalize("NFKD", name).lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode()))[:30]
    deleted = (what.person[0] for what in site.trash.listed().values() if what.person)
    taken = {*site.box.settings.people, *COLOURS, *deleted}
    ids = ((stem or "person") + f"-{n}" * (n > 1) for n in count(1))
    return next(who for who in ids if who not in taken and not voices.recorded(site, f"name.{who}"))


def _changes(settings: Settings, who: str, after: Person | None) -> dict[Key, Any]:
    """Whoever had their colour or their socket gives it up."""
    before = settings.people.get(who, Person())
    old, new = _table(before) if who in settings.people else {}, _table(after) if after else {}
    changes: dict[Key, Any] = {("people", who): None}
    if after:
        changes = {("people", who, k): new.get(k) for k in old | new if old.get(k) != new.get(k)}
    colour = after.colour if after else "none"
    other = settings.who_plays(colour) if colour not in ("none", before.colour) else ""
    if other:
        changes["people", other, "colour"] = before.colour
    for key, jack in settings.jacks.items():
        if jack == new.get("jack") and key[:2] != ("people", who):
            changes[key] = 0
    if settings.players and not other:
        players = _reseated(settings.players, before.colour, colour)
        if players != settings.players:
            changes["players",] = players
    return changes


def _reseated(players: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    """A person keeps their place in the order. A colour stays if a game could not do without it."""
    if new == "none":
        return tuple(colour for colour in players if colour != old or len(players) == 2)
    if new in players:
        return players
    return tuple(new if c == old else c for c in players) if old in players else (*players, new)


async def delete(site: Site, request: web.Request) -> int:
    who, language = request.match_info["id"], language_for(site, request)
    async with site.saving:
        settings = site.box.settings
        person = _unchanged(settings, who, request.query.get("revision", ""))
        name = caption(catalogue(language), (name_of(who, person),))
        what = Deleted(name, person.face or "players", person=(who, _table(person)))
        number = await asyncio.to_thread(site.trash.keep, what)
        try:
            await site.box.edit(_changes(settings, who, None))
        except Refused:
            site.trash.drop(number)
            raise
    return number


async def bring_back(site: Site, who: str, table: dict[str, Any]) -> None:
    """Into their old seat, unless someone else has taken it."""
    settings = site.box.settings
    if who in settings.people:
        raise conflict()
    own = {key: table.pop(key) for key in PERSON_KEYS if key in table}
    person = Person(**own, input=table)
    if settings.who_plays(person.colour):
        person = replace(person, colour="none")
    await site.box.edit(_changes(settings, who, person))

"""Hearing a phrase on the box, and putting a family's recording in its place."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import web
from msgspec import Struct

from companion.convert.media import SOUND_ENDINGS
from companion.core.errors import BadInput, printable
from companion.core.people import name_of
from companion.core.phrases import Line
from companion.files.writing import write_whole
from companion.page.link import messages
from companion.page.server.refusals import gone
from companion.page.server.site import Site, body
from companion.page.server.trash import Deleted
from companion.shipped.words import catalogue
from companion.storage.wheels.building import MOST_LETTERS

MOST_LISTED = 30
FREQUENT = ("spin.press", "turns.turn.", "turns.wins.")


class Wanted(Struct):
    id: str = ""
    text: str = ""
    """A family's own words, if it is no phrase."""


def _language(site: Site) -> str:
    return site.box.settings.language or "en"


def _lines(site: Site) -> dict[str, Line]:
    words, people = catalogue(_language(site)), site.box.settings.people
    names = (
        Line(f"name.{who}", words.line(name_of(who, p)).text, words.language)
        for who, p in people.items()
    )
    return {line.id: line for line in (*names, *words.lines())}


def _recordings(site: Site, language: str) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted((site.folders.recordings / language).glob("*")):
        if path.suffix.lower() in SOUND_ENDINGS:
            found.setdefault(path.stem.lower(), []).append(path)
    return found


def recorded(site: Site, name: str) -> str:
    """The medium's id, if that phrase has a recording which plays."""
    for path in _recordings(site, _language(site)).get(name, ()):
        with suppress(BadInput):
            return site.media.sound(path)
    return ""


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    """With no search, those that are recorded and those that a family hears most."""
    search = request.query.get("search", "").casefold().split()
    recordings = _recordings(site, _language(site))
    lines = [
        line for line in _lines(site).values() if all(w in line.text.casefold() for w in search)
    ]
    lines.sort(
        key=lambda line: (line.id not in recordings, not line.id.startswith(("name.", *FREQUENT)))
    )
    shown = [
        {"id": n.id, "text": n.text, "recorded": n.id in recordings} for n in lines[:MOST_LISTED]
    ]
    return {"phrases": shown, "more": len(lines) - len(shown), "language": _language(site)}


async def say(site: Site, request: web.Request) -> None:
    wanted = await body(request, Wanted)
    text = " ".join(printable(wanted.text[:MOST_LETTERS]).split())
    if not (line := _lines(site).get(wanted.id) or (text and Line("", text, _language(site)))):
        raise gone()
    site.box.send(messages.Speak((line,)))


def store(site: Site, name: str, label: str, languages: Iterable[str], sound: bytes) -> int | None:
    """With no sound, it only removes. Gives the trash's number for whatever was there before."""
    folders = [site.folders.recordings / language for language in languages]
    old = [path for folder in folders for path in _recordings(site, folder.name).get(name, ())]
    number = site.trash.keep(Deleted(label, "speech"), old) if old else None
    new = [folder / f"{name}.wav" for folder in folders] if sound else []
    for path in new:
        write_whole(path, sound)
    for path in set(old) - set(new):
        path.unlink()
    return number


async def _replace(site: Site, request: web.Request, sound: bytes) -> int | None:
    if not (line := _lines(site).get(request.match_info["id"])):
        raise gone()
    async with site.saving:
        number = await asyncio.to_thread(store, site, line.id, line.text, [line.language], sound)
    site.box.send(messages.Speak((line,)))
    site.live.changed()
    return number


async def save(site: Site, request: web.Request) -> int | None:
    return await _replace(
        site, request, site.media.path(await body(request, str), ".wav").read_bytes()
    )


async def delete(site: Site, request: web.Request) -> int | None:
    return await _replace(site, request, b"")

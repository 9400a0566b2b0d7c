"""Hearing a phrase on the box, and putting a family's recording in its place."""

import asyncio
from typing import Any

from aiohttp import web
from msgspec import Struct

from companion.core.errors import printable
from companion.core.people import name_of
from companion.core.phrases import Line
from companion.page.link import messages
from companion.page.server import recordings
from companion.page.server.recordings import spoken_language
from companion.page.server.refusals import gone
from companion.page.server.site import Site, body
from companion.shipped.words import catalogue
from companion.storage.wheels.keys import MOST_LETTERS

MOST_LISTED = 30
FREQUENT = ("name.", "spin.press", "turns.turn.", "turns.wins.")
"""How the ids begin of the phrases that a family hears most."""


class WantedSpeech(Struct):
    id: str = ""
    text: str = ""
    """A family's own words, which are said if no phrase has that id."""


def _lines(site: Site) -> dict[str, Line]:
    """Returns all that can be recorded, by id: people's names, and then the box's phrases."""
    words = catalogue(spoken_language(site))
    names = [
        Line(f"name.{who}", words.line(name_of(who, person)).text, words.language)
        for who, person in site.box.settings.people.items()
    ]
    return {line.id: line for line in (*names, *words.lines())}


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    """Lists the phrases that match a search: first the recorded ones, then the frequent ones."""
    search, language = request.query.get("search", "").casefold().split(), spoken_language(site)
    recorded = recordings.files_by_phrase(site, language)

    def matches(line: Line) -> bool:
        return all(word in line.text.casefold() for word in search)

    found = [line for line in _lines(site).values() if matches(line)]
    found.sort(key=lambda line: (line.id not in recorded, not line.id.startswith(FREQUENT)))
    shown = [
        {"id": line.id, "text": line.text, "recorded": line.id in recorded}
        for line in found[:MOST_LISTED]
    ]
    return {"phrases": shown, "more": len(found) - len(shown), "language": language}


async def say(site: Site, request: web.Request) -> None:
    wanted = await body(request, WantedSpeech)
    line = _lines(site).get(wanted.id)
    if not line:
        text = " ".join(printable(wanted.text[:MOST_LETTERS]).split())
        if not text:
            raise gone()
        line = Line("", text, spoken_language(site))
    site.box.send(messages.Speak((line,)))


async def save(site: Site, request: web.Request) -> int | None:
    medium = await body(request, str)
    return await _replace(site, request, site.media.path(medium, ".wav").read_bytes())


async def delete(site: Site, request: web.Request) -> int | None:
    return await _replace(site, request, b"")


async def _replace(site: Site, request: web.Request, sound: bytes) -> int | None:
    """Stores or removes a phrase's recording, and has the box say the phrase as it now sounds."""
    if not (line := _lines(site).get(request.match_info["id"])):
        raise gone()
    async with site.saving:
        number = await asyncio.to_thread(
            recordings.store, site, line.id, line.text, [line.language], sound
        )
    site.box.send(messages.Speak((line,)))
    site.live.changed()
    return number

"""Hearing a phrase on the box, and putting a family's recording in its place."""

import asyncio
import re
import unicodedata
from typing import Any

from aiohttp import web
from msgspec import Struct

from companion import games
from companion.core.errors import printable
from companion.core.people import name_of
from companion.core.phrases import Line
from companion.core.seating import seating_of
from companion.core.settings import Settings
from companion.page.link import messages
from companion.page.server.refusals import gone
from companion.page.server.site import Site, body
from companion.shipped.words import catalogue
from companion.storage.folders import NAME_OF, UPLOADED
from companion.storage.recordings import recordings_by_key
from companion.storage.things.requests import SaveRecording
from companion.storage.wheels.keys import MOST_LETTERS

MOST_LISTED = 30
FREQUENT = (NAME_OF, "turns.turn.", "spin.press", "turns.wins.", "turns.")
"""How the ids begin of the phrases that a family hears most, the commonest first."""
_BESIDE_A_NAME = re.compile(r"(.*)\.(before|after)_name")


class WantedSpeech(Struct):
    id: str = ""
    text: str = ""
    """A family's own words, which are said if no phrase has that id."""
    recording: str = ""
    """The id of a medium that is played in their place, before it has been saved."""


def _language(settings: Settings) -> str:
    """The language that the box speaks, which need not be the page's."""
    return settings.language or "en"


def _lines(settings: Settings) -> dict[str, Line]:
    """Returns all that can be recorded, by id: people's names, and then the box's phrases."""
    words = catalogue(_language(settings))
    names = [
        Line(f"{NAME_OF}{who}", words.line(name_of(who, person)).text, words.language)
        for who, person in settings.people.items()
    ]
    return {line.id: line for line in (*names, *words.lines())}


def _key(line: Line) -> str:
    return line.id if line.id.startswith(NAME_OF) else f"{line.language}/{line.id}"


def _plain(text: str) -> str:
    """The text without what a phone's keyboard types in another way, or not at all."""
    return re.sub(r"[^\w\s]", "", unicodedata.normalize("NFKD", text).casefold())


class _Phrasebook:
    """The phrases as this family hears them: somebody with a name is not called by a colour."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._seating = settings, seating_of(settings)
        self.lines = _lines(settings)
        self._whole: dict[str, list[str]] = {}
        """The names and the colours' lines that each phrase with a name in it stands for."""
        for line in self.lines.values():
            if who := self._seating.get(line.player):
                name = self.lines[f"{NAME_OF}{who}"].text
                self._whole.setdefault(line.id.rpartition(".")[0], []).extend((name, line.text))

    def is_heard(self, line: Line) -> bool:
        if line.player:
            return self._seating.get(line.player) == ""
        if beside := _BESIDE_A_NAME.fullmatch(line.id):
            return beside[1] in self._whole
        game = line.id.partition(".")[0]
        return game not in games.GAME_IDS or game == self._settings.game

    def searched_text(self, line: Line) -> str:
        beside = _BESIDE_A_NAME.fullmatch(line.id)
        return _plain(" ".join((line.text, *(self._whole.get(beside[1], ()) if beside else ()))))

    def note(self, line: Line) -> str:
        """The key of the page's words that say when this is heard, if that is not plain."""
        if beside := _BESIDE_A_NAME.fullmatch(line.id):
            return f"{beside[2]}_name"
        return "has_a_name" if self._seating.get(line.player) else ""


def _frequency(line: Line) -> int:
    return next((n for n, start in enumerate(FREQUENT) if line.id.startswith(start)), len(FREQUENT))


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    """Lists the phrases that match a search: the recorded ones, then those that are heard most."""
    settings, search = site.box.settings, _plain(request.query.get("search", "")).split()
    recorded = await asyncio.to_thread(recordings_by_key, site.folders, settings.people)
    book = _Phrasebook(settings)
    found = [
        line
        for line in book.lines.values()
        if all(word in book.searched_text(line) for word in search)
    ]
    found.sort(
        key=lambda line: (_key(line) not in recorded, not book.is_heard(line), _frequency(line))
    )
    shown = [
        {
            "id": line.id,
            "text": line.text,
            "recorded": _key(line) in recorded,
            "note": book.note(line),
        }
        for line in found[:MOST_LISTED]
    ]
    return {"phrases": shown, "more": len(found) - len(shown), "language": _language(settings)}


async def say(site: Site, request: web.Request) -> None:
    wanted, settings = await body(request, WantedSpeech), site.box.settings
    line = _lines(settings).get(wanted.id)
    if not line:
        text = " ".join(printable(wanted.text[:MOST_LETTERS]).split())
        if not text:
            raise gone()
        upload = wanted.recording and site.media.path(wanted.recording, ".wav").name
        line = Line(upload and f"{UPLOADED}{upload}", text, _language(settings))
    site.box.send(messages.Speak((line,)))


async def save(site: Site, request: web.Request) -> int | None:
    medium = await body(request, str)
    return await _replace(site, request, str(site.media.path(medium, ".wav")))


async def delete(site: Site, request: web.Request) -> int | None:
    return await _replace(site, request, "")


async def _replace(site: Site, request: web.Request, sound: str) -> int | None:
    """Stores or removes a phrase's recording, and has the box say the phrase as it now sounds."""
    if not (line := _lines(site.box.settings).get(request.match_info["id"])):
        raise gone()
    async with site.saving:
        answer = await site.keep(SaveRecording(_key(line), line.text, sound))
    site.box.send(messages.Speak((line,)))
    return answer.number

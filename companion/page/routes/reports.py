"""What the box knows of itself: its health, its games, and what was deleted."""

import asyncio
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aiohttp import web

from companion import games as shipped
from companion.core.chance import draws_of
from companion.core.fairness import Audit, judge
from companion.core.people import name_of
from companion.core.phrases import Catalogue, phrase
from companion.core.records import Chain, Draw
from companion.core.settings import Key
from companion.page.link import messages
from companion.page.routes import people
from companion.page.server.refusals import gone
from companion.page.server.site import Site
from companion.page.server.wording import caption, language_for
from companion.shipped.words import catalogue
from companion.storage.journal.reading import read_records
from companion.storage.wheels.names import name_of_file

MOST_GAMES = 50


async def checkup(site: Site, request: web.Request) -> dict[str, Any]:
    findings, status = await site.box.ask(messages.CheckUp), site.box.status
    mistakes = [
        {
            "about": _about(mistake.key),
            "text": mistake.message,
        }
        for mistake in status.mistakes
    ]
    return {"findings": findings, "mistakes": mistakes, "saving": "not-saving" not in status.badges}


def _about(key: Key) -> str:
    if not key:
        return "settings"
    return key[0] if key[0] in ("game", "people") else "layout"


async def games(site: Site, request: web.Request) -> dict[str, Any]:
    return await site.uploads.working(_games, site, catalogue(language_for(site, request)))


def _games(site: Site, words: Catalogue) -> dict[str, Any]:
    """In one pass through the journal, which may be long."""
    finished: deque[dict[str, Any]] = deque(maxlen=MOST_GAMES)
    spins: dict[Chain, int] = {}
    seats: dict[Chain, dict[str, str]] = {}

    def draws() -> Iterator[Draw]:
        for _, when, record in read_records(site.folders.journal, lambda complaint: None):
            chain, fields = (record.game, record.play), record.fields
            if record.kind == "spin":
                spins[chain] = spins.get(chain, 0) + 1
                seats.setdefault(chain, {})[fields.get("player", "")] = fields.get("person", "")
                yield from draws_of(record)
            elif record.kind == "over":
                winners = [
                    (colour, seats.get(chain, {}).get(colour, "")) for colour in fields["winners"]
                ]
                finished.appendleft(
                    {
                        "game": record.game,
                        "time": when,
                        "winners": winners,
                        "spins": spins.get(chain, 0),
                    }
                )
            if record.kind in ("match", "over"):
                spins[chain] = 0

    audits = [_chart(site, audit, words) for audit in judge(draws())]
    known = site.box.settings.people
    for game in finished:
        game["game"], game["picture"] = _named(site, game["game"], words)
        game["winners"] = [
            {
                "colour": colour,
                "name": caption(
                    words, (name_of(who, known[who]) if who in known else phrase("player", colour),)
                ),
            }
            for colour, who in game["winners"]
        ]
    return {"finished": list(finished), "audits": audits}


def _named(site: Site, game: str, words: Catalogue) -> tuple[str, str]:
    wheel = shipped.shipped_wheel(game, site.box.settings)
    return (
        (caption(words, (wheel.name,)), wheel.picture)
        if wheel
        else (name_of_file(Path(game)), "wheel")
    )


def _chart(site: Site, audit: Audit, words: Catalogue) -> dict[str, Any]:
    wheel = shipped.shipped_wheel(audit.game, site.box.settings)

    def label(text: str) -> str:
        sector = wheel.labelled(text) if wheel else None
        faces = wheel.shown(sector) if wheel and sector else ()
        return " + ".join(caption(words, (face.name,)) for face in faces) or text

    name, picture = _named(site, audit.game, words)
    rows = [(label(row.label), row.count, round(row.expected, 1)) for row in audit.rows]
    verdict = audit.verdict.replace("-", "_")
    name += f" ({audit.hand})" * bool(audit.hand)
    return {
        "name": name,
        "picture": picture,
        "spins": audit.spins,
        "verdict": verdict,
        "rows": rows,
    }


async def deleted(site: Site, request: web.Request) -> list[dict[str, Any]]:
    kept = site.trash.listed().items()
    return [{"id": number, "label": what.label, "picture": what.picture} for number, what in kept]


async def bring_back(site: Site, request: web.Request) -> None:
    async with site.saving:
        kept = site.trash.listed()
        number = next((n for n in kept if str(n) == request.match_info["id"]), None)
        if number is None:
            raise gone()
        if person := kept[number].person:
            await people.bring_back(site, *person)
        else:
            await asyncio.to_thread(site.trash.put_back, number)
            await site.box.edit()
        site.trash.drop(number)

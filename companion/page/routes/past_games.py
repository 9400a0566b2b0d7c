"""Past games: who won the latest ones, and how fair each wheel's spins have been."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aiohttp import web

from companion import games
from companion.core.chance import draws_of
from companion.core.errors import printable
from companion.core.fairness import Audit, judge
from companion.core.finished_games import FinishedGame, FinishedGames
from companion.core.phrases import Catalogue, phrase
from companion.core.records import Draw
from companion.page.routes.deleted import shown_thing
from companion.page.server.site import Site
from companion.page.server.wording import caption, language_for, page_words
from companion.shipped.words import catalogue
from companion.storage.journal.reading import read_records
from companion.storage.things.deleted import items_in
from companion.storage.things.holdings import Holdings
from companion.storage.things.traces import ERASED_WHEEL
from companion.storage.wheel_names import name_of_file


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    def read() -> dict[str, Any]:
        finished, audits = _read(site.folders.journal)
        names = _Names(site, language_for(site, request))
        return {
            "finished": [_shown(game, names) for game in finished],
            "audits": [_chart(audit, names) for audit in audits if not names.is_gone(audit.game)],
        }

    return await site.working(read)


def _read(journal: Path) -> tuple[list[FinishedGame], list[Audit]]:
    """Finds the games and audits the spins in one pass, since the journal may be long."""
    finished = FinishedGames()

    def draws() -> Iterator[Draw]:
        for _, time, record in read_records(journal, lambda complaint: None):
            finished.note(record, time)
            if record.kind == "spin":
                yield from draws_of(record)

    audits = judge(draws())
    return finished.latest_first, audits


class _Names:
    """What the journal's wheels and people are called today, or were when they were deleted."""

    def __init__(self, site: Site, language: str) -> None:
        self.settings, self.words = site.box.settings, catalogue(language)
        self._erased = page_words(language)["box.erased_wheel"]
        self._own = Holdings(site.folders).things
        items = reversed(items_in(site.folders.deleted).values())
        self._known = {thing.ref: thing for item in items for thing in item.things} | self._own

    def is_gone(self, game: str) -> bool:
        is_deleted = ("wheel", game) in self._known and ("wheel", game) not in self._own
        return is_deleted or game.startswith(ERASED_WHEEL)

    def of_game(self, game: str) -> tuple[str, str]:
        """Its name and its picture."""
        if shipped := games.shipped_wheel(game, self.settings):
            return caption(self.words, (shipped.name,)), shipped.picture
        if wheel := self._known.get(("wheel", game)):
            return printable(wheel.label), "wheel"
        return self._erased if self.is_gone(game) else name_of_file(Path(game)), "wheel"

    def of_winner(self, colour: str, who: str) -> str:
        if person := self._known.get(("person", who)):
            return shown_thing(person, self.words)["label"]
        return caption(self.words, (phrase("player", colour),))


def _shown(finished: FinishedGame, names: _Names) -> dict[str, Any]:
    name, picture = names.of_game(finished.game)
    winners = finished.winners.items()
    return {
        "game": name,
        "picture": picture,
        "time": finished.time,
        "winners": [{"colour": each, "name": names.of_winner(each, who)} for each, who in winners],
        "spins": finished.spins,
    }


def _chart(audit: Audit, names: _Names) -> dict[str, Any]:
    wheel = games.shipped_wheel(audit.game, names.settings)
    words: Catalogue = names.words

    def translated(label: str) -> str:
        if not (wheel and (sector := wheel.labelled(label))):
            return label
        return " + ".join(caption(words, (face.name,)) for face in wheel.shown(sector)) or label

    name, picture = names.of_game(audit.game)
    if audit.hand:
        name += f" ({audit.hand})"
    return {
        "name": name,
        "picture": picture,
        "spins": audit.spins,
        "verdict": audit.verdict.replace("-", "_"),
        "rows": [(translated(row.label), row.count, round(row.due, 1)) for row in audit.rows],
    }

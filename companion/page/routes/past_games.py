"""Past games: who won the latest ones, and how fair each wheel's spins have been."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aiohttp import web
from msgspec import Struct

from companion import games
from companion.core.chance import draws_of
from companion.core.fairness import Audit, judge
from companion.core.people import name_of
from companion.core.phrases import Catalogue, phrase
from companion.core.records import Chain, Draw, Record
from companion.core.settings import Settings
from companion.page.server.site import Site
from companion.page.server.wording import caption, language_for
from companion.shipped.words import catalogue
from companion.storage.journal.reading import read_records
from companion.storage.wheel_names import name_of_file

MOST_GAMES = 50


class _FinishedGame(Struct, frozen=True):
    game: str
    time: float
    winners: list[tuple[str, str]]
    """Each winner's colour, with the id of the person who last spun for it, if anyone did."""
    spins: int


class _Results:
    """Gathers the latest finished games from the journal's records, given in their order."""

    def __init__(self) -> None:
        self.latest_first: deque[_FinishedGame] = deque(maxlen=MOST_GAMES)
        self._spins: Counter[Chain] = Counter()
        self._people: defaultdict[Chain, dict[str, str]] = defaultdict(dict)

    def note(self, record: Record, time: float) -> None:
        chain, fields = (record.game, record.play), record.fields
        if record.kind == "spin":
            self._spins[chain] += 1
            self._people[chain][fields.get("player", "")] = fields.get("person", "")
        elif record.kind == "match":
            self._spins[chain] = 0
        elif record.kind == "over":
            people, spins = self._people[chain], self._spins.pop(chain, 0)
            winners = [(colour, people.get(colour, "")) for colour in fields["winners"]]
            self.latest_first.appendleft(_FinishedGame(record.game, time, winners, spins))


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    settings, words = site.box.settings, catalogue(language_for(site, request))
    finished, audits = await site.working(_read, site.folders.journal)
    return {
        "finished": [_shown(game, settings, words) for game in finished],
        "audits": [_chart(audit, settings, words) for audit in audits],
    }


def _read(journal: Path) -> tuple[list[_FinishedGame], list[Audit]]:
    """Finds the games and audits the spins in one pass, since the journal may be long."""
    results = _Results()

    def draws() -> Iterator[Draw]:
        for _, time, record in read_records(journal, lambda complaint: None):
            results.note(record, time)
            if record.kind == "spin":
                yield from draws_of(record)

    audits = judge(draws())
    return list(results.latest_first), audits


def _shown(finished: _FinishedGame, settings: Settings, words: Catalogue) -> dict[str, Any]:
    winners = []
    for colour, who in finished.winners:
        person = settings.people.get(who)
        called = name_of(who, person) if person else phrase("player", colour)
        winners.append({"colour": colour, "name": caption(words, (called,))})
    name, picture = _name_and_picture(finished.game, settings, words)
    return {
        "game": name,
        "picture": picture,
        "time": finished.time,
        "winners": winners,
        "spins": finished.spins,
    }


def _name_and_picture(game: str, settings: Settings, words: Catalogue) -> tuple[str, str]:
    if wheel := games.shipped_wheel(game, settings):
        return caption(words, (wheel.name,)), wheel.picture
    return name_of_file(Path(game)), "wheel"


def _chart(audit: Audit, settings: Settings, words: Catalogue) -> dict[str, Any]:
    wheel = games.shipped_wheel(audit.game, settings)

    def translated(label: str) -> str:
        if not (wheel and (sector := wheel.labelled(label))):
            return label
        return " + ".join(caption(words, (face.name,)) for face in wheel.shown(sector)) or label

    name, picture = _name_and_picture(audit.game, settings, words)
    if audit.hand:
        name += f" ({audit.hand})"
    return {
        "name": name,
        "picture": picture,
        "spins": audit.spins,
        "verdict": audit.verdict.replace("-", "_"),
        "rows": [(translated(row.label), row.count, round(row.expected, 1)) for row in audit.rows],
    }

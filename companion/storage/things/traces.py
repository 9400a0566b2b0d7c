"""What is left of things that are gone, and how the journal and the settings read without it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.core.records import Odds, Record, sector_ids
from companion.core.settings import Key, wheel_key
from companion.storage.journal.format import Entry
from companion.storage.things.documents import labels_of
from companion.storage.things.thing import Thing
from companion.storage.typed.toml import parse_toml
from companion.storage.typed.toml_edit import with_changes, without_comments

ERASED_WHEEL = "erased-"
"""How the journal's name for an erased wheel begins."""


class Traces:
    """The names and labels that these things have, and that none of the remaining things has."""

    def __init__(self, gone: Sequence[Thing], remaining: Sequence[Thing], cache: Path) -> None:
        staying = {thing.ref for thing in remaining}
        last = [thing for thing in gone if thing.owner not in staying]
        self.people = {who for kind, who in (thing.owner for thing in last) if kind == "person"}
        self.wheels = {thing.history for thing in last if thing.kind == "wheel"}
        self._files = {wheel_key(thing.key) for thing in last if thing.kind == "wheel"}
        named = [thing for thing in last if thing.kind == "wheel" or thing.owner[0] == "person"]
        self._words = {*self.people, *(thing.label for thing in named)} - {""}
        self._versions: dict[str, list[Thing]] = {}
        for wheel in (thing for thing in remaining if thing.kind == "wheel"):
            self._versions.setdefault(wheel.history, []).append(wheel)
        self._cache, self._in_use = cache, dict[str, list[dict[str, str]]]()
        self._labels = {
            label
            for wheel in gone
            for label in wheel.labels.values()
            if label not in self._labels_in_use(wheel.history)
        }
        """They go from any wheel that no longer has them: one may be another's earlier version."""
        self._stand_ins: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self.people or self.wheels or self._labels)

    def _look_at(self, history: str) -> list[dict[str, str]]:
        """The labels of each remaining version of a wheel, by their sectors' ids."""
        if history not in self._in_use:
            versions = self._versions.get(history, ())
            self._in_use[history] = [
                each.labels or labels_of(each, self._cache) for each in versions
            ]
        return self._in_use[history]

    def _labels_in_use(self, history: str) -> set[str]:
        return {label for version in self._look_at(history) for label in version.values()}

    def _sectors_in_use(self, history: str) -> set[str]:
        return {sector_id for version in self._look_at(history) for sector_id in version}

    def amend(self, entry: Entry) -> Entry:
        """The entry without these traces. A spin stays, with its odds and its sector."""
        may_name_someone = any(who in entry.fields for who in self.people)
        may_have_labels = self._labels and entry.game in self._versions
        if not (may_name_someone or may_have_labels or entry.game in self.wheels):
            return entry
        record = entry.record()
        amended = self._unlabelled(with_people(record, dict.fromkeys(self.people, "")))
        if entry.game in self.wheels:
            stand_in = f"{ERASED_WHEEL}{int(entry.time * 1000):x}"
            amended = replace(amended, game=self._stand_ins.setdefault(entry.game, stand_in))
        return entry if amended == record else Entry.of(amended, entry.time)

    def _unlabelled(self, record: Record) -> Record:
        if not record.odds:
            return record
        erased = set(record.odds.labels)
        if record.game not in self.wheels:
            erased = erased & self._labels if record.game in self._versions else set()
            erased = erased and erased - self._labels_in_use(record.game)
        if not erased:
            return record
        odds, fields = self._odds_without(record.odds, erased, record.game), record.fields
        if record.kind == "spin":
            sectors = fields.get("sectors") or [fields["sector"]]
            fields = fields | {"result": "\t".join(odds.labels[sector] for sector in sectors)}
        return replace(record, fields=fields, odds=odds)

    def _odds_without(self, odds: Odds, erased: set[str], history: str) -> Odds:
        """A sector that has only been renamed keeps its id, and so its place in the round."""
        in_use, labels, ids = self._sectors_in_use(history), [], []
        for number, (label, sector_id) in enumerate(zip(odds.labels, odds.sector_ids, strict=True)):
            labels.append(f"Erased {number + 1}" if label in erased else label)
            ids.append(sector_id if sector_id in in_use else "")
        ids = [
            "" if own == usual else own for own, usual in zip(ids, sector_ids(labels), strict=True)
        ]
        return replace(odds, labels=tuple(labels), ids=tuple(ids) if any(ids) else ())

    def without_remarks(self, text: str) -> str:
        """The text of some settings without the comments that name any of these things."""
        if not self._words:
            return text
        words = "|".join(map(re.escape, self._words))
        return without_comments(text, re.compile(rf"(?i)(?<!\w)({words})(?!\w)").search)

    def out_of_settings(self, text: str) -> str:
        """A kept copy of the settings without these traces. Raises BadInput if it is no TOML."""
        document = parse_toml(text)
        keys: list[Key] = [("people", who) for who in self.people]
        keys += [("wheels", name) for name in self._files]
        if wheel_key(Path(str(document.get("game", ""))).name) in self._files:
            keys.append(("game",))
        if any(repr(who) in repr(document.get("next_game")) for who in self.people):
            keys.append(("next_game",))
        present = [key for key in keys if _has(document, key)]
        return self.without_remarks(with_changes(text, dict.fromkeys(present)) if present else text)


def _has(table: Any, key: Iterable[str]) -> bool:
    for name in key:
        if not isinstance(table, dict) or name not in table:
            return False
        table = table[name]
    return True


def people_in(record: Record) -> set[str]:
    return {record.fields.get("person", ""), *record.fields.get("people", {}).values()} - {""}


def with_people(record: Record, ids: dict[str, str]) -> Record:
    """The record with other ids for these people. An empty one leaves them unnamed."""
    if ids.keys().isdisjoint(people_in(record)):
        return record
    fields = dict(record.fields)
    if who := fields.get("person"):
        fields["person"] = ids.get(who, who)
    if people := fields.get("people"):
        renamed = {colour: ids.get(who, who) for colour, who in people.items()}
        fields["people"] = {colour: who for colour, who in renamed.items() if who}
    if not fields.get("person"):
        fields.pop("person", None)
    return replace(record, fields=fields)

"""Reads what version 1 wrote, which has no checksums, no links between rows and no summary.

Until a row is sealed, only two things vouch for it: that version 1 could have written it, and
that the table agrees with its index.
"""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from companion.core.records import Record
from companion.storage.journal.format import Entry, JournalRow, Summary

_FIELDS: dict[str, dict[str, Any]] = {
    "spin": {"result": str | dict[str, str], "sector": int},
    "match": {"rules": dict[str, bool], "position": dict},
    "move": {"position": dict},
    "fix": {"position": dict},
    "kept-spin": {"sector": int},
    "turn": {"player": str},
    "over": {"winners": list[str]},
    **{kind: {} for kind in ("undo", "end", "browsed", "stopped")},
}
_OPTIONAL = {"player", "seeded", "rules", "board", "table"}
_LATEST_TIME = 2**33
_ROWS_COMPARED = 256
"""How many rows of the table are read to confirm what the index says."""


def summary(database: sqlite3.Connection) -> Summary:
    """Finds the ends of the chains in the index. Raises ValueError if the table disagrees."""
    found = Summary()
    for game, play, seq in _indexed_heads(database):
        row = database.execute("SELECT game, play FROM records WHERE seq = ?", (seq,)).fetchone()
        if row != (game, play):
            raise ValueError("its index has a record that its table lacks")
        found.include((game, play), seq)
    latest = "SELECT game, play, seq FROM records ORDER BY seq DESC LIMIT ?"
    for game, play, seq in database.execute(latest, (_ROWS_COMPARED,)).fetchall():
        if seq > found.head((game, play)):
            raise ValueError("its table has a record that its index lacks")
    found.unsealed = found.last
    return found


def _indexed_heads(database: sqlite3.Connection) -> Iterator[tuple[str, str, int]]:
    def last_where(condition: str, *values: str) -> Any:
        query = (
            f"SELECT game, play, seq FROM records INDEXED BY threads WHERE {condition}"
            " ORDER BY game DESC, play DESC, seq DESC LIMIT 1"
        )
        return database.execute(query, values).fetchone()

    head = last_where("TRUE")
    while head:
        yield head
        game, play, _ = head
        # Two seeks: asked as one comparison of pairs, SQLite would walk the whole chain.
        head = last_where("game = ? AND play < ?", game, play) or last_where("game < ?", game)
        if head and head[:2] >= (game, play):
            raise ValueError("its index is out of order")


def previous(select: Callable[..., Iterator[tuple[Any, ...]]], row: JournalRow) -> int:
    """Finds the `seq` before a row in its chain, or 0. Of rows nearby, the table is asked too."""
    found = 0
    for source, least in (("INDEXED BY threads", 0), ("NOT INDEXED", row.seq - _ROWS_COMPARED)):
        query = (
            f"SELECT seq FROM records {source} WHERE game = ? AND play = ? AND seq > ? AND seq < ?"
            " ORDER BY seq DESC LIMIT 1"
        )
        for (seq,) in select(query, *row.entry.chain, max(found, least), row.seq):
            if isinstance(seq, int) and found < seq < row.seq:
                found = seq
    return found


def is_plausible(entry: Entry) -> bool:
    """Whether version 1 could have written this row. It may also raise, as decoding does."""
    record, wanted = entry.record(), _FIELDS.get(entry.kind)
    if wanted is None or not record.fields.keys() <= wanted.keys() | _OPTIONAL:
        return False
    for name, kind in wanted.items():
        msgspec.convert(record.fields.get(name), kind)
    plays = ("spinner", "turns", "referee") if entry.game else ("",)
    return (
        0 <= entry.time < _LATEST_TIME
        and entry.play in plays
        and (_is_on_its_wheel(record) if entry.kind == "spin" else not record.odds)
    )


def _is_on_its_wheel(spin: Record) -> bool:
    odds, sector, result = spin.odds, spin.fields["sector"], spin.fields["result"]
    if not (odds and 0 <= sector < len(odds.labels) == len(odds.weights)):
        return False
    label = result if isinstance(result, str) else " ".join(result.values())
    return label == odds.labels[sector] and odds.weights[sector] > 0 and min(odds.weights) >= 0

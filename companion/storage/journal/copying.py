"""Copies a journal with some of its entries amended. The original is never changed in place."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from companion.core.errors import BadInput
from companion.core.records import Chain
from companion.files.changes import Change, Content
from companion.storage.journal.file import insert_row, store_summary
from companion.storage.journal.format import (
    MIGRATIONS,
    SIDE_FILES,
    VERSION,
    Amend,
    Entry,
    Summary,
)
from companion.storage.journal.opening import reading


def entries_in(path: Path) -> Iterator[Entry]:
    with reading(path) as opened:
        if opened:
            yield from (row.entry for row in opened.rows.between(1, opened.summary.last))


def games_in(path: Path) -> set[str]:
    """The games that have records, which takes no reading of those."""
    with suppress(BadInput), reading(path) as opened:
        return set(opened.summary.heads) if opened else set()
    return set()


def people_named_in(path: Path) -> set[str]:
    """The ids of all who have spun, which takes no checking of the records."""
    with suppress(BadInput), reading(path) as opened:
        return opened.rows.people() if opened else set()
    return set()


def write_copy(source: Path, amend: Amend, more: Iterable[Entry], target: Path) -> None:
    with closing(sqlite3.connect(target)) as database:
        database.execute("PRAGMA journal_mode = OFF")  # A copy that is cut off is thrown away.
        _fill(database, source, amend, more)


def copy_in_memory(source: Path, amend: Amend) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        _fill(database, source, amend, ())
        return database.serialize()


def replace_journal(change: Change, path: Path, content: Content | None) -> None:
    """Has another journal take this one's place, or none. SQLite would apply an old log to it."""
    for ending in SIDE_FILES:
        change.remove(Path(f"{path}{ending}"))
    if content is None:
        change.remove(path)
    else:
        change.write(path, content)


def _fill(database: sqlite3.Connection, source: Path, amend: Amend, more: Iterable[Entry]) -> None:
    """Each row keeps its `seq`, and a link to a lost row stays, so that damage still shows."""
    database.executescript(f"{''.join(MIGRATIONS)} PRAGMA user_version = {VERSION};")
    summary = Summary()
    with reading(source) as opened:
        if opened:
            latest: dict[Chain, tuple[int, Chain]] = {}
            for row in opened.rows.between(1, opened.summary.last):
                entry = amend(row.entry)
                last_seen, _ = latest.get(row.entry.chain, (0, entry.chain))
                previous = summary.head(entry.chain)
                if row.previous and row.previous != last_seen:
                    previous = row.previous
                insert_row(database, row.seq, entry, previous)
                summary.include(entry.chain, row.seq)
                latest[row.entry.chain] = row.seq, entry.chain
            for chain in opened.summary.chains():
                last_seen, amended = latest.get(chain, (0, chain))
                if opened.summary.head(chain) != last_seen and chain[1] == "referee":
                    summary.include(amended, opened.summary.head(chain))
            summary.last = opened.summary.last
    for seq, entry in enumerate(more, summary.last + 1):
        insert_row(database, seq, entry, summary.head(entry.chain))
        summary.include(entry.chain, seq)
    store_summary(database, summary)
    database.commit()

"""The journal's format, and reading it. It is SQLite, and only grows."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.core.errors import BadInput
from companion.core.records import BROWSED, Draw, JournalEnd, Odds, Record, Thread
from companion.device import log

VERSION = 2
MIGRATIONS = (
    """
    CREATE TABLE wheels (id INTEGER PRIMARY KEY, odds TEXT NOT NULL UNIQUE);
    CREATE TABLE records (
        seq INTEGER PRIMARY KEY,
        time REAL NOT NULL,
        kind TEXT NOT NULL,
        game TEXT NOT NULL,
        play TEXT NOT NULL,
        fields TEXT NOT NULL,
        wheel INTEGER REFERENCES wheels
    );
    CREATE INDEX threads ON records (game, play);
    """,
    # No old row is rewritten, so this takes no time, and a damaged page cannot stop it.
    """
    ALTER TABLE records ADD COLUMN previous INTEGER;
    ALTER TABLE records ADD COLUMN checksum INTEGER;
    """,
)
"""From each version to the next. Both new columns are NULL in a row that version 1 wrote."""
STOPPED = Record("stopped")
"""The last record of a run that was not cut off."""
SIDE_FILES = ("-wal", "-shm")
RECENT = 2
_ROWS = (
    "SELECT seq, time, kind, game, play, fields, odds, {} FROM records"
    " LEFT JOIN wheels ON wheel = id"
)
MOST_RECORDS = 10**8
"""A count beyond this is itself damage."""
_READING_ERRORS = (sqlite3.Error, OSError, msgspec.MsgspecError, TypeError, ValueError)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damaged(BadInput):
    pass


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy, which may mend."""
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE
    return not isinstance(error, OSError | BadInput)


class Row(NamedTuple):
    seq: int
    time: float
    kind: str
    game: str
    play: str
    fields: str
    odds: str | None
    previous: int | None
    """The `seq` before it in its thread, or 0, so that a record which is missing shows."""
    checksum: int | None = None

    def true_checksum(self) -> int:
        return zlib.crc32(msgspec.json.encode(self[:-1]))


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """0 if it has no tables yet."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BadInput(f"{path}: a newer version of the program wrote it. Upgrade this one.")
    if version <= 0 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is some other database")
    return version


def migrate(database: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that a power cut leaves the old version or the new one."""
    if steps := "".join(MIGRATIONS[version:]):
        database.executescript(f"BEGIN; {steps} PRAGMA user_version = {VERSION}; COMMIT;")


def _rows(database: sqlite3.Connection, where: str, values: tuple[Any, ...]) -> Iterator[Row]:
    """A reader never migrates, so it takes either version."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    query = _ROWS.format("NULL, NULL" if version == 1 else "previous, checksum")
    return map(Row._make, database.execute(f"{query} WHERE {where}", values))


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """Never changes the journal. None if there is nothing in it yet."""
    try:
        with ExitStack() as stack:
            yield _open(path, stack) if path.exists() else None
    except _READING_ERRORS as error:
        if is_damage(error):
            fix = "The box sets it aside when it next starts, and begins a new one."
            raise Damaged(f"{path}: the journal is damaged ({error}). {fix}") from None
        fix = "Check that you may read the folder."
        raise BadInput(f"{path}: the journal cannot be read ({error}). {fix}") from None


def _open(path: Path, stack: ExitStack) -> sqlite3.Connection | None:
    def connect(path: Path) -> sqlite3.Connection | None:
        database = stack.enter_context(
            closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True))
        )
        return database if version_of(database, path) else None

    try:
        return connect(path)
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
    # Even to read its log, SQLite has to write an index: on a full or read-only disk, use a copy.
    import shutil
    import tempfile

    copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
    shutil.copyfile(path, copy)
    for ending in ("-wal", "-journal"):
        if Path(f"{path}{ending}").exists():
            shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
    database = stack.enter_context(closing(sqlite3.connect(copy)))
    return database if version_of(database, path) else None


@lru_cache(maxsize=64)
def _odds(text: str) -> Odds:
    return msgspec.json.decode(text, type=Odds)


def _record(row: Row) -> Record:
    if (row.previous, row.checksum) != (None, None) and row.checksum != row.true_checksum():
        raise ValueError(f"record {row.seq} has been altered")
    fields = msgspec.json.decode(row.fields, type=dict[str, Any])
    odds = _odds(row.odds) if row.odds else None
    if row.kind == "spin" and not (odds and fields.get("sector") in range(len(odds.labels))):
        raise ValueError(f"spin {row.seq} is on no wheel")
    return Record(row.kind, row.game, row.play, fields, odds)


def read_end(path: Path) -> JournalEnd:
    """Reads only the ends of the threads, so it does not slow as the journal grows."""
    with _reading(path) as database:
        if database is None:
            return JournalEnd()
        threads: dict[Thread, list[Record]] = {}
        following = "SELECT game, play FROM records WHERE {} ORDER BY game, play LIMIT 1"
        thread = database.execute(following.format("TRUE")).fetchone()
        while thread:
            threads[thread] = _end_of_thread(database, thread)
            # Two seeks: asked as one comparison of pairs, SQLite would walk the whole thread.
            thread = (
                database.execute(following.format("game = ? AND play > ?"), thread).fetchone()
                or database.execute(following.format("game > ?"), thread[:1]).fetchone()
            )
        last = database.execute(
            "SELECT game, play FROM records WHERE kind != ? ORDER BY seq DESC LIMIT 1",
            (BROWSED.kind,),
        ).fetchone()
        return JournalEnd(threads, None if last == (STOPPED.game, STOPPED.play) else last)


def _end_of_thread(database: sqlite3.Connection, thread: Thread) -> list[Record]:
    records, expected = [], None
    for row in _rows(database, "game = ? AND play = ? ORDER BY seq DESC", thread):
        if expected not in (None, row.seq):
            raise ValueError(f"record {expected} is missing")
        records.append(_record(row))
        expected = row.previous
        if row.kind == "match" or (row.play != "referee" and len(records) == RECENT):
            break
    return records[::-1]


def read_records(path: Path) -> Iterator[tuple[int, float, Record]]:
    """Each with its place in the order, and the time of day, which a Pi may have had wrong."""
    with _reading(path) as database:
        if database is None:
            return
        (last,) = database.execute("SELECT ifnull(max(seq), 0) FROM records").fetchone()
        seq, lost = 0, last
        while seq < last:
            try:
                for row in _rows(database, "seq > ? AND seq <= ? ORDER BY seq", (seq, last)):
                    record = _record(row)
                    seq, lost = row.seq, lost - 1
                    yield seq, float(row.time), record
                break
            except _READING_ERRORS as error:
                if not is_damage(error) or last > MOST_RECORDS:
                    raise
                seq += 1  # One bad page of old games need not cost all the others.
        if lost:
            log.warning("%s is damaged: %d of its %d records cannot be read", path, lost, last)


def read_draws(path: Path) -> Iterator[Draw]:
    """The spins that chance decided, which leaves out those of tests."""
    for _, _, record in read_records(path):
        if record.odds and not record.fields.get("seeded"):
            yield Draw(record.game, record.odds, record.fields["sector"])

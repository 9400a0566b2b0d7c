"""The journal's tables, and what their checksums cover. docs/journal.md explains them."""

import sqlite3
import struct
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from companion.core.errors import BadInput
from companion.core.records import Chain, Odds, Record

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
    CREATE TABLE summary (id INTEGER PRIMARY KEY, content TEXT, checksum INTEGER);
    """,
)
"""The steps from each version to the next. An old row's new columns are NULL until sealing."""
SIDE_FILES = ("-wal", "-shm")
"""The endings of the files that SQLite keeps beside a journal: its log, and the log's index."""

ERRORS = (
    sqlite3.Error,
    OSError,
    BadInput,
    # SQLite hands on whatever a damaged page says: any type, any length, text that is no UTF-8.
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
    MemoryError,
    struct.error,
    msgspec.MsgspecError,
)
"""Everything that reading or writing a journal can raise."""
_MAY_MEND = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
)
_PRIMARY_CODE = 0xFF
"""The bits of an extended error code that give its kind."""


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, and not a disk that is full, read-only or busy for now."""
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        return code & _PRIMARY_CODE not in _MAY_MEND
    return not isinstance(error, OSError | BadInput)


_FIELDS = msgspec.json.Decoder(dict[str, Any])


class Entry(Struct, frozen=True):
    """A record as it is stored, with the time of day, which a Pi may have had wrong."""

    time: float
    kind: str
    game: str
    play: str
    fields: str
    odds: str | None

    @classmethod
    def of(cls, record: Record, when: float | None = None) -> "Entry":
        fields = msgspec.json.encode(record.fields).decode()
        odds = msgspec.json.encode(record.odds).decode() if record.odds else None
        when = time.time() if when is None else when
        return cls(when, record.kind, record.game, record.play, fields, odds)

    @property
    def chain(self) -> Chain:
        return self.game, self.play

    def record(self) -> Record:
        fields = _FIELDS.decode(self.fields)
        odds = _odds(self.odds) if self.odds else None
        return Record(self.kind, self.game, self.play, fields, odds)

    def checksum(self, seq: int, previous: int) -> int:
        texts = "\0".join((self.kind, self.game, self.play, self.fields, self.odds or ""))
        return zlib.crc32(struct.pack("<qqd", seq, previous, self.time) + texts.encode())


Amend = Callable[[Entry], Entry]
"""Gives what stands for an entry in a copy of the journal."""


@lru_cache(maxsize=64)
def _odds(text: str) -> Odds:
    return msgspec.json.decode(text, type=Odds)


class JournalRow(Struct, frozen=True):
    """An entry, with its place in the journal and in its chain."""

    seq: int
    entry: Entry
    previous: int | None
    """The `seq` before it in its chain, or 0, so that a missing record shows. None if unsealed."""


class Summary(Struct):
    """Says where the chains end. The index knows too, but nothing shows when it is wrong."""

    heads: dict[str, dict[str, int]] = {}
    """The last `seq` of each game and way to play."""
    last: int = 0
    unsealed: int = 0
    """Sealing works backwards, and has yet to visit the rows up to this `seq`."""

    def head(self, chain: Chain) -> int:
        """Returns the last `seq` of the chain, or 0 if it has no records."""
        game, play = chain
        return self.heads.get(game, {}).get(play, 0)

    def chains(self) -> list[Chain]:
        return [(game, play) for game, plays in self.heads.items() for play in plays]

    def include(self, chain: Chain, seq: int) -> None:
        game, play = chain
        self.heads.setdefault(game, {})[play] = max(seq, self.head(chain))
        self.last = max(seq, self.last)


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """Returns the journal's version, or 0 if it has no tables yet.

    Raises BadInput if a newer release wrote it, and ValueError if its tables and number disagree.
    """
    stated: int = database.execute("PRAGMA user_version").fetchone()[0]
    shape = _shape(database)
    found = next((n for n in range(VERSION + 1) if _shape_of_version(n) == shape), None)
    # A newer version has other tables. With ours, a number that is one bit off has been damaged.
    is_one_bit_off = found and (stated ^ found).bit_count() == 1
    if stated > VERSION and not is_one_bit_off:
        raise BadInput(f"{path}: a newer version of the program wrote it. Upgrade this one.")
    if stated != found:
        raise ValueError("its tables are not those of its version")
    return stated


def _shape(database: sqlite3.Connection) -> set[tuple[str, ...]]:
    """Returns the definitions of the tables and indexes, without their white space."""
    parts = database.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return {tuple("".join(str(text).split()) for text in part) for part in parts}


@cache
def _shape_of_version(version: int) -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("".join(MIGRATIONS[:version]))
        return _shape(database)

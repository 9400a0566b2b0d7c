"""The journal's tables, and what their checksums cover. docs/journal.md explains them."""

import sqlite3
import struct
import time
import zlib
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
"""From each version to the next. A row of version 1 has NULL in both columns until it is sealed."""
PAGE_BYTES = 4096
SIDE_FILES = ("-wal", "-shm")

ERRORS = (
    *(sqlite3.Error, OSError, BadInput),
    # SQLite hands on whatever a damaged page says: any type, any length, text that is no UTF-8.
    *(ValueError, TypeError, AttributeError, OverflowError, MemoryError, struct.error),
    msgspec.MsgspecError,
)
_MAY_MEND = (
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM),
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
)


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy, which may mend."""
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _MAY_MEND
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
    def of(cls, record: Record) -> "Entry":
        fields = msgspec.json.encode(record.fields).decode()
        odds = msgspec.json.encode(record.odds).decode() if record.odds else None
        return cls(time.time(), record.kind, record.game, record.play, fields, odds)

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


@lru_cache(maxsize=64)
def _odds(text: str) -> Odds:
    return msgspec.json.decode(text, type=Odds)


class Row(Struct, frozen=True):
    seq: int
    entry: Entry
    previous: int | None
    """The `seq` before it in its chain, or 0, so that a missing record shows. None if unsealed."""


class Summary(Struct):
    """Where the chains end. The index knows too, but nothing shows when an index is wrong."""

    heads: dict[str, dict[str, int]] = {}
    """The last `seq` of each game and way to play."""
    last: int = 0
    unsealed: int = 0
    """Sealing works backwards, and has yet to visit the rows up to this `seq`."""

    def head(self, chain: Chain) -> int:
        return self.heads.get(chain[0], {}).get(chain[1], 0)

    def chains(self) -> list[Chain]:
        return [(game, play) for game, plays in self.heads.items() for play in plays]

    def include(self, chain: Chain, seq: int) -> None:
        self.heads.setdefault(chain[0], {})[chain[1]] = max(seq, self.head(chain))
        self.last = max(seq, self.last)


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """0 if it has no tables yet. Raises one of `ERRORS` unless its first page can be trusted."""
    size = path.stat().st_size  # Asked first, since a running box may be adding to it.
    stated: int = database.execute("PRAGMA user_version").fetchone()[0]
    shapes, shape = [_shape_of_version(n) for n in range(VERSION + 1)], _shape(database)
    found = shapes.index(shape) if shape in shapes else None
    # A newer version has other tables. With ours, a number that is one bit off has been damaged.
    if stated > VERSION and not (found and (stated ^ found).bit_count() == 1):
        raise BadInput(f"{path}: a newer version of the program wrote it. Upgrade this one.")
    if stated != found:
        raise ValueError("its tables are not those of its version")
    if not stated:
        return 0
    if database.execute("PRAGMA page_count").fetchone()[0] * PAGE_BYTES < size:
        raise ValueError("its length is wrong")
    # Those of version 1 come first, in any order; the summary is among them after a VACUUM.
    roots = dict(database.execute("SELECT name, rootpage FROM sqlite_master"))
    first = sorted(page for name, page in roots.items() if name != "summary")
    if first != [2, 3, 4, 5] and sorted(roots.values()) != [2, 3, 4, 5, 6]:
        raise ValueError("its tables are not where they belong")
    return stated


def _shape(database: sqlite3.Connection) -> set[tuple[str, ...]]:
    parts = database.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return {tuple("".join(str(text).split()) for text in part) for part in parts}


@cache
def _shape_of_version(version: int) -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("".join(MIGRATIONS[:version]))
        return _shape(database)

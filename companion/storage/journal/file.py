"""A journal that is open for writing. Each change is one transaction, on the disk when it ends."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import astuple, replace

from companion.core.records import Chain
from companion.files.writing import sync_folder
from companion.storage.journal.format import (
    MIGRATIONS,
    SIDE_FILES,
    VERSION,
    Entry,
    Summary,
    version_of,
)
from companion.storage.journal.reading import end_of
from companion.storage.journal.rows import RowReader

CACHE_KIBIBYTES = 256


def insert_row(database: sqlite3.Connection, seq: int, entry: Entry, previous: int) -> None:
    if entry.odds:
        database.execute("INSERT OR IGNORE INTO wheels (odds) VALUES (?)", (entry.odds,))
    database.execute(
        "INSERT INTO records"
        " VALUES (?, ?, ?, ?, ?, ?, (SELECT id FROM wheels WHERE odds = ?), ?, ?)",
        (seq, *astuple(entry), previous, entry.checksum(seq, previous)),
    )


def store_summary(database: sqlite3.Connection, summary: Summary) -> None:
    content = msgspec.json.encode(summary)
    values = content.decode(), zlib.crc32(content)
    database.execute("INSERT OR REPLACE INTO summary VALUES (1, ?, ?)", values)


class JournalFile:
    """Opens, checks and upgrades a journal. After any error, close it and open it again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # Made here, since SQLite would never let the folder's group write to it.
            path.touch()
            sync_folder(path.parent.parent)
        self._database = sqlite3.connect(path, isolation_level=None)
        try:
            self._set_up()
        except BaseException:
            self._database.close()
            raise
        self._inodes, self._stamp = self._present_inodes(), self._present_stamp()

    def _set_up(self) -> None:
        database = self._database
        version = version_of(database, self._path)
        database.execute(f"PRAGMA cache_size = -{CACHE_KIBIBYTES}")
        self._check_pages()
        self._check_it_takes_writes(version)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")  # Else a power cut can take the last spin.
        # At a wrong bit in its log, SQLite silently drops all that follows. So every commit goes
        # on into the file itself at once, and the log holds only a copy of the last one.
        database.execute("PRAGMA wal_autocheckpoint = 1")
        summary = RowReader(database).summary(version) if version else Summary()
        if summary is None:
            raise ValueError("its summary is damaged")
        self.summary = summary
        if version < VERSION:
            steps = "".join(MIGRATIONS[version:])
            database.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {VERSION};")
            self._commit()

    def _check_pages(self) -> None:
        """Raises if writing could spread damage: SQLite can put a new row on top of older ones.

        This reads the whole file, which is why the box's start does not open it for writing.
        """
        (verdict,) = self._database.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise ValueError("its pages are damaged")

    def _check_it_takes_writes(self, version: int) -> None:
        """Raises if a wrong bit in the header has made the file read-only, which never mends."""
        try:
            self._database.executescript(f"BEGIN; PRAGMA user_version = {version}; ROLLBACK")
        except sqlite3.OperationalError as error:
            files = [f"{self._path}{ending}" for ending in self._present_inodes()]
            may_write = all(os.access(file, os.W_OK) for file in files)
            if may_write and error.sqlite_errorcode == sqlite3.SQLITE_READONLY:
                raise ValueError("its header is damaged") from error
            raise

    def _commit(self) -> None:
        store_summary(self._database, self.summary)
        self._database.execute("COMMIT")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._database.execute("BEGIN IMMEDIATE")
        yield
        self._commit()
        self._stamp = self._present_stamp()

    def _present_inodes(self) -> dict[str, int]:
        """Returns the inode of the journal and of each side file, by the ending of its name."""
        inodes = {}
        for ending in ("", *SIDE_FILES):
            with suppress(OSError):
                inodes[ending] = Path(f"{self._path}{ending}").stat().st_ino
        return inodes

    def _present_stamp(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns

    def was_changed_by_others(self) -> bool:
        """Whether the file was deleted, emptied or replaced. SQLite would go on writing to it."""
        return self._present_inodes() != self._inodes or self._present_stamp() != self._stamp

    def entry(self, seq: int) -> Entry | None:
        row = RowReader(self._database).row(seq)
        return row.entry if row else None

    def end_of(self, chain: Chain) -> list[Entry]:
        return end_of(chain, RowReader(self._database), self.summary.head(chain))

    def append(self, entries: list[Entry]) -> None:
        new = dict(enumerate(entries, self.summary.last + 1))
        with self._transaction():
            for seq, entry in new.items():
                insert_row(self._database, seq, entry, self.summary.head(entry.chain))
                self.summary.include(entry.chain, seq)
            self._read_back(new)

    def _read_back(self, new: dict[int, Entry]) -> None:
        """Raises unless each is as written: a spin shares its wheel's row, which may be damaged."""
        rows = RowReader(self._database)
        for seq, entry in new.items():
            row = rows.row(seq)
            if not row or row.entry != entry:
                raise ValueError("what was written cannot be read")

    def copy_from(self, source: RowReader, summary: Summary) -> None:
        """Fills an empty journal from another. Each row keeps its `seq`, so a gap stays a gap."""
        with self._transaction():
            for row in source.between(1, summary.last):
                insert_row(self._database, row.seq, row.entry, source.previous(row))
            self.summary = replace(summary, unsealed=0)

    def seal(self, count: int) -> None:
        """Gives checksums to the newest `count` rows of version 1 that have none yet."""
        source, last = RowReader(self._database), self.summary.unsealed
        first = max(1, last - count + 1)
        seals = []
        for row in source.between(first, last):
            previous = source.previous(row)
            seals.append((previous, row.entry.checksum(row.seq, previous), row.seq))
        with self._transaction():
            self._database.executemany(
                "UPDATE records SET previous = ?, checksum = ? WHERE seq = ?", seals
            )
            self.summary.unsealed = first - 1

    def close(self) -> None:
        with suppress(OSError):
            self._delete_orphaned_side_files()
        with suppress(sqlite3.Error):
            self._database.close()

    def _delete_orphaned_side_files(self) -> None:
        """Deletes those of a journal that has gone: SQLite would apply them to its successor."""
        present = self._present_inodes()
        if present.get("") != self._inodes.get(""):
            for ending in SIDE_FILES:
                if present.get(ending) == self._inodes.get(ending):
                    Path(f"{self._path}{ending}").unlink()

"""A journal that is open for writing. Each change is one transaction, on the disk when it ends."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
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
from companion.storage.journal.pages import check_header, check_last_pages
from companion.storage.journal.reading import end_of
from companion.storage.journal.rows import PAGE_ROWS, Rows


def _check(path: Path) -> None:
    """Raises if writing could spread damage. It also empties the log of a run that was cut off."""
    check_header(path)
    with closing(sqlite3.connect(path)) as database:
        if not version_of(database, path):
            return
        roots = database.execute("SELECT rootpage FROM sqlite_master WHERE type = 'table'")
        tables = [root for (root,) in roots]
        _, logged, copied = database.execute("PRAGMA wal_checkpoint").fetchone()
    if copied == logged:  # Else a reader has kept the latest pages out of the file.
        for root in tables:
            check_last_pages(path, root)


class JournalFile:
    """Close it after any error, and open it again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # Made here, since SQLite would never let the folder's group write to it.
            path.touch()
            sync_folder(path.parent.parent)
        _check(path)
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
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")  # Else a power cut can take the last spin.
        # At a wrong bit in its log, SQLite silently drops all that follows. So every commit goes
        # on into the file itself at once, and the log holds only a copy of the last one.
        database.execute("PRAGMA wal_autocheckpoint = 1")
        database.execute("PRAGMA cache_size = -256")
        rows = Rows(database)
        summary = rows.stored_summary() if version == VERSION else rows.summary()
        if summary is None:
            raise ValueError("its summary is damaged")
        self.summary, last = summary, summary.last
        recent = self._entries(last + 1 - PAGE_ROWS, last)
        self._has_a_recent_gap = len(recent) < min(PAGE_ROWS, last)
        if steps := "".join(MIGRATIONS[version:]):
            database.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {VERSION};")
            self._commit()

    def _commit(self) -> None:
        content = msgspec.json.encode(self.summary)
        values = content.decode(), zlib.crc32(content)
        self._database.execute("INSERT OR REPLACE INTO summary VALUES (1, ?, ?)", values)
        self._database.execute("COMMIT")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._database.execute("BEGIN IMMEDIATE")
        yield
        self._commit()
        self._stamp = self._present_stamp()

    def _present_inodes(self) -> dict[str, int]:
        inodes = {}
        for ending in ("", *SIDE_FILES):
            with suppress(OSError):
                inodes[ending] = Path(f"{self._path}{ending}").stat().st_ino
        return inodes

    def _present_stamp(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns

    def was_changed_by_others(self) -> bool:
        """SQLite would go on writing to a file that has been deleted, emptied or replaced."""
        return self._present_inodes() != self._inodes or self._present_stamp() != self._stamp

    def entry(self, seq: int) -> Entry | None:
        row = Rows(self._database).row(seq)
        return row.entry if row else None

    def end_of(self, chain: Chain) -> list[Entry]:
        return end_of(chain, Rows(self._database), self.summary.head(chain))

    def _entries(self, first: int, last: int) -> dict[int, Entry]:
        return {row.seq: row.entry for row in Rows(self._database).between(max(1, first), last)}

    def _read_back(self, wanted: dict[int, Entry]) -> None:
        """SQLite can write to a damaged page without noticing, and spoil the other rows on it."""
        rows = Rows(self._database)
        # One by one: a transaction that has so much as read a damaged row may not commit.
        if not all((row := rows.row(seq)) and row.entry == wanted[seq] for seq in wanted):
            raise ValueError("what was written cannot be read")

    def append(self, entries: list[Entry]) -> None:
        last = self.summary.last
        neighbours = self._entries(last + 1 - PAGE_ROWS, last) if self._has_a_recent_gap else {}
        new = dict(enumerate(entries, last + 1))
        with self._transaction():
            for seq, entry in new.items():
                self._insert(seq, entry, self.summary.head(entry.chain))
                self.summary.include(entry.chain, seq)
            self._read_back(neighbours | new)

    def _insert(self, seq: int, entry: Entry, previous: int) -> None:
        if entry.odds:
            self._database.execute("INSERT OR IGNORE INTO wheels (odds) VALUES (?)", (entry.odds,))
        self._database.execute(
            "INSERT INTO records"
            " VALUES (?, ?, ?, ?, ?, ?, (SELECT id FROM wheels WHERE odds = ?), ?, ?)",
            (seq, *astuple(entry), previous, entry.checksum(seq, previous)),
        )

    def copy_from(self, source: Rows, summary: Summary) -> None:
        """Into an empty journal. Each row keeps its `seq`, so a gap stays a gap."""
        with self._transaction():
            for row in source.between(1, summary.last):
                self._insert(row.seq, row.entry, source.previous(row))
            self.summary = replace(summary, unsealed=0)

    def seal(self, first: int, last: int) -> None:
        """Gives these rows of version 1 their checksums. Any after them count as done."""
        source = Rows(self._database)
        links = [(r, source.previous(r)) for r in source.between(first, last) if r.previous is None]
        neighbours = self._entries(first - PAGE_ROWS, min(last + PAGE_ROWS, self.summary.last))
        with self._transaction():
            self._database.executemany(
                "UPDATE records SET previous = ?, checksum = ? WHERE seq = ?",
                [(before, row.entry.checksum(row.seq, before), row.seq) for row, before in links],
            )
            self._read_back(neighbours)
            self.summary.unsealed = first - 1

    def close(self) -> None:
        present = self._present_inodes()
        with suppress(OSError):
            if present.get("") != self._inodes.get(""):
                # SQLite would leave them, and take them for part of the next file of this name.
                for ending in SIDE_FILES:
                    if present.get(ending) == self._inodes.get(ending):
                        Path(f"{self._path}{ending}").unlink()
        with suppress(sqlite3.Error):
            self._database.close()

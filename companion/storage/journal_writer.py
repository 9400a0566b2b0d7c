"""Writes the journal on a thread of its own, so that a slow card never holds up a press."""

import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import msgspec

from companion.core.effects import Effect, Store
from companion.core.errors import BadInput
from companion.core.events import Stored
from companion.core.records import JournalEnd, Record
from companion.core.reports import (
    SpinBegan,
    SpinShown,
)
from companion.device import Device, Post, log
from companion.storage import journal
from companion.storage.files import set_aside, sync_folder

LONGEST_BACKLOG = 5000
LOG_MAGIC = b"\x37\x7f\x06"
CLOSING_SECONDS = 4.0


def open_end(path: Path) -> JournalEnd:
    """What the box can carry on from. Play goes on without a journal that cannot be read."""
    _keep_a_damaged_log(path)
    try:
        return journal.read_end(path)
    except journal.Damaged:
        _retire(path)
    except BadInput as error:
        log.warning("%s", error)
    return JournalEnd()


def _keep_a_damaged_log(path: Path) -> None:
    """SQLite would silently write over a log that it does not recognise."""
    recent = Path(f"{path}-wal")
    with suppress(OSError):
        with recent.open("rb") as file:
            beginning = file.read(3)
        if beginning not in (b"", LOG_MAGIC):
            log.warning("the latest records were damaged: they are kept as %s", set_aside(recent))


def _retire(path: Path) -> None:
    try:
        aside = set_aside(path, journal.SIDE_FILES)
        log.warning("the journal was damaged: it is kept as %s, and a new one begins", aside)
    except OSError as error:
        log.warning("the journal %s is damaged, and cannot be set aside: %s", path, error.strerror)


def _insert(database: sqlite3.Connection, seq: int, when: float, record: Record) -> None:
    odds = msgspec.json.encode(record.odds).decode() if record.odds else None
    if odds:
        database.execute("INSERT OR IGNORE INTO wheels (odds) VALUES (?)", (odds,))
    (previous,) = database.execute(
        "SELECT ifnull(max(seq), 0) FROM records WHERE game = ? AND play = ?",
        (record.game, record.play),
    ).fetchone()
    fields = msgspec.json.encode(record.fields).decode()
    row = journal.Row(seq, when, record.kind, record.game, record.play, fields, odds, previous)
    # A commit can fail and still be on the disk, so its second try must change nothing.
    database.execute(
        "INSERT OR IGNORE INTO records"
        " VALUES (?, ?, ?, ?, ?, ?, (SELECT id FROM wheels WHERE odds = ?), ?, ?)",
        row._replace(checksum=row.true_checksum()),
    )


class Appender:
    """Records that could not be written wait their turn: a match with a gap would be a lie."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._database: sqlite3.Connection | None = None
        self._next: int | None = None
        self._backlog: list[tuple[float, Record]] = []
        self._given_up = self._complained = False

    def append(self, records: list[Record]) -> bool:
        if self._given_up:
            return False
        self._backlog += [(time.time(), record) for record in records]
        for _ in range(2):
            try:
                self._write()
                self._complained = False
                return True
            except (sqlite3.Error, OSError, BadInput) as error:
                self.close()
                if not journal.is_damage(error):
                    self._complain(error)
                    break
                _retire(self._path)
                self._next = None
        self._given_up = len(self._backlog) > LONGEST_BACKLOG
        return False

    def _complain(self, error: Exception) -> None:
        if not self._complained:
            log.warning("not saving: %s cannot be written (%s); play goes on", self._path, error)
        self._complained = True

    def _write(self) -> None:
        if not self._path.exists():  # It may have been deleted under the running box.
            self.close()
            self._next = None
        database = self._database or self._connect()
        if self._next is None:
            self._next = database.execute("SELECT ifnull(max(seq), 0) + 1 FROM records").fetchone()[
                0
            ]
        database.execute("BEGIN IMMEDIATE")
        for seq, (when, record) in enumerate(self._backlog, self._next):
            _insert(database, seq, when, record)
        database.execute("COMMIT")
        self._next += len(self._backlog)
        self._backlog.clear()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            # Made here, since SQLite would never let the folder's group write to it.
            self._path.touch()
            sync_folder(self._path.parent.parent)
        self._database = database = sqlite3.connect(self._path, isolation_level=None)
        version = journal.version_of(database, self._path)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")  # Else a power cut can take the last spin.
        database.execute("PRAGMA cache_size = -256")
        journal.migrate(database, version)
        return database

    def close(self) -> None:
        database, self._database = self._database, None
        if database:
            with suppress(sqlite3.Error):
                database.close()


class JournalWriter(Device):
    def __init__(self, path: Path, interrupted: bool) -> None:
        self._appender = Appender(path)
        self._needs_closing, self._mid_spin = interrupted, False
        self._queue: SimpleQueue[Store | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def start(self, post: Post) -> None:
        self._thread = threading.Thread(target=self._work, args=(post,), daemon=True)
        self._thread.start()

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Store):
            self._needs_closing = True
            self._queue.put(effect)
        elif isinstance(effect, SpinBegan | SpinShown):
            # A spin that was never shown has to come back, as after a power cut.
            self._mid_spin = isinstance(effect, SpinBegan)

    def _work(self, post: Post) -> None:
        closing = False
        while not closing:
            batch = [self._queue.get()]
            batch += [self._queue.get() for _ in range(self._queue.qsize())]
            closing = None in batch
            if stores := [store for store in batch if store]:
                safe = self._appender.append([store.record for store in stores])
                post(Stored(stores[-1].ticket, safe))
        if self._needs_closing and not self._mid_spin:
            self._appender.append([journal.STOPPED])
        self._appender.close()

    def close(self) -> None:
        self._queue.put(None)
        if self._thread:
            self._thread.join(CLOSING_SECONDS)

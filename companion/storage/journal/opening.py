"""Opens a journal for reading, whatever state it is in, and never changes it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from msgspec import Struct

from companion.core.errors import BadInput
from companion.storage.journal.format import ERRORS, VERSION, Summary, is_damage, version_of
from companion.storage.journal.rows import RowReader


class UnreadableJournal(BadInput):
    """The journal is so damaged that nothing in it can be read."""


class OpenedJournal(Struct, frozen=True):
    rows: RowReader
    summary: Summary
    needs_rebuilding: bool
    heads_are_certain: bool = True
    """False if a chain may have had later records than the summary says."""


@contextmanager
def reading(path: Path) -> Iterator[OpenedJournal | None]:
    """Opens the journal, or gives None if there is nothing in it yet. Errors become `BadInput`."""
    try:
        with ExitStack() as stack:
            yield _open(path, stack)
    except BadInput:
        raise
    except ERRORS as error:
        if is_damage(error):
            fix = "The box sets it aside when it next starts, and begins a new one."
            raise UnreadableJournal(f"{path}: the journal is damaged ({error}). {fix}") from None
        fix = "Check that you may read the folder."
        raise BadInput(f"{path}: the journal cannot be read ({error}). {fix}") from None


def _open(path: Path, stack: ExitStack) -> OpenedJournal | None:
    if not _has_content(path):
        if _has_content(Path(f"{path}-wal")):
            raise ValueError("it was emptied or deleted while the box ran")
        return None
    database = _connect(path, stack)
    try:
        version, needs_rebuilding = version_of(database, path), False
    except ERRORS as error:
        if not is_damage(error):
            raise
        version, needs_rebuilding = VERSION, True
    if not version:
        return None
    rows = RowReader(database)
    if summary := rows.summary(version):
        return OpenedJournal(rows, summary, needs_rebuilding)
    summary = rows.scanned_summary()
    if not summary.last:
        raise ValueError("none of its records can be read")
    return OpenedJournal(rows, summary, needs_rebuilding=True, heads_are_certain=rows.are_whole())


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _connect(path: Path, stack: ExitStack) -> sqlite3.Connection:
    try:
        return _connect_to(f"{path.as_uri()}?mode=ro", stack)
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
    # Even to read its log, SQLite has to write an index: on a full or read-only disk, use a copy.
    return _connect_to(_temporary_copy(path, stack).as_uri(), stack)


def _connect_to(address: str, stack: ExitStack) -> sqlite3.Connection:
    database = stack.enter_context(closing(sqlite3.connect(address, uri=True)))
    # With this, SQLite passes over a damaged line of the schema, and still reads the other tables.
    database.execute("PRAGMA writable_schema = ON")
    database.execute("PRAGMA user_version").fetchone()  # Nothing is opened until it is read.
    return database


def _temporary_copy(path: Path, stack: ExitStack) -> Path:
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
    shutil.copyfile(path, copy)
    for ending in ("-wal", "-journal"):
        if Path(f"{path}{ending}").exists():
            shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
    return copy

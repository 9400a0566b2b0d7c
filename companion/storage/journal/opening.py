"""Opens a journal for reading, whatever state it is in, and never changes it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from msgspec import Struct

from companion.core.errors import BadInput
from companion.storage.journal.format import (
    ERRORS,
    MIGRATIONS,
    PAGE_BYTES,
    Summary,
    is_damage,
    version_of,
)
from companion.storage.journal.rows import Rows


class Damaged(BadInput):
    """Nothing at all can be read."""


class Opened(Struct, frozen=True):
    rows: Rows
    summary: Summary
    needs_rebuilding: bool


@contextmanager
def reading(path: Path) -> Iterator[Opened | None]:
    """None if there is nothing in it yet."""
    try:
        with ExitStack() as stack:
            yield _open(path, stack)
    except BadInput:
        raise
    except ERRORS as error:
        if is_damage(error):
            fix = "The box sets it aside when it next starts, and begins a new one."
            raise Damaged(f"{path}: the journal is damaged ({error}). {fix}") from None
        fix = "Check that you may read the folder."
        raise BadInput(f"{path}: the journal cannot be read ({error}). {fix}") from None


def _open(path: Path, stack: ExitStack) -> Opened | None:
    if not _has_content(path):
        if _has_content(Path(f"{path}-wal")):
            raise ValueError("it was emptied or deleted while the box ran")
        return None
    try:
        database, version = _connect(path, stack)
    except ERRORS as error:
        if not is_damage(error):
            raise
        rows = Rows(_with_a_new_first_page(path, stack))
        if not (summary := rows.summary()).heads:
            raise
        return Opened(rows, summary, needs_rebuilding=True)
    if not version:
        return None
    rows = Rows(database)
    return Opened(rows, rows.summary(), version > 1 and not rows.stored_summary())


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _connect(path: Path, stack: ExitStack) -> tuple[sqlite3.Connection, int]:
    try:
        address = f"{path.as_uri()}?mode=ro"
        database = stack.enter_context(closing(sqlite3.connect(address, uri=True)))
        return database, version_of(database, path)
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
    # Even to read its log, SQLite has to write an index: on a full or read-only disk, use a copy.
    copy = _copy(path, stack)
    database = stack.enter_context(closing(sqlite3.connect(copy)))
    return database, version_of(database, copy)


def _with_a_new_first_page(path: Path, stack: ExitStack) -> sqlite3.Connection:
    """That page holds the header and the schema, but no record, so any journal's will do."""
    copy = _copy(path, stack)
    model = copy.with_name("model")
    with closing(sqlite3.connect(model)) as database:
        # The summary's page is the one thing that differs from journal to journal.
        steps = "".join(MIGRATIONS)
        database.executescript(f"PRAGMA synchronous = OFF; {steps} DROP TABLE summary;")
    page = bytearray(model.read_bytes()[:PAGE_BYTES])
    page[28:32] = bytes(4)  # With no count of pages, SQLite goes by the length of the file.
    with copy.open("r+b") as file:
        file.write(page)
    return stack.enter_context(closing(sqlite3.connect(copy)))


def _copy(path: Path, stack: ExitStack) -> Path:
    import shutil
    import tempfile

    copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
    shutil.copyfile(path, copy)
    for ending in ("-wal", "-journal"):
        if Path(f"{path}{ending}").exists():
            shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
    return copy

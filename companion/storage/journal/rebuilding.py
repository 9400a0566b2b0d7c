"""Replaces a journal that is too damaged to write to with a new one of all that can be read."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from companion.files.writing import set_aside, sync_folder
from companion.log import log
from companion.storage.journal.file import JournalFile
from companion.storage.journal.format import SIDE_FILES
from companion.storage.journal.opening import UnreadableJournal, reading

LOG_MAGIC = b"\x37\x7f\x06"
"""How every log of SQLite begins."""


def rebuild(path: Path, complete: Callable[[JournalFile], None]) -> None:
    """Copies what can be read into a new journal, and keeps the damaged one beside it.

    `complete` adds what has to be in the new journal before the old one may go.
    """
    draft = _draft(path)
    _delete(draft)
    try:
        with (
            suppress(UnreadableJournal),
            reading(path) as opened,
            closing(JournalFile(draft)) as file,
        ):
            if opened:
                file.copy_from(opened.rows, opened.summary)
        with closing(JournalFile(draft)) as file:
            complete(file)
        if Path(f"{draft}-wal").exists():  # Closing deletes the log, unless the disk is full.
            raise OSError("there is no room for a new one")
        aside = set_aside(path, SIDE_FILES)
    except Exception:
        _delete(draft)
        raise
    _adopt_draft(path)
    log.warning(
        "the journal was damaged: it is kept as %s; a new one has what could be read", aside
    )


def tidy_up(path: Path) -> None:
    """Finishes a rebuild that was cut off, and sets a damaged log aside. Call it before opening."""
    with suppress(OSError):
        if not path.exists():  # The power may have been cut between the two renamings.
            _adopt_draft(path)
    log_path = Path(f"{path}-wal")
    with suppress(OSError):
        with log_path.open("rb") as file:
            beginning = file.read(len(LOG_MAGIC))
        if beginning not in (b"", LOG_MAGIC):  # SQLite would silently write over it.
            log.warning("the journal's log was damaged: it is kept as %s", set_aside(log_path))


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.new")


def _adopt_draft(path: Path) -> None:
    _draft(path).rename(path)
    sync_folder(path.parent)


def _delete(draft: Path) -> None:
    for ending in (*SIDE_FILES, "-journal", ""):
        Path(f"{draft}{ending}").unlink(missing_ok=True)

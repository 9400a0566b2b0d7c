"""Writes a file so that a power cut leaves the old one or the new one, whole."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

UNFINISHED_CHANGE = ".change"
"""The folder that holds a change of several files from when it is certain until it is done."""
HELD_TRIES, HELD_SECONDS = 100, 0.05
_HELD_ON_WINDOWS = (5, 32)
"""Its numbers for "access is denied" and "another process is using the file"."""


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as file:
        file.write(content)


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Gives a draft, which then replaces the file. It ends once the change is on the disk."""
    path = path.resolve()  # A link stays a link: its target is what changes.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        once_free(draft.replace, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def once_free(step: Callable[[Path], object], path: Path) -> None:
    """Takes a step that renames or removes, and waits a few seconds if a reader is in its way.

    Windows does neither to a file that is open, as it may be in the page or in a virus scanner.
    """
    for tries in count(1):
        try:
            step(path)
            return
        except OSError as error:
            if tries == HELD_TRIES or getattr(error, "winerror", None) not in _HELD_ON_WINDOWS:
                raise
        time.sleep(HELD_SECONDS)


def sync_file(path: Path) -> None:
    """Puts a file's content on the disk."""
    with path.open("r+b" if os.name == "nt" else "rb") as file:  # Windows syncs only for a writer.
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Puts the folder's list of names on the disk. Until then, a power cut can undo a renaming."""
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def set_aside(path: Path, side_endings: tuple[str, ...] = ()) -> Path:
    """Renames a damaged file to a free name, which it returns.

    The files that have its name plus one of `side_endings` go with it.
    """
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in (*side_endings, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    sync_folder(path.parent)
    return aside

"""Why a file cannot be used: in full for a terminal, and in a few words for the box's screen."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from companion.core.errors import BadInput, printable
from companion.core.notices import Reason

MEGABYTE = 2**20


class Unusable(BadInput):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason

    def within(self, place: object) -> "Unusable":
        return Unusable(self.reason, f"{place}: {self}")


def unreadable(error: OSError) -> Unusable:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return Unusable("unreadable", "there is no such file. Check the name.")
    fix = "Check the name and who may read it."
    return Unusable("unreadable", f"it cannot be read ({error.strerror}). {fix}")


def plain_file(path: Path) -> os.stat_result:
    """Refuses anything but a file, before it is opened: opening a pipe would wait for ever."""
    try:
        status = path.stat()
    except OSError as error:
        raise unreadable(error) from None
    except ValueError:
        raise BadInput("that cannot be a file's name. Check the name.") from None
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise Unusable("unreadable", f"it is {kind}. Name a file.")
    return status


def check_size(file: IO[bytes], megabytes: int, fix: str) -> None:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if size > megabytes * MEGABYTE:
        raise Unusable("too_big", f"it is over {megabytes} MB. {fix}")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Whatever goes wrong inside is told with the file's name in front."""
    try:
        yield
    except OSError as error:
        raise unreadable(error).within(printable(path)) from None
    except BadInput as error:
        raise error.within(printable(path)) from None

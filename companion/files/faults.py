"""Says why a file cannot be used: in full for a terminal, and in a few words for the box."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from companion.core.errors import BadInput, printable
from companion.core.notices import Notice, Reason
from companion.core.phrases import say
from companion.log import log

MEGABYTE = 2**20
_PLACE = r'(?:sheet ".*?": )?(?:hand \d+: )?(line|row|sector) (\d+)'
"""How a message begins, after the file's name, if it names a place that the box can say."""


class Unusable(BadInput):
    """Bad input whose reason the box can give in a few words of its own."""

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


def out_of_memory() -> Unusable:
    return Unusable("memory", "reading it takes too much memory. Save a smaller or simpler copy.")


def plain_file(path: Path) -> os.stat_result:
    """The file's status. Anything but a file is refused: opening a pipe would wait for ever."""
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


def first_bytes(path: Path, count: int) -> bytes:
    """At most so many bytes from the start of a plain file."""
    plain_file(path)
    with path.open("rb") as file:
        return file.read(count)


def check_size(file: IO[bytes], megabytes: int, fix: str) -> None:
    """Refuses a file that is too big, and otherwise leaves it at its start."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if size > megabytes * MEGABYTE:
        raise Unusable("too_big", f"it is over {megabytes} MB. {fix}")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name in front of whatever goes wrong inside."""
    try:
        yield
    except OSError as error:
        raise unreadable(error).within(printable(path)) from None
    except BadInput as error:
        raise error.within(printable(path)) from None


def notice_of(path: Path, fault: BadInput, meanwhile: str = "") -> Notice:
    """A fault of this file as a notice, whether or not its message already names the file."""
    cause = str(fault).removeprefix(f"{printable(path)}: ")
    reason = fault.reason if isinstance(fault, Unusable) else "mistake"
    place = re.match(_PLACE, cause)
    detail = say(f"file.{place[1]}") + say("number", place[2]) if place else ()
    return Notice(printable(path.name), reason, detail, f"{printable(path)}: {cause}", meanwhile)


def log_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        log.warning("%s", notice.log_line)

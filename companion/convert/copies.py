"""Converts a file once, and keeps the plain copy: a small PNG or JPEG, a short WAV, or JSON.

The converter is a process of its own. Its libraries then never weigh on the box's memory, and a
file that makes one of them crash or run away costs only that process.
"""

import atexit
import os
import shutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, get_args

import msgspec
from msgspec.structs import replace

from companion.convert.plain import CopyKind, Remark, remarks_file
from companion.core.errors import printable
from companion.core.notices import Notice, a_few_of
from companion.files.faults import Unusable, notice_of, plain_file

REVISION = 2
"""This is part of each copy's name. Raise it when the converter would now make something else."""
_ENDINGS: dict[CopyKind, str] = {"picture": ".png", "photo": ".jpg", "sound": ".wav"}
"""Every other kind of copy is JSON."""

T = TypeVar("T")
_spare_folders: list[Path] = []
_one_at_a_time = threading.Lock()


def converted(kind: CopyKind, path: Path, cache: Path | None) -> Path:
    """The absolute path of the plain copy. With no cache, it lasts until the program ends."""
    path = path.absolute()
    name = _copy_name(kind, path)
    folders = [cache.absolute() / f"{kind}s"] if cache else []
    if copy := _kept(name, folders + _spare_folders):
        return copy
    with _one_at_a_time:
        if copy := _kept(name, folders + _spare_folders):  # Another thread has just made it.
            return copy
        for folder in folders:
            with suppress(OSError):
                return _convert(kind, path, folder / name)
        try:
            return _convert(kind, path, _spare_folder() / name)
        except OSError as error:
            fault = f"no copy of it can be made ({error.strerror})"
            raise Unusable("unreadable", f"{fault}. Free some space.") from None


def read_copy(copy: Path, form: type[T]) -> T:
    """The content of a copy that is JSON. A damaged one is deleted, so that it is made again."""
    try:
        return msgspec.json.decode(copy.read_bytes(), type=form)
    except (msgspec.DecodeError, UnicodeError):
        copy.unlink()
        raise Unusable("damaged", "its copy in the cache was damaged. Try again.") from None


def notices_of_copy(copy: Path, path: Path, place: str = "") -> tuple[Notice, ...]:
    """What was left out of a copy or guessed, as notices of the file at `path`.

    `place` says where in that file, if the copy is only of something that it names.
    """
    try:
        remarks = msgspec.json.decode(remarks_file(copy).read_bytes(), type=list[Remark])
    except (OSError, msgspec.DecodeError, UnicodeError):
        return ()
    notices = []
    for remark in dict.fromkeys(remarks):
        message = f"{place}: {remark.message}" if place else remark.message
        notice = notice_of(path, Unusable(remark.reason, printable(message)))
        detail = a_few_of(remark.named) + notice.detail
        notices.append(replace(notice, detail=detail, is_fault=False))
    return tuple(notices)


def copies_by_source(cache: Path) -> dict[str, list[Path]]:
    """Every file that a conversion has left in the cache, by the `source_mark` of its source."""
    found: dict[str, list[Path]] = {}
    for folder in (*(cache / f"{kind}s" for kind in get_args(CopyKind)), *_spare_folders):
        for copy in folder.glob("*"):
            found.setdefault(copy.name.partition("-")[0], []).append(copy)
    return found


def source_mark(path: Path) -> str:
    """How the names of this file's copies begin."""
    from hashlib import blake2b  # It loads OpenSSL, which a box with no copies has no use for.

    return blake2b(os.fsencode(path), digest_size=10).hexdigest()


def _copy_name(kind: CopyKind, path: Path) -> str:
    """A name that begins the same for one path, and changes whenever the file does."""
    status = plain_file(path)
    ending = _ENDINGS.get(kind, ".json")
    return f"{source_mark(path)}-{status.st_size}-{status.st_mtime_ns}-{REVISION}{ending}"


def _kept(name: str, folders: list[Path]) -> Path | None:
    for folder in folders:
        with suppress(OSError):
            if (folder / name).stat().st_size:
                return folder / name
    return None


def _convert(kind: CopyKind, path: Path, copy: Path) -> Path:
    from companion.convert.process import CONVERTER  # A start that finds its copies needs none.

    CONVERTER.convert(kind, path, copy)
    _delete_outdated_copies(copy)
    return copy


def _delete_outdated_copies(current: Path) -> None:
    source = current.name.partition("-")[0]
    with suppress(OSError):
        for other in list(current.parent.glob(f"{source}-*")):
            if not other.name.startswith(current.stem):
                other.unlink()


def _spare_folder() -> Path:
    """A folder that stands in for a cache which cannot be written, until the program ends."""
    if not _spare_folders:
        _spare_folders.append(Path(tempfile.mkdtemp(prefix="companion-")))
        atexit.register(shutil.rmtree, _spare_folders[0], ignore_errors=True)
    return _spare_folders[0]

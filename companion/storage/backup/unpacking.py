"""Unpacks a backup into a folder of its own, where it can be looked at before anything changes."""

import errno
import os
import shutil
import zipfile
from pathlib import Path, PurePosixPath
from typing import IO

from companion.core.errors import BadInput, quoted
from companion.files.archives import LargeArchive
from companion.files.faults import MEGABYTE
from companion.files.writing import sync_folder
from companion.storage.backup.layout import (
    DEEPEST,
    ELSEWHERE,
    FORMAT,
    JOURNAL,
    JOURNALS_LOG,
    MARK,
    SETTINGS,
)
from companion.storage.folders import Folders
from companion.storage.things.places import is_the_boxs_own, stays_inside
from companion.storage.things.thing import new_id
from companion.storage.unfinished import UNPACKED
from companion.storage.wheel_names import WHEEL_ENDINGS

_NAME_ERRORS = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL)
"""The errors for which a file's name is to blame, and not the disk."""


class NotABackup(BadInput):
    def __init__(self, is_a_wheel: bool) -> None:
        wheel = (
            "it is a wheel, not a backup. Open it under Wheels, or copy it to the wheels folder."
        )
        super().__init__(wheel if is_a_wheel else "it is not a backup of the box.")
        self.is_a_wheel = is_a_wheel


def unpack(path: Path, folders: Folders, *, may_use_up: bool = False) -> Path:
    """Returns the folder that holds the backup's files, all on the disk.

    A file that it `may_use_up` is cut shorter as they are taken, so the card needs room for one.
    """
    discard_unpacked(folders)
    folder = folders.data / f"{UNPACKED}{new_id()}"
    with path.open("r+b" if may_use_up else "rb") as file:
        archive = _opened(path, file)
        folder.mkdir(parents=True)
        try:
            freed = path.stat().st_size if may_use_up else 0
            if sum(archive.sizes.values()) > shutil.disk_usage(folder).free + freed:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            for name in sorted(archive.sizes, key=archive.offset, reverse=True):
                _unpack_part(archive, name, folder)
                if may_use_up:
                    file.truncate(max(0, archive.offset(name)))
            for inner in (folder, *folder.rglob("*/")):
                sync_folder(inner)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return folder


def discard_unpacked(folders: Folders) -> None:
    for folder in folders.data.glob(f"{UNPACKED}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _opened(path: Path, file: IO[bytes]) -> LargeArchive:
    is_a_wheels_file = path.suffix.lower() in WHEEL_ENDINGS
    if file.read(2) != b"PK" and not zipfile.is_zipfile(file):
        raise NotABackup(is_a_wheels_file)
    archive = LargeArchive(file)
    if MARK not in archive.sizes:
        documents = [name for name in archive.sizes if name.lower().endswith(".toml")]
        is_an_export = len(documents) == 1 and not documents[0].endswith(SETTINGS)
        raise NotABackup(is_a_wheels_file or is_an_export)
    if archive.read(MARK, 1) != FORMAT:
        raise BadInput("a newer version of the program made this backup. Upgrade this one.")
    return archive


def _unpack_part(archive: LargeArchive, name: str, folder: Path) -> None:
    if not stays_inside(name):
        raise BadInput(f"it holds {quoted(name)}, which would lie outside the box's folder.")
    plain = str(PurePosixPath(name.replace("\\", "/")))
    is_wanted = plain in (SETTINGS, JOURNAL, JOURNALS_LOG) or plain.startswith(f"{ELSEWHERE}/")
    if name.endswith("/") or plain == MARK or (is_the_boxs_own(plain) and not is_wanted):
        return
    with _created(folder, plain) as file:
        file.writelines(archive.pieces(name, archive.sizes[name] // MEGABYTE + 1))
        file.flush()
        os.fsync(file.fileno())


def _created(folder: Path, name: str) -> IO[bytes]:
    fault = BadInput(f"it holds {quoted(name)}, which cannot be a file here. Save a new backup.")
    if name.count("/") > DEEPEST:
        raise fault
    try:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        return (folder / name).open("wb")
    except OSError as error:
        if error.errno in _NAME_ERRORS:
            raise fault from None
        raise

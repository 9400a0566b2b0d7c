"""Puts an unpacked backup in place. A power cut at any point only delays that to the next start."""

import os
import shutil
from pathlib import Path

from companion.files.writing import sync_folder
from companion.log import log
from companion.storage.folders import Folders
from companion.storage.journal.format import SIDE_FILES

READY = ".restore"
"""The folder of an unpacked backup gets this name once it is whole, checked and on the disk."""
REPLACED = "before-restore"
"""The folder that keeps the files which a restore has replaced."""


def finish_restoring(folders: Folders) -> None:
    """Puts any backup that is ready in place. Call it before the data folder's files are opened."""
    ready = folders.data / READY
    if not os.path.isdir(ready):  # noqa: PTH112 (Path.is_dir raises if it may not look)
        return
    try:
        for source in sorted(path for path in ready.rglob("*") if path.is_file()):
            _put_in_place(source, source.relative_to(ready), folders)
        shutil.rmtree(ready)
    except OSError as error:
        log.warning("the backup is not all in place (%s); the next start goes on with it", error)


def _put_in_place(source: Path, name: Path, folders: Folders) -> None:
    target = folders.settings if name == Path("settings.toml") else folders.data / name
    endings = (*SIDE_FILES, "") if target == folders.journal else ("",)
    for ending in endings:
        old = Path(f"{target}{ending}")
        if old.exists():
            _move(old, folders.data / REPLACED / f"{name}{ending}")
    _move(source, target)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)  # The settings may be on another disk.
    sync_folder(target.parent)

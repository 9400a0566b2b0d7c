"""Puts an unpacked backup in place. A power cut at any point only delays that to the next start."""

import os
from pathlib import Path

from companion.log import log
from companion.storage.folders import Folders
from companion.storage.journal.format import SIDE_FILES

READY = ".restore"
"""A folder that gets this name only once it is whole, checked and on the disk."""
REPLACED = "before-restore"


def finish_restoring(folders: Folders) -> None:
    """Before anything else in the data folder is opened."""
    ready = folders.data / READY
    if not os.path.isdir(ready):  # noqa: PTH112 (Path.is_dir raises if it may not look)
        return
    import shutil

    try:
        for source in sorted(path for path in ready.rglob("*") if path.is_file()):
            name = source.relative_to(ready)
            target = folders.settings if name == Path("settings.toml") else folders.data / name
            for ending in (*SIDE_FILES, "") if target == folders.journal else ("",):
                if (old := Path(f"{target}{ending}")).exists():
                    _move(old, folders.data / REPLACED / f"{name}{ending}")
            _move(source, target)
        shutil.rmtree(ready)
    except OSError as error:
        log.warning("the backup is not all in place (%s); the next start goes on with it", error)


def _move(source: Path, target: Path) -> None:
    import shutil

    from companion.files.writing import sync_folder

    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)  # The settings may be on another disk.
    sync_folder(target.parent)

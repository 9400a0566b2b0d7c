"""Restores at the box's start, when nothing has the settings or the journal open.

Whoever wants a restore orders it, and then has the box start again.
"""

import shutil
from pathlib import Path

from companion.core.errors import BadInput
from companion.files.writing import once_free, sync_folder, write_whole
from companion.log import log
from companion.storage.backup.merging import Merge, RestorePreview
from companion.storage.backup.sources import RestoreSource, from_backup, from_item
from companion.storage.folders import Folders
from companion.storage.things.deleted import items_in
from companion.storage.things.holdings import Holdings
from companion.storage.things.keeper import Keeper
from companion.storage.things.thing import new_id
from companion.storage.unfinished import RESTORING, UNPACKED

_UNDO = ".undo"
"""In place of a backup's files, the folder may have this one, with an item's number."""
_FAULT = ".restore-fault"


def ready_to_undo(folders: Folders, number: int) -> Path:
    """Returns a folder that stands for this item of the deleted list, as one does for a backup."""
    folder = folders.data / f"{UNPACKED}{new_id()}"
    write_whole(folder / _UNDO, str(number).encode())
    return folder


def preview_restore(folders: Folders, unpacked: Path) -> RestorePreview:
    source, _ = _source(folders, unpacked)
    return Merge(Holdings(folders), source).preview


def order_restore(folders: Folders, unpacked: Path) -> None:
    (folders.data / _FAULT).unlink(missing_ok=True)
    once_free(unpacked.rename, folders.data / RESTORING)
    sync_folder(folders.data)


def check_restore(folders: Folders) -> None:
    """Raises BadInput if the restore that was last ordered has been given up."""
    fault = folders.data / _FAULT
    if fault.exists():
        message = fault.read_text(encoding="utf-8")
        fault.unlink()
        raise BadInput(message)


def finish_restoring(folders: Folders, keeper: Keeper) -> None:
    ordered = folders.data / RESTORING
    if not ordered.exists():
        return
    try:
        own = keeper.tidied()
        source, used_up = _source(folders, ordered)
        work = Merge(own, source).work
        for folder in (*used_up, ordered):
            work.change.remove(folder)
        work.commit()
    except (OSError, BadInput) as error:
        _give_up(folders, error)
    else:
        keeper.tidied()


def _source(folders: Folders, unpacked: Path) -> tuple[RestoreSource, list[Path]]:
    """What the folder stands for, and the item of the deleted list that restoring it uses up."""
    if not (unpacked / _UNDO).exists():
        return from_backup(unpacked, folders.cache), []
    item = items_in(folders.deleted).get(int((unpacked / _UNDO).read_text()))
    if not (item and item.can_come_back):
        raise BadInput("that restore can no longer be undone.")
    return from_item(item), [Path(item.folder)]


def _give_up(folders: Folders, error: Exception) -> None:
    """Nothing has changed, unless the change was already certain: the next start then ends it."""
    cause = error.strerror if isinstance(error, OSError) else error
    message = f"the backup could not be restored ({cause})."
    log.warning("%s", message)
    shutil.rmtree(folders.data / RESTORING / "wheels", ignore_errors=True)  # For the room.
    try:
        (folders.data / _FAULT).write_text(message, encoding="utf-8", errors="replace")
    finally:
        shutil.rmtree(folders.data / RESTORING, ignore_errors=True)

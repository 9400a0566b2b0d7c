"""Erases all that a family has on the box, and leaves it as it was built."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from platformdirs import user_data_path

from companion.files.changes import Change
from companion.files.writing import sync_folder
from companion.storage.folders import APPLIANCE_DATA, PROGRAM_NAME, Folders
from companion.storage.journal.copying import replace_journal
from companion.storage.settings import appliance
from companion.storage.things.erasing import OtherHolders, copies_of_settings, leftovers
from companion.storage.things.holdings import Holdings
from companion.storage.things.places import KEPT_BY_1_1, may_remove
from companion.storage.things.thing import has_content_name
from companion.storage.unfinished import ERASING, ERASING_EVERYTHING, RESTORING, UNPACKED

_OF_THE_BUILD = {
    "pins": (), "wiring": (), "switches": (), "display": ("rotation",),
    "sound": ("card", "cap_percent"),
}  # fmt: skip
"""The settings that describe the box and not the family: whole tables, or some of their keys."""
_FOLDERS = (
    "wheels", "people", "boards", "recordings", "progress", "deleted", KEPT_BY_1_1, ERASING,
    RESTORING,
)  # fmt: skip


def order_erasing_everything(folders: Folders) -> None:
    (folders.data / ERASING_EVERYTHING).mkdir(exist_ok=True)
    sync_folder(folders.data)


def finish_erasing_everything(folders: Folders, holders: OtherHolders) -> None:
    if not (folders.data / ERASING_EVERYTHING).exists():
        return
    own = Holdings(folders)
    change = Change(folders.data)
    for path in _all_of_the_familys(own):
        change.remove(path)
    replace_journal(change, folders.journal, None)
    for path, content in appliance.sealed_copy_of_boot(folders).items():
        change.write(path, content)
    change.write(folders.settings, tomlkit.dumps(_of_the_build(own.usable.document)).encode())
    _empty_cache(folders)  # First, for the room.
    change.commit()
    holders.forget_speech(folders)
    (folders.data / ERASING_EVERYTHING).rmdir()
    sync_folder(folders.data)


def _all_of_the_familys(own: Holdings) -> list[Path]:
    """A folder that was named after --data may hold other things too, so loose files stay there."""
    folders, beside = own.folders, own.folders.settings.parent
    things = list(own.things.values())
    if folders.data in (APPLIANCE_DATA, user_data_path(PROGRAM_NAME, appauthor=False)):
        things += own.loose_files()
    made = [path for name in ("people", "boards") for path in (beside / name).glob("*")]
    paths = [
        *(path for thing in things for path in thing.paths if may_remove(path, folders)),
        *filter(has_content_name, made),
        *beside.glob("our-*.toml"),
        folders.data / "paired-devices.json",
        *copies_of_settings(folders),
        *leftovers(folders),
        *folders.data.glob(f"{UNPACKED}*"),
        *(folders.data / name for name in _FOLDERS),
    ]
    return [path for path in paths if path.exists() or path.is_symlink()]


def _empty_cache(folders: Folders) -> None:
    """Speech is left to the part that knows which clips are the box's own phrases."""
    for path in folders.cache.glob("*"):
        if path.is_dir() and path.name != "speech":
            shutil.rmtree(path)
        elif path.is_file():
            with suppress(FileNotFoundError):
                path.unlink()


def _of_the_build(document: dict[str, Any]) -> dict[str, Any]:
    tables = {
        name: {
            key: value for key, value in document.get(name, {}).items() if key in (keys or [key])
        }
        for name, keys in _OF_THE_BUILD.items()
    }
    return {name: table for name, table in tables.items() if table}

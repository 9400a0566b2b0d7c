"""The list of what was deleted or replaced. Each item is a folder that holds all its files."""

import json
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.files.changes import Change
from companion.storage.folders import Folders
from companion.storage.things.documents import labels_of
from companion.storage.things.places import may_remove
from companion.storage.things.thing import Ref, Thing

MOST_KEPT = 50
_ITEM, _LAST_NUMBER = "item.json", "last-number"
Why = Literal["deleted", "replaced", "restore", "found"]
"""A restore keeps all that it replaced as one item. What release 1.1 left behind was found."""


class Deleted(Struct, frozen=True, omit_defaults=True):
    why: Why
    things: list[Thing]
    when: float = 0.0
    added: list[Ref] = []
    """What the restore added, and what undoing it therefore takes away."""
    shared: list[Ref] = []
    """The wheels that the box and the backup both had, whose spins the restore replaced."""
    place: int | None = None
    """Where in the order of play a person sat."""
    was_in_play: bool = False
    folder: str = ""
    """Where it waits. A restore's folder also has the settings and the journal that it replaced."""

    @property
    def settings(self) -> Path:
        return Path(self.folder, "settings.toml")

    @property
    def journal(self) -> Path:
        return Path(self.folder, "journal.sqlite")

    @property
    def is_a_whole_box(self) -> bool:
        return self.why == "restore" or self.settings.exists() or self.journal.exists()

    @property
    def can_come_back(self) -> bool:
        """It cannot if the card has damaged it, or if it is a stray whose erasing was cut off."""
        return all(thing.is_whole for thing in self.things)


def items_in(folder: Path) -> dict[int, Deleted]:
    """The items in this folder by their numbers, the latest first."""
    found = {}
    for path in folder.glob(f"*/{_ITEM}"):
        with suppress(OSError, ValueError, RecursionError):
            found[int(path.parent.name)] = _read(path)
    return dict(sorted(found.items(), reverse=True))


def damaged_items(folder: Path) -> dict[int, list[Path]]:
    """The files of each item that has lost its description, and so can only be erased."""
    numbered = (path for path in folder.glob("*/") if re.fullmatch("[1-9][0-9]{0,8}", path.name))
    found = {int(path.name): sorted(path.glob("*")) for path in numbered}
    unreadable = found.keys() - items_in(folder).keys()
    return {number: found[number] for number in sorted(unreadable, reverse=True)}


def _read(path: Path) -> Deleted:
    def held(name: Path) -> str:
        return str(path.with_name(name.name))

    item = msgspec.convert(json.loads(path.read_bytes()), Deleted)
    things = [thing.moved(held) for thing in item.things]
    item = replace(item, things=things, folder=str(path.parent))
    if not (things or item.is_a_whole_box):
        raise ValueError("it holds nothing")
    return item


def pushed_out(folder: Path) -> list[int]:
    """The items that have too many newer ones.

    Every save makes an earlier version, so those push out only each other. What was only found
    pushes nothing out.
    """
    items = items_in(folder) if len(list(folder.glob("*"))) > MOST_KEPT else {}
    numbers, newer = [], Counter[Why]()
    for number, item in items.items():
        pushing = newer["deleted"] + newer["restore"]
        if item.why == "replaced":
            pushing += newer["replaced"]
        if pushing >= MOST_KEPT:
            numbers.append(number)
        newer[item.why] += 1
    return numbers


def next_number(folders: Folders) -> int:
    """No number is used twice, so that a late tap on "Undo" cannot bring back something else."""
    numbers = [int(path.name) for path in folders.deleted.glob("*") if path.name.isdecimal()]
    with suppress(OSError, ValueError):
        numbers.append(int((folders.deleted / _LAST_NUMBER).read_text()))
    return max(numbers, default=0) + 1


def keep(change: Change, folders: Folders, number: int, item: Deleted) -> Deleted:
    """Has the change put an item on the list, with those of its files that the box may lose."""
    folder = folders.deleted / str(number)
    own_files = {Path(thing.file) for thing in item.things}
    names: dict[Path, str] = {}

    def hold(path: Path) -> str:
        if path not in names and (path in own_files or may_remove(path, folders)):
            names[path] = f"{len(names)}{path.suffix.lower()}"
            change.write(folder / names[path], path)
        return names.get(path, "")

    def labelled(thing: Thing) -> Thing:
        if thing.kind != "wheel" or thing.labels or not thing.file:
            return thing
        return replace(thing, labels=labels_of(thing, folders.cache))

    things = [labelled(thing).moved(hold) for thing in item.things]
    item = replace(item, things=things, when=item.when or time.time(), folder=str(folder))
    describe(change, item)
    last = max(number, next_number(folders) - 1)
    change.write(folders.deleted / _LAST_NUMBER, str(last).encode())
    return item


def describe(change: Change, item: Deleted) -> None:
    things = [thing.moved(lambda path: path.name) for thing in item.things]
    plain = msgspec.to_builtins(replace(item, things=things, folder=""))
    # Unlike msgspec, json can spell a file's name that is no Unicode.
    change.write(Path(item.folder, _ITEM), json.dumps(plain).encode())

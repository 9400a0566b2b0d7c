"""Takes things out of the box and puts things in, with their files and settings, as one change."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path
from typing import Any

import tomlkit
from msgspec.structs import replace

from companion.convert.copies import copies_by_source, source_mark
from companion.core.errors import printable
from companion.core.settings import Key, Settings, wheel_key
from companion.files.changes import Change, Content
from companion.storage.layouts import HEADING
from companion.storage.progress.file import united
from companion.storage.settings.checking import check_settings
from companion.storage.things import deleted
from companion.storage.things.deleted import Deleted
from companion.storage.things.documents import keys_of, media_keys
from companion.storage.things.holdings import Holdings
from companion.storage.things.places import (
    MEDIA_FOLDERS,
    folder_of,
    is_the_boxs_own,
    may_remove,
    name_within,
    plain,
    stays_inside,
)
from companion.storage.things.thing import Owned, Thing, content_name, digest
from companion.storage.typed.toml import parse_toml
from companion.storage.typed.toml_edit import edited_toml, files_to_save
from companion.storage.wheels.documents import Keys

_UPLOADED = (".png", ".jpg", ".wav")


class Rearrangement:
    """Take out what is to go first, then put in what is to come, and then `commit`."""

    def __init__(self, own: Holdings) -> None:
        self.own, self.folders = own, own.folders
        self.change = Change(own.folders.data)
        self.settings: dict[Key, Any] = {}
        """The keys of the settings that change with it."""
        self.dropped = 0
        """How many files a stranger's things named outside their backup."""
        self._owners = Counter(path for thing in own.things.values() for path in _paths(thing))
        self._next_number = deleted.next_number(own.folders)

    def keep(self, item: Deleted) -> int:
        """Puts an item on the deleted list, and returns its number."""
        number, self._next_number = self._next_number, self._next_number + 1
        deleted.keep(self.change, self.folders, number, item)
        return number

    def take_out(self, thing: Thing) -> None:
        """Removes a thing's files, but for those that another thing owns too."""
        for path in _paths(thing):
            self._owners[path] -= 1
            if self._owners[path] <= 0 and may_remove(path, self.folders):
                self.change.remove(path)

    def put(self, thing: Thing, keys: Keys | None = None, *, is_trusted: bool = True) -> Thing:
        """Puts a thing's files in, and returns it with its table as the settings must have it.

        `keys` are those of its file, if that is yet to be written.
        """
        folder = folder_of(thing, self.folders)
        names = {name: self._put_medium(thing, name, owned) for name, owned in thing.media.items()}
        if thing.kind in ("person", "photo"):
            table = dict(thing.table)
            self._rename_media(table, names, folder, is_trusted)
            return replace(thing, table=table)
        if thing.kind == "notes":  # No session is ever replaced: the box's and these all stay.
            path = self.folders.notes_of(thing.key)
            self.change.write(path, united(path, Path(thing.file)))
        elif thing.kind != "recording":
            content = self._own_file(thing, keys, names, is_trusted)
            self.change.write(plain(folder / Path(thing.key).name), content)
        return thing

    def _own_file(
        self, thing: Thing, given: Keys | None, names: dict[str, str], is_trusted: bool
    ) -> Content:
        """The file as it is, unless it has to name its media or its history in another way."""
        keys = given or keys_of(thing, self.own.cache)
        if keys is None:
            return Path(thing.file)
        is_edited = self._rename_media(keys, names, folder_of(thing, self.folders), is_trusted)
        if thing.kind == "wheel":
            is_edited |= keys.get("history", thing.key) != thing.history
            is_edited |= keys.get("id", thing.id) != thing.id
            keys |= {"id": thing.id, "history": thing.history}
        heading = HEADING if thing.kind == "board" else ""
        return (heading + tomlkit.dumps(keys)).encode() if given or is_edited else Path(thing.file)

    def _rename_media(
        self, keys: Keys, names: dict[str, str], folder: Path, is_trusted: bool
    ) -> bool:
        """Gives the media their new names, and returns whether any has changed."""
        is_edited = False
        for table, key, name in list(media_keys(keys)):
            if names.get(name, name) != name:
                table[key], is_edited = names[name], True
            elif not (name in names or is_trusted or self._is_inside(folder, name)):
                del table[key]
                self.dropped, is_edited = self.dropped + 1, True
        return is_edited

    def _is_inside(self, folder: Path, name: str) -> bool:
        """Whether a name from this folder leads to where a family's own file may be."""
        if within := name_within(folder / name.replace("\\", "/"), self.folders.data):
            return not is_the_boxs_own(within) and "\0" not in name
        return stays_inside(name)

    def _put_medium(self, thing: Thing, name: str, owned: Owned) -> str:
        """Puts a picture or sound where it was, if it can. Returns what the thing must call it."""
        folder, source = folder_of(thing, self.folders), Path(owned.path)
        is_at_home = owned.place and self._is_inside(folder, owned.place)
        if is_at_home and self._settle(plain(folder / owned.place), source):
            return name
        if thing.kind == "recording":
            return name
        new_name = f"{MEDIA_FOLDERS[thing.kind]}/{content_name(source)}"
        if not self._settle(plain(folder / new_name), source):  # The one that is there is damaged.
            self.change.write(plain(folder / new_name), source)
        return new_name

    def _settle(self, path: Path, source: Path) -> bool:
        """Has this file hold what the source does, and returns False if it is another's."""
        after = self.change.content_after(path)
        if after is None and path.is_file() and digest(path) == digest(source):
            self.change.leave(path)
        elif after is None:
            self.change.write(path, source)
        elif not (isinstance(after, Path) and after.is_file() and digest(after) == digest(source)):
            return False
        self._owners[path] += 1
        return True

    def set_table(self, key: Key, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Changes only those keys of a table in the settings that differ."""
        for name in old | new:
            if old.get(name) != new.get(name):
                self.settings[(*key, name)] = new.get(name)

    def commit(self) -> Settings | None:
        """Makes the change. Returns the settings if they have changed with it."""
        saved, path = None, self.folders.settings
        if self.settings:
            text = edited_toml(path, self.settings)
            saved = check_settings(parse_toml(text), path).value
            for file, content in files_to_save(path, text).items():
                self.change.write(file, content)
        copies = self._copies_of(self.change.removed)
        self.change.commit()
        for copy in copies:
            copy.unlink(missing_ok=True)
        return saved

    def _copies_of(self, paths: list[Path]) -> list[Path]:
        """The cache's copies of these files, and their uploads: the page would serve both."""
        files, unsaved = [path for path in paths if path.is_file()], self.folders.unsaved
        converted = copies_by_source(self.folders.cache) if files else {}
        copies = [copy for file in files for copy in converted.get(source_mark(file), ())]
        if any(unsaved.glob("*")):
            copies += [unsaved / content_name(file) for file in files if file.suffix in _UPLOADED]
        return copies


def _paths(thing: Thing) -> set[Path]:
    return set(map(plain, thing.paths))


def names_in_use(own: Holdings, waiting: Iterable[Deleted]) -> set[str]:
    """The file names, in lower case, that a wheel on the box or the deleted list goes by."""
    things = chain(own.things.values(), *(item.things for item in waiting))
    wheels = [thing for thing in things if thing.kind == "wheel"]
    present = (printable(path.name) for folder in own.folders.wheels for path in folder.glob("*"))
    names = chain(present, *((wheel.key, wheel.history) for wheel in wheels))
    return set(map(wheel_key, names))


def free_name(wanted: str, taken: set[str]) -> str:
    """The name, or else the first with a number after its stem that is not taken."""
    stem, ending = Path(wanted).stem, Path(wanted).suffix
    names = chain([wanted], (f"{stem} {number}{ending}" for number in count(2)))
    return next(name for name in names if wheel_key(name) not in taken)

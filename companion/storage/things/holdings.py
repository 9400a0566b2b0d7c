"""Finds the things in a data folder, and the files that each of them owns. It changes nothing."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from companion import games
from companion.core.errors import BadInput, printable
from companion.core.settings import wheel_key
from companion.files.locating import locate
from companion.storage.folders import NAME_OF, Folders
from companion.storage.layouts import layout_path
from companion.storage.recordings import recordings_by_key
from companion.storage.settings.salvaging import usable_settings
from companion.storage.things.documents import keys_of, media_names
from companion.storage.things.places import is_the_boxs_own, name_within, plain
from companion.storage.things.thing import Owned, Ref, Thing, digest
from companion.storage.wheel_names import history_of, name_of_file
from companion.storage.wheels.listing import wheel_files_in
from companion.storage.wheels.opening import wheel_path

Elsewhere = Mapping[str, Mapping[str, str]]
"""Where a backup has the files that are not where their things say: by `kind:key`, and then by
the name that the thing gives each. A thing's own file has the name ""."""


class Holdings:
    """The things of the box itself. Their files may lie anywhere."""

    def __init__(self, folders: Folders, cache: Path | None = None) -> None:
        self.folders, self.cache = folders, cache or folders.cache
        self.usable = usable_settings(folders.settings, self.cache)
        self.settings = self.usable.settings

    @cached_property
    def things(self) -> dict[Ref, Thing]:
        found: dict[Ref, Thing] = {}
        of_people = *self._people(), *self._recordings(), *self._notes()
        for thing in (*of_people, *self._wheels(), *self._boards()):
            # Two copies of one file can both claim its history.
            unique = replace(thing, history=thing.key) if thing.ref in found else thing
            found.setdefault(unique.ref, unique)
        return found

    def of_kind(self, kind: str) -> list[Thing]:
        return [thing for thing in self.things.values() if thing.kind == kind]

    def wheel(self, file_name: str) -> Thing | None:
        return next((wheel for wheel in self.of_kind("wheel") if wheel.key == file_name), None)

    def _people(self) -> Iterator[Thing]:
        for who, table in self.usable.document.get("people", {}).items():
            yield self.with_photo(Thing("person", who, self.settings.people[who].name, table))

    def with_photo(self, person: Thing) -> Thing:
        if not (photo := str(person.table.get("photo", "")).strip()):
            return person
        on_boot = layout_path(self.folders, photo).is_relative_to(self.folders.boot)
        folder = self.folders.boot if on_boot else self.folders.settings.parent
        return replace(person, media=self._media(person, [photo], folder))

    def _recordings(self) -> Iterator[Thing]:
        for key, paths in recordings_by_key(self.folders, self.settings.people).items():
            places = {name_within(path, self.folders.recordings): path for path in paths}
            media = {place: Owned(str(path), place) for place, path in places.items()}
            person = self.settings.people.get(key.removeprefix(NAME_OF))
            yield Thing("recording", key, person.name if person else "", media=media)

    def _notes(self) -> Iterator[Thing]:
        for path in sorted(self.folders.progress.glob("*.jsonl")):
            if _can_be_read(path) and not path.is_symlink() and self._may_own(path):
                person = self.settings.people.get(path.stem)
                yield Thing("notes", path.stem, person.name if person else "", file=str(path))

    def _wheels(self) -> Iterator[Thing]:
        paths = [path for folder in self.folders.wheels for path in wheel_files_in(folder)]
        by_name: dict[str, Path] = {}
        for path in (*paths, *self._wheel_in_play()):
            if _can_be_read(path):
                by_name.setdefault(printable(path.name), path)
        for name, path in by_name.items():
            table = self.usable.document.get("wheels", {}).get(wheel_key(name), {})
            yield self.described(Thing("wheel", name, table=table, file=str(path)), path.parent)

    def _wheel_in_play(self) -> Iterator[Path]:
        if self.settings.game not in ("", *games.shipped_ids()):
            with suppress(BadInput):
                yield wheel_path(self.settings.game, self.folders)

    def _boards(self) -> Iterator[Thing]:
        """Those that the settings name, and any other that has a photo or is the box's work."""
        named = [own.layout_file for own in self.settings.games.values() if own.layout_file]
        beside = self.folders.settings.parent
        others = (path.name for path in sorted(beside.glob("our-*.toml")))
        yield from filter(None, map(self.board, dict.fromkeys([*named, *others])))

    def board(self, name: str) -> Thing | None:
        path = self._board_file(name)
        if not (path and _can_be_read(path)):
            return None
        return self.described(Thing("board", name, file=str(path)), path.parent)

    def _board_file(self, name: str) -> Path | None:
        path = layout_path(self.folders, name)
        return path if self._may_own(path) else None

    def described(self, thing: Thing, folder: Path) -> Thing:
        """A wheel or a board with what its file says. Its media are named from `folder`."""
        path, keys = Path(thing.file), keys_of(thing, self.cache)
        thing = replace(thing, media=self._media(thing, media_names(path, keys), folder))
        if thing.kind == "board":
            return thing
        keys = keys or {}
        history = history_of(keys, folder / thing.key)
        is_a_copy = keys.get("history", history) != history
        own_id = "" if is_a_copy else str(keys.get("id", ""))
        label = str(keys.get("name", "")).strip() or name_of_file(Path(thing.key))
        return replace(
            thing, label=label, id=own_id or digest(path), has_own_id=bool(own_id), history=history
        )

    def _media(self, thing: Thing, names: Iterable[str], folder: Path) -> dict[str, Owned]:
        found = {}
        for name in dict.fromkeys(names):
            with suppress(BadInput, ValueError):
                path = locate(name, folder, "picture")
                if _can_be_read(path) and self._may_own(path):
                    is_relative = not Path(name.replace("\\", "/")).is_absolute()
                    place = Path(os.path.relpath(path, folder)).as_posix() if is_relative else ""
                    found[name] = Owned(str(path), place)
        return found

    def _may_own(self, path: Path) -> bool:
        """No thing can take the settings or a secret along by calling it its picture."""
        name = name_within(path, self.folders.data)
        return not (name and is_the_boxs_own(name))

    def loose_files(self) -> Iterator[Thing]:
        """Yields the files that no thing owns. A link could lead anywhere, so none is taken."""
        owned = {plain(path) for thing in self.things.values() for path in thing.paths}
        found = dict(_files_under(self.folders.boot)) | dict(_files_under(self.folders.data))
        for name, path in found.items():
            if plain(path) not in owned and path != self.folders.settings:
                yield Thing("file", name, path.name, file=str(path))


class UnpackedHoldings(Holdings):
    """The things in a backup, none of which can own a file outside it."""

    def __init__(self, folder: Path, cache: Path, elsewhere: Elsewhere | None = None) -> None:
        super().__init__(Folders(folder, folder / "settings.toml", folder / ".no-boot"), cache)
        self._elsewhere = elsewhere or {}

    def _wheel_in_play(self) -> Iterator[Path]:
        return iter(())

    def _moved(self, thing: Thing) -> dict[str, Path]:
        names = self._elsewhere.get(f"{thing.kind}:{thing.key}", {})
        paths = {name: self.folders.data / held_as for name, held_as in names.items()}
        return {
            name: path for name, path in paths.items() if self._may_own(path) and path.is_file()
        }

    def _board_file(self, name: str) -> Path | None:
        return self._moved(Thing("board", name)).get("") or super()._board_file(name)

    def _media(self, thing: Thing, names: Iterable[str], folder: Path) -> dict[str, Owned]:
        moved = {name: Owned(str(path)) for name, path in self._moved(thing).items() if name}
        return super()._media(thing, names, folder) | moved

    def _may_own(self, path: Path) -> bool:
        name = name_within(path, self.folders.data)
        return name.startswith(".elsewhere/") or bool(name and not is_the_boxs_own(name))


def _can_be_read(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113 (Path's can raise)


def _files_under(root: Path) -> Iterator[tuple[str, Path]]:
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(
            n for n in inner if not is_the_boxs_own(name_within(Path(folder, n), root))
        )
        for path in (Path(folder, name) for name in sorted(names)):
            name = name_within(path, root)
            if _can_be_read(path) and not path.is_symlink() and not is_the_boxs_own(name):
                yield name, path

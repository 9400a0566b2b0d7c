"""Keeps what the page deletes or replaces, so that it can be brought back."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.files.writing import sync_folder, write_whole
from companion.page.server.refusals import gone
from companion.storage.folders import Folders

MOST_KEPT = 50


class Deleted(Struct, frozen=True):
    label: str
    picture: str
    """The name of a picture in the box's art."""
    files: tuple[str, ...] = ()
    """Where its files were, relative to the data folder."""
    person: tuple[str, dict[str, Any]] | None = None
    """A deleted person's id, and their table in the settings."""


class Trash:
    def __init__(self, folders: Folders) -> None:
        self._data, self._folder = folders.data, folders.data / "deleted"

    def listed(self) -> dict[int, Deleted]:
        """Returns all that is kept by its number, the latest first."""
        found = {}
        for path in self._folder.glob("*/what.json"):
            with suppress(OSError, ValueError, msgspec.DecodeError):
                found[int(path.parent.name)] = msgspec.json.decode(path.read_bytes(), type=Deleted)
        return dict(sorted(found.items(), reverse=True))

    def keep(self, what: Deleted, paths: Iterable[Path] = ()) -> int:
        """Keeps copies of files that the caller is about to delete or replace.

        Returns the number that brings them back. If the list is full, its oldest item goes.
        """
        kept = list(self.listed())
        number, names = max(kept, default=0) + 1, []
        for nth, path in enumerate(paths):
            write_whole(self._folder / str(number) / str(nth), path.read_bytes())
            names.append(path.relative_to(self._data).as_posix())
        described = msgspec.json.encode(replace(what, files=tuple(names)))
        write_whole(self._folder / str(number) / "what.json", described)
        for old in kept[MOST_KEPT - 1 :]:
            self.drop(old)
        return number

    def remove(self, what: Deleted, paths: list[Path]) -> int:
        """Deletes the files, and returns the number that brings them back."""
        number = self.keep(what, paths)
        for path in paths:
            path.unlink()
            sync_folder(path.parent)
        return number

    def put_back(self, number: int) -> None:
        """Puts an item's files back. A file that has since taken the place of one is kept."""
        if not (what := self.listed().get(number)):
            raise gone()
        paths = [self._data / name for name in what.files]
        contents = [
            (self._folder / str(number) / str(nth)).read_bytes() for nth in range(len(paths))
        ]
        if newer := [path for path in paths if path.exists()]:
            self.keep(what, newer)
        for path, content in zip(paths, contents, strict=True):
            write_whole(path, content)

    def drop(self, number: int) -> None:
        shutil.rmtree(self._folder / str(number), ignore_errors=True)

"""Writes a backup as a stream. It only reads the card, which may be full or read-only."""

import json
import os
import posixpath
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from companion.core.errors import BadInput
from companion.files.archives import write_archive
from companion.storage.backup.layout import (
    DEEPEST,
    ELSEWHERE,
    FORMAT,
    JOURNAL,
    JOURNALS_LOG,
    MARK,
    SETTINGS,
    WHERE_ELSE,
)
from companion.storage.camera_pictures import camera_pictures
from companion.storage.folders import Folders
from companion.storage.journal.copying import copy_in_memory
from companion.storage.things.deleted import items_in
from companion.storage.things.holdings import Holdings
from companion.storage.things.ownerless import deleted_by_1_1, ownerless_files
from companion.storage.things.places import is_the_boxs_own, plain, stays_inside
from companion.storage.things.thing import Thing
from companion.storage.things.traces import Traces
from companion.storage.unfinished import ERASING

_FOLDERS = {"wheel": "wheels", "recording": "recordings", "notes": "progress"}
_NO_PART_OF_A_NAME = r"[\\\ud800-\udfff]|(?<=^.):|^:"


class Backup:
    """What a backup of the box holds, by the names in the archive."""

    def __init__(self, folders: Folders) -> None:
        own = Holdings(folders)
        self.parts: dict[str, Path | bytes] = {MARK: FORMAT}
        self._elsewhere: dict[str, dict[str, str]] = {}
        ownerless = ownerless_files(own)
        for thing in (*own.things.values(), *_loose_files_but_the_cameras(own)):
            if ownerless.isdisjoint(map(plain, thing.paths)):
                self._add(thing)
        if self._elsewhere:
            self.parts[WHERE_ELSE] = json.dumps(self._elsewhere).encode()
        traces = _traces_of_the_deleted(own)
        if folders.settings.is_file():
            text = traces.without_remarks(own.usable.text)
            is_edited = text != own.usable.text and not own.usable.has_mistakes
            self.parts[SETTINGS] = text.encode() if is_edited else folders.settings
        self.parts |= _journal_parts(folders.journal, traces)

    def _add(self, thing: Thing) -> None:
        folder = _FOLDERS.get(thing.kind, "")
        if thing.file:
            name = posixpath.join(folder, Path(thing.file).name if folder else thing.key)
            if thing.kind != "board":  # Nothing else names it, so it can go by another name.
                name = re.sub(_NO_PART_OF_A_NAME, "_", name)
            folder = posixpath.dirname(self._hold(thing, "", name, Path(thing.file)))
        for typed, owned in thing.media.items():
            name = posixpath.normpath(posixpath.join(folder, owned.place)) if owned.place else ""
            self._hold(thing, typed, name, Path(owned.path))

    def _hold(self, thing: Thing, typed: str, name: str, path: Path) -> str:
        """Adds a file under this name, or else under one of the backup's own. Returns which."""
        held = self.parts.get(name, path)
        if not (_can_be_restored(name) and isinstance(held, Path) and held.samefile(path)):
            if thing.kind == "file":
                return name
            ending = re.sub(r"[^.\w]", "", path.suffix)
            name = f"{ELSEWHERE}/{len(self.parts)}{ending}"
            self._elsewhere.setdefault(f"{thing.kind}:{thing.key}", {})[typed] = name
        self.parts[name] = path
        return name

    def leave_out(self, path: Path) -> None:
        """For the file that this backup is to replace, if that lies in the data folder."""
        self.parts = {name: content for name, content in self.parts.items() if content != path}

    def write(self, file: IO[bytes]) -> None:
        write_archive(file, self.parts)


def _loose_files_but_the_cameras(own: Holdings) -> list[Thing]:
    """A picture of the family's room is none of their things."""
    named = own.folders.settings.parent / own.settings.camera.source
    of_the_room = {os.path.realpath(named), *camera_pictures(own.folders)}
    return [thing for thing in own.loose_files() if os.path.realpath(thing.file) not in of_the_room]


def _can_be_restored(name: str) -> bool:
    if not stays_inside(name) or re.search(_NO_PART_OF_A_NAME, name):
        return False
    return name.count("/") <= DEEPEST and not is_the_boxs_own(name)


def _traces_of_the_deleted(own: Holdings) -> Traces:
    """What is deleted is in no backup, so neither are its names and labels."""
    lists = own.folders.deleted, *(own.folders.data / ERASING).glob("*")
    items = [item for folder in lists for item in items_in(folder).values()]
    waiting = [thing for item in items for thing in item.things]
    return Traces([*waiting, *deleted_by_1_1(own)], list(own.things.values()), own.cache)


def _journal_parts(path: Path, traces: Traces) -> dict[str, Path | bytes]:
    """A journal that the box may be writing to. One that SQLite refuses goes as it is."""
    if not (path.is_file() and path.stat().st_size):
        return {}
    with suppress(sqlite3.Error, BadInput):
        if traces:
            return {JOURNAL: copy_in_memory(path, traces.amend)}
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            return {JOURNAL: database.serialize()}
    files = {JOURNAL: path, JOURNALS_LOG: path.with_name(JOURNALS_LOG)}
    return {name: file for name, file in files.items() if file.is_file()}

"""Where each kind of thing lies, and which files of the data folder are nobody's things."""

import os
import re
from pathlib import Path

from companion.storage.folders import Folders
from companion.storage.things.thing import Thing, has_content_name

MEDIA_FOLDERS = {"person": "people", "photo": "people", "board": "boards", "wheel": "media"}
"""Where the box puts the pictures and sounds that it names itself, from each kind's own folder."""
KEPT_BY_1_1 = "before-restore"
"""The folder in which release 1.1 kept the files that a restore replaced."""
_THE_BOXS_OWN = re.compile(
    rf"(?is)(cache|voices|deleted|{KEPT_BY_1_1})(/.*)?|paired-devices\.json|(.*/)?\..*"
    r"|journal\.(sqlite|damaged-).*|settings(\.(last-good|from-boot|replaced|original))?\.toml"
)


def is_the_boxs_own(name: str) -> bool:
    """Whether this name in the data folder is for a secret, a copy, the settings or the journal."""
    return bool(_THE_BOXS_OWN.fullmatch(name))


def stays_inside(name: str) -> bool:
    """Whether a path stays within the folder that it starts from, on Windows too."""
    parts = re.split(r"[/\\]", name)
    is_absolute = not parts[0] or ":" in parts[0][:2]
    return "\0" not in name and not is_absolute and ".." not in map(str.strip, parts)


def plain(path: Path) -> Path:
    """The path without `..`. Links are not followed."""
    return Path(os.path.normpath(path))


def name_within(path: Path, folder: Path) -> str:
    """The path's name from the folder, or "" if it lies outside."""
    path, folder = plain(path), plain(folder)
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else ""


def folder_of(thing: Thing, folders: Folders) -> Path:
    """The folder in which a thing is put, and from which it names its pictures and sounds."""
    match thing.kind:
        case "wheel":
            return folders.wheels[0]
        case "recording":
            return folders.recordings
        case "file":
            return (folders.data / thing.key).parent
        case "board":
            return (folders.settings.parent / thing.key).parent
    return folders.settings.parent


def may_remove(path: Path, folders: Folders) -> bool:
    """Whether a file is the box's to delete. Outside the data folder, only what it made is."""
    if name_within(path, folders.data):
        return True
    made_in = [folders.settings.parent / name for name in MEDIA_FOLDERS.values()]
    return path.parent in made_in and has_content_name(path)

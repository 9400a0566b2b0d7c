"""Remembers which picture files have been the camera, so that no backup takes one along.

The settings cannot tell: a flag may have named the file, or the camera may since be another.
"""

import os
from contextlib import suppress
from pathlib import Path

from companion.storage.folders import Folders


def note_camera_picture(folders: Folders, picture: Path) -> None:
    if os.path.realpath(picture) not in camera_pictures(folders):
        with suppress(OSError), _note(folders).open("ab") as note:
            note.write(b"\0" + os.fsencode(os.path.realpath(picture)))


def camera_pictures(folders: Folders) -> set[str]:
    """The real path of each."""
    with suppress(OSError):
        return set(map(os.fsdecode, _note(folders).read_bytes().split(b"\0")))
    return set()


def _note(folders: Folders) -> Path:
    return folders.data / ".camera-pictures"

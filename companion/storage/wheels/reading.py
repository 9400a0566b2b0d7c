"""Reads a wheel's file, and finds the one that a command or the settings name."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from companion import games
from companion.core.errors import BadInput
from companion.core.notices import Reading
from companion.core.settings import Settings
from companion.core.wheel import Wheel
from companion.files.locating import locate
from companion.storage.folders import Folders
from companion.storage.wheels.building import build_wheel
from companion.storage.wheels.documents import WheelDocument, read_document
from companion.storage.wheels.media import FindMedium, with_media
from companion.storage.wheels.names import wheel_name


def open_wheel(name: str, folders: Folders, settings: Settings) -> Reading[Wheel]:
    """The wheel of this name: a shipped one, a path, or a file in the family's folders."""
    name = wheel_name(name, "the wheel")
    if shipped := games.shipped_wheel(name, settings):
        return Reading(shipped)
    for folder in (Path(), *folders.wheels, folders.settings.parent):
        with suppress(OSError, ValueError):
            if (folder / name).exists():
                return read_wheel((folder / name).absolute(), folders.cache)
    raise BadInput(
        f"{name}: there is no such wheel file. Check its name, or put it in {folders.wheels[0]}."
    )


def read_wheel(path: Path, cache: Path | None) -> Reading[Wheel]:
    """The wheel in this file. `cache` is the folder for converted copies."""
    return wheel_from(read_document(path, cache), cache)


def wheel_from(
    document: WheelDocument, cache: Path | None, find: FindMedium | None = None
) -> Reading[Wheel]:
    """The document's wheel. Unless `find` is given, its media lie beside its file."""
    wheel = build_wheel(document.keys, document.path)
    if document.has_plain_media:
        return Reading(wheel, document.notices)
    find = find or partial(locate, folder=document.path.absolute().parent)
    wheel, notices = with_media(wheel, document.path, find, cache)
    return Reading(wheel, document.notices + notices)

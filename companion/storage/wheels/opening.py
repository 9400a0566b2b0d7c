"""Finds a wheel by the name that a command or the settings give it."""

from contextlib import suppress
from pathlib import Path

from companion import games
from companion.core.errors import BadInput
from companion.core.notices import Reading
from companion.core.settings import Settings
from companion.core.wheel import Wheel
from companion.storage.folders import Folders
from companion.storage.wheel_names import wheel_name


def open_wheel(name: str, folders: Folders, settings: Settings) -> Reading[Wheel]:
    """The wheel of this name: a shipped one, a path, or a file in the family's folders."""
    name = wheel_name(name, "the wheel")
    if shipped := games.shipped_wheel(name, settings):
        return Reading(shipped)
    from companion.storage.wheels.reading import read_wheel  # A shipped wheel starts without it.

    return read_wheel(wheel_path(name, folders), folders.cache)


def wheel_path(name: str, folders: Folders) -> Path:
    for folder in (Path(), *folders.wheels, folders.settings.parent):
        with suppress(OSError, ValueError):
            if (folder / name).exists():
                return (folder / name).absolute()
    raise BadInput(
        f"{name}: there is no such wheel file. Check its name, or put it in {folders.wheels[0]}."
    )

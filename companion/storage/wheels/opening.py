"""Finds a wheel by the name that a command or the settings give it."""

from contextlib import suppress
from pathlib import Path

from companion import games
from companion.core.errors import BadInput
from companion.core.settings import Settings
from companion.core.wheel import Wheel
from companion.storage.folders import Folders
from companion.storage.wheels.names import wheel_name


def open_wheel(name: str, folders: Folders, settings: Settings) -> Wheel:
    """A shipped wheel, a path, or a file beside the settings or in a wheels folder."""
    name = wheel_name(name, "the wheel")
    if shipped := games.shipped_wheel(name, settings):
        return shipped
    from companion.storage.wheels.building import read_wheel

    for folder in (Path(), *folders.wheels, folders.settings.parent):
        with suppress(OSError, ValueError):
            if (folder / name).exists():
                return read_wheel((folder / name).absolute(), folders.cache)
    raise BadInput(
        f"{name}: there is no such wheel file. Check its name, or put it in {folders.wheels[0]}."
    )

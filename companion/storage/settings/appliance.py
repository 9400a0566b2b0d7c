"""A box with no keyboard has to start whatever state its settings are in."""

from contextlib import suppress
from pathlib import Path

from companion.core.errors import BadInput
from companion.core.settings import Settings
from companion.files.writing import write_whole
from companion.log import log
from companion.storage.folders import Folders
from companion.storage.settings.file import load_settings
from companion.storage.typed.text import MOST_BYTES


def remembered(folders: Folders) -> Settings:
    """The last settings that had no mistake; else the defaults."""
    try:
        return load_settings(_last_good(folders))
    except BadInput:
        return Settings()


def remember(folders: Folders) -> None:
    """For settings that have just been read without a mistake."""
    _copy(folders.settings, _last_good(folders))


def remember_if_good(folders: Folders) -> None:
    with suppress(BadInput):
        load_settings(folders.settings)
        remember(folders)


def _last_good(folders: Folders) -> Path:
    return folders.data / "settings.last-good.toml"


def take_over_from_boot(folders: Folders) -> None:
    """Only when the file there has changed, so that it does not undo the menu at every start."""
    dropped, seen = folders.boot / "settings.toml", folders.data / "settings.from-boot.toml"
    if _content(dropped) in (None, _content(seen)):
        return
    load_settings(dropped)  # Raises BadInput, so that a file with a mistake is not taken.
    backup = folders.data / "settings.replaced.toml"
    # A power cut may have come between the last two copies: the backup is then already right.
    taken = _content(dropped) == _content(folders.settings)
    if taken or (_copy(folders.settings, backup) and _copy(dropped, folders.settings)):
        _copy(dropped, seen)


def _content(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MOST_BYTES + 1)
    return None


def _copy(source: Path, target: Path) -> bool:
    content = _content(source)
    try:
        if content is not None and content != _content(target):
            write_whole(target, content)
    except OSError as error:
        log.warning("%s cannot be written: %s", target, error.strerror)
        return False
    return True

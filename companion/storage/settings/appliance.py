"""A box with no keyboard has to start whatever state its settings are in."""

import zlib
from contextlib import suppress
from pathlib import Path

from companion.core.errors import BadInput
from companion.core.settings import Settings
from companion.files.faults import first_bytes
from companion.files.writing import write_whole
from companion.log import log
from companion.storage.folders import Folders
from companion.storage.settings.file import read_settings
from companion.storage.typed.text import MOST_BYTES

_SEAL = b"# Seen: "


def remembered(folders: Folders) -> Settings:
    """The last settings that had no mistake, or the defaults if there have been none."""
    try:
        return read_settings(_last_good(folders), folders.cache).value
    except BadInput:
        return Settings()


def remember(folders: Folders) -> None:
    """Keeps a copy of settings that have just been read without a mistake."""
    _copy(folders.settings, _last_good(folders))


def remember_if_good(folders: Folders) -> None:
    with suppress(BadInput):
        read_settings(folders.settings, folders.cache)
        remember(folders)


def _last_good(folders: Folders) -> Path:
    return folders.data / "settings.last-good.toml"


def take_over_from_boot(folders: Folders) -> None:
    """Puts the settings on the boot partition in force, if they are new.

    Taking them at every start would undo what the menu has changed.
    """
    dropped, seen = folders.boot / "settings.toml", folders.data / "settings.from-boot.toml"
    content = _content(dropped)
    if content is None or _content(seen) in (content, _seal(content)):
        return
    read_settings(dropped)  # It raises BadInput, so that a file with a mistake is not taken.
    backup = folders.data / "settings.replaced.toml"
    # A power cut may have come between the last two copies: the backup is then already right.
    taken = _content(dropped) == _content(folders.settings)
    if taken or (_copy(folders.settings, backup) and _copy(dropped, folders.settings)):
        _copy(dropped, seen)


def sealed_copy_of_boot(folders: Folders) -> dict[Path, bytes]:
    """The copy of the boot partition's settings as a checksum, which still shows them as seen."""
    seen = folders.data / "settings.from-boot.toml"
    content = _content(seen)
    return {seen: _seal(content)} if content and not content.startswith(_SEAL) else {}


def _seal(content: bytes) -> bytes:
    return _SEAL + f"{len(content)} {zlib.crc32(content):08x}\n".encode()


def _content(path: Path) -> bytes | None:
    with suppress(OSError, BadInput):
        return first_bytes(path, MOST_BYTES + 1)
    return None


def _copy(source: Path, target: Path) -> bool:
    """Copies the file if there is one and the two differ. Returns False if that fails."""
    content = _content(source)
    try:
        if content is not None and content != _content(target):
            write_whole(target, content)
    except OSError as error:
        log.warning("%s cannot be written: %s", target, error.strerror)
        return False
    return True

"""A backup is a zip archive of the data folder, without what is secret or can be made again."""

import errno
import os
import re
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from typing import IO, Any

from companion import games
from companion.core.errors import BadInput, quoted
from companion.core.settings import Key, Settings
from companion.files.archives import MOST_UNPACKED_MEGABYTES, Archive
from companion.files.faults import Unusable
from companion.files.writing import sync_folder, write_whole
from companion.storage.backup.restoring import READY, REPLACED
from companion.storage.folders import Folders
from companion.storage.journal.opening import reading
from companion.storage.layouts import layout_path
from companion.storage.settings.file import load_settings
from companion.storage.typed.toml_edit import update_toml
from companion.storage.wheels.documents import read_document, sector_tables

MARK, FORMAT = "companion-backup", b"1\n"
"""The name and the content of the file in a backup that says how the rest is laid out."""
SETTINGS, JOURNAL = "settings.toml", "journal.sqlite"
DEEPEST = 30
"""How many folders deep a file of a backup may lie."""
_NAME_ERRORS = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL)
"""The errors for which a file's name is to blame, and not the disk."""
_LEFT_OUT = re.compile(
    rf"(?i)(cache|voices|deleted|{REPLACED})(/.*)?|paired-devices\.json|(.*/)?\..*"
    r"|journal\.(sqlite-|damaged-).*|settings\.(last-good|from-boot|replaced)\.toml"
)


def _files(folders: Folders) -> dict[str, Path]:
    """Returns the files to back up, by their names in the archive."""
    found = dict(_files_under(folders.boot)) | dict(_files_under(folders.data))
    found.pop(SETTINGS, None)
    if folders.settings.is_file():
        found[SETTINGS] = folders.settings
        with suppress(BadInput):  # With --config, these lie outside the data folder.
            for _, name in _named_files(load_settings(folders.settings)):
                if _stays_inside(name) and (path := layout_path(folders, name)).is_file():
                    found[name] = path
    return found


def _files_under(root: Path) -> Iterator[tuple[str, Path]]:
    """Yields each file with its name in the archive. A link could lead anywhere: none is taken."""
    for folder, inner, names in os.walk(root):
        within = PurePosixPath(Path(folder).relative_to(root).as_posix())
        inner[:] = [name for name in inner if not _LEFT_OUT.fullmatch(str(within / name))]
        for own_name in names:
            path, name = Path(folder, own_name), str(within / own_name)
            is_plain_file = path.is_file() and not path.is_symlink()
            if is_plain_file and name.isprintable() and not _LEFT_OUT.fullmatch(name):
                yield name, path


def size(folders: Folders) -> int:
    """Returns how many bytes a backup would hold, before compression."""
    return sum(path.stat().st_size for path in _files(folders).values())


def write(folders: Folders, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MARK, FORMAT)
        for name, source in _files(folders).items():
            archive.write(_steady_copy(source, path.parent) if name == JOURNAL else source, name)


def _steady_copy(journal: Path, folder: Path) -> Path:
    """Copies a journal that the box may be writing to. One that SQLite refuses goes as it is."""
    copy = folder / JOURNAL
    with suppress(sqlite3.Error):
        with (
            closing(sqlite3.connect(f"{journal.as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
        return copy
    return journal


def make_ready(archive: Archive, folders: Folders) -> int:
    """Unpacks and checks a backup, for `finish_restoring`. After BadInput, nothing has changed.

    Returns how many pictures, sounds and boards it named outside its own folder: those are dropped.
    """
    if MARK not in archive.sizes:
        raise Unusable("damaged", "it is not a backup of the box.")
    if archive.read(MARK, 1) != FORMAT:
        raise BadInput("a newer version of the program made this backup. Upgrade this one.")
    draft = folders.data / f"{READY}.new"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        _unpack(archive, draft)
        with reading(draft / JOURNAL):  # It raises if nothing in it can be read.
            pass
        for side in draft.glob(f"{JOURNAL}-*"):
            side.unlink()
        dropped = _confine_settings(draft / SETTINGS) + sum(map(_confine_wheel, draft.rglob("*")))
        for folder in (draft, *draft.rglob("*/")):
            sync_folder(folder)
        draft.rename(folders.data / READY)
    except BadInput as error:
        raise Unusable("damaged", str(error).replace(f"{draft}{os.sep}", "")) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    sync_folder(folders.data)
    return dropped


def _stays_inside(name: str) -> bool:
    """Whether a path stays within the folder that it starts from, on Windows too."""
    parts = re.split(r"[/\\]", name)
    is_absolute = not parts[0] or ":" in parts[0][:2]
    goes_up = ".." in map(str.strip, parts)
    return name.isprintable() and not is_absolute and not goes_up


def _unpack(archive: Archive, folder: Path) -> None:
    folder.mkdir()
    for name in archive.sizes:
        if not _stays_inside(name):
            raise BadInput(f"it holds {quoted(name)}, which would lie outside the box's folder.")
        plain = str(PurePosixPath(name.replace("\\", "/")))
        if name.endswith("/") or plain == MARK or _LEFT_OUT.fullmatch(plain):
            continue
        with _created(folder, plain) as file:
            file.writelines(archive.pieces(name, MOST_UNPACKED_MEGABYTES))
            file.flush()
            os.fsync(file.fileno())


def _created(folder: Path, name: str) -> IO[bytes]:
    fault = BadInput(f"it holds {quoted(name)}, which cannot be a file here. Save a new backup.")
    if name.count("/") > DEEPEST:
        raise fault
    try:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        return (folder / name).open("wb")
    except OSError as error:
        if error.errno in _NAME_ERRORS:
            raise fault from None
        raise


def _named_files(settings: Settings) -> Iterator[tuple[Key, str]]:
    """Yields each key of the settings that names a file, with that name."""
    if settings.game not in ("", *games.shipped_ids()):
        yield ("game",), settings.game
    for who, person in settings.people.items():
        if person.photo:
            yield ("people", who, "photo"), person.photo
    for name, own in settings.games.items():
        if own.layout_file:
            for key in games.game(name).layout_keys:
                yield (name, key), own.layout_file


def _confine_settings(path: Path) -> int:
    """Removes the keys that name a file outside the backup, and returns how many there were."""
    named = _named_files(load_settings(path))
    outside: dict[Key, Any] = {key: None for key, name in named if not _stays_inside(name)}
    if outside:
        update_toml(path, outside)
    return len(outside)


def _confine_wheel(path: Path) -> int:
    """Drops what a wheel or a board names outside the backup, and says how many that were."""
    if path.suffix.lower() not in (".toml", ".txt"):
        return 0
    try:
        keys = read_document(path, None).keys
    except BadInput:
        return 0  # The box will not read it either.
    root = next(folder for folder in path.parents if folder.name == f"{READY}.new").resolve()
    outside = [
        (table, key)
        for table in (keys, *sector_tables(keys))
        for key in ("picture", "sound", "photo")
        if key in table and not _target(path.parent, table[key]).is_relative_to(root)
    ]
    for table, key in outside:
        del table[key]
    if outside:
        import tomlkit

        write_whole(path, tomlkit.dumps(keys).encode())
    return len(outside)


def _target(folder: Path, name: object) -> Path:
    """Where a name in a file of this folder leads."""
    return (folder / str(name).strip().replace("\\", "/").replace("\0", "")).resolve()

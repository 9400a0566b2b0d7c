"""Converts a file once, and keeps the plain copy: a small PNG, a short WAV, or JSON.

The importers run in a process of their own. Their libraries then never weigh on the box's memory,
and a file that makes one crash or run away costs only that process.
"""

import logging
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

from companion.core.errors import printable
from companion.files.faults import Unusable, plain_file

Kind = Literal["picture", "photo", "sound", "sheet", "board"]
REVISION = 1
"""Part of each copy's name. Raise it when an importer would now make something else."""
_ENDINGS = {"picture": ".png", "photo": ".jpg", "sound": ".wav", "sheet": ".json", "board": ".json"}
_spare_folders: list[Path] = []
_one_at_a_time = threading.Lock()

log = logging.getLogger(__name__)


def converted(kind: Kind, path: Path, cache: Path | None) -> Path:
    """The absolute path of the copy. With no cache, it lasts until the program ends."""
    from hashlib import blake2b

    path = path.absolute()
    status = plain_file(path)
    source = blake2b(os.fsencode(path), digest_size=10).hexdigest()
    name = f"{source}-{status.st_size}-{status.st_mtime_ns}-{REVISION}{_ENDINGS[kind]}"
    folders = [cache.absolute() / f"{kind}s"] if cache else []
    if copy := _kept(name, folders + _spare_folders):
        return copy
    with _one_at_a_time:
        if copy := _kept(name, folders + _spare_folders):  # Another thread has just made it.
            return copy
        for folder in folders:
            with suppress(OSError):
                return _convert(kind, path, folder / name)
        try:
            return _convert(kind, path, _spare_folder() / name)
        except OSError as error:
            fault = f"no copy of it can be made ({error.strerror})"
            raise Unusable("unreadable", f"{fault}. Free some space.") from None


def _kept(name: str, folders: list[Path]) -> Path | None:
    for folder in folders:
        with suppress(OSError):
            if (folder / name).stat().st_size:
                return folder / name
    return None


def _convert(kind: Kind, path: Path, copy: Path) -> Path:
    from companion.convert.process import IMPORTER

    for remark in IMPORTER.convert(kind, path, copy):
        log.warning("%s: %s", printable(path), remark)
    with suppress(OSError):
        for other in list(copy.parent.glob(f"{copy.name.partition('-')[0]}-*")):
            if not other.name.startswith(copy.stem):  # Of the file as it was before.
                other.unlink()
    return copy


def _spare_folder() -> Path:
    """Stands in for a cache that cannot be written, until the program ends."""
    import atexit
    import shutil
    import tempfile

    if not _spare_folders:
        _spare_folders.append(Path(tempfile.mkdtemp(prefix="companion-")))
        atexit.register(shutil.rmtree, _spare_folders[0], ignore_errors=True)
    return _spare_folders[0]

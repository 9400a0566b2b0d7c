"""Changes several files as one: after a power cut, none has changed or the next start ends it."""

import errno
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.files.writing import (
    UNFINISHED_CHANGE,
    once_free,
    sync_file,
    sync_folder,
    write_whole,
)
from companion.log import log

Content = bytes | Path | Callable[[Path], None]
"""What a file is to hold: these bytes, what another file holds now, or what a function writes."""
_DRAFT, _STEPS = f"{UNFINISHED_CHANGE}.new", "steps.json"


class Change:
    """Gathers what is to be written and removed. Nothing happens until `commit`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._steps: dict[Path, Content | None] = {}

    def __bool__(self) -> bool:
        return bool(self._steps)

    def write(self, path: Path, content: Content) -> None:
        self._steps[path] = content

    def remove(self, path: Path) -> None:
        """Removes a file, or a folder with all that is in it."""
        self._steps[path] = None

    def leave(self, path: Path) -> None:
        """Takes back whatever was planned for this file."""
        self._steps.pop(path, None)

    def content_after(self, path: Path) -> Content | None:
        """What will be at this path after the change, or None if nothing will."""
        return self._steps.get(path, path if os.path.lexists(path) else None)

    @property
    def removed(self) -> list[Path]:
        return [path for path, content in self._steps.items() if content is None]

    def commit(self) -> None:
        """Makes the change, and returns once it is on the disk."""
        if not self._steps:
            return
        finish_change(self._folder)
        draft = self._folder / _DRAFT
        try:
            draft.mkdir(parents=True)
            self._stage(draft)
            once_free(draft.rename, self._folder / UNFINISHED_CHANGE)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        sync_folder(self._folder)
        finish_change(self._folder)

    def _stage(self, draft: Path) -> None:
        steps = []
        folders = {folder for path in self._steps for folder in path.parents}
        for number, (path, content) in enumerate(self._steps.items()):
            _check_may_change(path)
            if content is not None:
                if path in folders or path.is_dir():
                    raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
                _make(draft / str(number), content, path)
            # The card may be put into another computer before the change is finished.
            name = path.relative_to(self._folder) if path.is_relative_to(self._folder) else path
            steps.append((name.as_posix(), content is not None))
        _make(draft / _STEPS, json.dumps(steps).encode(), draft / _STEPS)
        sync_folder(draft)


def _check_may_change(path: Path) -> None:
    """Raises now, while nothing has changed, at a step that could never be carried out."""
    nearest = next(folder for folder in path.parents if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(nearest))


def _make(staged: Path, content: Content, target: Path) -> None:
    if isinstance(content, Path):
        try:
            os.link(content.resolve(), staged)  # It needs no room, so a full card can delete.
        except OSError:
            shutil.copyfile(content, staged)
    elif isinstance(content, bytes):
        staged.write_bytes(content)
        with suppress(OSError):
            staged.chmod(target.stat().st_mode)
    else:
        staged.touch()
        content(staged)
    sync_file(staged)


def finish_change(folder: Path) -> None:
    """Carries out the rest of a change that was cut off, if there is one."""
    shutil.rmtree(folder / _DRAFT, ignore_errors=True)
    staging = folder / UNFINISHED_CHANGE
    if not staging.exists():
        return
    if (staging / _STEPS).exists():
        touched: set[Path] = set()
        for number, (name, is_written) in enumerate(_steps_in(staging)):
            path = folder / name
            if is_written:
                _put_in_place(staging / str(number), path)
            else:
                once_free(_remove, path)
            touched |= {path.parent, *(up for up in path.parents if up.is_relative_to(folder))}
        for changed in sorted(touched, reverse=True):
            sync_folder(changed)
        (staging / _STEPS).unlink()
    once_free(shutil.rmtree, staging)
    sync_folder(folder)


def _steps_in(staging: Path) -> list[tuple[str, bool]]:
    """A list that the card has damaged has no steps: to guess at them might remove anything."""
    with suppress(ValueError, RecursionError):
        steps = msgspec.convert(json.loads((staging / _STEPS).read_bytes()), list[tuple[str, bool]])
        if all(b"\0" not in os.fsencode(name) and Path(name).name for name, _ in steps):
            return steps
    log.warning("a change that was cut off is damaged, and is given up. Make it again.")
    return []


def _put_in_place(staged: Path, path: Path) -> None:
    if not staged.exists():
        return
    path = path.resolve()  # A link stays a link: its target is what changes.
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        once_free(staged.replace, path)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        write_whole(path, staged.read_bytes())  # The settings may be on another disk.


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)

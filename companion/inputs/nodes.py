"""Cheap looks at /dev, for devices that come and go."""

import os
import sys
from pathlib import Path

Identity = tuple[int, int] | None


def identity(path: str | Path) -> Identity:
    """A value that changes when another device takes the name, or a link is pointed elsewhere."""
    if sys.platform == "win32":
        return None  # A port has no node there. One that is unplugged fails when it is read.
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_rdev, status.st_ino


def nodes(folder: Path, prefix: str) -> dict[Path, Identity]:
    """The identity of each device in the folder whose name has this prefix."""
    try:
        # Idle calls this, and Path.iterdir would make an object of every entry.
        names = [name for name in os.listdir(folder) if name.startswith(prefix)]  # noqa: PTH208
    except OSError:
        return {}
    return {folder / name: identity(folder / name) for name in sorted(names)}

"""The work that waits in the data folder for the box's next start, each in a folder of its own.

A power cut therefore only delays it. Every start looks, so this imports next to nothing.
"""

import os

from companion.files.writing import UNFINISHED_CHANGE
from companion.storage.folders import Folders

UNPACKED = ".unpacked-"
"""How the folder's name begins while a backup is unpacked and looked at."""
RESTORING = ".restore"
"""It gets this name once it is whole, on the disk, and agreed to."""
ERASING = ".erasing"
ERASING_EVERYTHING = ".erase-everything"
NEED_A_START = (RESTORING, ERASING_EVERYTHING)


def has_work(folders: Folders, names: tuple[str, ...] = ()) -> bool:
    """Whether any such folder is there, or any of those that are named."""
    names = names or (UNFINISHED_CHANGE, ERASING, *NEED_A_START)
    return any(os.path.isdir(folders.data / name) for name in names)  # noqa: PTH112 (Path's raises)

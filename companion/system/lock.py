"""Locks a folder between processes.

The lock is on the folder itself, which needs no write and ends with the process, however it ends.
Windows cannot lock a folder, so there it is on an empty temporary file that is named after it.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from companion.core.errors import BadInput

RETRY_SECONDS = 0.05


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Keeps a second box off a data folder. It raises BadInput if another has the folder."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _lock(folder, stack, wait=False)
        except BlockingIOError:
            raise BadInput(
                f"{folder}: another companion is already running on this data. Stop it first"
                " (the service: sudo systemctl stop companion), or give another --data folder."
            ) from None
        except OSError:
            pass  # With no folder there is nothing to share; the journal says so when it matters.
        yield


@contextmanager
def turn_at(folder: Path) -> Iterator[None]:
    """Waits until no other process holds the folder, and holds it."""
    with ExitStack() as stack:
        with suppress(OSError):  # A network's file system may have no locks.
            _lock(folder, stack, wait=True)
        yield


if sys.platform == "win32":
    import msvcrt
    import tempfile
    import time
    import zlib

    def _lock(folder: Path, until: ExitStack, wait: bool) -> None:
        mark = zlib.crc32(os.fsencode(os.path.normcase(folder.resolve())))
        descriptor = os.open(Path(tempfile.gettempdir(), f"companion-{mark:x}.lock"), os.O_CREAT)
        until.callback(os.close, descriptor)
        while True:
            with suppress(PermissionError):
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                until.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)
                return
            if not wait:
                raise BlockingIOError
            time.sleep(RETRY_SECONDS)

else:
    import fcntl

    def _lock(folder: Path, until: ExitStack, wait: bool) -> None:
        descriptor = os.open(folder, os.O_RDONLY)
        until.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)

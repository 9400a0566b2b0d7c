"""Keeps a second box off a data folder that is in use."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from companion.core.errors import BadInput

if sys.platform != "win32":
    import fcntl


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Holds the folder for this process, or raises BadInput if another has it.

    The lock is on the folder itself, which needs no write and ends with the process, however it
    ends.
    """
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if sys.platform != "win32":
                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(
                f"{folder}: another companion is already running on this data. Stop it first"
                " (the service: sudo systemctl stop companion), or give another --data folder."
            ) from None
        except OSError:
            pass  # With no folder there is nothing to share; the journal says so when it matters.
        yield

"""Bounds on what one file may cost. A small file can ask a library for gigabytes."""

import faulthandler
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.convert.plain import MOST_SECONDS
from companion.files.faults import MEGABYTE

MOST_MEMORY = 80 * MEGABYTE
"""A file may take this much beyond what the libraries themselves take."""


@contextmanager
def limited_time() -> Iterator[None]:
    """Ends the process when time is up. Nothing else can stop a library in mid-call."""
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True, file=2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def limited_memory() -> Iterator[None]:
    """Limits memory, on Linux. Past that, Python raises MemoryError and Rust ends the process."""
    used = proc_bytes("self/status", "VmData")
    if sys.platform != "linux" or used is None:
        yield
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    before, hard = resource.getrlimit(resource.RLIMIT_DATA)
    limits = (limit for limit in (used + MOST_MEMORY, before) if limit != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (min(limits), hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (before, hard))


def proc_bytes(file: str, figure: str) -> int | None:
    """A figure from a file under /proc, in bytes; None on a system that has none."""
    try:
        found = re.search(rf"{figure}:\s+(\d+) kB", Path("/proc", file).read_text())
    except OSError:
        return None
    return int(found[1]) * 1024 if found else None

"""Marks what the table has seen on the same disk as the data, so that one log orders both."""

import json
import mmap
import os
import re
import zlib
from pathlib import Path
from typing import Any

FILE_SYSTEM_BYTES = 80 * 2**20
"""The file system is larger than the room that the page keeps free. Marks go just after it."""
MARK_BYTES = 4096
CARD = "/dev/vda"
Mark = dict[str, Any]


def write_mark(kind: str, **fields: Any) -> None:
    """Writes past the kernel's cache, but does not flush: that would hide a flush the box lacks."""
    descriptor = os.open(CARD, os.O_WRONLY | os.O_DIRECT)
    with mmap.mmap(-1, MARK_BYTES) as aligned:
        aligned.write(json.dumps({"kind": kind, **fields}).encode())
        os.pwrite(descriptor, aligned, FILE_SYSTEM_BYTES)
    os.close(descriptor)


def read_mark(block: bytes) -> Mark:
    mark: Mark = json.loads(block.rstrip(b"\0"))
    return mark


def fingerprint(content: bytes) -> str:
    return f"{len(content)}:{zlib.crc32(content):08x}"


def _timeless(path: Path) -> bytes:
    """A file without the time that an item of the deleted list has: a later start makes another."""
    content = path.read_bytes()
    return re.sub(rb'"when": [\d.]+', b"", content) if path.name == "item.json" else content


def family_files(folder: Path) -> dict[str, str]:
    """Returns a fingerprint of each file, by name.

    It leaves out journals, which are read instead, and drafts, the cache and paired devices.
    """
    files = {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}
    return {
        name: fingerprint(_timeless(path))
        for name, path in files.items()
        if not (
            name.startswith(("cache/", "paired-"))
            or "/." in f"/{name}"
            or "/journal." in f"/{name}"
        )
    }

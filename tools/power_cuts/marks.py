"""What the table has seen, written to the same disk as the data so that one log orders both."""

import json
import mmap
import os
import zlib
from pathlib import Path
from typing import Any

from companion.storage.backup.restoring import REPLACED

FILE_SYSTEM_BYTES = 80 * 2**20
"""More than the page keeps free. Marks go to the block after these."""
MARK_BYTES = 4096
CARD = "/dev/vda"
Mark = dict[str, Any]


def write_mark(kind: str, **fields: Any) -> None:
    """Past the kernel's cache, but with no flush, which would hide a missing one of the box."""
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


def family_files(folder: Path) -> dict[str, str]:
    """Not the journal, which is read instead; nor drafts, the cache or what a restore replaced."""
    files = {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}
    return {
        name: fingerprint(path.read_bytes())
        for name, path in files.items()
        if not (name.startswith(("journal.", "cache/", REPLACED)) or "/." in f"/{name}")
    }

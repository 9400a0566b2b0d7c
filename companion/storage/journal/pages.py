"""Checks the few bytes that SQLite believes without looking, and that would make it do harm.

Not while this process has the journal open: closing any handle of a file drops all locks on it.
"""

import struct
from pathlib import Path

from companion.storage.journal.format import PAGE_BYTES

_HEADER: dict[int, bytes | tuple[bytes, ...]] = {
    16: PAGE_BYTES.to_bytes(2),
    18: (b"\1\1", b"\2\2"),  # With any other it is read-only for ever.
    20: b"\0",  # Bytes kept free on each page.
    52: bytes(4),  # Auto-vacuum, which would write over pages.
}
_INTERIOR, _DEEPEST = 5, 20


def check_header(path: Path) -> None:
    with path.open("rb") as file:
        header = file.read(100)
    if header and not all(header.startswith(value, at) for at, value in _HEADER.items()):
        raise ValueError("its header is wrong")


def check_last_pages(path: Path, root: int) -> None:
    """Those of a table that its next row can go to. SQLite would write it over older rows."""
    number = root
    with path.open("rb") as file:
        for _ in range(_DEEPEST):
            file.seek((number - 1) * PAGE_BYTES)
            page = file.read(PAGE_BYTES)
            kind, _, count, free_until, _, number = struct.unpack_from(">BHHHBI", page)
            cells = struct.unpack_from(f">{count}H", page, 12 if kind == _INTERIOR else 8)
            if not all(free_until <= cell < PAGE_BYTES for cell in cells):
                raise ValueError("a page has a row outside the space for rows")
            if kind != _INTERIOR:
                return

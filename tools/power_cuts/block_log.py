"""Reads a log in the format of dm-log-writes, and gives the card as a power cut would leave it."""

import struct
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tools.power_cuts.marks import FILE_SYSTEM_BYTES, Mark, read_mark

SECTOR_BYTES = 512
BLOCK_BYTES = 4096
"""A block is taken to be written whole or not at all: ext4 does not survive a torn superblock."""
MAGIC = 0x6A736677736872
_FLUSH = 1
"""The flags of an entry that is a flush."""


class Write(NamedTuple):
    offset: int
    content: bytes


class Flush:
    """An order to the card to make safe all that is in its cache."""


Step = Write | Flush | Mark


def read_log(log: bytes) -> Iterator[Step]:
    magic, _, count, sector_bytes = struct.unpack_from("<QQQI", log.ljust(SECTOR_BYTES))
    if (magic, sector_bytes) != (MAGIC, SECTOR_BYTES):
        raise ValueError("it is no log of block writes")
    at = SECTOR_BYTES
    for _ in range(count):
        sector, sectors, flags = struct.unpack_from("<QQQ", log, at)
        start, at = at + SECTOR_BYTES, at + (1 + sectors) * SECTOR_BYTES
        if flags == _FLUSH:
            yield Flush()
        elif flags:
            raise ValueError(f"it has an entry with flags {flags}, which cannot be replayed")
        elif sector * SECTOR_BYTES == FILE_SYSTEM_BYTES:
            yield read_mark(log[start:at])
        else:
            yield Write(sector * SECTOR_BYTES, log[start:at])


class Card:
    """A disk with a cache: a write is safe only once a flush has followed it."""

    def __init__(self, blank: bytes) -> None:
        self._safe = bytearray(blank)
        self._cached: list[Write] = []

    def carry_out(self, step: Write | Flush) -> None:
        if isinstance(step, Write):
            self._cached.append(step)
            return
        for offset, content in self._cached:
            self._safe[offset : offset + len(content)] = content
        self._cached.clear()

    def after_a_cut(self, chance: Random, share_kept: float) -> bytearray:
        """Returns an image of the card. Each cached block is kept or not, so long writes tear."""
        image = self._safe.copy()
        for offset, content in self._cached:
            for at in range(0, len(content), BLOCK_BYTES):
                if chance.random() < share_kept:
                    block = content[at : at + BLOCK_BYTES]
                    image[offset + at : offset + at + len(block)] = block
        return image

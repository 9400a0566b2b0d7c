"""Reads parts of a zip archive within limits. Nothing is ever unpacked to a path."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from io import RawIOBase
from typing import IO

from companion.core.errors import quoted
from companion.files.faults import MEGABYTE, Unusable, check_size

MOST_MEGABYTES = 200
MOST_UNPACKED_MEGABYTES = 500
MOST_FILES = 20_000
_LONGEST_READ = 4 * MEGABYTE
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError),
    *(ValueError, OverflowError, OSError),  # A name that is no text, or a place that is no place.
)
_SMALLER = "Save only what the wheel needs in a new file."


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        check_size(file, MOST_MEGABYTES, _SMALLER)
        try:
            self._zip = zipfile.ZipFile(_ShortReads(file))
        except _DAMAGE as error:
            raise _damaged(error) from None
        if len(self._zip.infolist()) > MOST_FILES:
            raise _too_many_files()
        self.sizes = {part.filename: part.file_size for part in self._zip.infolist()}
        if sum(self.sizes.values()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            raise Unusable(
                "too_big", f"it unpacks to over {MOST_UNPACKED_MEGABYTES} MB. {_SMALLER}"
            )

    def read(self, name: str, megabytes: int) -> bytes:
        return b"".join(self.pieces(name, megabytes))

    def pieces(self, name: str, megabytes: int) -> Iterator[bytes]:
        if name not in self.sizes:
            raise Unusable("damaged", f"it lacks {quoted(name)}. Save or export it again.")
        if self.sizes[name] > megabytes * MEGABYTE:
            raise Unusable("too_big", f"{quoted(name)} in it is over {megabytes} MB. {_SMALLER}")
        part = self._zip.getinfo(name)
        if part.flag_bits & 1:
            raise Unusable("password", "it has a password. Save a copy with none.")
        # zipfile unpacks the other methods with no bound, whatever size the archive claims.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unusable("unreadable", "it is packed in an unusual way. Save it again.")
        try:
            with self._zip.open(part) as packed:
                yield from iter(lambda: packed.read(MEGABYTE), b"")
        except _DAMAGE as error:
            raise _damaged(error) from None


class _ShortReads(RawIOBase):
    """A file that refuses a long read.

    zipfile reads an archive's list of files in one piece, and takes seconds over millions.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > _LONGEST_READ:
            raise _too_many_files()
        return self._file.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def _too_many_files() -> Unusable:
    return Unusable("too_big", f"it holds over {MOST_FILES} files. {_SMALLER}")


def _damaged(error: Exception) -> Unusable:
    return Unusable("damaged", f"it is damaged ({str(error)[:100]}). Save or copy it again.")

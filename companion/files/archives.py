"""Reads parts of a zip archive within limits, and writes one as a stream."""

import shutil
import struct
import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from io import RawIOBase
from pathlib import Path
from typing import IO

from companion.core.errors import quoted
from companion.files.faults import MEGABYTE, Unusable, check_size

MOST_MEGABYTES = 200
MOST_UNPACKED_MEGABYTES = 500
MOST_FILES = 20_000
_LONGEST_LIST, _LONGEST_SMALL_LIST = 32 * MEGABYTE, 4 * MEGABYTE
"""The most bytes in an archive's list of files. A file takes about a hundred."""
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError),
    *(ValueError, OverflowError, OSError),  # A name that is no text, or a place that is no place.
)
_SMALLER = "Save only what the wheel needs in a new file."

_FIRST_DAY, _LAST_DAY = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)
"""An archive can hold only dates between these, and a Pi may believe that it is 1970."""


def write_archive(file: IO[bytes], parts: Mapping[str, Path | bytes]) -> None:
    """Writes from start to end, so the file may be a pipe or a download."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            if isinstance(content, bytes):
                archive.writestr(_part(name, time.time(), len(content)), content)
                continue
            status = content.stat()
            part = _part(name, status.st_mtime, status.st_size)
            with content.open("rb") as source, archive.open(part, "w") as packed:
                shutil.copyfileobj(source, packed)


def _part(name: str, changed: float, size: int) -> zipfile.ZipInfo:
    part = zipfile.ZipInfo(name, min(max(time.localtime(changed)[:6], _FIRST_DAY), _LAST_DAY))
    part.compress_type, part.file_size = zipfile.ZIP_DEFLATED, size
    part.external_attr = 0o644 << 16
    return part


class LargeArchive:
    """An archive of any size, as a backup is."""

    def __init__(self, file: IO[bytes], longest_list: int = _LONGEST_LIST) -> None:
        try:
            self._zip = zipfile.ZipFile(_ShortReads(file, longest_list))
        except _DAMAGE as error:
            raise _damaged(error) from None
        self.sizes = {part.filename: part.file_size for part in self._zip.infolist()}

    def offset(self, name: str) -> int:
        """Where in the archive's file this part begins."""
        return self._zip.getinfo(name).header_offset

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


class Archive(LargeArchive):
    """An archive that holds one wheel or one workbook, and so has no reason to be large."""

    def __init__(self, file: IO[bytes]) -> None:
        check_size(file, MOST_MEGABYTES, _SMALLER)
        super().__init__(file, _LONGEST_SMALL_LIST)
        if len(self._zip.infolist()) > MOST_FILES:
            raise _too_many_files()
        if sum(self.sizes.values()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            raise Unusable(
                "too_big", f"it unpacks to over {MOST_UNPACKED_MEGABYTES} MB. {_SMALLER}"
            )


class _ShortReads(RawIOBase):
    """A file that refuses a long read.

    zipfile reads an archive's list of files in one piece, and takes seconds over millions.
    """

    def __init__(self, file: IO[bytes], longest: int) -> None:
        self._file, self._longest = file, longest

    def read(self, size: int = -1) -> bytes:
        if size > self._longest:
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

"""The plain forms in which the converter hands over text, tables and sounds."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion.core.notices import Reason
from companion.files.faults import Unusable

CopyKind = Literal["picture", "photo", "sound", "text", "workbook", "board"]
MOST_SECONDS = 60
"""This is enough to convert any one file on the slowest Pi."""
SOUND_RATE = 48000
SOUND_SECONDS = 15
LEVELLED = b"levl\0\0\0\0"
"""The empty chunk that ends a WAV file which the converter has made, and need not make again."""
MOST_ROWS = 5000
MOST_CELLS = 200_000
PICTURE_SIDE, PHOTO_SIDE = 512, 1400
"""The most pixels each way: of a sector's picture, and of a photo to crop from or to play on."""
OLD_ENCODINGS = {
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "mac-roman": "old Mac (Mac Roman)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Windows-932)",
    "gb18030": "Chinese (GB 18030)",
}
"""The encodings among which the box guesses, each with its name in a terminal."""


class Remark(Struct, frozen=True):
    """What the converter left out of a copy, or had to guess."""

    reason: Reason
    message: str
    """What follows the file's name, in a terminal."""
    named: tuple[str, ...] = ()
    """The family's own words for the parts that it concerns."""


def remarks_file(copy: Path) -> Path:
    """Where a copy's remarks are kept, if it has any."""
    return copy.with_suffix(".remarks")


class DecodedText(Struct, frozen=True):
    text: str
    guess: str
    """Which of `OLD_ENCODINGS` it was taken to have. Empty for Unicode, which is certain."""

    @property
    def guess_in_words(self) -> str:
        fix = 'If a letter is wrong, save it as UTF-8; Excel calls that "CSV UTF-8".'
        return f"it does not say its encoding, and is read as {OLD_ENCODINGS[self.guess]}. {fix}"


def as_utf_8(content: bytes) -> DecodedText | None:
    """The text if it is UTF-8, which is the box's own encoding and needs no converter."""
    if b"\0" in content:  # UTF-16 could pass for UTF-8, but for these.
        return None
    try:
        return DecodedText(content.decode(), guess="")
    except UnicodeDecodeError:
        return None


class Row(Struct, frozen=True):
    """A row of a table, numbered as its owner sees it."""

    number: int
    cells: dict[int, str]
    """The cells that hold something, by the index of their column."""
    width: int = 1
    """How many cells it has, with the empty ones."""


Workbook = dict[str, list[Row]]
"""The rows of each sheet, by the sheet's name."""


def filled_rows(table: Iterable[Sequence[str]], first_number: int = 1) -> list[Row]:
    """The rows that hold something. A table past the limits is refused before it is all read."""
    rows: list[Row] = []
    cells_seen = 0
    for number, row in enumerate(table, start=first_number):
        cells_seen += len(row)
        if cells_seen > MOST_CELLS or len(rows) > MOST_ROWS:
            raise too_many_cells()
        cells = {column: cell.strip() for column, cell in enumerate(row) if cell.strip()}
        if cells:
            rows.append(Row(number, cells, len(row)))
    return rows


def too_many_cells() -> Unusable:
    return Unusable(
        "too_big",
        f"it spans more than {MOST_ROWS} rows or {MOST_CELLS} cells. "
        "Copy the names alone into a new file.",
    )

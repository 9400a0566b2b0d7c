"""The labels in a spreadsheet."""

import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from companion.convert.formats.limits import limited_memory, limited_time
from companion.core.errors import quoted
from companion.files.archives import Archive
from companion.files.faults import MEGABYTE, Unusable, check_size
from companion.storage.wheels.lists import columns

MOST_MEGABYTES = 16
"""Of cells and styles, unpacked. Pictures in a workbook are never read."""
MOST_SHEETS = 100
_SMALLER = "Copy the names alone into a new file."
_NOTES = r"(?i)notes?|read ?me|info\w*|about|instructions?|notizen|hinweise?|anleitung|remarques?"


def sheet_labels(file: IO[bytes]) -> list[str]:
    with limited_time(), limited_memory():
        try:
            sheets = dict(_sheets(CalamineWorkbook.from_filelike(_cells_only(file))))
        except PasswordError:
            raise Unusable("unreadable", "it has a password. Save a copy with none.") from None
        except CalamineError as error:
            if "limit exceeded" in str(error):
                raise columns.too_many_cells() from None
            fault = f"it is damaged, or no spreadsheet ({str(error)[:100]})"
            raise Unusable("damaged", f"{fault}. Save it again as .xlsx or .ods.") from None
    return _only_list(sheets)


def _cells_only(file: IO[bytes]) -> IO[bytes]:
    """Packed afresh, so that the library sees only what has been measured."""
    if file.read(2) != b"PK":
        check_size(file, MOST_MEGABYTES, _SMALLER)
        return file
    archive, repacked = Archive(file), BytesIO()
    names = [name for name in archive.sizes if name.lower().endswith((".xml", ".rels", "mimetype"))]
    if sum(archive.sizes[name] for name in names) > MOST_MEGABYTES * MEGABYTE:
        raise Unusable("too_big", f"its cells unpack to over {MOST_MEGABYTES} MB. {_SMALLER}")
    with zipfile.ZipFile(repacked, "w") as plain:
        for name in names:
            plain.writestr(name, archive.read(name, MOST_MEGABYTES))
    repacked.seek(0)
    return repacked


def _sheets(book: CalamineWorkbook) -> Iterator[tuple[str, list[columns.Row]]]:
    """Those that show, and hold something."""
    if len(book.sheets_metadata) > MOST_SHEETS:
        raise Unusable("too_big", f"it has over {MOST_SHEETS} sheets. {_SMALLER}")
    cells = 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            cells += sheet.height * sheet.width
            if cells > columns.MOST_CELLS:
                raise columns.too_many_cells()
            table = ([_shown(cell) for cell in row] for row in sheet.to_python())
            if rows := columns.filled_rows(table, first=sheet.start[0] + 1 if sheet.start else 1):
                yield about.name, rows


def _shown(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"
        case datetime() | time() if not cell.second:
            return str(cell)[:-3]
    return str(cell)


def _only_list(sheets: dict[str, list[columns.Row]]) -> list[str]:
    """A sheet that heads a column as names goes before the others, and notes go last."""
    names = (
        [name for name, rows in sheets.items() if columns.heading_row(rows)]
        or [name for name in sheets if not re.fullmatch(_NOTES, name)]
        or list(sheets)
    )
    lists: dict[str, list[str]] = {}
    for name in names:
        try:
            labels = columns.labels_in(sheets[name])
        except Unusable as error:
            raise error.within(f"sheet {quoted(name)}") from None
        if len(labels) > 1 or len(names) == 1:
            lists[name] = labels
    first = next(iter(lists), "")
    for name, labels in lists.items():
        if sorted(labels) != sorted(lists[first]):
            fault = f"the sheets {quoted(first)} and {quoted(name)} hold different lists"
            raise Unusable(
                "sheet", f"{fault}. Hide all but one, or save each as a file of its own."
            )
    return lists.get(first, [])

"""Reads the rows of a spreadsheet, as its owner sees them."""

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
from companion.convert.plain import MOST_CELLS, Row, Workbook, filled_rows, too_many_cells
from companion.files.archives import Archive
from companion.files.faults import MEGABYTE, Unusable, check_size

MOST_MEGABYTES = 16
"""The limit is on cells and styles, unpacked. Pictures in a workbook are never read."""
MOST_SHEETS = 100
_SMALLER = "Copy the names alone into a new file."
# The library tells a password from damage only in a file that it opens by its name's ending.
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
_ODS_MANIFEST, _ENCRYPTED_ODS = "META-INF/manifest.xml", b":encryption-data"


def workbook_in(file: IO[bytes]) -> Workbook:
    with limited_time(), limited_memory():
        try:
            return dict(_sheets(CalamineWorkbook.from_filelike(_cells_only(file))))
        except PasswordError:
            raise _has_a_password() from None
        except CalamineError as error:
            if "limit exceeded" in str(error):
                raise too_many_cells() from None
            fault = f"it is damaged, or no spreadsheet ({str(error)[:100]})"
            raise Unusable("damaged", f"{fault}. Save it again as .xlsx or .ods.") from None


def _has_a_password() -> Unusable:
    return Unusable("password", "it has a password. Save a copy with none.")


def _cells_only(file: IO[bytes]) -> IO[bytes]:
    """The workbook packed afresh, so that the library sees only what has been measured."""
    if file.read(2) != b"PK":
        check_size(file, MOST_MEGABYTES, _SMALLER)
        if _ENCRYPTED_XLSX in file.read():
            raise _has_a_password()
        file.seek(0)
        return file
    archive, repacked = Archive(file), BytesIO()
    if _ODS_MANIFEST in archive.sizes and _ENCRYPTED_ODS in archive.read(_ODS_MANIFEST, 1):
        raise _has_a_password()
    names = [name for name in archive.sizes if name.lower().endswith((".xml", ".rels", "mimetype"))]
    if sum(archive.sizes[name] for name in names) > MOST_MEGABYTES * MEGABYTE:
        raise Unusable("too_big", f"its cells unpack to over {MOST_MEGABYTES} MB. {_SMALLER}")
    with zipfile.ZipFile(repacked, "w") as plain:
        for name in names:
            plain.writestr(name, archive.read(name, MOST_MEGABYTES))
    repacked.seek(0)
    return repacked


def _sheets(book: CalamineWorkbook) -> Iterator[tuple[str, list[Row]]]:
    """The name and rows of each sheet that is visible and holds something."""
    if len(book.sheets_metadata) > MOST_SHEETS:
        raise Unusable("too_big", f"it has over {MOST_SHEETS} sheets. {_SMALLER}")
    cells = 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            cells += sheet.height * sheet.width
            if cells > MOST_CELLS:
                raise too_many_cells()
            table = ([_shown(cell) for cell in row] for row in sheet.to_python())
            first_number = sheet.start[0] + 1 if sheet.start else 1
            if rows := filled_rows(table, first_number):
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

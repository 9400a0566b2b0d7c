"""Files that are past a limit, most of them small, each with the words that refuse it."""

import json
import os
import struct
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from tools.samples.files import ods_cell, write_ods, write_sound, write_xlsx, write_zip

MEGABYTE = 2**20


def naming(medium: Path, key: str) -> Path:
    """A wheel that has this as a sector's picture or sound."""
    wheel = medium.with_name(f"{medium.name}.toml")
    wheel.write_text(f'sector = [{{ label = "A", {key} = "{medium.name}" }}, "B"]')
    return wheel


def _zeros(path: Path, name: str, megabytes: int, claimed: int | None = None) -> Path:
    """One packed megabyte is repeated, which is far quicker than packing them all."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(MEGABYTE)) + packer.flush(zlib.Z_FULL_FLUSH)
    write_zip(path, {name: block * megabytes + packer.flush()}, zipfile.ZIP_STORED)
    content = bytearray(path.read_bytes())
    for method in (8, content.rindex(b"PK\1\2") + 10):
        struct.pack_into("<H", content, method, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", content, method + 14, claimed or megabytes * MEGABYTE)
    path.write_bytes(content)
    return path


def _many_files(path: Path) -> Path:
    content = write_zip(path, {"a": ""}).read_bytes()
    start = content.index(b"PK\1\2")
    entries = content[start:-22] * 500_000
    end = content[-22:-10] + struct.pack("<IIH", len(entries), start, 0)
    path.write_bytes(content[:start] + entries + end)
    return path


def _grown(path: Path, megabytes: int) -> Path:
    os.truncate(path, megabytes * MEGABYTE)
    return path


def _written(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def _far_cell(path: Path, column: str, row: int) -> Path:
    cells = f'<row><c><v>1</v></c></row><row r="{row}"><c r="{column}{row}"><v>2</v></c></row>'
    return write_xlsx(path, {"A": cells})


def _repeated(path: Path) -> Path:
    cells = ods_cell("Owl", 1000)
    row = f'<table:table-row table:number-rows-repeated="90000">{cells}</table:table-row>'
    return write_ods(path, {"A": row})


def _big_picture(path: Path) -> Path:
    board = {"buttons": [{"label": "A", "image_id": 1}], "images": [{"id": 1, "path": "a.png"}]}
    return write_zip(path, {"a.obf": json.dumps(board), "a.png": bytes(26 * MEGABYTE)})


def _copies_of_copies(path: Path) -> Path:
    groups = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
    return naming(_written(path, f'<svg><circle id="a0" r="9"/>{groups}</svg>'), "picture")


OVERSIZED: dict[str, tuple[Callable[[Path], Path], str]] = {
    "4-gigabytes.xlsx": (lambda path: _zeros(path, "a.xml", 4000), "unpacks to over 500 MB"),
    "4-gigabytes.obz": (lambda path: _zeros(path, "a.obf", 4000), "unpacks to over 500 MB"),
    "400-megabytes.ods": (lambda path: _zeros(path, "content.xml", 400), "over 16 MB"),
    "400-megabytes.obz": (lambda path: _zeros(path, "a.obf", 400), "over 25 MB"),
    "false-size.xlsx": (lambda path: _zeros(path, "a.xml", 4000, claimed=1000), "damaged"),
    "bzip2.obz": (lambda path: write_zip(path, {"a.obf": "{}"}, zipfile.ZIP_BZIP2), "unusual"),
    "many-files.obz": (_many_files, "over 20000 files"),
    "big.obz": (lambda path: _grown(write_zip(path, {"a": ""}), 201), "over 200 MB"),
    "big.obf": (lambda path: _grown(_written(path, "{}"), 26), "over 25 MB"),
    "big-picture.obz": (_big_picture, "over 25 MB"),
    "many-buttons.obf": (
        lambda path: _written(path, '{"buttons":[' + "{}," * 7_000_000 + "{}]}"),
        "too much memory",
    ),
    "last-cell.xlsx": (lambda path: _far_cell(path, "XFD", 1_048_576), "200000 cells"),
    "farther-cell.xlsx": (lambda path: _far_cell(path, "Z", 1_048_576), "too much memory"),
    "far-cell.xlsx": (lambda path: _far_cell(path, "Z", 80_000), "200000 cells"),
    "many-rows.xlsx": (lambda path: write_xlsx(path, {"A": [["Owl"]] * 190_000}), "5000 rows"),
    "many-sheets.xlsx": (
        lambda path: write_xlsx(path, {str(n): [] for n in range(5000)}),
        "over 100 sheets",
    ),
    "repeated-cells.ods": (_repeated, "too much memory"),
    "many-rows.csv": (lambda path: _written(path, "a,b\n" * 250_000), "5000 rows"),
    "big.mp3": (lambda path: naming(_grown(write_sound(path, "mp3"), 101), "sound"), "over 100 MB"),
    "copies-of-copies.svg": (_copies_of_copies, "cannot be drawn"),
}

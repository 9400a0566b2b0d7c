"""Writes spreadsheets, archives and sounds, for the tests and the measurements."""

import math
import zipfile
from array import array
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

import av

Cell = str | float
Sheets = Mapping[str, Sequence[Sequence[Cell]] | str]
"""By name: its rows, or their XML."""
_OFFICE = "http://schemas.openxmlformats.org"
_LINKS = f"{_OFFICE}/officeDocument/2006/relationships"
_MAIN = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
_TYPE = "application/vnd.openxmlformats-"


def write_zip(
    path: Path, parts: Mapping[str, str | bytes], method: int = zipfile.ZIP_DEFLATED
) -> Path:
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def write_xlsx(path: Path, sheets: Sheets, hidden: str = "") -> Path:
    def cell(value: Cell) -> str:
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def links(*targets: tuple[str, str]) -> str:
        each = "".join(
            f'<Relationship Id="r{n}" Type="{_LINKS}/{kind}" Target="{target}"/>'
            for n, (kind, target) in enumerate(targets, start=1)
        )
        return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{each}</Relationships>'

    parts, listed = {}, ""
    for n, (name, rows) in enumerate(sheets.items(), start=1):
        if not isinstance(rows, str):
            rows = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        parts[f"xl/{n}.xml"] = f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>"
        state = "hidden" if name == hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
    parts["xl/_rels/workbook.xml.rels"] = links(*(("worksheet", name[3:]) for name in parts))
    parts["xl/workbook.xml"] = (
        f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
    )
    parts["_rels/.rels"] = links(("officeDocument", "xl/workbook.xml"))
    parts["[Content_Types].xml"] = (
        f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
        '<Override PartName="/xl/workbook.xml" '
        f'ContentType="{_TYPE}officedocument.spreadsheetml.sheet.main+xml"/></Types>'
    )
    return write_zip(path, parts)


def ods_cell(value: Cell, repeats: int = 1) -> str:
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return (
        f'<table:table-cell table:number-columns-repeated="{repeats}" office:value-type={kind}>'
        f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
    )


def write_ods(path: Path, sheets: Sheets) -> Path:
    tables = ""
    for name, rows in sheets.items():
        if not isinstance(rows, str):
            cells = ("".join(map(ods_cell, row)) for row in rows)
            rows = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
        tables += f'<table:table table:name="{name}">{rows}</table:table>'
    spaces = " ".join(
        f'xmlns:{space}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for space in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
    }
    return write_zip(path, parts)


def write_sound(path: Path, codec: str, seconds: float = 0.5) -> Path:
    """A tone of 400 Hz, in the container that the name's ending stands for."""
    rate = 48000
    cycle = array("h", (round(2e4 * math.sin(math.tau * 400 * n / rate)) for n in range(rate // 2)))
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout="stereo", bit_rate=64_000)
        assert isinstance(stream, av.AudioStream)
        for half in range(round(2 * seconds)):
            frame = av.AudioFrame("s16", "mono", len(cycle))
            frame.planes[0].update(cycle.tobytes())
            frame.sample_rate, frame.pts = rate, half * len(cycle)
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return path


def with_cover(mp3: Path, picture: bytes) -> Path:
    body = b"\0image/png\0\3\0" + picture
    frame = b"APIC" + len(body).to_bytes(4) + b"\0\0" + body
    size = bytes(len(frame) >> shift & 127 for shift in (21, 14, 7, 0))
    mp3.write_bytes(b"ID3\3\0\0" + size + frame + mp3.read_bytes())
    return mp3

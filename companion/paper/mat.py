"""The Picnic mat: a ring for each tile, where the box expects it, spread over several pages."""

from collections.abc import Iterator
from itertools import product
from math import ceil, hypot

from companion.core.palette import BLACK, WHITE
from companion.games.picnic.table import RINGS
from companion.paper.drawings import draw_picture
from companion.paper.lettering import Area
from companion.paper.sheets import FOOT, MARGIN, TOP, Sheets

_BORDER = 5.0
_BOX_STRIP = 34.0
_NOTE = 12.0
_FAR_TILES = 8
"""This many of the furthest tiles start with two counters."""
_MARKS_ALONG_A_JOIN = 0.12, 0.88


def draw_mat(sheets: Sheets, tile: float) -> None:
    """Draws the mat for tiles of that width, on as many pages as it needs."""
    reach = (max(max(abs(x), abs(y)) for x, y in RINGS) + 0.5) * tile + _BORDER
    whole_width, whole_height = 2 * reach, 2 * reach + _BOX_STRIP
    columns = ceil(whole_width / (sheets.width - 2 * MARGIN))
    rows = ceil(whole_height / (sheets.height - TOP - FOOT - _NOTE))
    width, height = whole_width / columns, whole_height / rows
    left, top = (sheets.width - width) / 2, TOP + 1
    for row, column in product(range(rows), range(columns)):
        sheets.add_page(f"row {row + 1} of {rows}, column {column + 1} of {columns}")
        # The end of a clip restores the colours, which fpdf2 notices only in a local context.
        with sheets.pdf.local_context(), sheets.pdf.rect_clip(left, top, width, height):
            mat_left, mat_top = left - column * width, top - row * height
            _rings(sheets, mat_left + reach, mat_top + reach, tile)
            _box_side(sheets, mat_left + reach, mat_top + 2 * reach)
            for across, down in _joins(columns, rows):
                _mark(sheets, mat_left + across * width, mat_top + down * height)
        with sheets.pdf.local_context():
            sheets.pen(line=0.2)
            sheets.pdf.set_dash_pattern(2, 1.5)
            sheets.pdf.rect(left, top, width, height)
        instructions = (
            "Cut along the dashes, and tape the pages edge to edge so that the diamonds are whole. "
            f"Lay a tile on each ring ({tile:g} mm wide), with a counter for each dot."
        )
        sheets.note(instructions, top + height + 1, _NOTE - 2)


def _joins(columns: int, rows: int) -> Iterator[tuple[float, float]]:
    """Yields where marks lie across the edges between pages, measured in pages."""
    for column, row, part in product(range(1, columns), range(rows), _MARKS_ALONG_A_JOIN):
        yield column, row + part
    for column, row, part in product(range(columns), range(1, rows), _MARKS_ALONG_A_JOIN):
        yield column + part, row


def _rings(sheets: Sheets, x: float, y: float, tile: float) -> None:
    furthest = sorted(RINGS, key=lambda place: hypot(*place))[-_FAR_TILES:]
    for index, place in enumerate(RINGS):
        across, down = x + place[0] * tile, y - place[1] * tile
        sheets.disc(across, down, tile / 2, WHITE, line=0.8)
        if index == 0:
            draw_picture(sheets, "picnic", across, down, tile * 0.66)
            continue
        counters = (-0.09, 0.09) if place in furthest else (0.0,)
        for offset in counters:
            sheets.disc(across + offset * tile, down, tile * 0.055, "#bbbbbb")


def _box_side(sheets: Sheets, x: float, top: float) -> None:
    draw_picture(sheets, "box", x - 20, top + 15, 24)
    sheets.write("The box stands on this side", Area(x + 26, top + 15, 42, 16), 5.5)


def _mark(sheets: Sheets, x: float, y: float) -> None:
    sheets.polygon([(x - 3, y), (x, y - 3), (x + 3, y), (x, y + 3)], BLACK)

"""A face on paper: its picture, as `core.drawing.pictures` defines it, and its name."""

from io import BytesIO
from pathlib import Path

from companion import shipped
from companion.core.drawing.figures import (
    Art,
    Circle,
    Digits,
    Figure,
    Inset,
    Polygon,
    RoundedSquare,
)
from companion.core.drawing.pictures import figures
from companion.core.phrases import Catalogue, Phrase
from companion.core.player_colours import tinted
from companion.paper.lettering import Area
from companion.paper.sheets import Sheets


def draw_picture(sheets: Sheets, picture: str, x: float, y: float, side: float) -> None:
    """Draws a picture, named as in `Face`, within the square of that centre and side."""
    if Path(picture).is_absolute():
        _place(sheets, Path(picture).read_bytes(), x, y, side)
        return
    for figure in figures(picture, faces={}):  # A printout outlasts today's players.
        _draw_figure(sheets, figure, x, y, side)


def caption(words: Catalogue, *names: Phrase) -> str:
    """Joins names for print. The box's own lose the full stop that is there for speech."""
    texts = []
    for name in names:
        text = words.line(name).text
        texts.append(text.removesuffix(".") if name.key else text)
    return " + ".join(texts)


def _draw_figure(sheets: Sheets, figure: Figure, x: float, y: float, scale: float) -> None:
    match figure:
        case Circle((across, down), radius, fill, edge, line):
            style = sheets.pen(fill, line * scale, edge)
            sheets.pdf.circle(x + across * scale, y + down * scale, radius * scale, style=style)
        case Polygon(corners, fill, edge, line):
            points = [(x + across * scale, y + down * scale) for across, down in corners]
            with sheets.pdf.local_context(stroke_join_style="round"):
                sheets.pdf.polygon(points, style=sheets.pen(fill, line * scale, edge))
        case RoundedSquare(side, corner, fill, edge, line):
            style, side = sheets.pen(fill, line * scale, edge), side * scale
            sheets.pdf.rect(x - side / 2, y - side / 2, side, side, style, True, corner * scale)
        case Digits(text, width, largest, colour):
            sheets.write(text, Area(x, y, width * scale, scale), largest * scale, colour)
        case Art(stem, player):
            source = shipped.art(stem).read_text(encoding="utf-8")
            _place(sheets, tinted(source, player).encode(), x, y, scale)
        case Inset(picture, (across, down), side):
            draw_picture(sheets, picture, x + across * scale, y + down * scale, side * scale)


def _place(sheets: Sheets, content: bytes, x: float, y: float, side: float) -> None:
    left, top = x - side / 2, y - side / 2
    sheets.pdf.image(BytesIO(content), left, top, side, side, keep_aspect_ratio=True)

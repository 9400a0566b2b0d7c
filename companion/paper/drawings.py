"""A face on paper: its name, and its picture in each form that `Face.picture` takes."""

from io import BytesIO
from pathlib import Path

from companion import shipped
from companion.core.phrases import Catalogue, Phrase
from companion.core.player_colours import PAINT, SHAPE, TINT, outline
from companion.paper.lettering import Box
from companion.paper.sheets import INK, WHITE, Sheets

_DIE = {
    1: "....o....", 2: "..o...o..", 3: "..o.o.o..", 4: "o.o...o.o", 5: "o.o.o.o.o",
    6: "o.oo.oo.o", 7: "o.ooooo.o", 8: "oooo.oooo", 9: "ooooooooo",
}  # fmt: skip


def draw_picture(sheets: Sheets, picture: str, x: float, y: float, side: float) -> None:
    """Within the square of that centre and side."""
    kind, _, detail = picture.replace("seat:", "pawn:").partition(":")
    if Path(picture).is_absolute():
        _place(sheets, Path(picture).read_bytes(), x, y, side)
    elif kind == "dots" and int(detail) in _DIE:
        _tile(sheets, x, y, side)
        for index, mark in enumerate(_DIE[int(detail)]):
            if mark == "o":
                across, down = (index % 3 - 1) * side * 0.26, (index // 3 - 1) * side * 0.26
                sheets.disc(x + across, y + down, side * (0.2 if detail == "1" else 0.085), INK)
    elif kind in ("dots", "number"):
        _tile(sheets, x, y, side)
        sheets.write(detail, Box(x, y, side * 0.8, side * 0.9), side)
    elif kind == "dotted":
        draw_picture(sheets, detail, x, y, side)
        draw_picture(sheets, "dots:1", x + side * 0.35, y + side * 0.35, side * 0.3)
    elif kind == "pair":
        for way in (-0.22, 0.22):
            draw_picture(sheets, f"player:{detail}", x + side * way, y + side * way, side * 0.6)
    elif kind == "player":
        corners = [(x + a * side * 0.45, y + b * side * 0.45) for a, b in outline(SHAPE[detail])]
        sheets.polygon(corners, PAINT[detail], line=0.6)
    else:
        art = shipped.art(kind).read_text(encoding="utf-8")
        _place(sheets, art.replace(TINT, PAINT.get(detail, WHITE)).encode(), x, y, side)


def caption(words: Catalogue, *names: Phrase) -> str:
    """The box's own names lose the full stop that is there for speech."""
    texts = ((words.line(name).text, name.key) for name in names)
    return " + ".join(text.removesuffix(".") if key else text for text, key in texts)


def _tile(sheets: Sheets, x: float, y: float, side: float) -> None:
    side *= 0.92
    sheets.pdf.rect(x - side / 2, y - side / 2, side, side, sheets.pen(), True, side / 8)


def _place(sheets: Sheets, content: bytes, x: float, y: float, side: float) -> None:
    left, top = x - side / 2, y - side / 2
    sheets.pdf.image(BytesIO(content), left, top, side, side, keep_aspect_ratio=True)

"""Picture cards to cut out."""

from companion.core.palette import WHITE, ink_on
from companion.core.phrases import Catalogue
from companion.core.wheel import Face, Sector, Wheel
from companion.paper.drawings import caption, draw_picture
from companion.paper.lettering import Area
from companion.paper.sheets import TOP, Sheets

SIDE = 50.0
_GAP = 6.0
_COLUMNS, _ROWS = 3, 4


def draw_cards(sheets: Sheets, wheel: Wheel, words: Catalogue) -> None:
    """Draws one card for each result, as for a communication board."""
    by_faces = {_faces(wheel, sector): sector for sector in wheel.sectors if sector.weight}
    _draw(sheets, wheel, list(by_faces.values()), words)


def draw_deck(sheets: Sheets, wheel: Wheel, words: Catalogue) -> None:
    """Draws every card of a deck, since no arrow could give its odds."""
    _draw(sheets, wheel, [s for s in wheel.sectors for _ in range(s.weight)], words)


def _faces(wheel: Wheel, sector: Sector) -> tuple[Face, ...]:
    return tuple(wheel.faces[face] for face in sector.faces)


def _draw(sheets: Sheets, wheel: Wheel, cards: list[Sector], words: Catalogue) -> None:
    for index, sector in enumerate(cards):
        faces = _faces(wheel, sector)
        row, column = divmod(index % (_COLUMNS * _ROWS), _COLUMNS)
        if row == column == 0:
            sheets.add_page()
        x = sheets.width / 2 + (column - (_COLUMNS - 1) / 2) * (SIDE + _GAP)
        y = TOP + _GAP + SIDE / 2 + row * (SIDE + _GAP)
        name = caption(words, *(face.name for face in faces))
        _card(sheets, x, y, faces, wheel.hands, name)
        if sector.again:
            draw_picture(sheets, "again", x + SIDE / 2 - 6, y - SIDE / 2 + 6, 9)


def _card(
    sheets: Sheets, x: float, y: float, faces: tuple[Face, ...], hands: tuple[str, ...], name: str
) -> None:
    pictured = all(face.picture for face in faces)
    colour = WHITE if pictured else faces[0].colour or WHITE
    sheets.pdf.rect(x - SIDE / 2, y - SIDE / 2, SIDE, SIDE, sheets.pen(colour))
    if not pictured:
        sheets.write(name, Area(x, y, SIDE - 5, SIDE - 5), 20, ink_on(colour))
        return
    if all(hands):  # A row for each animal, with its place beside it, as on the screen.
        rows = [[hand, face.picture] for hand, face in zip(hands, faces, strict=True)]
    else:
        rows = [[face.picture for face in faces]]
    side = min(36 / len(rows), 46 / len(rows[0]))
    for down, row in enumerate(rows):
        row_y = y - 5 + (down - (len(rows) - 1) / 2) * side
        for across, picture in enumerate(row):
            picture_x = x + (across - (len(row) - 1) / 2) * side
            draw_picture(sheets, picture, picture_x, row_y, side - 1)
    sheets.write(name, Area(x, y + 18.5, SIDE - 4, 10), 7)

"""A wheel with its arrows, to cut out. Its angles give the same odds as the box's first spin."""

from collections import Counter
from itertools import accumulate, product
from math import pi, prod, sqrt, tan

from msgspec import Struct

from companion.core.drawing import dials
from companion.core.palette import BLACK, WHITE, ink_on, slice_colour
from companion.core.phrases import Catalogue
from companion.core.wheel import UNEQUAL_ROUND, Wheel
from companion.paper.drawings import caption, draw_picture
from companion.paper.lettering import SMALLEST, Area
from companion.paper.sheets import FOOT, TOP, Sheets

RADIUS = 85.0
_INSIDE_THE_RIM = RADIUS - 1
_WIDE_SLICE = 1 / 8.5
"""A slice with more of the turn than this has its name across it, and not along its radius."""
_ARROW = ((-26, -10), (-8, -5), (30, -4), (30, -10), (54, 0), (30, 10), (30, 4), (-8, 5), (-26, 10))
"""The corners of an arrow, measured from its pivot. Unlike the screen's, it needs a tail."""
_ARROW_PITCH = 90
_MIDDLE = TOP + RADIUS + 1
"""How far down the page a wheel's pivot is."""

_Weighted = list[tuple[tuple[int, ...], int]]
"""The faces that each slice shows, with its weight."""


class Slice(Struct, frozen=True):
    """A part of the printed wheel. Its angles are in turns, clockwise from the top."""

    faces: tuple[int, ...]
    start: float
    end: float

    @property
    def share(self) -> float:
        return self.end - self.start

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def spread(self) -> float:
        """The width that can be printed on, for each millimetre from the centre."""
        return 2 * tan(pi * min(self.share, 1 / 3)) * 0.92


def slices(wheel: Wheel) -> list[Slice]:
    """Returns a slice for each face, or for each whole result if the hands depend on each other."""
    results = [(sector.faces, sector.weight) for sector in wheel.sectors if sector.weight]
    total = sum(weight for _, weight in results)
    shares = _for_free_hands(wheel, results, total) or results
    ends = accumulate(weight for _, weight in shares)
    return [
        Slice(faces, (end - weight) / total, end / total)
        for (faces, weight), end in zip(shares, ends, strict=True)
    ]


def _for_free_hands(wheel: Wheel, results: _Weighted, total: int) -> _Weighted | None:
    """Returns the weight of each face, if several hands that spin freely give the wheel's odds."""
    hands = len(wheel.hands)
    if hands == 1:
        return None
    of_result: Counter[tuple[int, ...]] = Counter()
    of_face: Counter[int] = Counter()
    for faces, weight in results:
        of_result[faces] += weight
        of_face[faces[0]] += weight
    for faces in product(range(len(wheel.faces)), repeat=hands):
        if of_result[faces] * total ** (hands - 1) != prod(of_face[face] for face in faces):
            return None
    return [((face,), weight) for face, weight in sorted(of_face.items())]


def draw_stand_in(sheets: Sheets, wheel: Wheel, words: Catalogue) -> None:
    """Draws a game's wheel whose sectors are a guess, and a blank one for the family's own."""
    warning = "These sectors are a stand-in: our guess. If yours differ, copy them onto page 2."
    sheets.add_page("a stand-in")
    _draw_page(sheets, wheel, words, [*_how_to_spin(wheel, wheel, words), warning])
    sheets.add_page("a blank wheel")
    _draw_blank(sheets, wheel)


def draw_spinner(sheets: Sheets, wheel: Wheel, words: Catalogue) -> None:
    """Draws a wheel and its arrows. If it has different dials, each gets a page."""
    parts = wheel.parts()
    for number, part in enumerate(parts, 1):
        sheets.add_page(f"{number} of {len(parts)}" if len(parts) > 1 else "")
        _draw_page(sheets, part, words, _how_to_spin(wheel, part, words))


def _how_to_spin(whole: Wheel, part: Wheel, words: Catalogue) -> list[str]:
    """Returns a sentence for each thing that the box does itself, and a table must do by hand."""
    sentences = []
    if len(set(whole.spans)) == 1:
        sentences.append(f"Spin it {len(whole.spans)} times for one result.")
    if whole.throws > 1:
        sentences.append(f"A turn has up to {whole.throws} throws; keep any results in between.")
    if again := [caption(words, part.faces[s.faces[0]].name) for s in part.sectors if s.again]:
        sentences.append(f"Go again after: {'; '.join(again)}.")
    if whole.takes == "sector":
        sentences.append("Pass over results that have come up, until all have.")
    if whole.hides_its_weights:
        sentences.append(UNEQUAL_ROUND)
    return sentences


def _draw_page(sheets: Sheets, wheel: Wheel, words: Catalogue, rules: list[str]) -> None:
    x, y = sheets.width / 2, _MIDDLE
    parts = slices(wheel)
    paired = len(parts[0].faces) > 1
    unnamed = []
    for index, part in enumerate(parts):
        faces = [wheel.faces[face] for face in part.faces]
        if paired:
            colour = slice_colour(index, len(parts))
        else:
            colour = dials.face_colour(faces[0], part.faces[0], len(wheel.faces))
        _wedge(sheets, x, y, part, colour)
        pictures = [face.picture for face in faces if face.picture]
        name = caption(words, *(face.name for face in faces))
        if part.spread * RADIUS * 0.6 < SMALLEST:
            unnamed.append(name)
        else:
            _label(sheets, x, y, part, pictures, "" if paired and pictures else name, colour)
    if unnamed:
        rules = [*rules, f"Too thin to name, clockwise: {'; '.join(unnamed)}."]
    _finish_page(sheets, wheel, paired, rules)


def _draw_blank(sheets: Sheets, wheel: Wheel) -> None:
    """Draws an empty wheel with degrees round its rim, so that a ruler is enough to divide it."""
    x, y = sheets.width / 2, _MIDDLE
    sheets.disc(x, y, RADIUS, WHITE)
    for degrees in range(0, 360, 2):
        is_numbered = degrees % 10 == 0
        with sheets.turned(degrees / 360, x, y):
            sheets.pen(line=0.2)
            sheets.pdf.line(x, y - RADIUS, x, y - RADIUS + (3 if is_numbered else 1.5))
            if is_numbered:
                sheets.write(str(degrees), Area(x, y - RADIUS + 5, 8, 3), 2.5)
    how = (
        "Copy your own wheel here, with a line from the cross to the rim between its sectors."
        " Five equal ones are 72 degrees apart, six are 60, and eight are 45."
    )
    _finish_page(sheets, wheel, False, [how])


def _finish_page(sheets: Sheets, wheel: Wheel, paired: bool, rules: list[str]) -> None:
    """Draws a wheel's pivot and, under it, its arrows and how to build and use it."""
    x, y = sheets.width / 2, _MIDDLE
    _pivot(sheets, x, y)
    hands = ("",) if paired else wheel.hands
    for index, hand in enumerate(hands):
        across = (index - (len(hands) - 1) / 2) * _ARROW_PITCH
        _arrow(sheets, x - 14 + across, y + RADIUS + 15, hand)
    sentences = [*_how_to_build(wheel, paired), *rules]
    top = y + RADIUS + 28
    sheets.note(" ".join(sentences), top, min(30, sheets.height - FOOT - top))


def _wedge(sheets: Sheets, x: float, y: float, part: Slice, colour: str) -> None:
    degrees = max(1, round(part.share * 360))  # A degree's chord is 0.003 mm off the circle.
    corners = dials.wedge(part.start, part.end, RADIUS, chords=degrees)
    points = [(x + across, y + down) for across, down in corners]
    sheets.polygon(points, colour, line=0.3 if degrees > 5 else 0.1)


def _label(
    sheets: Sheets, x: float, y: float, part: Slice, pictures: list[str], name: str, colour: str
) -> None:
    """Fills a slice with its pictures and its name, from the rim inwards."""
    is_wide, ink = part.share > _WIDE_SLICE, ink_on(colour)
    outer = RADIUS - (5 if is_wide else 2)
    with sheets.turned(part.middle, x, y):
        if name and is_wide:
            height, outer = (11, outer) if pictures else (28, outer - 6)
            chord = 2 * sqrt(_INSIDE_THE_RIM**2 - outer**2)
            width = min(chord, part.spread * (outer - height))
            sheets.write(name, Area(x, y - outer + height / 2, width, height), 13, ink)
            outer = outer - height - 1
        for picture in pictures:
            side = min(outer * part.spread / (1 + part.spread), 46 / len(pictures))
            outer = min(outer, sqrt(_INSIDE_THE_RIM**2 - side**2 / 4))
            for inset in dials.on_a_slice(picture, (x, y - outer + side / 2), side):
                draw_picture(sheets, inset.picture, *inset.at, inset.side)
            outer -= side + 1
    if name and not is_wide:
        _name_along_the_radius(sheets, x, y, part, name, ink, outer)


def _name_along_the_radius(
    sheets: Sheets, x: float, y: float, part: Slice, name: str, ink: str, outer: float
) -> None:
    inner = min(max(outer * 0.42, SMALLEST * 1.2 / part.spread), outer * 0.7)
    way = 1 if part.middle <= 0.5 else -1  # So that no name is upside down.
    with sheets.turned(part.middle - way / 4, x, y):
        area = Area(x + way * (outer + inner) / 2, y, outer - inner, inner * part.spread)
        sheets.write(name, area, 9, ink)


def _arrow(sheets: Sheets, x: float, y: float, art: str) -> None:
    corners = [(x + along, y + across) for along, across in _ARROW]
    sheets.polygon(corners, dials.hand_colour(art), line=0.8)
    sheets.polygon([(x + 42, y - 5), (x + 54, y), (x + 42, y + 5)], BLACK)
    if art:
        draw_picture(sheets, art, x + 35.5, y, 11)
        draw_picture(sheets, art, x - 18, y, 13)
    _pivot(sheets, x, y)


def _pivot(sheets: Sheets, x: float, y: float) -> None:
    sheets.disc(x, y, 2.5, WHITE)
    sheets.pdf.line(x - 2.5, y, x + 2.5, y)
    sheets.pdf.line(x, y - 2.5, x, y + 2.5)


def _how_to_build(wheel: Wheel, paired: bool) -> list[str]:
    sentences = [
        "For a grown-up: glue this page to card, cut out the shapes, and pierce each cross.",
        "Join them loosely with a split pin, which is a small, sharp part.",
        "Spin flat on the table, and spin again if an arrow stops on a line.",
    ]
    if paired and all(wheel.hands):
        outer, inner = wheel.hands[0], wheel.hands[-1]
        sentences.append(
            f"The outer picture is for the {outer}, and the inner one for the {inner}."
        )
    elif len(wheel.hands) > 1 and not paired:
        sentences.append("Put a washer between the arrows, and flick each by itself.")
    return sentences

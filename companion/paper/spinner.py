"""A wheel with its arrows, to cut out. Its angles give the same odds as the box's first spin."""

from collections import Counter
from itertools import accumulate, product
from math import cos, pi, prod, sin, tan

from msgspec import Struct

from companion.core.palette import ink_on, slice_colour
from companion.core.phrases import Catalogue
from companion.core.wheel import UNEQUAL_ROUND, Wheel
from companion.paper.drawings import caption, draw_picture
from companion.paper.lettering import SMALLEST, Box
from companion.paper.sheets import FOOT, INK, TOP, WHITE, Sheets

RADIUS = 85.0
_ARROW = ((-26, -10), (-8, -5), (30, -4), (30, -10), (54, 0), (30, 10), (30, 4), (-8, 5), (-26, 10))
"""About its pivot."""


class Slice(Struct, frozen=True):
    faces: tuple[int, ...]
    start: float
    end: float
    """In turns, clockwise from the top."""


def slices(wheel: Wheel) -> list[Slice]:
    """A face each, if hands that spin freely give the wheel's odds; else a whole result each."""
    shares = [(sector.faces, sector.weight) for sector in wheel.sectors if sector.weight]
    total = sum(weight for _, weight in shares)
    if (hands := len(wheel.hands)) > 1:
        results: Counter[tuple[int, ...]] = Counter()
        first: Counter[int] = Counter()
        for faces, weight in shares:
            results[faces] += weight
            first[faces[0]] += weight
        if all(
            results[faces] * total ** (hands - 1) == prod(first[face] for face in faces)
            for faces in product(range(len(wheel.faces)), repeat=hands)
        ):
            shares = [((face,), weight) for face, weight in sorted(first.items())]
    ends = accumulate(weight for _, weight in shares)
    return [
        Slice(faces, (end - weight) / total, end / total)
        for (faces, weight), end in zip(shares, ends, strict=True)
    ]


def draw_spinner(sheets: Sheets, wheel: Wheel, words: Catalogue) -> None:
    """Unlike hands get a page each."""
    parts = wheel.parts()
    for number, part in enumerate(parts, 1):
        sheets.add_page(f"{number} of {len(parts)}" * (len(parts) > 1))
        _draw_page(sheets, part, words, how_to_spin(wheel, part, words))


def how_to_spin(whole: Wheel, part: Wheel, words: Catalogue) -> str:
    """What the box does for itself, and a table has to do by hand."""
    like_hands = len(whole.spans) if len(set(whole.spans)) == 1 else 0
    again = [caption(words, part.faces[s.faces[0]].name) for s in part.sectors if s.again]
    sentences = {
        f"Spin it {like_hands} times for one result.": like_hands,
        f"A turn has up to {whole.throws} throws; keep any results in between.": whole.throws > 1,
        f"Go again after: {'; '.join(again)}.": again,
        "Pass over results that have come up, until all have.": whole.takes == "sector",
        UNEQUAL_ROUND: whole.hides_its_weights,
    }
    return "".join(f" {sentence}" for sentence, applies in sentences.items() if applies)


def _draw_page(sheets: Sheets, wheel: Wheel, words: Catalogue, rules: str) -> None:
    x, y = sheets.width / 2, TOP + RADIUS + 1
    parts = slices(wheel)
    paired = len(parts[0].faces) > 1
    unnamed = []
    for index, part in enumerate(parts):
        faces = [wheel.faces[face] for face in part.faces]
        if paired:
            colour = slice_colour(index, len(parts))
        else:
            colour = faces[0].colour or slice_colour(part.faces[0], len(wheel.faces))
        _wedge(sheets, x, y, part, colour)
        pictures = [face.picture for face in faces if face.picture]
        name = caption(words, *(face.name for face in faces))
        shown = "" if paired and pictures else name
        if not _fill(sheets, x, y, part, pictures, shown, ink_on(colour)):
            unnamed.append(name)
    _pivot(sheets, x, y)
    hands = ("",) if paired else wheel.hands
    for index, hand in enumerate(hands):
        _arrow(sheets, x - 14 + (index - (len(hands) - 1) / 2) * 90, y + RADIUS + 15, hand)
    top = y + RADIUS + 28
    sheets.note(
        _instructions(wheel, paired, rules, unnamed), top, min(30, sheets.height - FOOT - top)
    )


def _wedge(sheets: Sheets, x: float, y: float, part: Slice, colour: str) -> None:
    steps = max(1, round((part.end - part.start) * 360))  # A degree's chord is 0.003 mm off.
    angles = (2 * pi * (part.start + (part.end - part.start) * n / steps) for n in range(steps + 1))
    rim = [(x + RADIUS * sin(angle), y - RADIUS * cos(angle)) for angle in angles]
    sheets.polygon([(x, y), *rim], colour, line=0.3 if steps > 5 else 0.1)


def _fill(
    sheets: Sheets, x: float, y: float, part: Slice, pictures: list[str], name: str, ink: str
) -> bool:
    """Draws what shows on a slice, if there is room."""
    share, middle = part.end - part.start, (part.start + part.end) / 2
    spread = 2 * tan(pi * min(share, 1 / 3)) * 0.92
    """How wide the slice is for each millimetre from the centre."""
    if spread * RADIUS * 0.6 < SMALLEST:
        return False
    wide = share > 1 / 8.5
    outer = RADIUS - (5 if wide else 2)
    with sheets.turned(middle, x, y):
        if wide and name:
            height = 11 if pictures else 28
            outer -= 0 if pictures else 6
            chord = 2 * ((RADIUS - 1) ** 2 - outer**2) ** 0.5
            width = min(chord, spread * (outer - height))
            sheets.write(name, Box(x, y - outer + height / 2, width, height), 13, ink)
            outer, name = outer - height - 1, ""
        for picture in pictures:
            side = min(outer * spread / (1 + spread), 46 / len(pictures))
            outer = min(outer, ((RADIUS - 1) ** 2 - side**2 / 4) ** 0.5)
            draw_picture(sheets, picture, x, y - outer + side / 2, side)
            outer -= side + 1
    if name:
        inner = max(outer * 0.42, SMALLEST * 1.2 / spread)
        inner = min(inner, outer * 0.7)
        side = 1 if middle <= 0.5 else -1  # So that no name is upside down.
        with sheets.turned(middle - side / 4, x, y):
            box = Box(x + side * (outer + inner) / 2, y, outer - inner, inner * spread)
            sheets.write(name, box, 9, ink)
    return True


def _arrow(sheets: Sheets, x: float, y: float, art: str) -> None:
    sheets.polygon([(x + along, y + across) for along, across in _ARROW], WHITE, line=0.8)
    sheets.polygon([(x + 42, y - 5), (x + 54, y), (x + 42, y + 5)], INK)
    if art:
        draw_picture(sheets, art, x + 35.5, y, 11)
        draw_picture(sheets, art, x - 18, y, 13)
    _pivot(sheets, x, y)


def _pivot(sheets: Sheets, x: float, y: float) -> None:
    sheets.disc(x, y, 2.5, WHITE)
    sheets.pdf.line(x - 2.5, y, x + 2.5, y)
    sheets.pdf.line(x, y - 2.5, x, y + 2.5)


def _instructions(wheel: Wheel, paired: bool, rules: str, unnamed: list[str]) -> str:
    text = (
        "For a grown-up: glue this page to card, cut out the shapes, and pierce each cross. "
        "Join them loosely with a split pin, which is a small, sharp part. "
        "Spin flat on the table, and spin again if an arrow stops on a line."
    )
    if paired and all(wheel.hands):
        outer, inner = wheel.hands[0], wheel.hands[-1]
        text += f" The outer picture is for the {outer}, and the inner one for the {inner}."
    elif len(wheel.hands) > 1 and not paired:
        text += " Put a washer between the arrows, and flick each by itself."
    return (
        text + rules + (f" Too thin to name, clockwise: {'; '.join(unnamed)}." if unnamed else "")
    )

"""A dial's colours and sizes. Its radius is 1, and angles are in turns clockwise from the top."""

from collections.abc import Sequence
from math import ceil, pi, sin

from msgspec import Struct

from companion.core.drawing.figures import MIDDLE, Circle, Inset, Outline, Polygon, towards
from companion.core.drawing.pictures import parse
from companion.core.maps import Point
from companion.core.palette import WHITE, ink_on, palette_for, slice_colour
from companion.core.phrases import Phrase
from companion.core.player_colours import PAINT
from companion.core.wheel import Face

SLICE_RADIUS = 0.9
HUB_RADIUS = 0.11
"""The hub lies within this radius, with its outline."""
MOST_OUTLINED = 60
"""The outlines of more slices than this would run together into a dark blot."""
_BULBS = 20
_CHORDS_IN_A_TURN = 90
_BOLD_LINE, _LINE = 0.026, 0.024
_HAND_COLOURS = {"rabbit": WHITE, "fox": PAINT["orange"]}


class SliceName(Struct, frozen=True, tag=True):
    """A face's name, as large as fits a rectangle about `at`, which is then turned by `angle`."""

    name: Phrase
    at: Point
    width: float
    height: float
    largest: float
    colour: str
    angle: float


class DialDrawing(Struct, frozen=True):
    """The part of a dial that stands still."""

    ground: tuple[Outline, ...]
    labels: tuple[Inset | SliceName, ...]


class HandDrawing(Struct, frozen=True):
    """A hand that points to the top."""

    length: float
    arrow: tuple[Polygon, ...]
    rider: Inset | None
    """The picture that tells this hand from the other."""


def face_colour(face: Face, index: int, count: int, high_contrast: bool = False) -> str:
    """Returns the colour of a face's slice: its own, or else one unlike its neighbours'."""
    return face.colour or (WHITE if high_contrast else slice_colour(index, count))


def hand_colour(art: str, high_contrast: bool = False) -> str:
    return _HAND_COLOURS.get(art, palette_for(high_contrast)["accent"])


def wedge(begin: float, end: float, radius: float, chords: int) -> tuple[Point, ...]:
    """Returns the corners of a slice whose arc is made of that many straight lines."""
    angles = (begin + (end - begin) * step / chords for step in range(chords + 1))
    return MIDDLE, *(towards(MIDDLE, angle, radius) for angle in angles)


def on_a_slice(picture: str, at: Point, side: float) -> list[Inset]:
    """Places a face's picture. A player's shape gets a plate, since its slice has its colour."""
    if parse(picture).kind in ("player", "pair"):
        return [Inset("plate", at, side), Inset(picture, at, side * 0.7)]
    return [Inset(picture, at, side)]


def dial(
    faces: Sequence[Face], slices: Sequence[tuple[float, float]], high_contrast: bool
) -> DialDrawing:
    """Draws a wheel's faces, each between its two angles. A slice of no width is left out."""
    palette = palette_for(high_contrast)
    shown = [index for index, (begin, end) in enumerate(slices) if end > begin]
    edge = palette["ink"] if len(shown) <= MOST_OUTLINED or high_contrast else ""
    line = min(_LINE, 0.5 / len(shown))
    ground: list[Outline] = [
        Circle(MIDDLE, 0.985, palette["accent"], palette["ink"], _BOLD_LINE),
        Circle(MIDDLE, SLICE_RADIUS, WHITE, palette["ink"], _LINE),
    ]
    labels: list[Inset | SliceName] = []
    for index in shown:
        face, (begin, end) = faces[index], slices[index]
        colour = face_colour(face, index, len(faces), high_contrast)
        corners = wedge(begin, end, SLICE_RADIUS, ceil((end - begin) * _CHORDS_IN_A_TURN))
        ground.append(Polygon(corners, colour, edge, line))
        labels += _label(face, begin, end, colour)
    for bulb in range(_BULBS):
        ground.append(Circle(towards(MIDDLE, bulb / _BULBS, 0.942), 0.02, palette["glow"]))
    return DialDrawing(tuple(ground), tuple(labels))


def _label(face: Face, begin: float, end: float, colour: str) -> Sequence[Inset | SliceName]:
    angle = (begin + end) / 2
    half_width = sin(min(end - begin, 0.5) * pi)
    if face.picture:
        side = min(0.41, 1.3 * half_width / (1 + half_width))
        at = towards(MIDDLE, angle, SLICE_RADIUS - side * 0.6)
        if not face.name.key:  # A family's photo has corners, which need the room.
            side *= 0.9
        return on_a_slice(face.picture, at, side)
    never_upside_down = angle - 0.25 if angle <= 0.5 else angle - 0.75
    name = SliceName(
        face.name,
        towards(MIDDLE, angle, 0.66),
        width=0.42,
        height=min(0.4, 0.95 * half_width),
        largest=0.24,
        colour=ink_on(colour),
        angle=never_upside_down,
    )
    return [name]


def hand(art: str, high_contrast: bool) -> HandDrawing:
    """Draws the hand that carries that art, or a plain one.

    It is short, so that a frame changes few rows: a panel on SPI cannot move more.
    """
    length = 0.5 if art else 0.44
    tip, foot = _BOLD_LINE / 2 - length, -_BOLD_LINE / 2
    neck, head, shaft = tip + 0.19, 0.13, 0.052
    right = [(head, neck), (shaft, neck), (shaft, foot)]
    corners = ((0.0, tip), *right, *((-x, y) for x, y in reversed(right)))
    halo = Polygon(corners, "", WHITE, _BOLD_LINE * 2.6)
    ink = palette_for(high_contrast)["ink"]
    arrow = Polygon(corners, hand_colour(art, high_contrast), ink, _BOLD_LINE)
    rider = Inset(art, (0, -length * 0.42), 0.26) if art else None
    return HandDrawing(length, (halo, arrow), rider)


def hub(high_contrast: bool) -> tuple[Circle, ...]:
    """Draws the cap that covers the feet of the hands."""
    palette = palette_for(high_contrast)
    cap = Circle(MIDDLE, 0.095, palette["gold"], palette["ink"], 0.022)
    shine = Circle((-0.022, -0.026), 0.022, WHITE)
    return cap, shine

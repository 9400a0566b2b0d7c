"""The few kinds of figure that pictures and dials are made of.

Places are measured from the middle of the drawing, with y downwards, and colours are `#rrggbb`.
An outline is `line` wide and lies astride the figure's border. An empty colour is not drawn.
"""

from math import cos, sin, tau

from msgspec import Struct

from companion.core.maps import Point

MIDDLE: Point = (0.0, 0.0)


class Circle(Struct, frozen=True, tag=True):
    at: Point
    radius: float
    fill: str
    edge: str = ""
    line: float = 0.0


class Polygon(Struct, frozen=True, tag=True):
    corners: tuple[Point, ...]
    fill: str
    edge: str = ""
    line: float = 0.0
    is_a_sign: bool = False
    """Its shape alone has to be recognised, so a coarse screen may thicken its outline."""


class RoundedSquare(Struct, frozen=True, tag=True):
    """A square in the middle of the drawing, whose corners have the radius `corner`."""

    side: float
    corner: float
    fill: str
    edge: str
    line: float


class Digits(Struct, frozen=True, tag=True):
    """A short text in the middle of the drawing, as large as fits its width."""

    text: str
    width: float
    largest: float
    colour: str


class Art(Struct, frozen=True, tag=True):
    """A shipped SVG file that fills the drawing."""

    stem: str
    player: str = ""
    """The player whose colour it takes, if any."""


class Inset(Struct, frozen=True, tag=True):
    """Another picture, in a square about `at`."""

    picture: str
    at: Point
    side: float


Outline = Circle | Polygon | RoundedSquare
Figure = Outline | Digits | Art | Inset


def towards(middle: Point, angle: float, length: float) -> Point:
    """Returns the point that far from `middle`, at an angle in turns clockwise from the top."""
    return middle[0] + length * sin(angle * tau), middle[1] - length * cos(angle * tau)

"""Smooth-edged shapes. pygame's own have hard edges, so these go through SDL's SVG loader."""

from collections.abc import Iterable
from io import BytesIO

import pygame

from companion.core.drawing.figures import Circle, Outline, Polygon
from companion.core.drawing.map_style import DASH, GAP
from companion.core.maps import Point

_NATIVE = pygame.Surface((1, 1), pygame.SRCALPHA)
_BOLD_SIGN = 3.2
"""A sign's outline is made up to twice as thick, to bring it to this many pixels."""


def load(source: bytes, size: tuple[int, int] | None = None) -> pygame.Surface:
    """Draws an SVG file in pygame's own order of channels, which it blends thirty times faster."""
    file = BytesIO(source)
    drawn = pygame.image.load_sized_svg(file, size) if size else pygame.image.load(file, ".svg")
    return drawn.convert(_NATIVE)


def rasterise(elements: Iterable[str], size: tuple[int, int]) -> pygame.Surface:
    """Draws SVG elements, whose lengths are in pixels, on a clear surface."""
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
    return load(f"{opening}{''.join(elements)}</svg>".encode())


def element(figure: Outline, middle: Point, scale: float) -> str:
    """Returns a figure as an SVG element, given its drawing's middle and unit in pixels."""

    def pixel(at: Point) -> Point:
        return middle[0] + at[0] * scale, middle[1] + at[1] * scale

    width = figure.line * scale
    if isinstance(figure, Circle):
        return circle(pixel(figure.at), figure.radius * scale, figure.fill, figure.edge, width)
    if isinstance(figure, Polygon):
        if figure.is_a_sign:
            width = max(width, min(2 * width, _BOLD_SIGN))
        return polygon(map(pixel, figure.corners), figure.fill, figure.edge, width)
    width = max(1.0, width)
    half = (figure.side * scale + width) / 2
    # On whole pixels, a thin outline stays sharp.
    left, top = round(middle[0] - half), round(middle[1] - half)
    outer = pygame.Rect(left, top, 2 * (middle[0] - left), 2 * (middle[1] - top))
    return rounded(outer, figure.corner * scale, figure.fill, figure.edge, width)


def circle(
    at: Point, radius: float, fill: str, edge: str = "", width: float = 0, dashed: bool = False
) -> str:
    paint = _paint(fill, edge, width, dashed)
    return f'<circle cx="{at[0]:.2f}" cy="{at[1]:.2f}" r="{radius:.2f}" {paint}/>'


def rounded(rect: pygame.Rect, corner: float, fill: str, edge: str = "", width: float = 0) -> str:
    """Returns a rectangle with round corners, whose edge lies inside `rect`."""
    x, y, w, h = rect.x + width / 2, rect.y + width / 2, rect.w - width, rect.h - width
    paint = _paint(fill, edge, width)
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{corner}" {paint}/>'


def polygon(points: Iterable[Point], fill: str, edge: str = "", width: float = 0) -> str:
    return f'<polygon points="{_points(points)}" {_paint(fill, edge, width)}/>'


def line(points: Iterable[Point], colour: str, width: float, dashed: bool = False) -> str:
    return f'<polyline points="{_points(points)}" {_paint("", colour, width, dashed)}/>'


def _paint(fill: str, edge: str, width: float, dashed: bool = False) -> str:
    paint = f'fill="{fill or "none"}" stroke-linejoin="round" stroke-linecap="round"'
    if edge:
        paint += f' stroke="{edge}" stroke-width="{width:.2f}"'
    if dashed:
        paint += f' stroke-dasharray="{width * DASH:.2f} {width * GAP:.2f}"'
    return paint


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)

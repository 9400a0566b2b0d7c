"""Smooth-edged shapes. pygame's own have hard edges, so these go through SDL's SVG loader."""

from collections.abc import Iterable
from io import BytesIO

import pygame

from companion.core.maps import Point

_NATIVE = pygame.Surface((1, 1), pygame.SRCALPHA)


def load(source: bytes, size: tuple[int, int] | None = None) -> pygame.Surface:
    """In pygame's own order of channels, which it blends thirty times faster than the loader's."""
    file = BytesIO(source)
    drawn = pygame.image.load_sized_svg(file, size) if size else pygame.image.load(file, ".svg")
    return drawn.convert(_NATIVE)


def rasterise(elements: Iterable[str], size: tuple[int, int]) -> pygame.Surface:
    """Elements are in pixels."""
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
    return load(f"{opening}{''.join(elements)}</svg>".encode())


def _paint(fill: str, edge: str, width: float, dash: float = 0.0) -> str:
    stroke = f' stroke="{edge}" stroke-width="{width:.2f}"' if edge else ""
    dashes = f' stroke-dasharray="{dash * 0.6:.2f} {dash * 1.7:.2f}"' if dash else ""
    return f'fill="{fill or "none"}"{stroke}{dashes} stroke-linejoin="round" stroke-linecap="round"'


def circle(
    at: Point, radius: float, fill: str, edge: str = "", width: float = 0, dashed: bool = False
) -> str:
    paint = _paint(fill, edge, width, dashed * width)
    return f'<circle cx="{at[0]:.2f}" cy="{at[1]:.2f}" r="{radius:.2f}" {paint}/>'


def box(rect: pygame.Rect, corner: float, fill: str, edge: str = "", width: float = 0) -> str:
    """The edge lies inside the rectangle."""
    x, y, w, h = rect.x + width / 2, rect.y + width / 2, rect.w - width, rect.h - width
    paint = _paint(fill, edge, width)
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{corner}" {paint}/>'


def polygon(points: Iterable[Point], fill: str, edge: str = "", width: float = 0) -> str:
    return f'<polygon points="{_points(points)}" {_paint(fill, edge, width)}/>'


def line(points: Iterable[Point], colour: str, width: float, dashed: bool = False) -> str:
    return f'<polyline points="{_points(points)}" {_paint("", colour, width, dashed * width)}/>'


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)

"""Draws a picture, named as in `Face`, into a square."""

from math import cos, sin, tau
from pathlib import Path

import pygame

from companion import shipped
from companion.core.maps import Point
from companion.core.palette import DAY, luminance
from companion.core.player_colours import PAINT, SHAPE, TINT, outline
from companion.displays.painting import lettering, vector
from companion.log import log

INK = DAY["ink"]
_DIAGONAL, _CORNERS = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def draw(name: str, size: int) -> pygame.Surface:
    if Path(name).is_absolute():
        return _from_file(name, size)
    kind, _, detail = name.partition(":")
    match kind:
        case "dots":
            return _dots(int(detail), size)
        case "number":
            return _number(detail, size)
        case "player":
            shape = _shape(detail, (size / 2, size / 2), size * 0.45)
            return vector.rasterise(
                [vector.polygon(shape, PAINT[detail], INK, min(size * 0.09, 2 + size * 0.03))],
                (size, size),
            )
        case "pair":
            shapes = (_shape(detail, (size * at, size * at), size * 0.27) for at in (0.28, 0.72))
            line = min(size * 0.07, 2 + size * 0.02)
            drawn = (vector.polygon(shape, PAINT[detail], INK, line) for shape in shapes)
            return vector.rasterise(drawn, (size, size))
        case "dotted":
            picture, dot = _art(detail, size), _dots(1, max(1, round(size * 0.3)))
            picture.blit(dot, (size - dot.width, size - dot.height))
            return picture
    return _art(kind, size, detail)


def seated(face: str, colour: str, size: int) -> pygame.Surface:
    """A person's face with the shape of their colour; a pawn for someone who has none."""
    if not face:
        return draw(f"pawn:{colour}", size)
    picture, middle = pygame.Surface((size, size), pygame.SRCALPHA), size * 0.46
    head, badge = (
        draw(face, max(1, round(size * 0.92))),
        draw(f"player:{colour}", max(1, size * 2 // 5)),
    )
    picture.blit(head, head.get_rect(center=(middle, middle)))
    picture.blit(badge, badge.get_rect(bottomright=(size, size)))
    return picture


def plain(name: str) -> str:
    """The name of a picture's white-on-black version, if it has one."""
    return f"plain-{name}" if name.isalpha() and shipped.art(f"plain-{name}").exists() else ""


def _art(name: str, size: int, player: str = "") -> pygame.Surface:
    path = shipped.art(name)
    if name.startswith("flag-") and not path.exists():
        return _art("language", size)
    source = path.read_text(encoding="utf-8")
    if player:
        fill = INK if luminance(PAINT[player]) > 0.35 else "#ffffff"
        badge = vector.polygon(_shape(player, (50, 74), 14), fill, INK, 1.5)
        source = source.replace(TINT, PAINT[player]).replace("</svg>", f"{badge}</svg>")
    return vector.load(source.encode(), (size, size))


def _shape(player: str, at: Point, radius: float) -> list[Point]:
    return [(at[0] + x * radius, at[1] + y * radius) for x, y in outline(SHAPE[player])]


def _dots(count: int, size: int) -> pygame.Surface:
    ring = [(1.2 * sin(tau * n / count), 1.2 * cos(tau * n / count)) for n in range(count)]
    radius, apart = {1: (0.22, 0), 2: (0.15, 0.19), 3: (0.125, 0.225)}.get(count, (0.095, 0.23))
    face = pygame.Rect(0, 0, size, size).inflate(-size // 16, -size // 16)
    shapes = [vector.box(face, size * 0.22, "#ffffff", INK, max(1.0, size * 0.04))]
    for x, y in _PIPS.get(count) or ring:
        at = size * (0.5 + x * apart), size * (0.5 + y * apart)
        shapes.append(vector.circle(at, size * radius, DAY["accent"], INK, size * 0.022))
    return vector.rasterise(shapes, (size, size))


def _number(text: str, size: int) -> pygame.Surface:
    disc = vector.circle((size / 2, size / 2), size * 0.46, "#ffffff", DAY["path"], size * 0.075)
    picture = vector.rasterise([disc], (size, size))
    digits = lettering.fit(text, (max(1, int(size * 0.72)), size), int(size * 0.74), 1, INK)
    picture.blit(digits, digits.get_rect(center=picture.get_rect().center))
    return picture


def _from_file(path: str, size: int) -> pygame.Surface:
    try:
        loaded = pygame.image.load(path)
    except (pygame.error, OSError) as error:
        log.warning("%s cannot be shown: %s", path, error)
        return _art("other", size)
    photo = pygame.Surface(loaded.size, pygame.SRCALPHA)
    photo.blit(loaded, (0, 0))
    fitted = photo.get_rect().fit((0, 0, size, size))
    photo = pygame.transform.smoothscale(photo, (max(1, fitted.w), max(1, fitted.h)))
    corners = vector.rasterise([vector.box(photo.get_rect(), size * 0.1, "#ffffff")], photo.size)
    photo.blit(corners, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return photo

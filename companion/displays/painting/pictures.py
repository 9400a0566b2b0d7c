"""Draws a picture, named as in `Face`, into a square of pixels."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

import pygame

from companion import shipped
from companion.core.drawing.figures import Art, Digits, Figure, Inset, Outline
from companion.core.drawing.pictures import figures
from companion.core.maps import Point
from companion.core.palette import WHITE
from companion.core.player_colours import tinted
from companion.displays.painting import lettering, vector
from companion.log import log


def draw(name: str, size: int, faces: Mapping[str, str] | None = None) -> pygame.Surface:
    """Draws a picture. `faces` has the picture of whoever plays each colour today."""
    if Path(name).is_absolute():
        return _from_file(name, size)
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    for layer, middle in _layers(figures(name, faces or {}), size):
        picture.blit(layer, layer.get_rect(center=middle))
    return picture


def plain(name: str) -> str:
    """Returns the name of a picture's white-on-black version, or "" if it has none."""
    return f"plain-{name}" if name.isalpha() and shipped.art(f"plain-{name}").exists() else ""


def _layers(parts: list[Figure], size: int) -> Iterator[tuple[pygame.Surface, Point]]:
    """Yields each layer with where its middle goes. Outlines that follow each other share one."""
    middle = size / 2, size / 2
    for _, group in groupby(parts, lambda figure: isinstance(figure, Outline)):
        elements = []
        for figure in group:
            match figure:
                case Art(stem, player):
                    yield _art(stem, size, player), middle
                case Digits(text, width, largest, colour):
                    room = max(1, int(size * width)), size
                    yield lettering.fit(text, room, int(size * largest), 1, colour), middle
                case Inset(picture, (x, y), side):
                    inset = draw(picture, max(1, round(size * side)))
                    yield inset, (size * (0.5 + x), size * (0.5 + y))
                case _:
                    elements.append(vector.element(figure, middle, size))
        if elements:
            yield vector.rasterise(elements, (size, size)), middle


def _art(stem: str, size: int, player: str = "") -> pygame.Surface:
    path = shipped.art(stem)
    if stem.startswith("flag-") and not path.exists():
        return _art("language", size)
    return vector.load(tinted(path.read_text(encoding="utf-8"), player).encode(), (size, size))


def _from_file(path: str, size: int) -> pygame.Surface:
    """Draws a family's picture with round corners. It keeps its shape, so may not be square."""
    try:
        loaded = pygame.image.load(path)
    except (pygame.error, OSError) as error:
        log.warning("%s cannot be shown: %s", path, error)
        return _art("other", size)
    photo = pygame.Surface(loaded.size, pygame.SRCALPHA)
    photo.blit(loaded, (0, 0))
    fitted = photo.get_rect().fit((0, 0, size, size))
    photo = pygame.transform.smoothscale(photo, (max(1, fitted.w), max(1, fitted.h)))
    corners = vector.rasterise([vector.rounded(photo.get_rect(), size * 0.1, WHITE)], photo.size)
    photo.blit(corners, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return photo

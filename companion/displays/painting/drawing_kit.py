"""What every part of a screen is drawn with: one size, theme and language, and their caches."""

from collections.abc import Callable, Hashable
from math import ceil

import pygame
from msgspec import Struct

from companion.core.palette import ink_on, palette_for
from companion.core.people import Sitter, names, sitters
from companion.core.phrases import Words, as_caption, spell
from companion.core.settings import Settings
from companion.core.wheel import Face
from companion.displays.painting import lettering, pictures, vector
from companion.displays.painting.cache import SurfaceCache
from companion.shipped.words import catalogue

Overlay = tuple[pygame.Surface, pygame.Rect]
"""A moving part, and where it is in this frame."""
SMALL_SIDE = 240
"""Lengths are written in units of which a small screen's shorter side has this many."""
CACHED_SCREENS, LARGEST_CACHED_SCREEN = 5, 800_000
"""The cache holds as many pixels as this many screens, each counted up to this size."""
SMALLEST_TEXT = 7


class Look(Struct, frozen=True):
    """The settings that change how a scene is painted."""

    language: str
    high_contrast: bool
    map_rotation: int
    one_at_a_time: bool = False
    people: tuple[Sitter, ...] = ()

    @classmethod
    def of(cls, settings: Settings) -> "Look":
        return cls(
            settings.language,
            settings.display.high_contrast,
            settings.display.map_rotation,
            settings.display.one_at_a_time,
            sitters(settings),
        )


class DrawingKit:
    def __init__(self, size: tuple[int, int], look: Look, shorter_side: int = SMALL_SIDE) -> None:
        """`shorter_side` is in the units of `px`. With more, words and margins come out smaller."""
        self.rect, self.look = pygame.Rect((0, 0), size), look
        self.is_large = shorter_side > SMALL_SIDE
        self._names = names(look.people)
        self._faces = {sitter.colour: sitter.picture for sitter in look.people}
        self._unit = min(size) / shorter_side
        self._palette = palette_for(look.high_contrast)
        self._cache = SurfaceCache(CACHED_SCREENS * min(size[0] * size[1], LARGEST_CACHED_SCREEN))

    def px(self, length: float) -> int:
        """Turns a length in the kit's units into pixels, of which it gives at least one."""
        return max(1, round(length * self._unit))

    def colour(self, name: str) -> str:
        """Returns a colour of the palette. A `#rrggbb` stays as it is."""
        return self._palette.get(name, name)

    def text(self, words: Words) -> str:
        lines = spell(words, self.look.language, catalogue, self._names)
        return as_caption(words, [line.text for line in lines])

    def cached(self, key: Hashable, draw: Callable[[], pygame.Surface]) -> pygame.Surface:
        return self._cache.get(key, draw)

    def picture(self, name: str, size: float) -> pygame.Surface:
        side = max(2, round(size))
        return self.cached((name, side), lambda: pictures.draw(name, side, self._faces))

    def lettered(
        self, text: str, room: tuple[int, int], largest: int, colour: str = "ink"
    ) -> pygame.Surface:
        """Draws a text as large as fits the room, up to `largest` pixels."""
        ink, smallest = self.colour(colour), min(largest, self.px(SMALLEST_TEXT))
        key = text, room, largest, ink
        return self.cached(key, lambda: lettering.fit(text, room, largest, smallest, ink))

    def card(
        self, size: tuple[int, int], fill: str, edge: str = "", width: float = 3, corner: float = 16
    ) -> pygame.Surface:
        """Draws a rectangle with round corners. `width` and `corner` are in the kit's units."""

        def draw() -> pygame.Surface:
            line = self.px(width) if edge else 0
            rect, radius = pygame.Rect((0, 0), size), self.px(corner)
            shape = vector.rounded(rect, radius, self.colour(fill), self.colour(edge), line)
            return vector.rasterise([shape], size)

        return self.cached((size, fill, edge, width, corner), draw)

    def put_picture(self, surface: pygame.Surface, name: str, room: pygame.Rect) -> None:
        centre(surface, self.picture(name, min(room.size)), room)

    def put_face(self, surface: pygame.Surface, face: Face, room: pygame.Rect) -> None:
        """Draws a face's picture or its name. A family's own face is on its slice's colour."""
        own_colour = "" if face.name.key else face.colour
        if own_colour or not face.picture:
            corner = min(room.size) / self._unit / 7
            edge = min(3, corner / 4)
            centre(surface, self.card(room.size, own_colour or "card", "ink", edge, corner), room)
            room = room.inflate(-min(room.size) // 6, -min(room.size) // 6)
        if face.picture:
            self.put_picture(surface, face.picture, room)
        else:
            ink = ink_on(own_colour) if own_colour else "ink"
            name = self.lettered(self.text((face.name,)), room.size, int(room.h * 0.6), ink)
            centre(surface, name, room)


def centre(surface: pygame.Surface, picture: pygame.Surface, room: pygame.Rect) -> None:
    """Puts a picture in the middle of the room."""
    surface.blit(picture, picture.get_rect(center=room.center))


def square(at: tuple[float, float], side: float) -> pygame.Rect:
    """Returns the square about that centre."""
    return pygame.Rect(round(at[0] - side / 2), round(at[1] - side / 2), round(side), round(side))


def slots(count: int, room: pygame.Rect) -> list[pygame.Rect]:
    """Lays squares out in centred rows, as big as they can be."""

    def side_with(columns: int) -> float:
        return min(room.w / columns, room.h / ceil(count / columns))

    columns = max(range(1, count + 1), key=side_with)
    side, rows, places = side_with(columns), ceil(count / columns), []
    for nth in range(count):
        row, column = divmod(nth, columns)
        in_row = min(columns, count - row * columns)
        x, y = column - (in_row - 1) / 2, row - (rows - 1) / 2
        places.append(square((room.centerx + x * side, room.centery + y * side), side * 0.96))
    return places

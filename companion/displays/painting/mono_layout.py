"""The plain layout of a small OLED: lit shapes and words on black, and no map."""

import pygame

from companion.core.drawing.figures import towards
from companion.core.maps import Map
from companion.core.player_colours import SHAPE, outline
from companion.core.wheel import MOST_HANDS, Face
from companion.displays.painting import lettering, pictures
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, square
from companion.protocol.scene import Cards, Carousel, Code, Dial, Poster, Result, Scene

LIT, DARK = "#ffffff", "#000000"
READABLE, SMALLEST_TEXT = 10, 7
FOOTER = 9
TITLE_HEIGHTS = (12, 23, 34)
SMALLEST_PICTURE, LARGEST_PICTURE = 20, 44
TROUBLE = (0, 0, 2, 5), (0, 6, 2, 2)
SEEDED = (6, 0, 1, 7), (9, 0, 1, 7), (4, 2, 8, 1), (4, 4, 8, 1)
"""The strokes of "!" and "#", which the font blurs at this size."""
Rows = list[tuple[str, ...]]


def _fits(text: str, room: pygame.Rect) -> bool:
    return lettering.fits(text, _inside(room), READABLE)


def _inside(room: pygame.Rect) -> tuple[int, int]:
    return room.w - 3, room.h  # Unsmoothed letters come out a little wider.


def _pictures(scene: Scene) -> Rows:
    match scene.body:
        case Result(faces, hands) if all(hands):
            return [(hand, face.picture) for hand, face in zip(hands, faces, strict=True)]
        case Result(faces):
            names = tuple(face.picture for face in faces)
        case Carousel(picture=picture):
            names = (picture,)
        case Poster(shown):
            names = (scene.chosen or shown[0],)
        case _:
            names = scene.beside or (scene.chosen,)
    # Flags are nothing without their colours, and the dot beside a plank is too small.
    return [(n.removeprefix("dotted:"),) for n in names if n and not n.startswith("flag-")]


def _dice(scene: Scene) -> Cards | None:
    """Too many for a column beside the caption, and few enough for a row above it."""
    body = scene.body
    if isinstance(body, Result):
        body = Cards(body.faces, ("",) * len(body.faces), (), -1)
    if isinstance(body, Cards) and 2 < len(body.faces) <= MOST_HANDS:
        return body if all(face.picture for face in body.faces) else None
    return None


class MonoLayout:
    def __init__(self, kit: DrawingKit) -> None:
        self._kit = kit

    def backdrop(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect:
        """The caption is always whole; the title, and then pictures, come if they leave it room."""
        surface.fill(DARK)
        whole, caption = surface.get_rect(), self._kit.text(scene.caption)
        room = pygame.Rect(0, 0, whole.w, whole.h - FOOTER)
        wheel = pygame.Rect(0, 0, whole.h, whole.h)
        if isinstance(scene.body, Dial):
            room = pygame.Rect(wheel.w + 2, 0, room.w - wheel.w - 2, room.h)
            wheel.center = wheel.center if caption else whole.center
            self._dial(surface, scene.body.parts()[0], wheel)
        elif isinstance(scene.body, Code):
            from companion.displays.painting.code import qr_picture

            # Two pixels to a module matter more to a camera than a wide border.
            border = min(3, max(1, (whole.h // 2 - len(scene.body.qr)) // 2))
            surface.blit(qr_picture(scene.body.qr, whole.h, border), (0, 0))
            room = pygame.Rect(whole.h, 0, whole.w - whole.h, whole.h)
            if scene.chosen in ("phone", "wifi"):
                caption = " ".join(scene.body.lines).replace(":", " :")
            centre(
                surface, lettering.fit(caption, _inside(room), 12, SMALLEST_TEXT, LIT, False), room
            )
            return wheel
        elif dice := _dice(scene):
            room = self._row(surface, dice, room)
        else:
            room = self._title(surface, self._kit.text(scene.title), caption, room)
            room = self._illustrate(surface, _pictures(scene), caption, room)
        text = lettering.fit(caption, _inside(room), 24, SMALLEST_TEXT, LIT, smooth=False)
        centre(surface, text, room)
        self._footer(surface, scene)
        return wheel

    def _title(
        self, surface: pygame.Surface, title: str, caption: str, room: pygame.Rect
    ) -> pygame.Rect:
        """Returns the room that is left."""
        for height in TITLE_HEIGHTS if title else ():
            top = pygame.Rect(0, 0, room.w, height)
            rest = pygame.Rect(0, height + 2, room.w, room.h - height - 2)
            if _fits(title, top) and _fits(caption, rest):
                text = lettering.fit(title, _inside(top), READABLE, READABLE, LIT, smooth=False)
                centre(surface, text, top)
                pygame.draw.line(surface, LIT, top.bottomleft, top.bottomright)
                return rest
        return room

    def _illustrate(
        self, surface: pygame.Surface, rows: Rows, caption: str, room: pygame.Rect
    ) -> pygame.Rect:
        """Returns the room that is left."""
        largest = min(LARGEST_PICTURE, room.h // len(rows)) if rows else 0
        for side in range(largest, SMALLEST_PICTURE - 1, -3):
            width = (side + 1) * len(rows[0]) + 2
            rest = pygame.Rect(width, room.y, room.w - width, room.h)
            if _fits(caption, rest):
                top = room.centery - side * len(rows) // 2
                for y, row in enumerate(rows):
                    for x, picture in enumerate(row):
                        at = x * (side + 1), top + y * side
                        surface.blit(self._line_art(picture, side), at)
                return rest
        return room

    def _row(self, surface: pygame.Surface, cards: Cards, room: pygame.Rect) -> pygame.Rect:
        """A bar is under each that is marked, and a dot under the focus. Returns what is left."""
        pitch = SMALLEST_PICTURE + 1
        for nth, (face, mark) in enumerate(zip(cards.faces, cards.marks, strict=True)):
            x = room.centerx + pitch * nth - pitch * len(cards.faces) // 2
            surface.blit(self._line_art(face.picture, SMALLEST_PICTURE), (x, 0))
            surface.fill(LIT if mark else DARK, (x + 1, pitch, pitch - 3, 2))
            surface.fill(LIT if nth == cards.focus else DARK, (x + 8, pitch + 3, 4, 3))
        return pygame.Rect(0, pitch + 6, room.w, room.h - pitch - 6)

    def _line_art(self, picture: str, side: int) -> pygame.Surface:
        """Its plain drawing if it has one; else lit wherever it is lighter than its outline."""

        def draw() -> pygame.Surface:
            plain = pictures.plain(picture)
            art = pygame.transform.grayscale(self._kit.picture(plain or picture, side))
            limit = 140 if plain or picture.startswith(("dots", "number")) else 92
            if picture.startswith("/"):  # A photo may be light or dark all over.
                limit = 1 + pygame.transform.average_color(art, consider_alpha=True)[0] * 9 // 10
            flat = pygame.Surface((side, side), 0, 32)
            centre(flat, art, flat.get_rect())
            dark = pygame.mask.from_threshold(flat, DARK, (limit,) * 4)
            return dark.to_surface(setcolor=DARK, unsetcolor=LIT)

        return self._kit.cached(("mono", picture, side), draw)

    def _dial(self, surface: pygame.Surface, dial: Dial, room: pygame.Rect) -> None:
        radius = room.h / 2 - 1
        pygame.draw.circle(surface, LIT, room.center, radius, 1)
        slices = [
            (f, span) for f, span in zip(dial.faces, dial.slices, strict=True) if span[1] > span[0]
        ]
        for face, (begin, end) in slices if len(slices) <= 24 else ():
            inner, outer = (towards(room.center, begin, radius * n) for n in (0.6, 0.98))
            pygame.draw.line(surface, LIT, inner, outer)
            side = min(16, round((end - begin) * radius * 4))
            if side >= SMALLEST_TEXT:
                at = square(towards(room.center, (begin + end) / 2, radius - side * 0.6 - 1), side)
                centre(surface, self._sign(face, side), at)

    def _sign(self, face: Face, side: int) -> pygame.Surface:
        """Pips and photos are lost at this size, so those go by their number or first letter."""
        kind, _, detail = face.picture.removeprefix("dotted:").partition(":")
        if face.picture and face.name.key and kind not in ("dots", "number"):
            return self._line_art(face.picture.removeprefix("dotted:"), side)
        text = detail if face.name.key and detail else self._kit.text((face.name,))[:1]
        return lettering.fit(text, (side + 2, side + 4), side, SMALLEST_TEXT, LIT, smooth=False)

    def _footer(self, surface: pygame.Surface, scene: Scene) -> None:
        """Whose turn it is, the place in a list or the count of spins, and any trouble."""
        right, y = surface.width, surface.height - 4
        place = (scene.body.serial % 4, 4) if isinstance(scene.body, Result) else scene.place
        if place:
            dots = min(place[1], 7 if isinstance(scene.body, Map) else 16)  # Beside the lead.
            for dot in range(dots):
                size = 5 if dot == place[0] * dots // place[1] else 1
                x = right // 2 + dot * 6 - (dots - 1) * 3
                surface.fill(LIT, (x - size // 2, y - size // 2, size, size))
        if scene.player:
            corners = outline(SHAPE[scene.player])
            pygame.draw.polygon(
                surface, LIT, [(right - 5 + 4 * u, y - 1 + 4 * v) for u, v in corners]
            )
        if isinstance(scene.body, Map) and (lead := scene.body.lead):
            corners = outline(SHAPE[lead.player])
            pygame.draw.polygon(surface, LIT, [(19 + 3 * u, y + 3 * v) for u, v in corners])
            margin = lettering.fit(f"+{lead.margin}", (18, FOOTER + 3), 9, 7, LIT, smooth=False)
            surface.blit(margin, margin.get_rect(midleft=(24, y - 1)))
        for count in scene.counts[:1]:
            digits = lettering.fit(str(count.number), (22, FOOTER + 3), 9, 7, LIT, smooth=False)
            surface.blit(digits, digits.get_rect(midright=(right - 12, y - 1)))
        marks = {SEEDED if badge == "seed" else TROUBLE for badge in set(scene.badges) - {"mute"}}
        for stroke in (stroke for mark in marks for stroke in mark):
            surface.fill(LIT, pygame.Rect(stroke).move(1, y - 4))

    def overlays(self, scene: Scene, room: pygame.Rect) -> list[Overlay]:
        moving = []
        if isinstance(scene.body, Dial):
            hands = pygame.Surface(room.size, pygame.SRCALPHA)
            middle = hands.get_rect().center
            for nth, angle in enumerate(scene.body.angles):
                tip = towards(middle, angle, room.h * (0.24 - 0.05 * (nth % 2)))
                foot = (towards(middle, angle + way, 3) for way in (0.25, 0.5, 0.75))
                pygame.draw.polygon(hands, LIT, [tip, *foot])
            used = hands.get_bounding_rect()
            moving.append((hands.subsurface(used), used.move(room.topleft)))
        if scene.timer:
            bar = pygame.Surface((round(self._kit.rect.w * scene.timer), 1))
            bar.fill(LIT)
            moving.append((bar, bar.get_rect(bottom=self._kit.rect.bottom - 7)))
        return moving

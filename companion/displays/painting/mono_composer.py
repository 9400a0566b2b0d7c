"""Lays a scene out on a small OLED: lit shapes and words on black, and no map."""

import pygame

from companion.core.drawing.figures import towards
from companion.core.drawing.pictures import parse, without_its_dot
from companion.core.maps import Map, Point
from companion.core.palette import BLACK, WHITE
from companion.core.player_colours import SHAPE, outline
from companion.core.wheel import MOST_HANDS, Face
from companion.displays.painting import code, lettering, pictures
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, square
from companion.protocol.scene import Cards, Carousel, Code, Dial, Poster, Result, Scene

LIT, DARK = WHITE, BLACK
READABLE, SMALLEST_TEXT = 10, 7
FOOTER = 9
MOST_SLICES = 24
"""A dial with more slices than this is only a ring."""
MOST_DOTS, MOST_DOTS_BESIDE_THE_LEAD = 16, 7
TITLE_HEIGHTS = (12, 23, 34)
SMALLEST_PICTURE, LARGEST_PICTURE = 20, 44
TROUBLE = (0, 0, 2, 5), (0, 6, 2, 2)
SEEDED = (6, 0, 1, 7), (9, 0, 1, 7), (4, 2, 8, 1), (4, 4, 8, 1)
WATCHING = (4, 1, 8, 1), (4, 6, 8, 1), (4, 1, 1, 6), (11, 1, 1, 6), (7, 3, 2, 2), (5, 0, 2, 1)
"""The strokes of "!", "#" and a camera, which the font and the art blur at this size."""
_PictureRows = list[tuple[str, ...]]


def _fits(text: str, room: pygame.Rect) -> bool:
    return lettering.fits(text, _inside(room), READABLE)


def _inside(room: pygame.Rect) -> tuple[int, int]:
    return room.w - 3, room.h  # Unsmoothed letters come out a little wider.


def _pictures(scene: Scene) -> _PictureRows:
    """Chooses the pictures that stand beside the caption."""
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
    return [(without_its_dot(name),) for name in names if name and not name.startswith("flag-")]


def _dice(scene: Scene) -> Cards | None:
    """Returns the scene's faces if they are too many for a column, and few enough for a row."""
    body = scene.body
    if isinstance(body, Result):
        body = Cards(body.faces, marks=("",) * len(body.faces), actions=(), focus=-1)
    if isinstance(body, Cards) and 2 < len(body.faces) <= MOST_HANDS:
        return body if all(face.picture for face in body.faces) else None
    return None


def _written(text: str, room: pygame.Rect, largest: int, smallest: int) -> pygame.Surface:
    return lettering.fit(text, _inside(room), largest, smallest, LIT, smooth=False)


def _small_digits(text: str, width: int) -> pygame.Surface:
    return lettering.fit(text, (width, FOOTER + 3), 9, SMALLEST_TEXT, LIT, smooth=False)


def _players_shape(surface: pygame.Surface, player: str, at: Point, radius: int) -> None:
    corners = [(at[0] + radius * x, at[1] + radius * y) for x, y in outline(SHAPE[player])]
    pygame.draw.polygon(surface, LIT, corners)


def _dots(surface: pygame.Surface, focus: int, count: int, most: int, y: int) -> None:
    """Shows the place in a list as a row of dots, of which one is large."""
    dots = min(count, most)
    for dot in range(dots):
        size = 5 if dot == focus * dots // count else 1
        x = surface.width // 2 + dot * 6 - (dots - 1) * 3
        surface.fill(LIT, (x - size // 2, y - size // 2, size, size))


class MonoComposer:
    def __init__(self, kit: DrawingKit) -> None:
        self._kit = kit

    def backdrop(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect:
        """Paints the whole caption. The title, and then pictures, come if they leave it room."""
        surface.fill(DARK)
        whole, caption = surface.get_rect(), self._kit.text(scene.caption)
        room = pygame.Rect(0, 0, whole.w, whole.h - FOOTER)
        wheel = pygame.Rect(0, 0, whole.h, whole.h)
        if isinstance(scene.body, Dial):
            room = pygame.Rect(wheel.w + 2, 0, room.w - wheel.w - 2, room.h)
            if not caption:
                wheel.center = whole.center
            self._dial(surface, scene.body.parts()[0], wheel)
        elif isinstance(scene.body, Code):
            self._code(surface, scene, scene.body, caption)
            return wheel
        elif dice := _dice(scene):
            room = self._row(surface, dice, room)
        else:
            room = self._title(surface, self._kit.text(scene.title), caption, room)
            room = self._illustrate(surface, _pictures(scene), caption, room)
        centre(surface, _written(caption, room, 24, SMALLEST_TEXT), room)
        self._footer(surface, scene)
        return wheel

    def _code(self, surface: pygame.Surface, scene: Scene, body: Code, caption: str) -> None:
        """Paints a QR code, and beside it what to type, or else the focused choice's caption."""
        side = surface.height
        if not body.qr:
            row = pygame.Rect(0, 0, surface.width, side // len(body.lines))
            for nth, line in enumerate(body.lines):
                centre(surface, _written(line, row, 11, SMALLEST_TEXT), row.move(0, nth * row.h))
            return
        # Two pixels to a module matter more to a camera than a wide border.
        border = min(code.BORDER, max(1, (side // 2 - len(body.qr)) // 2))
        surface.blit(code.qr_picture(body.qr, side, border), (0, 0))
        if scene.chosen in ("phone", "wifi"):
            caption = code.breakable(" ".join(body.lines))
        room = pygame.Rect(side, 0, surface.width - side, side)
        centre(surface, _written(caption, room, 12, SMALLEST_TEXT), room)

    def _title(
        self, surface: pygame.Surface, title: str, caption: str, room: pygame.Rect
    ) -> pygame.Rect:
        """Paints the title if the caption still fits under it. Returns the room that is left."""
        if not title:
            return room
        for height in TITLE_HEIGHTS:
            top = pygame.Rect(0, 0, room.w, height)
            rest = pygame.Rect(0, height + 2, room.w, room.h - height - 2)
            if _fits(title, top) and _fits(caption, rest):
                centre(surface, _written(title, top, READABLE, READABLE), top)
                pygame.draw.line(surface, LIT, top.bottomleft, top.bottomright)
                return rest
        return room

    def _illustrate(
        self, surface: pygame.Surface, rows: _PictureRows, caption: str, room: pygame.Rect
    ) -> pygame.Rect:
        """Paints the pictures as large as the caption allows. Returns the room that is left."""
        if not rows:
            return room
        largest = min(LARGEST_PICTURE, room.h // len(rows))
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
        """Paints faces in a row at the top, and returns the room that is left.

        Each marked face has a bar under it, and the focus has a dot.
        """
        pitch = SMALLEST_PICTURE + 1
        for nth, (face, mark) in enumerate(zip(cards.faces, cards.marks, strict=True)):
            x = room.centerx + pitch * nth - pitch * len(cards.faces) // 2
            surface.blit(self._line_art(face.picture, SMALLEST_PICTURE), (x, 0))
            surface.fill(LIT if mark else DARK, (x + 1, pitch, pitch - 3, 2))
            surface.fill(LIT if nth == cards.focus else DARK, (x + 8, pitch + 3, 4, 3))
        return pygame.Rect(0, pitch + 6, room.w, room.h - pitch - 6)

    def _line_art(self, picture: str, side: int) -> pygame.Surface:
        """Draws a picture in black and white.

        That is its plain drawing if it has one, or else whatever is lighter than its outline.
        """

        def draw() -> pygame.Surface:
            plain = pictures.plain(picture)
            art = pygame.transform.grayscale(self._kit.picture(plain or picture, side))
            limit = 140 if plain or parse(picture).kind in ("dots", "number") else 92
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
        every = zip(dial.faces, dial.slices, strict=True)
        slices = [(face, begin, end) for face, (begin, end) in every if end > begin]
        if len(slices) > MOST_SLICES:
            return
        for face, begin, end in slices:
            inner, outer = (towards(room.center, begin, radius * n) for n in (0.6, 0.98))
            pygame.draw.line(surface, LIT, inner, outer)
            side = min(16, round((end - begin) * radius * 4))
            if side >= SMALLEST_TEXT:
                at = square(towards(room.center, (begin + end) / 2, radius - side * 0.6 - 1), side)
                centre(surface, self._sign(face, side), at)

    def _sign(self, face: Face, side: int) -> pygame.Surface:
        """Draws a slice's sign. Pips and photos would be lost, so get a digit or a first letter."""
        picture = without_its_dot(face.picture)
        kind, detail = parse(picture)
        if picture and face.name.key and kind not in ("dots", "number"):
            return self._line_art(picture, side)
        text = detail if face.name.key and detail else self._kit.text((face.name,))[:1]
        return lettering.fit(text, (side + 2, side + 4), side, SMALLEST_TEXT, LIT, smooth=False)

    def _footer(self, surface: pygame.Surface, scene: Scene) -> None:
        """Shows whose turn it is, the place in a list or the count of spins, and any trouble."""
        body, right, y = scene.body, surface.width, surface.height - 4
        if isinstance(body, Result):
            _dots(surface, body.serial % 4, 4, MOST_DOTS, y)
        elif scene.place:
            most = MOST_DOTS_BESIDE_THE_LEAD if isinstance(body, Map) else MOST_DOTS
            _dots(surface, *scene.place, most, y)
        if scene.player:
            _players_shape(surface, scene.player, (right - 5, y - 1), 4)
        if isinstance(body, Map) and body.lead:
            _players_shape(surface, body.lead.player, (19, y), 3)
            margin = _small_digits(f"+{body.lead.margin}", 18)
            surface.blit(margin, margin.get_rect(midleft=(24, y - 1)))
        if scene.counts:
            digits = _small_digits(str(scene.counts[0].number), 22)
            surface.blit(digits, digits.get_rect(midright=(right - 12, y - 1)))
        # A seed and a camera have one place between them, so beside a camera a seed gets the "!".
        signs = {"camera": WATCHING} if "camera" in scene.badges else {"seed": SEEDED}
        for badge in set(scene.badges) - {"mute"}:
            for stroke in signs.get(badge, TROUBLE):
                surface.fill(LIT, pygame.Rect(stroke).move(1, y - 4))

    def overlays(self, scene: Scene, room: pygame.Rect) -> list[Overlay]:
        moving = []
        if isinstance(scene.body, Dial):
            hands = pygame.Surface(room.size, pygame.SRCALPHA)
            middle = hands.get_rect().center
            for nth, angle in enumerate(scene.body.angles):
                length = 0.24 - 0.05 * (nth % 2)  # Every other hand is shorter.
                tip = towards(middle, angle, room.h * length)
                foot = (towards(middle, angle + way, 3) for way in (0.25, 0.5, 0.75))
                pygame.draw.polygon(hands, LIT, [tip, *foot])
            used = hands.get_bounding_rect()
            moving.append((hands.subsurface(used), used.move(room.topleft)))
        if scene.timer:
            bar = pygame.Surface((round(self._kit.rect.w * scene.timer), 1))
            bar.fill(LIT)
            moving.append((bar, bar.get_rect(bottom=self._kit.rect.bottom - 7)))
        return moving

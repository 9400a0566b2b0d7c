"""The middle of a screen: a result, a list of pictures or a poster."""

from itertools import cycle

import pygame

from companion.core.drawing.figures import towards
from companion.core.drawing.pictures import parse
from companion.core.palette import RESULT_BACKDROPS
from companion.core.player_colours import PAINT
from companion.core.wheel import Face
from companion.displays.painting import vector
from companion.displays.painting.drawing_kit import DrawingKit, centre, slots, square
from companion.protocol.scene import Carousel, Poster, Result

RAYS = 12
CONFETTI = 70
GOLDEN_RATIO = 0.618034
"""Steps of this share of the width never fall into a pattern."""


def rays(kit: DrawingKit, surface: pygame.Surface, colour: str) -> None:
    """Fills the screen with a sunburst."""

    def draw() -> pygame.Surface:
        rect = kit.rect
        middle, reach = (rect.centerx, rect.h * 0.42), rect.w + rect.h
        shapes = []
        for ray in range(RAYS):
            tips = [towards(middle, edge / RAYS, reach) for edge in (ray, ray + 0.5)]
            shapes.append(vector.polygon([middle, *tips], kit.colour(colour)))
        backdrop = pygame.Surface(rect.size, 0, 32)
        backdrop.fill(kit.colour("paper"))
        backdrop.blit(vector.rasterise(shapes, rect.size), (0, 0))
        return backdrop

    surface.blit(kit.cached(("rays", colour), draw), (0, 0))


def paint_result(
    kit: DrawingKit, surface: pygame.Surface, body: Result, room: pygame.Rect, taken: int
) -> None:
    """Paints a result, with the earlier ones down the left edge.

    `taken` is how many pixels of that edge, from the top, are in use already.
    """
    rays(kit, surface, RESULT_BACKDROPS[body.serial % len(RESULT_BACKDROPS)])
    corner = kit.px(44 if room.w > room.h * 1.4 else 35)
    if room.h > room.w:
        area = room.inflate(-kit.px(44), -2 * corner)
    else:
        area = room.inflate(-2 * corner - kit.px(8), -kit.px(10))
    if len(body.faces) > 1:
        _several_hands(kit, surface, body, area)
    else:
        _one_hand(kit, surface, body.faces[0], area)
    if body.previous:
        first = square((corner * 0.54, taken + corner * 0.54), corner * 0.92)
        for_the_owner = corner * 1.3 if body.owner else 0
        fit = (room.bottom - first.top - for_the_owner) // first.h
        _previous(kit, surface, body.previous[: max(1, int(fit))], first)
    if body.owner:
        at = room.x + corner * 0.55, room.bottom - corner * 0.7
        kit.put_picture(surface, f"seat:{body.owner}", square(at, corner * 1.2))
    _count_spins(kit, surface, body.serial, room)


def _one_hand(kit: DrawingKit, surface: pygame.Surface, face: Face, area: pygame.Rect) -> None:
    """Paints one face. Pips get their digit beside them, and a name gets the whole area."""
    kind, count = parse(face.picture)
    if kind == "dots":
        side = min(area.h, area.w * 0.62)
        dots = square((area.centerx - side * 0.3, area.centery), side)
        kit.put_face(surface, face, dots)
        digit = kit.lettered(count, (int(side * 0.6), int(side * 1.2)), int(side))
        centre(surface, digit, square((dots.right + side * 0.3, area.centery), 0))
    else:
        kit.put_face(surface, face, square(area.center, min(area.size)) if kind else area)


def _previous(
    kit: DrawingKit, surface: pygame.Surface, faces: tuple[Face, ...], first: pygame.Rect
) -> None:
    is_shipped = bool(faces[0].name.key)
    if is_shipped:  # A family's own face has a card already.
        card = pygame.Rect(first.topleft, (first.w, first.h * len(faces)))
        centre(surface, kit.card(card.size, "card", "faint", 1, 9), card)
    for nth, face in enumerate(faces):
        place = first.move(0, first.h * nth)
        kit.put_face(surface, face, place.scale_by(0.84 if is_shipped else 1))


def _count_spins(kit: DrawingKit, surface: pygame.Surface, serial: int, room: pygame.Rect) -> None:
    """Paints beads, of which each spin darkens the next, for those who see the backdrops alike."""
    for bead in range(len(RESULT_BACKDROPS)):
        at = room.right - kit.px(11), room.centery + kit.px(15) * (bead - 0.5)
        fill = "ink" if bead == serial % len(RESULT_BACKDROPS) else "card"
        centre(surface, kit.card((kit.px(11),) * 2, fill, "ink", 1, 5), square(at, 0))


def _several_hands(
    kit: DrawingKit, surface: pygame.Surface, body: Result, area: pygame.Rect
) -> None:
    if not all(body.hands):
        for face, place in zip(body.faces, slots(len(body.faces), area), strict=True):
            kit.put_face(surface, face, place)
        return
    side = min(area.h / 2, area.w / 2.3)
    for way, hand, face in zip((-0.5, 0.5), body.hands, body.faces, strict=True):
        y = area.centery + way * side
        kit.put_picture(surface, hand, square((area.centerx - side * 0.66, y), side * 0.96))
        kit.put_picture(surface, "play", square((area.centerx, y), side * 0.3))
        kit.put_face(surface, face, square((area.centerx + side * 0.68, y), side * 0.98))


def paint_carousel(
    kit: DrawingKit, surface: pygame.Surface, body: Carousel, room: pygame.Rect
) -> None:
    before, middle, after = carousel_cards(kit, room)
    for picture, card in ((body.before, before), (body.after, after)):
        if picture:
            on_card(kit, surface, picture, card, focused=False)
    on_card(kit, surface, body.picture, middle, focused=True)


def carousel_cards(kit: DrawingKit, room: pygame.Rect) -> list[pygame.Rect]:
    """Returns the places of the choice before the focus, the focus, and the choice after it."""
    side = min(room.h - kit.px(10), room.w * 0.54)
    small = min(side * 0.5, (room.w - side) / 2 - kit.px(9))
    pitch = (side + small) / 2 + kit.px(5)
    sides = (-1, small), (0, side), (1, small)
    return [square((room.centerx + way * pitch, room.centery), each) for way, each in sides]


def on_card(
    kit: DrawingKit, surface: pygame.Surface, picture: str, card: pygame.Rect, focused: bool
) -> None:
    corner = min(26, 60 * card.w / kit.px(240))
    if focused:
        centre(surface, kit.card(card.size, "gold", "ink", 3, corner), card)
        card, corner = card.inflate(-kit.px(16), -kit.px(16)), max(0, corner - 7)
    centre(surface, kit.card(card.size, "card", "" if focused else "faint", 1, corner), card)
    kit.put_picture(surface, picture, card.scale_by(0.86))


def paint_poster(
    kit: DrawingKit, surface: pygame.Surface, body: Poster, chosen: str, room: pygame.Rect
) -> None:
    area = room.scale_by(0.9, 0.68) if body.festive else room.scale_by(0.94)
    count = len(body.pictures) + 1 if chosen else len(body.pictures)
    places = slots(count, area)
    if body.festive:
        rays(kit, surface, "glow")
        _confetti(kit, surface, room, places)
    for picture, slot in zip(body.pictures, places, strict=False):
        kit.put_picture(surface, picture, slot)
    if chosen:
        on_card(kit, surface, chosen, places[-1], focused=True)


def _confetti(
    kit: DrawingKit, surface: pygame.Surface, room: pygame.Rect, taken: list[pygame.Rect]
) -> None:
    """Strews the players' shapes evenly, wherever there is room for a whole one."""
    players = cycle(colour for colour in PAINT if colour != "white")
    side = kit.px(13)
    field = room.inflate(-side * 1.3, -side * 1.3)
    for nth in range(CONFETTI):
        across, down = nth * GOLDEN_RATIO % 1, nth / (CONFETTI - 1)
        piece = square((field.x + field.w * across, field.y + field.h * down), side)
        if piece.collidelist(taken) < 0:
            kit.put_picture(surface, f"player:{next(players)}", piece)

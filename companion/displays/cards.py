"""Many faces at once: dice to keep, what has been drawn, who is left out."""

import pygame

from companion.core.scene import Cards
from companion.displays.drawing_kit import DrawingKit, centre, slots, square

MOST_PICTURES = 48
NAME_SIZE = 96, 40
ACTIONS_HEIGHT = 52


def paint_cards(kit: DrawingKit, surface: pygame.Surface, body: Cards, room: pygame.Rect) -> None:
    """The page of them that has the focus."""
    room = room.inflate(-kit.px(10), -kit.px(8))
    if body.actions:
        row = pygame.Rect(
            room.x, room.bottom - kit.px(ACTIONS_HEIGHT), room.w, kit.px(ACTIONS_HEIGHT)
        )
        room.h -= row.h
        actions = zip(body.actions, slots(len(body.actions), row), strict=True)
        for nth, (picture, place) in enumerate(actions, len(body.faces)):
            if nth == body.focus:
                _focus_ring(kit, surface, place)
            kit.put_picture(surface, picture, place.scale_by(0.72))
    places = _places(kit, body, room)
    first = min(body.focus, len(body.faces) - 1) // len(places) * len(places)
    for nth, place in zip(range(first, len(body.faces)), places, strict=False):
        if nth == body.focus:
            _focus_ring(kit, surface, place)
        edge = min(place.size) // 5
        kit.put_face(surface, body.faces[nth], place.inflate(-edge, -edge))
        if body.marks[nth]:
            side = max(min(place.size) * 0.45, min(place.h * 0.7, kit.px(26)))
            at = place.right - side / 2, place.bottom - side / 2
            kit.put_picture(surface, body.marks[nth], square(at, side))


def _places(kit: DrawingKit, body: Cards, room: pygame.Rect) -> list[pygame.Rect]:
    if len(body.faces) <= 6 or all(face.picture for face in body.faces):
        return slots(min(len(body.faces), MOST_PICTURES), room)
    columns, rows = (
        max(1, whole // kit.px(one)) for whole, one in zip(room.size, NAME_SIZE, strict=True)
    )
    w, h = room.w // columns, room.h // rows
    return [
        pygame.Rect(room.x + w * column, room.y + h * row, w, h)
        for row in range(rows)
        for column in range(columns)
    ]


def _focus_ring(kit: DrawingKit, surface: pygame.Surface, place: pygame.Rect) -> None:
    centre(surface, kit.card(place.size, "gold", "ink", 2, 9), place)

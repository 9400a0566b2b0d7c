"""Many faces at once: dice to keep, what has been drawn, who is left out."""

import pygame

from companion.displays.painting.drawing_kit import DrawingKit, centre, slots, square
from companion.protocol.scene import Cards

MOST_PICTURES = 48
MOST_SQUARE_NAMES = 6
NAME_WIDTH, NAME_HEIGHT = 96, 40
ACTIONS_HEIGHT = 52


def paint_cards(kit: DrawingKit, surface: pygame.Surface, body: Cards, room: pygame.Rect) -> None:
    for nth, place in card_places(kit, body, room).items():
        if nth == body.focus:
            centre(surface, kit.card(place.size, "gold", "ink", 2, 9), place)
        if nth >= len(body.faces):
            kit.put_picture(surface, body.actions[nth - len(body.faces)], place.scale_by(0.72))
            continue
        edge = min(place.size) // 5
        kit.put_face(surface, body.faces[nth], place.inflate(-edge, -edge))
        if body.marks[nth]:
            side = max(min(place.size) * 0.45, min(place.h * 0.7, kit.px(26)))
            at = place.right - side / 2, place.bottom - side / 2
            kit.put_picture(surface, body.marks[nth], square(at, side))


def card_places(kit: DrawingKit, body: Cards, room: pygame.Rect) -> dict[int, pygame.Rect]:
    """Places the page of faces that has the focus, and the actions.

    The keys count the faces and then the actions, as `Cards.focus` does.
    """
    room, actions = room.inflate(-kit.px(10), -kit.px(8)), []
    if body.actions:
        height = kit.px(ACTIONS_HEIGHT)
        room.h -= height
        actions = slots(len(body.actions), pygame.Rect(room.x, room.bottom, room.w, height))
    places = _places(kit, body, room)
    first = min(body.focus, len(body.faces) - 1) // len(places) * len(places)
    faces = zip(range(first, len(body.faces)), places, strict=False)
    return {**dict(faces), **dict(enumerate(actions, len(body.faces)))}


def _places(kit: DrawingKit, body: Cards, room: pygame.Rect) -> list[pygame.Rect]:
    """Returns the places on one page: squares, or for a long list of names, a table."""
    if len(body.faces) <= MOST_SQUARE_NAMES or all(face.picture for face in body.faces):
        return slots(min(len(body.faces), MOST_PICTURES), room)
    columns = max(1, room.w // kit.px(NAME_WIDTH))
    rows = max(1, room.h // kit.px(NAME_HEIGHT))
    w, h = room.w // columns, room.h // rows
    return [
        pygame.Rect(room.x + w * column, room.y + h * row, w, h)
        for row in range(rows)
        for column in range(columns)
    ]

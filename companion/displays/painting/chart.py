"""Bars for what came up, and a line across each for what was expected."""

import pygame

from companion.core.palette import slice_colour
from companion.displays.painting.drawing_kit import DrawingKit, centre, square
from companion.protocol.scene import Bar, Chart

MOST_PICTURES, NAME_WIDTH = 16, 56


def paint_chart(kit: DrawingKit, surface: pygame.Surface, body: Chart, room: pygame.Rect) -> None:
    """Paints the page of bars that has the focus."""
    room = room.inflate(-kit.px(16), -kit.px(8))
    pictured = all(face.picture for bar in body.bars for face in bar.faces)
    page = min(len(body.bars), MOST_PICTURES if pictured else room.w // kit.px(NAME_WIDTH))
    first, pitch = (body.focus or 0) // page * page, room.w / page
    icon = min(pitch * 0.92, kit.px(40))
    labels = round(icon * max(len(bar.faces) for bar in body.bars))
    tallest = max(1, *(max(bar.count, bar.expected) for bar in body.bars))
    for nth, bar in enumerate(body.bars[first : first + page]):
        lane = pygame.Rect(room.x + pitch * nth, room.y, pitch, room.h)
        if first + nth == body.focus:
            centre(surface, kit.card(lane.inflate(2, 4).size, "card", "path", 2, 8), lane)
        lane.h -= labels + kit.px(3)
        _bar(kit, surface, bar, lane, tallest, slice_colour(first + nth, len(body.bars)))
        for row, face in enumerate(bar.faces):
            place = square((lane.centerx, room.bottom - labels + icon * (row + 0.5)), icon)
            wide = place.inflate(pitch * 0.94 - icon, 0)
            kit.put_face(surface, face, place if face.picture else wide)


def _bar(
    kit: DrawingKit, surface: pygame.Surface, bar: Bar, lane: pygame.Rect, tallest: float, fill: str
) -> None:
    digits = kit.px(17)
    scale = (lane.h - digits) / tallest
    column = pygame.Rect(0, 0, lane.w * 0.64, max(kit.px(3), round(bar.count * scale)))
    column.midbottom = lane.midbottom
    surface.blit(kit.card(column.size, fill, "ink", 1.5, 3), column)
    expected = pygame.Rect(0, 0, lane.w * 0.9, kit.px(3))
    expected.center = lane.centerx, lane.bottom - round(bar.expected * scale)
    surface.fill(kit.colour("accent"), expected)
    size = min(kit.px(15), int(lane.w * 0.7))
    count = kit.lettered(str(bar.count), (int(lane.w * 0.9), digits), size)
    centre(surface, count, square((lane.centerx, min(column.top, expected.top) - digits * 0.5), 0))

"""Beside the scene on a large screen: every player, and every choice as a button."""

from itertools import accumulate
from math import ceil

import pygame
from msgspec import Struct

from companion.core.drawing.figures import towards
from companion.core.phrases import say
from companion.displays.painting import vector
from companion.displays.painting.drawing_kit import DrawingKit, centre, square
from companion.protocol.view import Offer, Standing, Target

SMALLEST = 44
"""Of a target, in pixels each way."""
GAP = 3
ROW, TALLEST_ROW, NARROWEST_LABEL = 36, 64, 120


class Button(Struct, frozen=True):
    target: Target
    rect: pygame.Rect
    step: int = 0
    """If not 0, it only moves the focus so far: to the choices that had no room."""


def _players_height(kit: DrawingKit, offer: Offer) -> int:
    rows = ceil(len(offer.standings) / _player_columns(offer))
    return 0 if offer.by_dwell else rows * kit.px(38 if rows < 3 else 28)


def _player_columns(offer: Offer) -> int:
    return 1 if len(offer.standings) < 3 else 2


def _row(kit: DrawingKit) -> int:
    return max(SMALLEST + kit.px(GAP), kit.px(ROW))


def fits_with_words(kit: DrawingKit, offer: Offer, size: tuple[int, int]) -> bool:
    columns = max(1, size[0] // kit.px(NARROWEST_LABEL))
    return len(offer.targets) <= columns * ((size[1] - _players_height(kit, offer)) // _row(kit))


def buttons(kit: DrawingKit, offer: Offer, size: tuple[int, int]) -> list[Button]:
    top, targets = _players_height(kit, offer), list(offer.targets)
    room, steps = pygame.Rect(0, top, size[0], size[1] - top), dict[int, int]()
    most_rows = max(1, room.h // _row(kit))
    columns = ceil(len(targets) / most_rows)
    if offer.by_dwell:
        columns = 1 if len(targets) < 4 else 2
    elif columns > (most_columns := max(1, room.w // _row(kit))):
        columns, page = most_columns, most_columns * most_rows - 2
        first = (offer.focus or 0) // page * page
        arrows = Target(-2, "earlier", (), "back"), Target(-3, "later", (), "play")
        targets, steps = (
            [arrows[0], *targets[first : first + page], arrows[1]],
            {-2: -page, -3: page},
        )
    if not targets:
        return []
    # Where there is room, the button that spins is the largest by far.
    spans = [
        2 if t.id == "spin" and columns == 1 and len(targets) < most_rows else 1 for t in targets
    ]
    rows = ceil(sum(spans) / columns)
    width, height = room.w // columns, room.h // rows
    height = height if offer.by_dwell else min(height, kit.px(TALLEST_ROW))
    placed = []
    for target, span, end in zip(targets, spans, accumulate(spans), strict=True):
        row, column = divmod(end - span, columns)
        cell = pygame.Rect(room.x + column * width, room.y + row * height, width, height * span)
        placed.append(
            Button(target, cell.inflate(-kit.px(GAP), -kit.px(GAP)), steps.get(target.index, 0))
        )
    return placed


def paint_panel(kit: DrawingKit, surface: pygame.Surface, offer: Offer, player: str) -> None:
    surface.fill(kit.colour("glow"))
    if height := _players_height(kit, offer):
        columns = _player_columns(offer)
        w, h = surface.width // columns, height // ceil(len(offer.standings) / columns)
        for nth, standing in enumerate(offer.standings):
            cell = pygame.Rect(nth % columns * w, nth // columns * h, w, h)
            _player(kit, surface, standing, cell.inflate(-kit.px(GAP), -kit.px(GAP)), player)
    for button in buttons(kit, offer, surface.size):
        _button(kit, surface, button, offer)


def _player(
    kit: DrawingKit, surface: pygame.Surface, standing: Standing, cell: pygame.Rect, player: str
) -> None:
    """With no outline, so that it does not look like a choice."""
    if standing.player == player:
        centre(surface, kit.card(cell.size, "band", "", 0, 9), cell)
    ink = "lettering" if standing.player == player else "ink"
    side = min(cell.h * 0.94, cell.w * 0.3)  # In two columns, the name needs the rest.
    face = square((cell.x + side * 0.58, cell.centery), side)
    centre(surface, kit.card(face.size, "card", "", 0, 8), face)
    kit.put_picture(surface, f"seat:{standing.player}", face.scale_by(0.92))
    name = kit.text(say("player", standing.player))
    room = pygame.Rect(face.right + kit.px(3), cell.y, cell.right - face.right - kit.px(6), cell.h)
    words = name if standing.score is None else f"{name} {standing.score}"
    centre(surface, kit.lettered(words, room.size, kit.px(19), ink), room)


def _button(kit: DrawingKit, surface: pygame.Surface, button: Button, offer: Offer) -> None:
    target, rect = button.target, button.rect
    is_main = target.id == "spin" and target.ready
    fill = "gold" if is_main else "sky" if target.index == offer.focus else "card"
    bold = is_main or target.index == offer.focus
    centre(
        surface,
        kit.card(rect.size, fill, "ink" if target.ready else "faint", 3.5 if bold else 1.2, 9),
        rect,
    )
    inside, words = rect.inflate(-kit.px(9), -kit.px(7)), kit.text(target.words)
    if rect.w < kit.px(NARROWEST_LABEL) * 0.85 and not offer.by_dwell:
        picture, room = square(rect.center, min(inside.size)), None
    elif rect.w < rect.h * 1.7:
        side = min(inside.w, inside.h * 0.56)
        picture = square((rect.centerx, inside.y + side / 2), side)
        room = pygame.Rect(inside.x, picture.bottom, inside.w, inside.bottom - picture.bottom)
    else:
        side = min(inside.h, inside.w * 0.3)
        picture = square((inside.x + side / 2, rect.centery), side)
        room = pygame.Rect(picture.right + 2, inside.y, inside.right - picture.right - 2, inside.h)
    kit.put_picture(surface, target.picture, picture)
    if room and words:
        largest = kit.px(26 if target.id == "spin" else 16)
        centre(
            surface,
            kit.lettered(words, room.size, largest, "ink" if target.ready else "faint"),
            room,
        )
    if offer.resting and offer.resting[0] == target.index:
        _ring(kit, surface, square(rect.center, min(rect.size) * 0.92), offer.resting[1])


def _ring(kit: DrawingKit, surface: pygame.Surface, room: pygame.Rect, filled: float) -> None:
    radius, width = room.w * 0.42, room.w * 0.09
    middle, steps = (room.w / 2, room.h / 2), round(filled * 48)
    points = [towards(middle, step / 48, radius) for step in range(steps + 1)]
    shapes = [vector.circle(middle, radius, "", kit.colour("faint"), width / 4)]
    shapes += [
        vector.line(points, c, w)
        for c, w in (("#ffffff", width * 1.5), (kit.colour("path"), width))
    ]
    surface.blit(vector.rasterise(shapes, room.size), room)

"""Beside the scene on a large screen: every player, and every choice as a button."""

from math import ceil

import pygame
from msgspec import Struct

from companion.core.drawing.figures import towards
from companion.core.palette import WHITE
from companion.core.phrases import say
from companion.displays.painting import vector
from companion.displays.painting.drawing_kit import DrawingKit, centre, square
from companion.protocol.view import Offer, Standing, Target

SMALLEST = 44
"""A button is at least this many pixels wide and high."""
GAP = 3
ROW, TALLEST_ROW, NARROWEST_LABEL = 36, 64, 120
RING_STEPS = 48
_EARLIER, _LATER = Target(-2, "earlier", (), "back"), Target(-3, "later", (), "play")


class TargetButton(Struct, frozen=True):
    target: Target
    rect: pygame.Rect
    step: int = 0
    """If not 0, the button chooses nothing, and moves the focus this far: to another page."""


def _players_height(kit: DrawingKit, offer: Offer) -> int:
    rows = ceil(len(offer.standings) / _player_columns(offer))
    return 0 if offer.by_dwell else rows * kit.px(38 if rows < 3 else 28)


def _player_columns(offer: Offer) -> int:
    return 1 if len(offer.standings) < 3 else 2


def _row_height(kit: DrawingKit) -> int:
    return max(SMALLEST + kit.px(GAP), kit.px(ROW))


def fits_with_words(kit: DrawingKit, offer: Offer, size: tuple[int, int]) -> bool:
    """Whether a panel of that size can show every target with its words."""
    columns = max(1, size[0] // kit.px(NARROWEST_LABEL))
    rows = (size[1] - _players_height(kit, offer)) // _row_height(kit)
    return len(offer.targets) <= columns * rows


def buttons(kit: DrawingKit, offer: Offer, size: tuple[int, int]) -> list[TargetButton]:
    """Lays the targets out in a panel of that size. If they are too many, it shows a page."""
    if not offer.targets:
        return []
    top = _players_height(kit, offer)
    room = pygame.Rect(0, top, size[0], size[1] - top)
    most_rows = max(1, room.h // _row_height(kit))
    most_columns = max(1, room.w // _row_height(kit))
    shown = [(target, 0) for target in offer.targets]
    columns = ceil(len(shown) / most_rows)
    if offer.by_dwell:
        columns = 1 if len(shown) < 4 else 2
    elif columns > most_columns:
        columns, shown = most_columns, _page(offer, most_columns * most_rows)
    elif columns == 1:
        return _in_one_column(kit, offer, room, most_rows)
    width, height = room.w // columns, room.h // ceil(len(shown) / columns)
    if not offer.by_dwell:
        height = min(height, kit.px(TALLEST_ROW))
    placed = []
    for nth, (target, step) in enumerate(shown):
        row, column = divmod(nth, columns)
        cell = pygame.Rect(room.x + column * width, room.y + row * height, width, height)
        placed.append(TargetButton(target, cell.inflate(-kit.px(GAP), -kit.px(GAP)), step))
    return placed


def _in_one_column(
    kit: DrawingKit, offer: Offer, room: pygame.Rect, most_rows: int
) -> list[TargetButton]:
    """The spin is at the top and the ways out at the bottom, however many choices lie between."""
    row = room.h // most_rows
    asides = sorted((t for t in offer.targets if t.is_aside), key=lambda t: t.id != "menu")
    cells = {
        target: pygame.Rect(room.x, room.bottom - row * nth, room.w, row)
        for nth, target in enumerate(asides, 1)
    }
    others, top = [target for target in offer.targets if not target.is_aside], room.y
    height = min((room.h - row * len(asides)) // max(1, len(others)), kit.px(TALLEST_ROW))
    for target in others:
        is_the_only_spin = target.id == "spin" and len(others) == 1
        cells[target] = pygame.Rect(room.x, top, room.w, 2 * height if is_the_only_spin else height)
        top += height
    gap = -kit.px(GAP)
    return [TargetButton(target, cells[target].inflate(gap, gap)) for target in offer.targets]


def _page(offer: Offer, cells: int) -> list[tuple[Target, int]]:
    """Returns the page of targets that has the focus, between two arrows, each with its step."""
    length = cells - 2
    first = (offer.focus or 0) // length * length
    targets = [(target, 0) for target in offer.targets[first : first + length]]
    return [(_EARLIER, -length), *targets, (_LATER, length)]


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
    """Paints a player's face, name and score, with no outline that might suggest a choice."""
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


def _button(kit: DrawingKit, surface: pygame.Surface, button: TargetButton, offer: Offer) -> None:
    target, rect = button.target, button.rect
    ink = "ink" if target.ready else "faint"
    if target.id == "spin" and target.ready:
        fill, line = "gold", 3.5
    elif target.index == offer.focus:
        fill, line = "sky", 3.5
    else:
        fill, line = "card", 1.2
    centre(surface, kit.card(rect.size, fill, ink, line, 9), rect)
    picture, room = _picture_and_words(kit, rect, offer.by_dwell)
    kit.put_picture(surface, target.picture, picture)
    if target.sticker not in ("", target.picture):
        corner = square(picture.topright, picture.w * 0.55).clamp(picture)
        kit.put_picture(surface, target.sticker, corner)
    words = kit.text(target.in_short or target.words)
    if room and words:
        largest = kit.px(26 if target.id == "spin" else 16)
        centre(surface, kit.lettered(words, room.size, largest, ink), room)
    if offer.resting and offer.resting[0] == target.index:
        _ring(kit, surface, square(rect.center, min(rect.size) * 0.92), offer.resting[1])


def _picture_and_words(
    kit: DrawingKit, button: pygame.Rect, by_dwell: bool
) -> tuple[pygame.Rect, pygame.Rect | None]:
    """Divides a button: its words go beside the picture, or under it, or are left out."""
    inside = button.inflate(-kit.px(9), -kit.px(7))
    if button.w < kit.px(NARROWEST_LABEL) * 0.85 and not by_dwell:
        return square(button.center, min(inside.size)), None
    if button.w < button.h * 1.7:
        side = min(inside.w, inside.h * 0.56)
        picture = square((button.centerx, inside.y + side / 2), side)
        under = pygame.Rect(inside.x, picture.bottom, inside.w, inside.bottom - picture.bottom)
        return picture, under
    side = min(inside.h, inside.w * 0.3)
    picture = square((inside.x + side / 2, button.centery), side)
    beside = pygame.Rect(picture.right + 2, inside.y, inside.right - picture.right - 2, inside.h)
    return picture, beside


def _ring(kit: DrawingKit, surface: pygame.Surface, room: pygame.Rect, filled: float) -> None:
    """Paints the ring that fills while a gaze rests on a button."""
    radius, width = room.w * 0.42, room.w * 0.09
    middle, steps = (room.w / 2, room.h / 2), round(filled * RING_STEPS)
    arc = [towards(middle, step / RING_STEPS, radius) for step in range(steps + 1)]
    shapes = [
        vector.circle(middle, radius, "", kit.colour("faint"), width / 4),
        vector.line(arc, WHITE, width * 1.5),
        vector.line(arc, kit.colour("path"), width),
    ]
    surface.blit(vector.rasterise(shapes, room.size), room)

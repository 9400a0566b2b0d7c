"""The still wheel, and the hands that sweep over it, as `core.drawing.dials` defines them."""

from functools import partial

import pygame

from companion.core.drawing import dials
from companion.core.drawing.figures import Inset, towards
from companion.displays.painting import vector
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, slots, square
from companion.protocol.scene import Dial

SMALLEST_PICTURE = 7
"""A slice's picture of fewer pixels than this is left out."""
LOWEST_NAME = 6
"""A slice's name is left out if it has less height than this, in the kit's units."""


def paint_dial(kit: DrawingKit, surface: pygame.Surface, dial: Dial, room: pygame.Rect) -> None:
    for part, place in _parts(dial, room):
        side = min(place.size)
        centre(surface, kit.cached((part, side), partial(_wheel, kit, part, side)), place)


def hands(kit: DrawingKit, dial: Dial, room: pygame.Rect) -> list[Overlay]:
    return [each for part, place in _parts(dial, room) for each in _hands(kit, part, place)]


def _parts(dial: Dial, room: pygame.Rect) -> list[tuple[Dial, pygame.Rect]]:
    """Shares the room among a wheel's dials, of which it can have several."""
    parts = dial.parts()
    places = slots(len(parts), room) if len(parts) > 1 else [room]
    return list(zip(parts, places, strict=True))


def _wheel(kit: DrawingKit, dial: Dial, side: int) -> pygame.Surface:
    radius = side / 2
    drawing = dials.dial(dial.faces, dial.slices, kit.look.high_contrast)
    ground = (vector.element(figure, (radius, radius), radius) for figure in drawing.ground)
    wheel = vector.rasterise(ground, (side, side))
    for label in drawing.labels:
        at = radius * (1 + label.at[0]), radius * (1 + label.at[1])
        if isinstance(label, Inset):
            if radius * label.side >= SMALLEST_PICTURE:
                kit.put_picture(wheel, label.picture, square(at, radius * label.side))
        elif radius * label.height >= kit.px(LOWEST_NAME):
            centre(wheel, _name(kit, label, radius), square(at, 0))
    return wheel


def _name(kit: DrawingKit, label: dials.SliceName, radius: float) -> pygame.Surface:
    room = int(radius * label.width), int(radius * label.height)
    text = kit.lettered(kit.text((label.name,)), room, int(radius * label.largest), label.colour)
    return pygame.transform.rotozoom(text, -label.angle * 360, 1)


def _hands(kit: DrawingKit, dial: Dial, room: pygame.Rect) -> list[Overlay]:
    """Returns the arrows, the hub over their feet, and the riders, which stay upright."""
    radius, middle = min(room.size) / 2, room.center
    arrows, riders = [], []
    for art, angle in zip(dial.hands, dial.angles, strict=False):
        hand = dials.hand(art, kit.look.high_contrast)
        upright = kit.cached(("arrow", art, radius), partial(_arrow, hand, radius))
        turned = pygame.transform.rotozoom(upright, -angle * 360, 1)
        whole = turned.get_rect(center=towards(middle, angle, radius * hand.length / 2))
        inked = turned.get_bounding_rect()
        arrows.append((turned.subsurface(inked), inked.move(whole.topleft)))
        if hand.rider:
            rider = kit.picture(hand.rider.picture, radius * hand.rider.side)
            at = towards(middle, angle, radius * -hand.rider.at[1])
            riders.append((rider, rider.get_rect(center=at)))
    hub = kit.cached(("hub", radius), lambda: _hub(kit, radius))
    return [*arrows, (hub, hub.get_rect(center=middle)), *riders]


def _arrow(hand: dials.HandDrawing, radius: float) -> pygame.Surface:
    """Draws an arrow on a surface that just holds it, since it is turned for every frame."""
    margin = max(figure.line for figure in hand.arrow) * 0.75
    half_width = max(x for figure in hand.arrow for x, _ in figure.corners)
    width = round(radius * 2 * (half_width + margin))
    height = round(radius * (hand.length + 1.5 * margin))
    pivot = width / 2, (height + radius * hand.length) / 2
    elements = (vector.element(figure, pivot, radius) for figure in hand.arrow)
    return vector.rasterise(elements, (width, height))


def _hub(kit: DrawingKit, radius: float) -> pygame.Surface:
    side = round(2 * radius * dials.HUB_RADIUS)
    figures = dials.hub(kit.look.high_contrast)
    elements = (vector.element(figure, (side / 2, side / 2), radius) for figure in figures)
    return vector.rasterise(elements, (side, side))

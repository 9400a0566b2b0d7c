"""The still wheel, and the hands that sweep over it."""

from functools import partial
from math import ceil, cos, sin, tau

import pygame

from companion.core.maps import Point
from companion.core.palette import ink_on, slice_colour
from companion.core.wheel import Face
from companion.displays.painting import vector
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, slots, square
from companion.protocol.scene import Dial

RIM = 0.9
HAND_COLOURS = {"rabbit": "#ffffff", "fox": "#ff8a1e"}
HAND = 0.44
"""Of the radius: the labels begin beyond it."""
MOST_OUTLINED = 60
"""More lines than this run together into a dark blot."""


def towards(middle: Point, angle: float, length: float) -> Point:
    return middle[0] + length * sin(angle * tau), middle[1] - length * cos(angle * tau)


def paint_dial(kit: DrawingKit, surface: pygame.Surface, dial: Dial, room: pygame.Rect) -> None:
    for part, place in _parts(dial, room):
        side = min(place.size)
        centre(surface, kit.cached((part, side), partial(_wheel, kit, part, side)), place)


def _parts(dial: Dial, room: pygame.Rect) -> list[tuple[Dial, pygame.Rect]]:
    parts = dial.parts()
    return list(zip(parts, slots(len(parts), room) if parts[1:] else [room], strict=True))


def _wheel(kit: DrawingKit, dial: Dial, side: int) -> pygame.Surface:
    count = len(dial.faces)
    colours = [face.colour or _usual_colour(kit, n, count) for n, face in enumerate(dial.faces)]
    radius, middle, ink = side / 2, (side / 2, side / 2), kit.colour("ink")
    every = zip(dial.faces, dial.slices, colours, strict=True)
    slices = [(face, span, colour) for face, span, colour in every if span[1] > span[0]]
    line = radius * min(0.024, 0.5 / len(slices))
    edge = ink if len(slices) <= MOST_OUTLINED or kit.look.high_contrast else ""
    shapes = [
        vector.circle(middle, radius * 0.985, kit.colour("accent"), ink, radius * 0.026),
        vector.circle(middle, radius * RIM, "#ffffff", ink, radius * 0.024),
    ]
    for _, (begin, end), colour in slices:
        steps = ceil((end - begin) * 90)
        angles = (begin + (end - begin) * step / steps for step in range(steps + 1))
        arc = [towards(middle, angle, radius * RIM) for angle in angles]
        shapes.append(vector.polygon([middle, *arc], colour, edge, line))
    for bulb in range(20):
        at = towards(middle, bulb / 20, radius * 0.942)
        shapes.append(vector.circle(at, radius * 0.02, kit.colour("glow")))
    wheel = vector.rasterise(shapes, (side, side))
    for face, span, colour in slices:
        _label(kit, wheel, face, span, colour)
    return wheel


def _usual_colour(kit: DrawingKit, index: int, count: int) -> str:
    return "#ffffff" if kit.look.high_contrast else slice_colour(index, count)


def _label(
    kit: DrawingKit, wheel: pygame.Surface, face: Face, span: tuple[float, float], colour: str
) -> None:
    radius, angle = wheel.width / 2, sum(span) / 2
    half = sin(min(span[1] - span[0], 0.5) * tau / 2)
    if face.picture:
        side = radius * min(0.41, 1.3 * half / (1 + half))
        at = towards((radius, radius), angle, radius * RIM - side * 0.6)
        if face.picture.startswith(("player:", "pair:")):  # It is the same colour as its slice.
            kit.put_picture(wheel, "plate", square(at, side))
            side *= 0.7
        elif not face.name.key:  # A photo has corners.
            side *= 0.9
        if side >= 7:
            kit.put_picture(wheel, face.picture, square(at, side))
    elif (height := int(radius * min(0.4, 0.95 * half))) >= kit.px(6):
        room = int(radius * 0.42), height
        text = kit.lettered(kit.text((face.name,)), room, int(radius * 0.24), ink_on(colour))
        # Along the radius, and never upside down.
        text = pygame.transform.rotozoom(text, (90 if angle <= 0.5 else 270) - angle * 360, 1)
        centre(wheel, text, square(towards((radius, radius), angle, radius * 0.66), 0))


def hands(kit: DrawingKit, dial: Dial, room: pygame.Rect) -> list[Overlay]:
    return [each for part, place in _parts(dial, room) for each in _hands(kit, part, place)]


def _hands(kit: DrawingKit, dial: Dial, room: pygame.Rect) -> list[Overlay]:
    """Short, so that a frame changes few rows: a panel on SPI cannot move more."""
    radius, middle = min(room.size) / 2, room.center
    length = radius * (0.5 if dial.hands[0] else HAND)
    overlays, riders = [], []
    for art, angle in zip(dial.hands, dial.angles, strict=False):
        arrow = _arrow(kit, HAND_COLOURS.get(art, "accent"), length, radius)
        turned = pygame.transform.rotozoom(arrow, -angle * 360, 1)
        whole = turned.get_rect(center=towards(middle, angle, length / 2))
        inked = turned.get_bounding_rect()
        overlays.append((turned.subsurface(inked), inked.move(whole.topleft)))
        if art:
            rider = kit.picture(art, radius * 0.26)
            riders.append((rider, rider.get_rect(center=towards(middle, angle, length * 0.42))))
    hub = kit.cached(("hub", radius), lambda: _hub(kit, round(radius * 0.22)))
    return [*overlays, (hub, hub.get_rect(center=middle)), *riders]


def _arrow(kit: DrawingKit, colour: str, length: float, radius: float) -> pygame.Surface:
    """Pointing up, from the middle of the wheel at its foot."""

    def draw() -> pygame.Surface:
        line = radius * 0.026
        head, shaft = radius * 0.13, radius * 0.052
        x, neck, foot = head + 2 * line, 2 * line + radius * 0.19, length + line
        half = [(0, 2 * line), (head, neck), (shaft, neck), (shaft, foot)]
        points = [(x + dx, y) for dx, y in half] + [(x - dx, y) for dx, y in reversed(half)]
        halo = vector.polygon(points, "", "#ffffff", line * 2.6)
        arrow = vector.polygon(points, kit.colour(colour), kit.colour("ink"), line)
        return vector.rasterise([halo, arrow], (round(2 * x), round(length + 3 * line)))

    return kit.cached(("arrow", colour, length), draw)


def _hub(kit: DrawingKit, side: int) -> pygame.Surface:
    gold, ink = kit.colour("gold"), kit.colour("ink")
    cap = vector.circle((side / 2, side / 2), side * 0.43, gold, ink, side * 0.1)
    shine = vector.circle((side * 0.4, side * 0.38), side * 0.1, "#ffffff")
    return vector.rasterise([cap, shine], (side, side))

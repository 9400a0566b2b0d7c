"""A game's map, with whose turn it is and what was spun beside it."""

from collections.abc import Sequence
from itertools import groupby
from math import dist

import pygame

from companion.core.drawing.map_style import PIECE_PULL
from companion.core.maps import MAP_WIDTH, Disc, Map, Photo, Point, Shape, Spot, Sprite, Stroke
from companion.displays.painting import vector
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, square
from companion.log import log
from companion.protocol.scene import Scene

SIDEBAR_WIDTH = 50
"""The sidebar shows whose turn it is, what was spun, and the choice that has the focus."""


def divide(kit: DrawingKit, room: pygame.Rect) -> tuple[pygame.Rect, pygame.Rect]:
    """Returns the map's place and the sidebar's: beside it, or above if the map is then bigger."""
    room = room.inflate(-kit.px(4), -kit.px(4))
    column = min(kit.px(SIDEBAR_WIDTH), room.h // 4 + kit.px(2))
    strip = kit.px(SIDEBAR_WIDTH * 0.8)
    height_beside = min(room.h, (room.w - column) / MAP_WIDTH)
    height_below = min(room.h - strip, room.w / MAP_WIDTH)
    height = max(height_beside, height_below)
    area = pygame.Rect(0, 0, height * MAP_WIDTH, height)
    area.center = room.center
    if height_beside >= height_below:
        area.left = max(area.left, room.left + column)
        return area, pygame.Rect(area.left - column - kit.px(1), area.top, column, area.h)
    area.centery += strip // 2
    return area, pygame.Rect(area.left, area.top - strip - kit.px(1), area.w, strip)


def paint_map(
    kit: DrawingKit, surface: pygame.Surface, scene: Scene, body: Map, room: pygame.Rect
) -> None:
    area, sidebar = divide(kit, room)
    # On a small screen a photo is too fine to read.
    photo = body.photo if kit.is_large and not kit.look.high_contrast else None

    def ground() -> pygame.Surface:
        lawn = kit.card(area.size, body.colour, "faint", 1, 12).copy()
        if photo:
            _photo(lawn, photo)
        _layer(kit, lawn, body.ground if photo else (*body.scenery, *body.ground), body.pivot)
        return lawn

    picture = kit.cached((body.scenery, body.ground, photo, area.size), ground).copy()
    _layer(kit, picture, body.shapes, body.pivot)
    _layer(kit, picture, body.legend, None)
    surface.blit(picture, area)
    paint_sidebar(kit, surface, scene, sidebar)


def _photo(lawn: pygame.Surface, photo: Photo) -> None:
    frame = pygame.FRect(*(each * lawn.height for each in photo.frame))
    seen = frame.clip(lawn.get_rect())
    try:
        whole = pygame.image.load(photo.picture).convert(lawn)
    except (pygame.error, OSError) as error:
        log.warning("%s cannot be shown: %s", photo.picture, error)
        return
    # Only the part that shows is enlarged: the whole might be many times the screen.
    x, y = whole.width / frame.w, whole.height / frame.h
    part = pygame.Rect((seen.x - frame.x) * x, (seen.y - frame.y) * y, seen.w * x, seen.h * y)
    if part := part.clip(whole.get_rect()):
        lawn.blit(pygame.transform.smoothscale(whole.subsurface(part), seen.size), seen)


def spot_at(kit: DrawingKit, body: Map, room: pygame.Rect, at: Point, bare: bool) -> Spot | None:
    """Finds the nearest spot within reach. A piece counts as a little nearer than it is.

    `bare` ignores the pieces.
    """
    area, _ = divide(kit, room)

    def distance(spot: Spot) -> float:
        x, y = _pixel(kit, spot.at, area.h, body.pivot)
        middle = area.x + x + spot.nudge[0] * area.h, area.y + y + spot.nudge[1] * area.h
        return dist(middle, at) * (PIECE_PULL if spot.thing else 1)

    spots = [spot for spot in body.spots if not (bare and spot.thing)]
    nearest = min(spots, key=distance, default=None)
    return nearest if nearest and distance(nearest) <= body.reach * area.h else None


def pieces(kit: DrawingKit, body: Map, room: pygame.Rect) -> list[Overlay]:
    area, _ = divide(kit, room)
    placed = (_sprite(kit, piece, area.h, body.pivot) for piece in (*body.pieces, *body.signs))
    return [(picture, rect.move(area.topleft).clamp(area)) for picture, rect in placed]


def paint_sidebar(kit: DrawingKit, surface: pygame.Surface, scene: Scene, bar: pygame.Rect) -> None:
    side, upright = min(bar.size), bar.h > bar.w
    pitch = min(side, max(bar.size) / 4)

    def slot(place: float) -> pygame.Rect:
        along = (place + 0.5) * pitch
        at = (bar.centerx, bar.y + along) if upright else (bar.x + along, bar.centery)
        return square(at, pitch * 0.94)

    def on_card(picture: str, room: pygame.Rect, fill: str) -> None:
        centre(surface, kit.card(room.size, fill, "ink", 2, 11), room)
        kit.put_picture(surface, picture, room.scale_by(0.84))

    if scene.player:
        on_card(f"seat:{scene.player}", slot(0), "card")
    for place, picture in enumerate(scene.beside, start=1):
        kit.put_picture(surface, picture, slot(place).scale_by(0.9))
    if scene.chosen:
        on_card(scene.chosen, slot(max(bar.size) / pitch - 1), "gold")


def _pixel(kit: DrawingKit, at: Point, scale: float, pivot: Point | None) -> Point:
    """Returns the pixel of a point on the map, which is turned about its pivot if it has one."""
    x, y = at
    if pivot:
        for _ in range(kit.look.map_rotation // 90):
            x, y = pivot[0] - (y - pivot[1]), pivot[1] + (x - pivot[0])
    return x * scale, y * scale


def _sprite(kit: DrawingKit, sprite: Sprite, scale: float, pivot: Point | None) -> Overlay:
    x, y = _pixel(kit, sprite.at, scale, pivot)
    picture = kit.picture(sprite.picture, sprite.size * scale)
    middle = round(x + sprite.nudge[0] * scale), round(y + sprite.nudge[1] * scale)
    return picture, picture.get_rect(center=middle)


def _layer(
    kit: DrawingKit, surface: pygame.Surface, shapes: Sequence[Shape], pivot: Point | None
) -> None:
    """Paints shapes in their order. Discs and strokes that follow each other are drawn at once."""
    scale = surface.height

    def element(shape: Disc | Stroke) -> str:
        width = shape.width * scale
        if isinstance(shape, Stroke):
            points = (_pixel(kit, point, scale, pivot) for point in shape.points)
            return vector.line(points, kit.colour(shape.colour), width, shape.dashed)
        fill, edge = kit.colour(shape.fill), kit.colour(shape.edge)
        at = _pixel(kit, shape.at, scale, pivot)
        return vector.circle(at, shape.radius * scale, fill, edge, width, shape.dashed)

    for _, group in groupby(shapes, lambda shape: isinstance(shape, Sprite)):
        run = list(group)
        surface.blits([_sprite(kit, s, scale, pivot) for s in run if isinstance(s, Sprite)])
        if elements := [element(shape) for shape in run if not isinstance(shape, Sprite)]:
            surface.blit(vector.rasterise(elements, surface.size), (0, 0))

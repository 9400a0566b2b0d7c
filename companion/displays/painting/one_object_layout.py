"""For cortical visual impairment: one bright object at a time, on a black ground."""

import pygame

from companion.core.drawing.figures import towards
from companion.core.maps import Map
from companion.displays.painting import vector
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, square
from companion.protocol.scene import Cards, Carousel, Chart, Code, Dial, Poster, Result, Scene

GROUND, BRIGHT = "#000000", "#ffe600"
WORDS = "#8c8c8c"
"""Dim, so that a helper can read them and they do not compete; still 6:1 against the ground."""
BAND = 54


def _the_object(scene: Scene) -> str:
    match scene.body:
        case Carousel(picture=picture):
            return picture
        case Poster(pictures):
            people = (each for each in pictures if each.startswith("seat:"))
            return scene.chosen or next(people, pictures[0])
        case Map() | Chart() | Cards():
            return scene.chosen or (f"seat:{scene.player}" if scene.player else "wheel")
    return ""


class OneObjectLayout:
    def __init__(self, kit: DrawingKit) -> None:
        self._kit = kit

    def backdrop(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect:
        kit, whole = self._kit, surface.get_rect()
        surface.fill(GROUND)
        band = pygame.Rect(0, whole.h - kit.px(BAND), whole.w, kit.px(BAND))
        room = square((whole.centerx, band.top / 2), min(whole.w, band.top) * 0.92)
        if isinstance(scene.body, Code):  # It is for a parent's eyes.
            from companion.displays.painting.code import paint_code

            surface.fill("#ffffff", above := pygame.Rect(0, 0, whole.w, band.top))
            paint_code(kit, surface, scene.body, above)
        elif isinstance(scene.body, Result):
            self._result(surface, scene.body, room)
        elif isinstance(scene.body, Cards) and scene.body.focus < len(scene.body.faces):
            self._card(surface, room)
            kit.put_face(surface, scene.body.faces[scene.body.focus], room.scale_by(0.8))
        elif picture := _the_object(scene):
            self._card(surface, room)
            kit.put_picture(surface, picture, room.scale_by(0.8))
        words = band.inflate(-kit.px(44), -kit.px(2))
        text = kit.text(scene.title + scene.caption * (scene.caption != scene.title))
        centre(surface, kit.lettered(text, words.size, kit.px(16), WORDS), words)
        for count in scene.counts[:1]:
            mark = square((band.x + kit.px(11), band.centery), kit.px(20))
            centre(surface, kit.lettered(str(count.number), mark.size, kit.px(16), WORDS), mark)
        if set(scene.badges) - {"mute"}:
            mark = square((band.right - kit.px(11), band.centery), kit.px(20))
            seeded = scene.badges in (("seed",), ("mute", "seed"))
            centre(
                surface, kit.lettered("#" if seeded else "!", mark.size, kit.px(16), WORDS), mark
            )
        return room

    def _card(self, surface: pygame.Surface, room: pygame.Rect) -> None:
        centre(surface, self._kit.card(room.size, BRIGHT, "", 0, 30), room)

    def _result(self, surface: pygame.Surface, body: Result, room: pygame.Rect) -> None:
        """Several hands share one card. It shifts with each spin, to show that it is new."""
        count, whole = len(body.faces), surface.get_rect()
        side = min(room.h, whole.w * 0.9 / count)
        card = pygame.Rect(0, 0, side * count, side)
        card.center = room.centerx + self._kit.px(12) * (body.serial % 2 * 2 - 1), room.centery
        self._card(surface, card)
        for nth, face in enumerate(body.faces):
            at = card.x + side * (nth + 0.5), card.centery
            self._kit.put_face(surface, face, square(at, side * 0.8))

    def overlays(self, scene: Scene, room: pygame.Rect) -> list[Overlay]:
        kit, moving = self._kit, []
        if isinstance(scene.body, Dial) and scene.body.angles:
            # The wheel would be clutter: one light goes round in place of the arrow.
            side = round(room.h * 0.3)
            disc = vector.circle((side / 2, side / 2), side / 2 - 1, BRIGHT)
            light = kit.cached(("light", side), lambda: vector.rasterise([disc], (side, side)))
            at = towards(room.center, scene.body.angles[0], room.h * 0.33)
            moving.append((light, light.get_rect(center=at)))
        if scene.timer:
            bar = kit.card((max(2, round(kit.rect.w * scene.timer)), kit.px(2)), WORDS, "", 0, 0)
            moving.append((bar, bar.get_rect(bottom=kit.rect.bottom)))
        return moving

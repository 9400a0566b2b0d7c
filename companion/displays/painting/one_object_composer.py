"""For cortical visual impairment: one bright object at a time, on a black ground."""

import pygame

from companion.core.drawing.figures import towards
from companion.core.drawing.pictures import parse
from companion.core.maps import Map
from companion.core.palette import BLACK, HIGH_CONTRAST, WHITE
from companion.displays.painting import code, vector
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, square
from companion.protocol.scene import Cards, Carousel, Chart, Code, Dial, Poster, Result, Scene

GROUND, BRIGHT = BLACK, HIGH_CONTRAST["gold"]
WORDS = "#8c8c8c"
"""The words are for a grown-up, and dim so as not to compete. Their contrast is still 6:1."""
BAND_HEIGHT = 54


def _the_object(scene: Scene) -> str:
    """Chooses the one picture that stands for a scene, or "" if it has none."""
    match scene.body:
        case Carousel(picture=picture):
            return picture
        case Poster(pictures):
            people = (each for each in pictures if parse(each).kind == "seat")
            return scene.chosen or next(people, pictures[0])
        case Map() | Chart() | Cards():
            return scene.chosen or (f"seat:{scene.player}" if scene.player else "wheel")
    return ""


class OneObjectComposer:
    def __init__(self, kit: DrawingKit) -> None:
        self._kit = kit

    def backdrop(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect:
        kit, whole = self._kit, surface.get_rect()
        surface.fill(GROUND)
        band = pygame.Rect(0, whole.h - kit.px(BAND_HEIGHT), whole.w, kit.px(BAND_HEIGHT))
        room = square((whole.centerx, band.top / 2), min(whole.w, band.top) * 0.92)
        if isinstance(scene.body, Code):  # It is for a parent's eyes.
            above = pygame.Rect(0, 0, whole.w, band.top)
            surface.fill(WHITE, above)
            code.paint_code(kit, surface, scene.body, above)
        elif isinstance(scene.body, Result):
            self._result(surface, scene.body, room)
        elif isinstance(scene.body, Cards) and scene.body.focus < len(scene.body.faces):
            self._card(surface, room)
            kit.put_face(surface, scene.body.faces[scene.body.focus], room.scale_by(0.8))
        elif picture := _the_object(scene):
            self._card(surface, room)
            kit.put_picture(surface, picture, room.scale_by(0.8))
        self._band(surface, scene, band)
        return room

    def _band(self, surface: pygame.Surface, scene: Scene, band: pygame.Rect) -> None:
        """Writes the words, with a count to their left and a sign of any trouble to their right."""
        kit = self._kit

        def write(text: str, room: pygame.Rect) -> None:
            centre(surface, kit.lettered(text, room.size, kit.px(16), WORDS), room)

        words = scene.title if scene.caption == scene.title else scene.title + scene.caption
        write(kit.text(words), band.inflate(-kit.px(44), -kit.px(2)))
        if scene.counts:
            corner = square((band.x + kit.px(11), band.centery), kit.px(20))
            write(str(scene.counts[0].number), corner)
        corner = square((band.right - kit.px(11), band.centery), kit.px(20))
        notices = set(scene.badges) - {"mute", "camera"}
        if "camera" in scene.badges:
            kit.put_picture(surface, "camera", corner.move(0, kit.px(11) if notices else 0))
            corner.y -= kit.px(11)
        if notices:
            write("#" if notices == {"seed"} else "!", corner)

    def _card(self, surface: pygame.Surface, room: pygame.Rect) -> None:
        centre(surface, self._kit.card(room.size, BRIGHT, "", 0, 30), room)

    def _result(self, surface: pygame.Surface, body: Result, room: pygame.Rect) -> None:
        """Paints all hands on one card, which shifts with each spin to show that it is new."""
        count, whole = len(body.faces), surface.get_rect()
        side = min(room.h, whole.w * 0.9 / count)
        card = pygame.Rect(0, 0, side * count, side)
        way = 1 if body.serial % 2 else -1
        card.center = room.centerx + way * self._kit.px(12), room.centery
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

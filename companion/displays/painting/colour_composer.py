"""Lays a scene out on a colour screen: a title, the body, and a band for the caption."""

from collections.abc import Callable
from math import ceil

import pygame

from companion.core.maps import Lead, Map, Point
from companion.core.phrases import Words
from companion.displays.painting import cards, chart, code, dial, lettering, maps, picture_screens
from companion.displays.painting.drawing_kit import DrawingKit, Overlay, centre, square
from companion.protocol.aims import Aim, Tap, TapOnMap
from companion.protocol.device_events import Turn
from companion.protocol.scene import (
    Cards,
    Carousel,
    Chart,
    Code,
    Count,
    Dial,
    Poster,
    Result,
    Scene,
)
from companion.protocol.view import Offer

MOST_DOTS = 24
"""The row of dots that shows the place in a list has at most this many."""
TITLE_HEIGHTS, BAND_HEIGHTS = (27, 40, 56), (48, 68, 90, 120, 160)
"""The title and the band each take the first height in which their words can be read."""
MAP_BAND_HEIGHT = 42
READABLE, READABLE_UNDER_A_MAP = 15, 13
"""Smaller words are allowed under a map, which would be hard to follow if it kept changing size."""
SMALLEST_BODY = 76
BADGE_PITCH = 21
LEAD_WIDTH = 46
COUNT_PITCH = 48


class ColourComposer:
    def __init__(self, kit: DrawingKit) -> None:
        self._kit = kit

    def _regions(self, scene: Scene) -> tuple[pygame.Rect, pygame.Rect, pygame.Rect]:
        """Divides the screen into the title, the body and the band."""
        whole, px = self._kit.rect, self._kit.px
        top = bottom = 0
        if scene.title:
            top = self._height(scene, scene.title, TITLE_HEIGHTS, self._title_room)
        if scene.caption or not isinstance(scene.body, Dial):
            # A map needs every row that it can get.
            tried = (
                (MAP_BAND_HEIGHT, *BAND_HEIGHTS) if isinstance(scene.body, Map) else BAND_HEIGHTS
            )
            heights = tuple(h for h in tried if top + px(h + SMALLEST_BODY) <= whole.h)
            bottom = self._height(scene, scene.caption, heights, self._caption_room)
        return (
            pygame.Rect(0, 0, whole.w, top),
            pygame.Rect(0, top, whole.w, whole.h - top - bottom),
            pygame.Rect(0, whole.h - bottom, whole.w, bottom),
        )

    def _height(
        self,
        scene: Scene,
        words: Words,
        heights: tuple[int, ...],
        inside: Callable[[Scene, pygame.Rect], pygame.Rect],
    ) -> int:
        """Returns the first of the heights at which the words can be read, or else the last."""
        kit, text = self._kit, self._kit.text(words)
        size = kit.px(READABLE_UNDER_A_MAP if isinstance(scene.body, Map) else READABLE)
        for height in map(kit.px, heights):
            room = inside(scene, pygame.Rect(0, 0, kit.rect.w, height))
            if lettering.fits(lettering.with_breaks(text, room.w, size), room.size, size):
                break
        return height

    def _title_room(self, scene: Scene, title: pygame.Rect) -> pygame.Rect:
        room = title.inflate(-self._kit.px(12), -self._kit.px(2))
        if card := self._player_card(scene):
            room.w -= card.w + self._kit.px(2)
        return room

    def _caption_room(self, scene: Scene, band: pygame.Rect) -> pygame.Rect:
        px = self._kit.px
        room = band.inflate(-px(12), -px(2))
        room.w -= px(BADGE_PITCH + 1) * ceil(len(scene.badges) / 2)
        if scene.place:
            room.h -= px(8)
        if isinstance(scene.body, Map) and scene.body.lead:
            room.x += px(LEAD_WIDTH + 2)
            room.w -= px(LEAD_WIDTH + 2)
        return room

    def _player_card(self, scene: Scene) -> pygame.Rect | None:
        """Returns the corner that shows whose turn it is. A sidebar has that already."""
        if not scene.player or isinstance(scene.body, Map) or _is_result_with_sidebar(scene):
            return None
        whole, gap = self._kit.rect, self._kit.px(3)
        side = self._kit.px(42 if whole.w > whole.h else 34)
        return pygame.Rect(whole.right - side - gap, gap, side, side)

    def backdrop(self, scene: Scene, surface: pygame.Surface) -> pygame.Rect:
        kit = self._kit
        title, room, band = self._regions(scene)
        surface.fill(kit.colour("paper"))
        if isinstance(scene.body, Dial):
            room = room.inflate(-kit.px(4), -kit.px(4))
        self._body(surface, scene, room)
        if scene.title:
            self._write(surface, scene.title, self._title_room(scene, title), 20, "ink")
        if band.h:
            surface.fill(kit.colour("band"), band)
            self._write(surface, scene.caption, self._caption_room(scene, band), 25, "lettering")
        if isinstance(scene.body, Map) and scene.body.lead:
            self._lead(surface, scene.body.lead, band)
        if scene.place:
            self._place(surface, *scene.place, band.bottom - kit.px(4))
        if card := self._player_card(scene):
            centre(surface, kit.card(card.size, "card", "ink", 2, 11), card)
            kit.put_picture(surface, f"seat:{scene.player}", card.scale_by(0.84))
        self._counts(surface, scene.counts)
        self._badges(surface, scene.badges)
        return room

    def _body(self, surface: pygame.Surface, scene: Scene, room: pygame.Rect) -> None:
        kit = self._kit
        match scene.body:
            case Dial() as body:
                picture_screens.rays(kit, surface, "sky")
                dial.paint_dial(kit, surface, body, room)
            case Map() as body:
                maps.paint_map(kit, surface, scene, body, room)
            case Result() as body:
                taken = kit.px(COUNT_PITCH) * len(scene.counts)
                picture_screens.paint_result(kit, surface, body, room, taken)
                if _is_result_with_sidebar(scene):
                    maps.paint_sidebar(kit, surface, scene, maps.divide(kit, room)[1])
            case Carousel() as body:
                picture_screens.paint_carousel(kit, surface, body, room)
            case Poster() as body:
                picture_screens.paint_poster(kit, surface, body, scene.chosen, room)
            case Code() as body:
                code.paint_code(kit, surface, body, room)
            case Cards() as body:
                cards.paint_cards(kit, surface, body, room)
            case Chart() as body:
                chart.paint_chart(kit, surface, body, room)

    def _write(
        self, surface: pygame.Surface, words: Words, room: pygame.Rect, size: int, colour: str
    ) -> None:
        """Writes words as near the middle of the screen as their room allows."""
        kit = self._kit
        broken = lettering.with_breaks(kit.text(words), room.w, kit.px(READABLE_UNDER_A_MAP))
        text = kit.lettered(broken, room.size, kit.px(size), colour)
        surface.blit(text, text.get_rect(center=(kit.rect.centerx, room.centery)).clamp(room))

    def _place(self, surface: pygame.Surface, focus: int, count: int, y: int) -> None:
        """Shows the place in a list as a row of dots, of which one is lit."""
        kit, dots = self._kit, min(count, MOST_DOTS)
        for dot in range(dots):
            x = kit.rect.centerx + (dot - (dots - 1) / 2) * kit.px(9)
            if dot == focus * dots // count:
                mark = kit.card((kit.px(8), kit.px(4)), "gold", "", 0, 2)
            else:
                mark = kit.card((kit.px(3), kit.px(3)), "track", "", 0, 2)
            centre(surface, mark, square((x, y), 0))

    def _lead(self, surface: pygame.Surface, lead: Lead, band: pygame.Rect) -> None:
        """Shows at the start of the band the leader's shape under a crown, and their margin."""
        kit, px = self._kit, self._kit.px
        card = pygame.Rect(px(3), band.bottom - px(41), px(LEAD_WIDTH), px(40))
        centre(surface, kit.card(card.size, "card", "", 0, 8), card)
        x = card.x + px(13)
        kit.put_picture(surface, f"player:{lead.player}", square((x, card.y + px(27)), px(22)))
        kit.put_picture(surface, "crown", square((x, card.y + px(10)), px(21)))
        room = pygame.Rect(card.x + px(24), card.y, px(LEAD_WIDTH - 25), card.h)
        centre(surface, kit.lettered(f"+{lead.margin}", room.size, px(17)), room)

    def _counts(self, surface: pygame.Surface, counts: tuple[Count, ...]) -> None:
        kit, px = self._kit, self._kit.px
        for nth, count in enumerate(counts):
            card = pygame.Rect(px(3), px(3 + COUNT_PITCH * nth), px(40), px(COUNT_PITCH - 3))
            centre(surface, kit.card(card.size, "card", "ink", 2, 9), card)
            kit.put_picture(surface, count.picture, square((card.centerx, card.y + px(14)), px(22)))
            room = pygame.Rect(card.x + px(2), card.y + px(23), card.w - px(4), px(20))
            centre(surface, kit.lettered(str(count.number), room.size, px(17)), room)

    def _badges(self, surface: pygame.Surface, badges: tuple[str, ...]) -> None:
        """Stacks the badges two high at the end of the band, where they cover nothing."""
        kit, pitch = self._kit, self._kit.px(BADGE_PITCH)
        right, bottom = kit.rect.bottomright
        for nth, badge in enumerate(badges):
            at = right - pitch * (nth // 2 + 0.6), bottom - pitch * (nth % 2 + 0.6)
            chip = square(at, pitch * 0.95)
            centre(surface, kit.card(chip.size, "card", "", 0, 5), chip)
            kit.put_picture(surface, badge, chip.scale_by(0.88))

    def aim_at(self, scene: Scene, offer: Offer, at: Point, bare: bool) -> Aim | Turn | None:
        """Returns what a tap there would mean. `bare` ignores the pieces, for the end of a drag."""
        kit = self._kit
        _, room, band = self._regions(scene)
        by_id = {target.id: target.index for target in offer.targets}
        match scene.body:
            case Map() as body if room.collidepoint(at):
                if spot := maps.spot_at(kit, body, room, at, bare):
                    return TapOnMap(spot.place, spot.thing)
            case Carousel() as body if offer.focus is not None and "spin" not in by_id:
                focus, count = scene.place or (offer.focus, None)
                places = picture_screens.carousel_cards(kit, room)
                shown = body.before, body.picture, body.after
                for step, place, picture in zip((-1, 0, 1), places, shown, strict=True):
                    if picture and place.collidepoint(at):
                        return Tap((focus + step) % count if count else focus)
            case Result() if scene.place and "spin" in by_id and room.collidepoint(at):
                return Tap(by_id["spin"])
            case Cards() as body:
                for nth, place in cards.card_places(kit, body, room).items():
                    if place.collidepoint(at) and body.ids[nth] in by_id:
                        return Tap(by_id[body.ids[nth]])
        if scene.place and band.collidepoint(at) and not kit.is_large:
            # The band is the only way to choices that have no picture on this screen. Its left
            # third goes back, its right third goes on, and its middle chooses.
            way = int(3 * at[0] / band.w) - 1
            return Turn(way, 0.0) if way else Tap(by_id.get("spin", scene.place[0]))
        return None

    def overlays(self, scene: Scene, room: pygame.Rect) -> list[Overlay]:
        kit, moving = self._kit, []
        if isinstance(scene.body, Dial):
            moving = dial.hands(kit, scene.body, room)
        elif isinstance(scene.body, Map):
            moving = maps.pieces(kit, scene.body, room)
        if scene.timer:
            height = kit.px(7)
            length = max(height, round(kit.rect.w * scene.timer))
            bar = kit.card((length, height), "gold", "ink", 1, 3)
            moving.append((bar, bar.get_rect(left=0, centery=room.bottom - kit.px(1))))
        return moving


def _is_result_with_sidebar(scene: Scene) -> bool:
    """Whether a result stands in for a map, and so has its players in the same corners."""
    return isinstance(scene.body, Result) and bool(scene.chosen)

"""A large screen, or one for a gaze: the scene on the left, and its targets on the right."""

import pygame
from msgspec.structs import replace

from companion.core.maps import Map, Point
from companion.displays.painting import target_panel
from companion.displays.painting.drawing_kit import SMALL_SIDE, DrawingKit, Look
from companion.displays.painting.painter import Painter, dim
from companion.protocol.aims import Aim, Tap
from companion.protocol.device_events import Turn
from companion.protocol.scene import Carousel, Scene
from companion.protocol.view import Offer

SHORTER_SIDE = 380
"""A large screen's side in the kit's units: words and margins take less of it."""
NARROW, WIDE, FOR_DWELL = 0.27, 0.56, 0.45
"""The panel's share of the width."""


def _without_neighbours(scene: Scene) -> Scene:
    """Takes the list out of a scene.

    The panel has the whole list, and only what can be chosen may look like a choice.
    """
    body = scene.body
    alone = replace(body, before="", after="") if isinstance(body, Carousel) else body
    return replace(scene, body=alone, place=None)


class TablePainter:
    def __init__(self, size: tuple[int, int], look: Look, is_large: bool) -> None:
        self.look, self.frame = look, pygame.Surface(size, 0, 32)
        self._shorter_side = SHORTER_SIDE if is_large else SMALL_SIDE
        self._kit = DrawingKit(size, look, self._shorter_side)
        self._painters: dict[int, Painter] = {}
        self._panel = pygame.Rect(0, 0, 0, 0)
        self._painted: tuple[Offer, str, bool] | None = None

    def _panel_for(self, scene: Scene, offer: Offer) -> pygame.Rect:
        """Places the panel. A long list takes room from a picture, but never from a map."""
        width, height = self.frame.size
        share = FOR_DWELL if offer.by_dwell else NARROW
        fits = target_panel.fits_with_words(self._kit, offer, (round(width * share), height))
        if not (fits or offer.by_dwell or isinstance(scene.body, Map)):
            share = WIDE
        return pygame.Rect(width - round(width * share), 0, round(width * share), height)

    def _painter(self, panel: pygame.Rect) -> Painter:
        """Returns the painter of the part of the screen that the panel leaves free."""
        if panel.x not in self._painters:
            size = panel.x, panel.h
            side = SMALL_SIDE
            if self._kit.is_large:
                # Words keep their size, and the part must still count as a large screen.
                side = round(self._shorter_side * min(size) / min(self.frame.size))
                side = max(side, SMALL_SIDE + 1)
            self._painters[panel.x] = Painter(size, self.look, False, side)
        return self._painters[panel.x]

    def prepare(self, scene: Scene) -> None:
        if self._panel:
            self._painter(self._panel).prepare(_without_neighbours(scene))

    def paint(self, scene: Scene, offer: Offer) -> pygame.Rect | None:
        panel = self._panel_for(scene, offer)
        painter, moved = self._painter(panel), panel != self._panel
        changed = painter.paint(_without_neighbours(scene))
        if moved:
            changed = painter.frame.get_rect()
        self._panel, changes = panel, []
        if changed:
            changes.append(self.frame.blit(painter.frame, changed, changed))
        shown = replace(offer, question=0), scene.player, scene.dim
        if moved or shown != self._painted:
            self._painted, surface = shown, self.frame.subsurface(panel)
            target_panel.paint_panel(self._kit, surface, offer, scene.player)
            if scene.dim:
                dim(surface)
            changes.append(panel)
        return changes[0].unionall(changes) if changes else None

    def buttons(self, offer: Offer) -> list[target_panel.TargetButton]:
        placed = target_panel.buttons(self._kit, offer, self._panel.size)
        return [replace(button, rect=button.rect.move(self._panel.topleft)) for button in placed]

    def aim_at(self, at: Point, offer: Offer, bare: bool) -> Aim | Turn | None:
        for button in self.buttons(offer):
            if button.rect.collidepoint(at):
                return Turn(button.step, 0.0) if button.step else Tap(button.target.index)
        # For a gaze, the scene is the place to rest.
        in_the_scene = at[0] < self._panel.x and not offer.by_dwell
        return self._painter(self._panel).aim_at(at, offer, bare) if in_the_scene else None

"""The real display in memory, over the simulator, with a finger, a mouse and a gaze."""

import pygame

from companion.core.maps import Point
from companion.displays.display import Display
from companion.protocol.aims import Aim, Tap, TapOnMap
from companion.protocol.device_events import PointerMoved
from tools.simulation.simulator import Table


class Screen(Display):
    def __init__(self, table: Table, size: tuple[int, int]) -> None:
        super().__init__()
        self.table, self.size, self.frame = table, size, pygame.Surface(size)
        self.resize(size)
        self.use_a_pointer()
        table.on_change = self.repaint
        self.repaint()

    def repaint(self) -> None:
        box = self.table.box
        self.show(box.scene(), box.settings, box.offer)

    def present(self, frame: pygame.Surface, changed: pygame.Rect) -> None:
        self.frame.blit(frame, changed, changed)

    def send(self, *moves: PointerMoved) -> None:
        for move in moves:
            for event in self.interpret(move, self.table.now):
                self.table.send(event)

    def find(self, wanted: Aim | str | int, bare: bool = False) -> Point:
        """Finds the middle of the area in which a tap means what is wanted.

        A text is a target's id. A number is a place on the map, whatever piece is on it.
        """
        if isinstance(wanted, str):
            wanted = Tap(next(t.index for t in self._offer.targets if t.id == wanted))
        if isinstance(wanted, int):
            wanted, bare = TapOnMap(wanted), True
        grid = ((x / 48, y / 36) for x in range(48) for y in range(36))
        hits = [at for at in grid if self._aim_at(at, bare) == wanted]
        if not hits:
            raise LookupError(f"{wanted} is nowhere on the screen")
        return sum(x for x, _ in hits) / len(hits), sum(y for _, y in hits) / len(hits)

    def drag(self, start: Point, end: Point, by_finger: bool = True) -> None:
        self.send(PointerMoved(start, "down", by_finger), PointerMoved(end, "up", by_finger))
        self.table.wait(0.01)
        self.table.settle()

    def tap(self, *wanted: Aim | str | int) -> None:
        for each in wanted:
            at = self.find(each)
            self.drag(at, at)

    def gaze(self, at: Point, seconds: float) -> None:
        self.send(PointerMoved(at, "move"))
        self.table.wait(seconds)

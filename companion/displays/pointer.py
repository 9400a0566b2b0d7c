"""Turns a mouse, a finger or a gaze on the box's own screen into events."""

from collections.abc import Callable
from math import dist

from msgspec.structs import replace

from companion.core.maps import Piece, Point
from companion.protocol.aims import Aim, Drag, Rest, Tap, TapOnMap
from companion.protocol.device_events import Edge, Event, Pointed, PointerMoved, Turn
from companion.protocol.view import Offer

SOURCE, BUTTON = "pointer", "mouse:left"
JITTER = 0.008
"""A smaller move, as a share of the screen, does not count: a mouse wired as a switch creeps."""
SHORTEST_DRAG = 0.025
AimAt = Callable[[Point, bool], Aim | Turn | None]
"""Tells what a point means. Its flag asks it to ignore the pieces on a map."""


class Pointer:
    def __init__(self) -> None:
        self._offer = Offer()
        self._at: Point | None = None
        self._at_first: Point | None = None
        """Where the pointer was when this question came up."""
        self._has_moved = self._is_the_button = False
        self._down: tuple[int, Aim | Turn] | None = None
        """The question and the aim of a press that has not been let go yet."""
        self._pressed_at: Point = (0.0, 0.0)
        self._over: int | None = None
        """The target that a gaze rests on."""

    def shown(self, offer: Offer, aim_at: AimAt) -> None:
        """Notes what the screen now offers.

        A target that comes up under a resting gaze counts only once the gaze has left it.
        """
        is_new = offer.question != self._offer.question
        self._offer = offer
        if is_new:
            self._at_first, self._has_moved = self._at, False
            self._over = _target(aim_at(self._at, False)) if self._at and offer.by_dwell else None

    def handle(self, event: PointerMoved, aim_at: AimAt, now: float) -> list[Event]:
        self._at = event.at
        if self._at_first is None:
            self._at_first = event.at
        if dist(self._at_first, event.at) > JITTER:
            self._has_moved = True
        if event.change == "move":
            return self._rest(aim_at) if self._offer.by_dwell and not event.by_finger else []
        if event.change == "down":
            return self._press(event, aim_at(event.at, False), now)
        return self._release(event.at, aim_at(event.at, True), now)

    def _rest(self, aim_at: AimAt) -> list[Event]:
        assert self._at
        before, self._over = self._over, _target(aim_at(self._at, False))
        return [] if before == self._over else [Pointed(self._offer.question, Rest(self._over))]

    def _press(self, event: PointerMoved, aim: Aim | Turn | None, now: float) -> list[Event]:
        """Begins a tap or a drag, or presses the button.

        A switch interface sends a bare click, so a click that points at nothing is the button.
        """
        self._down, self._pressed_at = None, event.at
        if aim and (self._has_moved or event.by_finger):
            self._down = self._offer.question, aim
            return []
        # A finger that misses every choice of a list must not take whichever is in focus.
        spins = any(target.id == "spin" for target in self._offer.targets)
        self._is_the_button = not event.by_finger or (spins and self._offer.focus is None)
        return [Edge(SOURCE, BUTTON, True, now)] if self._is_the_button else []

    def _release(self, at: Point, end: Aim | Turn | None, now: float) -> list[Event]:
        down, self._down = self._down, None
        if down is None:
            was_the_button, self._is_the_button = self._is_the_button, False
            return [Edge(SOURCE, BUTTON, False, now)] if was_the_button else []
        question, aim = down
        if isinstance(aim, Turn):
            return [replace(aim, at=now)]
        if isinstance(aim, TapOnMap) and aim.thing and isinstance(end, TapOnMap):
            dragged = end.place != aim.place and dist(at, self._pressed_at) > SHORTEST_DRAG
            if dragged:
                aim = Drag(Piece(aim.thing, aim.place), end.place)
        return [Pointed(question, aim)]


def _target(aim: Aim | Turn | None) -> int | None:
    return aim.target if isinstance(aim, Tap) else None

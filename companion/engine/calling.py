"""The wait before a spin that nobody has to press for."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.engine.activity import MENU, Activity, BoxState
from companion.engine.gestures import Gesture
from companion.engine.scanning import Countdown
from companion.protocol.dialogue import AwaitCall, Choice, option
from companion.protocol.scene import Scene


class Calling(Activity):
    """Counts down to the next spin.

    A press stops it, or a player with one switch would never be offered the menu.
    """

    takes_presses = True

    def __init__(self, state: BoxState, request: AwaitCall) -> None:
        super().__init__(state)
        self._scene, self.upcoming = request.scene, request.upcoming
        self._countdown = Countdown(request.seconds)

    def gesture(self, gesture: Gesture, now: float) -> None:
        super().gesture(gesture, now)
        if gesture.kind == "back":
            self.go_back()
        elif gesture.kind != "turn":
            self._pause(now)

    def targets(self) -> Sequence[Choice[Any]]:
        return option("point.pause", "pass", None), MENU

    def point(self, target: int, now: float) -> None:
        if self.targets()[target] is MENU:
            self.go_back()
        else:
            self._pause(now)

    def _pause(self, now: float) -> None:
        self.state.acknowledge("choose")
        self.state.gestures.need_rest(now)
        self.answer = False

    def tick(self, now: float) -> None:
        due = self._countdown.expired(now, self.state.narrator.idle)
        if due and not self.state.gestures.deciding:
            self.answer = True

    def deadline(self, now: float) -> float | None:
        return self._countdown.next_step(now)

    def scene(self, now: float) -> Scene:
        return replace(self._scene, timer=self._countdown.left(now))

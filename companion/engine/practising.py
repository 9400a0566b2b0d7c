"""The wait for one press in a practice game."""

from collections.abc import Sequence
from typing import Any

from companion.engine.activity import Activity, BoxState
from companion.engine.gestures import Gesture
from companion.engine.scanning import Countdown
from companion.protocol.dialogue import BACK, AwaitPress, Beat, Choice, option
from companion.protocol.scene import Scene

MOST_REMINDERS = 2


class AwaitingPress(Activity):
    """Carries out an `AwaitPress`. It takes no press until all that came before has been told."""

    def __init__(self, state: BoxState, request: AwaitPress) -> None:
        super().__init__(state)
        self.player, self.request = state.person_at(request.player), request
        self._countdown = Countdown(request.seconds)
        self._reminders_left = MOST_REMINDERS

    @property
    def invites(self) -> bool:
        return self.request.game is not None

    def gesture(self, gesture: Gesture, now: float) -> None:
        super().gesture(gesture, now)
        if gesture.kind == "back":
            self.go_back()
        elif gesture.kind == "press" and self.takes_presses:
            self._take_press(now)

    def targets(self) -> Sequence[Choice[Any]]:
        return option("practice.now", "press", None), BACK

    def is_ready(self, target: int) -> bool:
        return self.takes_presses or self.targets()[target] is BACK

    def point(self, target: int, now: float) -> None:
        if self.targets()[target] is BACK:
            self.go_back()
        else:
            self._take_press(now)

    def _take_press(self, now: float) -> None:
        self.state.narrator.cut()
        self.state.gestures.need_rest(now)
        self.answer = self.is_pressed_for = True

    def tick(self, now: float) -> None:
        narrator = self.state.narrator
        if not self.takes_presses and narrator.idle and now >= self.state.rested_at(self.player):
            self.takes_presses = True
            narrator.add(Beat(self.request.scene.caption, self.request.tune))
        due = self.takes_presses and self._countdown.expired(now, narrator.idle)
        if not due or self.state.gestures.deciding:
            return
        if not self.invites:
            self.answer = False
        elif self._reminders_left:
            self._reminders_left -= 1
            self._countdown.restart()
            narrator.add(Beat(self.request.scene.caption, soft=True))

    def deadline(self, now: float) -> float | None:
        return self._countdown.end if self._countdown.next_step(now) else None

    def scene(self, now: float) -> Scene | None:
        return self.request.scene if self.takes_presses else None

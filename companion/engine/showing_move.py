"""The quick pace's wait: a move is shown, the knob browses the others, and a press takes it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.engine.activity import MENU, SPIN, BoxState
from companion.engine.awaiting_spin import OfferingMenu
from companion.engine.gestures import Gesture
from companion.protocol.dialogue import Beat, Choice, ShowMove
from companion.protocol.public_events import FocusMoved
from companion.protocol.scene import Scene


class ShowingMove(OfferingMenu):
    focus: int
    takes_moves = shows_before_choosing = True

    def __init__(self, state: BoxState, request: ShowMove) -> None:
        super().__init__(state, request.player, request.upcoming)
        self._request, self.focus, self._reported = request, 0, False
        self._scene: Scene | None = None
        state.narrator.add(Beat(request.words, "choose"))

    def _report(self) -> None:
        self._reported = True
        self.state.offer(self._request.choices, self.focus)

    def tick(self, now: float) -> None:
        if not self.takes_presses and (self.state.narrator.idle or not self.state.holds_presses):
            self.takes_presses = True
            if not self._reported:
                self._report()
        super().tick(now)

    def _turned(self, clicks: int, now: float) -> None:
        tail_of_a_flick = self.state.flick.runs_on(now)
        self.state.flick.spend(now)
        if not tail_of_a_flick:
            self.state.gestures.excuse_rest()
            self._browse(clicks)

    def _stepped(self, now: float) -> None:
        # The second switch of a player who scans stays their way to the menu.
        alone = self.state.timings(self.player).presses_alone
        super()._stepped(now) if alone else self._browse(1)

    def _browse(self, places: int) -> None:
        request = self._request
        if self._offering or not self._reported:
            self._offering = False
            self._report()
        self._plan_offer()
        self.focus, self._scene = (self.focus + places) % len(request.choices), None
        choice = request.choices[self.focus]
        self.state.emit(FocusMoved(self.focus))
        self.state.narrator.cut()
        closing = () if self.takes_presses else request.closing(choice.value)
        self.state.narrator.add(Beat(choice.words + closing, choice.tune))

    def _pressed(self, gesture: Gesture, now: float) -> None:
        no_move = self.focus == len(self._request.choices) - 1
        barred = no_move and not gesture.by_knob and self.state.plays_only(gesture.player)
        if self.takes_presses and not barred:
            self._accept(self._request.choices[self.focus].value, now)

    def targets(self) -> Sequence[Choice[Any]]:
        return *self._request.choices, SPIN, MENU

    def is_ready(self, target: int) -> bool:
        spin = len(self._request.choices)
        return target != spin or (self.takes_presses and self.focus < spin - 1)

    def point(self, target: int, now: float) -> None:
        """A move is only shown, as with the knob: it is the next spin that takes it."""
        choices = self._request.choices
        if target < len(choices):
            self._browse(target - self.focus)
        if target in (len(choices) - 1, len(choices)):
            self._accept(choices[self.focus].value, now)
        elif target > len(choices):
            self.go_back()

    def _waiting_scene(self) -> Scene:
        if self._scene is None:
            choices = self._request.choices
            scene = self._request.scene(choices[self.focus].value)
            self._scene = replace(scene, place=(self.focus, len(choices)))
        return self._scene

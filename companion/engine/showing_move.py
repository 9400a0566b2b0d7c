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
    """Carries out a `ShowMove`. Its targets are the choices, then the spin, then the menu."""

    focus: int
    takes_moves = shows_before_choosing = True

    def __init__(self, state: BoxState, request: ShowMove) -> None:
        super().__init__(state, request.player, request.upcoming)
        self.focus = 0
        self._request = request
        self._no_move = len(request.choices) - 1
        """The index of the choice that is no move."""
        self._reported = False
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
        if self.state.timings(self.player).presses_alone:
            super()._stepped(now)
        else:
            self._browse(1)

    def _browse(self, places: int) -> None:
        request = self._request
        if self._offering or not self._reported:
            self._offering = False
            self._report()
        self._plan_offer()
        self.focus = (self.focus + places) % len(request.choices)
        self._scene = None
        choice = request.choices[self.focus]
        self.state.emit(FocusMoved(self.focus))
        self.state.narrator.cut()
        closing = () if self.takes_presses else request.closing(choice.value)
        self.state.narrator.add(Beat(choice.words + closing, choice.tune))

    def _pressed(self, gesture: Gesture, now: float) -> None:
        no_move = self.focus == self._no_move
        is_barred = no_move and not gesture.by_knob and self.state.plays_only(gesture.player)
        if self.takes_presses and not is_barred:
            self._take_what_is_shown(now)

    def _take_what_is_shown(self, now: float) -> None:
        self._accept(self._request.choices[self.focus].value, now)

    def targets(self) -> Sequence[Choice[Any]]:
        return *self._request.choices, SPIN, MENU

    def is_ready(self, target: int) -> bool:
        if target == len(self._request.choices):  # The spin.
            return self.takes_presses and self.focus != self._no_move
        return True

    def point(self, target: int, now: float) -> None:
        """Shows a move, as the knob does: it is the next spin that takes it."""
        pointed = self.targets()[target]
        if pointed is MENU:
            self.go_back()
        elif pointed is SPIN:
            self._take_what_is_shown(now)
        else:
            self._browse(target - self.focus)
            if target == self._no_move:
                self._take_what_is_shown(now)

    def _waiting_scene(self) -> Scene:
        if self._scene is None:
            choices = self._request.choices
            scene = self._request.scene(choices[self.focus].value)
            self._scene = replace(scene, place=(self.focus, len(choices)))
        return self._scene

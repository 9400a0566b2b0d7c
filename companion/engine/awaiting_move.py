"""The wait after a quick spin: the knob or a tap may report the move, and a press spins again."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from companion.engine.activity import MENU, SPIN, BoxState
from companion.engine.awaiting_spin import OfferingMenu
from companion.engine.flick import FlickInAList
from companion.engine.gestures import Gesture
from companion.protocol.dialogue import AwaitMove, Beat, Choice, Report
from companion.protocol.public_events import FocusMoved
from companion.protocol.scene import Scene


class AwaitingMove(OfferingMenu):
    """Carries out an `AwaitMove`. The focus starts on the spin, which reports nothing."""

    focus: int
    takes_moves = asks_what_is_found = True

    def __init__(self, state: BoxState, request: AwaitMove) -> None:
        super().__init__(state, request.player, request.upcoming)
        self.focus = 0
        self._request = request
        self._choices = SPIN, *request.choices
        self._reported = False
        self._flick = FlickInAList()
        self._scene: Scene | None = None
        if not state.timings(self.player).presses_alone:
            self._reminders.clear()  # The table is thinking about a move.
        state.narrator.add(Beat(request.words + request.closing, "choose"))

    @property
    def _shown(self) -> Choice[Any] | None:
        return self._choices[self.focus] if self.focus else None

    def _report(self) -> None:
        self._reported = True
        self.state.offer(self._choices, self.focus)

    def tick(self, now: float) -> None:
        if not self.takes_presses and (self.state.narrator.idle or not self.state.holds_presses):
            self.takes_presses = True
            if not self._reported:
                self._report()
        super().tick(now)

    def _turned(self, clicks: int, now: float) -> None:
        tail_of_a_flick = self.state.flick.runs_on(now)
        self.state.flick.spend(now)
        if tail_of_a_flick:
            return
        if not self._flick.is_one(clicks, self.focus, now):
            self.state.gestures.excuse_rest()
            self._browse(clicks)
            return
        # A flick does what a press would have done before its first click.
        self.state.flick.let_run_out()
        self._browse(self._flick.focus_before - self.focus)
        if self.takes_presses:
            self._spin(now)

    def _stepped(self, now: float) -> None:
        # The second switch of a player who scans stays their way to the menu.
        if self.state.timings(self.player).presses_alone:
            super()._stepped(now)
        else:
            self._browse(1)

    def _browse(self, places: int) -> None:
        if self._offering or not self._reported:
            self._offering = False
            self._report()
        self._plan_offer()
        self.focus = (self.focus + places) % len(self._choices)
        self._scene = None
        choice = self._choices[self.focus]
        self.state.emit(FocusMoved(self.focus))
        self.state.narrator.cut()
        closing = () if self.takes_presses else self._request.closing
        self.state.narrator.add(Beat(choice.words + closing, choice.tune))

    def _pressed(self, gesture: Gesture, now: float) -> None:
        shown = self._shown
        is_no_move = shown is not None and isinstance(shown.value, str)
        is_barred = is_no_move and not gesture.by_knob and self.state.plays_only(gesture.player)
        if self.takes_presses and not is_barred:
            self._spin(now)

    def _spin(self, now: float) -> None:
        shown = self._shown
        self._accept(Report((shown.value,) if shown else (), pressed=True), now)

    def targets(self) -> Sequence[Choice[Any]]:
        return *self._choices, MENU

    def is_ready(self, target: int) -> bool:
        return self.takes_presses or self.targets()[target] is not SPIN

    def take_up(self, target: int) -> None:
        """Withdraws the move that is shown, or the next press would report it."""
        if self.focus:
            self.focus, self._scene = 0, None
            self.state.emit(FocusMoved(0))

    def show_afresh(self) -> None:
        self._scene = None

    def point(self, target: int, now: float) -> None:
        if self.targets()[target] is MENU:
            self.go_back()
        elif self.targets()[target] is SPIN:
            self._spin(now)
        else:
            self.point_on_map([target], True, now)

    def point_on_map(self, fitting: Sequence[int], names_a_place: bool, now: float) -> None:
        """Reports what was pointed at. A piece alone does not say where it went, so its move is
        first shown and spoken, as with the knob."""
        if len(fitting) == 1 and not names_a_place:
            self._browse(fitting[0] - self.focus)
            return
        self.state.acknowledge("choose")
        self.answer = Report(tuple(self._choices[n].value for n in fitting), pressed=False)

    def _waiting_scene(self) -> Scene:
        if self._scene is None:
            scene = self._request.scene(self._shown)
            self._scene = replace(scene, place=(self.focus, len(self._choices)))
        return self._scene

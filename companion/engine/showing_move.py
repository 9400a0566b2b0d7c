"""The quick pace's wait: a move is shown, the knob browses the others, and a press takes it."""

from msgspec.structs import replace

from companion.core.dialogue import Beat, ShowMove
from companion.core.reports import FocusMoved
from companion.core.scene import Scene
from companion.engine.activity import BoxState
from companion.engine.awaiting_spin import OfferingMenu
from companion.engine.gestures import Gesture


class ShowingMove(OfferingMenu):
    def __init__(self, state: BoxState, request: ShowMove) -> None:
        super().__init__(state, request.player, request.upcoming)
        self._request, self._focus, self._reported = request, 0, False
        self._scene: Scene | None = None
        state.narrator.add(Beat(request.words, "choose"))

    def _report(self) -> None:
        self._reported = True
        self.state.offer(self._request.choices, self._focus)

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
        self._focus, self._scene = (self._focus + places) % len(request.choices), None
        choice = request.choices[self._focus]
        self.state.emit(FocusMoved(self._focus))
        self.state.narrator.cut()
        closing = () if self.takes_presses else request.closing(choice.value)
        self.state.narrator.add(Beat(choice.words + closing, choice.tune))

    def _pressed(self, gesture: Gesture, now: float) -> None:
        no_move = self._focus == len(self._request.choices) - 1
        barred = no_move and not gesture.by_knob and self.state.plays_only(gesture.player)
        if self.takes_presses and not barred:
            self._accept(self._request.choices[self._focus].value, now)

    def _waiting_scene(self) -> Scene:
        if self._scene is None:
            choices = self._request.choices
            scene = self._request.scene(choices[self._focus].value)
            self._scene = replace(scene, place=(self._focus, len(choices)))
        return self._scene

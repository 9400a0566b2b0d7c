"""Offers the choices of an `Ask`: focus, speech and scanning, for every list in the box."""

from collections.abc import Sequence
from math import inf
from typing import Any

from msgspec.structs import replace

from companion.core.phrases import say
from companion.engine.activity import MENU, SPIN, Activity, BoxState
from companion.engine.flick import CLICKS_TO_SPIN, FlickInAList
from companion.engine.gestures import Gesture
from companion.engine.scanning import (
    FIRST_ITEM_EXTRA_SECONDS,
    GATHERING_SECONDS,
    HEARING_SECONDS,
    Countdown,
    Scanned,
    is_late,
)
from companion.protocol.device_events import Event
from companion.protocol.dialogue import BACK, Ask, Back, Beat, Choice, option
from companion.protocol.public_events import FocusMoved
from companion.protocol.scene import Carousel, Scene

ASK_AGAIN: Choice[Any] = option("answer.ask_again", "other", None)


class Choosing(Activity):
    focus: int

    def __init__(self, state: BoxState, ask: Ask) -> None:
        super().__init__(state)
        self.player = state.person_at(ask.player)
        self.takes_moves = ask.is_a_move
        self.is_a_list = ask.view is None
        self._ask = ask
        self._choices = _listed(ask)
        self.focus = 0 if ask.insists else ask.focus
        self._flick = FlickInAList()
        self.wanted = ask.wanted
        self.scanned: Scanned | None = None
        """How the scan went, once it has come to a choice."""
        self._heard_at: dict[int, float] = {}
        """When the time for each choice last began."""
        self._all_steps = 0
        self._steps = 0
        """How many steps the scan has taken since the last input."""
        self._resting = False
        """Whether the scan has gone round often enough, and waits for a press to start it again."""
        self._stepped_from, self._stepped_at = 0, -inf
        self._reach = range(self.focus, self.focus + ask.within_reach)
        """The choices that are open to a switch that can only play."""
        if ask.wanted is not None:
            self._reach = range(len(ask.choices))
        self._waits_on_the_spin = state.may_have_meant_a_spin and self._mode == "auto-scan"
        """Whether the scan keeps to the spin, but for one offer of the menu. That comes sooner
        than the offer which led here, so no steady delay can hit both."""
        if state.may_have_meant_a_spin:
            self._choices[:0] = [SPIN, MENU] if self._waits_on_the_spin else [SPIN]
            self.focus = 0
        state.may_have_meant_a_spin = state.owes_a_spin = False
        self._suggests = not (ask.player and self._is_only_tapped)
        """Whether the choice in focus is said and shown. To a child who taps, it is an order."""
        self._countdown: Countdown | None = None
        self._scene: Scene | None = None
        if ask.prompt:
            state.narrator.add(Beat(ask.prompt))
        # In a scan, a press means what was just heard: it must not play a move that was not.
        scans_moves = ask.player and self._mode == "auto-scan"
        if state.narrator.idle or not (scans_moves and state.holds_presses):
            self._open()

    @property
    def _is_only_tapped(self) -> bool:
        state = self.state
        is_plain = self._mode == "direct" and not state.timings(self.player).by_ear
        return is_plain and state.is_pointing and not state.has_been_pressed

    def _open(self) -> None:
        """Begins to offer the choices, unless that has begun already."""
        if not self.takes_presses:
            self.takes_presses = True
            self.state.offer(self._choices, self.focus)
            self._present(first=True)

    @property
    def _mode(self) -> str:
        """How this list is worked, which is not always as the player's settings say."""
        mode = self.state.timings(self.player).mode
        if self.state.plays_only(self.player):
            if len(self._reach) < 2:
                return "direct"
            return "auto-scan" if mode == "direct" else mode
        if self._ask.wanted is not None and mode == "direct" and not self.state.is_pointing:
            return "auto-scan"  # The knob is a helper's, and the child has to reach every animal.
        if self._ask.insists and mode == "direct" and self.state.timings(self.player).jack:
            return "auto-scan"  # A press on their lone switch would only ever hear it again.
        return "auto-scan" if self.state.scans_by_itself(self.player) else mode

    @property
    def _scanned(self) -> range:
        if self._waits_on_the_spin:
            return range(2)
        return self._reach if self.state.plays_only(self.player) else range(len(self._choices))

    def _step(self) -> int:
        """How far it is to the next choice that a switch may reach."""
        scanned, following = self._scanned, self.focus + 1
        return (following if following in scanned else scanned.start) - self.focus

    def _is_barred(self, gesture: Gesture) -> bool:
        """Whether the gesture would take a switch that can only play beyond its reach."""
        if gesture.by_knob or not self.state.plays_only(gesture.player or self.player):
            return False
        return self.focus not in self._reach or (gesture.kind == "next" and len(self._reach) < 2)

    def gesture(self, gesture: Gesture, now: float) -> None:
        tail_of_a_flick = gesture.kind == "turn" and self.state.flick.runs_on(now)
        super().gesture(gesture, now)
        if tail_of_a_flick:
            return
        if gesture.kind == "back":
            self.go_back()
        elif self._is_barred(gesture):
            return
        elif self._is_a_stray_flick(gesture, now):
            self.state.flick.let_run_out()
            self.look_at(self._flick.focus_before)
        elif gesture.kind != "press":
            self._browse(gesture, now)
        elif self.takes_presses:
            self._press(gesture, now)

    def _is_a_stray_flick(self, gesture: Gesture, now: float) -> bool:
        """Whether a flick, which was meant to spin, would leave the focus on a mere guess."""
        ask = self._ask
        opens_on_no_answer = ask.insists or self._choices[0].value is Back
        # In a short question about the pieces, nobody needs that many clicks to reach an answer.
        is_short = ask.way_out and len(ask.choices) <= CLICKS_TO_SPIN
        if gesture.kind != "turn" or not (opens_on_no_answer or is_short):
            return False
        return self._flick.is_one(gesture.clicks, self.focus, now)

    def _browse(self, gesture: Gesture, now: float) -> None:
        """Moves the focus for a turn of the knob, or a press of the second switch."""
        self._waits_on_the_spin = False
        self._open()
        self.state.narrator.cut()
        if gesture.kind == "turn":
            self.state.gestures.excuse_rest()
        self._restart_scan()
        # A partner may step on just as the child's yes comes, as a scan may.
        self._stepped_from = self.focus
        self._stepped_at = now if self._mode == "partner" else -inf
        self._move(gesture.clicks or self._step(), first=True)

    def _how_it_went(self, pressed: float) -> Scanned | None:
        if self._mode in ("direct", "dwell"):
            return None
        rounds = self._all_steps // len(self._scanned) + 1
        if self._mode != "auto-scan":
            return Scanned(rounds)
        meant = self.focus
        if self.wanted is not None:
            meant = self.wanted
        elif pressed - self._stepped_at < HEARING_SECONDS:
            meant = self._stepped_from
        if meant not in self._heard_at:
            return Scanned(rounds)
        seconds = max(0.0, pressed - self._heard_at[meant])
        return Scanned(rounds, round(seconds, 2), is_late=meant != self.focus)

    def _press(self, press: Gesture, now: float) -> None:
        self.scanned = self._how_it_went(press.since)
        if press.by_knob:
            self._choose(now)
        elif is_late(press.since, self._stepped_at):
            self._choose_at(self._stepped_from, now)
        elif (self._resting and not self._waits_on_the_spin) or self._mode == "step-scan":
            self._press_without_choosing(now)
        else:
            self._choose(now)

    def _restart_scan(self) -> None:
        self._steps, self._resting = 0, False

    def targets(self) -> Sequence[Choice[Any]]:
        return self._choices

    def is_pointed_at(self, target: int) -> bool:
        return not (self._ask.insists and target == 0)  # That one only holds the focus.

    def take_up(self, target: int) -> None:
        if self._suggests:
            self.look_at(target)

    def show_afresh(self) -> None:
        self._scene = None

    def look_at(self, target: int) -> None:
        self._waits_on_the_spin = False
        self._open()
        self.state.narrator.cut()
        self._restart_scan()
        self._move(target - self.focus, first=True)

    def point(self, target: int, now: float) -> None:
        self._open()
        self._choose_at(target, now)

    def notice(self, event: Event) -> bool:
        if type(event) is self._ask.ended_by:
            self.state.narrator.cut()
            self.answer = event
        return False

    def _press_without_choosing(self, now: float) -> None:
        """Wakes a scan that is resting, or takes one step of a step scan."""
        self.state.gestures.need_rest(now)
        self.state.narrator.cut()
        if self._resting and self._ask.prompt:
            self.state.narrator.add(Beat(self._ask.prompt))
        # The first press of a step scan takes up the sensible choice instead of passing it by.
        stays = self._resting or self._countdown is None
        self._restart_scan()
        self._move(0 if stays else self._step(), first=stays)
        if self._mode == "step-scan":
            self._count_down(first=stays)

    def _choose_at(self, index: int, now: float) -> None:
        self.focus = index
        self.state.emit(FocusMoved(index))
        self._choose(now)

    def _choose(self, now: float) -> None:
        self.state.gestures.need_rest(now)
        choice = self._choices[self.focus]
        if choice.value is Back:
            self.go_back()
        elif choice is SPIN:
            self.state.narrator.cut()
            self.state.owes_a_spin = True
            self.answer = Back()
        elif choice is MENU:
            self.state.acknowledge("choose")
            self.look_at(self.focus + 1)
        elif choice is ASK_AGAIN:
            self.state.acknowledge("focus")
            self.state.offer(self._choices, self.focus)
            self._restart_scan()
            if self._mode == "direct":
                self.state.narrator.add(Beat(self._ask.prompt + say("answer.how")))
            else:
                self.state.narrator.add(Beat(self._ask.prompt))
                self._present(first=True)
        else:
            self.state.acknowledge("choose")
            self.answer = choice.value

    def _move(self, places: int, first: bool = False) -> None:
        self._suggests = True
        self.focus = (self.focus + places) % len(self._choices)
        if places:
            self._all_steps += 1
        self._heard_at.pop(self.focus, None)
        self.state.emit(FocusMoved(self.focus))
        self._present(first)

    def _present(self, first: bool) -> None:
        """Says the focused choice. The first one of a scan is given more time."""
        choice = self._choices[self.focus]
        if self._suggests:
            soft = self._mode.endswith("scan")
            self.state.narrator.add(Beat(choice.words, choice.tune, soft=soft))
        self._scene = self._countdown = None
        if self._mode == "auto-scan":
            self._count_down(first)

    def _count_down(self, first: bool) -> None:
        timings = self.state.timings(self.player)
        seconds = timings.scan_seconds
        if first:
            seconds += FIRST_ITEM_EXTRA_SECONDS
        if self._waits_on_the_spin and self.focus == 0:
            seconds = min(GATHERING_SECONDS, timings.menu_seconds * 2 / 3)
        self._countdown = Countdown(seconds)

    def tick(self, now: float) -> None:
        if not self.takes_presses and (self.state.narrator.idle or self._mode != "auto-scan"):
            self._open()
        if self._countdown and not self._mode.endswith("scan"):  # A pointer has taken over.
            self._countdown = None
        if not self._countdown:
            return
        # The time for a choice is time in which a press would count.
        ignores_presses = now < self.state.rested_at(self.player)
        if ignores_presses and (self._mode == "step-scan" or self._countdown.end is None):
            self._countdown.restart()
            return
        due = self._countdown.expired(now, self.state.narrator.idle)
        if self._countdown.end is not None:
            self._heard_at.setdefault(self.focus, now)
        if not due or self.state.gestures.deciding:
            return
        if self._mode == "step-scan":
            self.scanned = self._how_it_went(now)
            self._choose(now)
        else:
            self._scan_on(now)

    def _scan_on(self, now: float) -> None:
        self._steps += 1
        self._stepped_from, self._stepped_at = self.focus, now
        loops = 1 if self._waits_on_the_spin else self.state.timings(self.player).loops
        if self._steps == loops * len(self._scanned):
            self._rest()
        else:
            self._move(self._step())

    def _rest(self) -> None:
        self.focus += self._step()
        self._all_steps += 1
        self._resting, self._countdown, self._scene = True, None, None
        self.state.emit(FocusMoved(self.focus))
        self.state.narrator.add(Beat(say("scan.resting"), soft=True))

    def deadline(self, now: float) -> float | None:
        return self._countdown.next_step(now) if self._countdown else None

    def scene(self, now: float) -> Scene:
        if self._scene is None:
            self._scene = self._compose()
        if self._countdown:
            return replace(self._scene, timer=self._countdown.left(now))
        return self._scene

    def _compose(self) -> Scene:
        ask, choice = self._ask, self._choices[self.focus]
        if ask.view and ask.is_a_move and not self._suggests:
            body, chosen = ask.view(None), ""
        elif ask.view and choice not in (BACK, ask.way_out):
            body, chosen = ask.view(choice.value), choice.picture
        else:
            body, chosen = self._carousel(), ""
        caption = choice.words if self._suggests else ()
        return Scene(
            body,
            title=ask.prompt,
            caption=say("scan.resting") if self._resting else caption,
            player=ask.player,
            beside=ask.beside,
            chosen=chosen,
            place=(self.focus, len(self._choices)),
        )

    def _carousel(self) -> Carousel:
        """The focused choice between its neighbours. A short list shows no choice twice."""
        choices, count = self._choices, len(self._choices)
        before = choices[self.focus - 1].picture if count > 2 else ""
        after = choices[(self.focus + 1) % count].picture if count > 1 else ""
        return Carousel(before, choices[self.focus].picture, after)


def _listed(ask: Ask) -> list[Choice[Any]]:
    """A question's own choices, among those that the box adds."""
    choices = [ASK_AGAIN, *ask.choices] if ask.insists else list(ask.choices)
    if ask.way_out and ask.way_out.value not in [choice.value for choice in choices]:
        choices.append(ask.way_out)
    if ask.can_go_back:
        choices.append(BACK)
    return choices

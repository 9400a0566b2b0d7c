"""Waits for a spin, and offers the menu to players who have no back button within reach."""

from collections.abc import Sequence
from math import inf
from typing import Any

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.phrases import say
from companion.engine.activity import MENU, SPIN, Activity, BoxState
from companion.engine.gestures import Gesture
from companion.engine.scanning import (
    FIRST_ITEM_EXTRA_SECONDS,
    GATHERING_SECONDS,
    Countdown,
    is_late,
)
from companion.protocol.dialogue import AwaitSpin, Beat, Choice, Push
from companion.protocol.public_events import FocusMoved, TurnBegan
from companion.protocol.scene import Carousel, Scene

STEPS_BEFORE_OFFER = 4
"""The menu is never offered after fewer scan steps of silence than this."""
MOVING_SECONDS = 20.0
"""The offer waits at least this long after a spin, while someone moves the pieces."""
INVITED_AGAIN_AFTER = (60.0, 120.0)
"""The silences after which a player who is offered no menu is softly invited again."""
ASKED_FOR_FACTOR = 3
"""An offer that a player has stepped to stays this many times as long as one that came unasked."""
INVITATION = say("spin.press")


class OfferingMenu(Activity):
    """A wait that ends in a spin. Subclasses say what is shown, and what the knob does."""

    def __init__(self, state: BoxState, player: str, upcoming: Scene) -> None:
        super().__init__(state)
        self.player, self.upcoming = state.person_at(player), upcoming
        self._switched_at = -inf
        """When the offer last came or went by itself."""
        self._offering = self._asked_for = False
        self._offers = 0
        self._has_stepped = False
        self._countdown: Countdown | None = None
        self._plan_offer()
        self._reminders = [Countdown(seconds) for seconds in INVITED_AGAIN_AFTER]
        self.is_owed, state.owes_a_spin = state.owes_a_spin, False
        """Whether its press has been made already, in the menu."""

    @property
    def invites(self) -> bool:
        return True

    def _report(self) -> None:
        """Reports in the events what is being waited for."""
        raise NotImplementedError

    def _waiting_scene(self) -> Scene:
        raise NotImplementedError

    def _turned(self, clicks: int, now: float) -> None:
        raise NotImplementedError

    def _pressed(self, gesture: Gesture, now: float) -> None:
        raise NotImplementedError

    def _stepped(self, now: float) -> None:
        """Reacts to the second switch, which steps between the spin and the menu."""
        self.state.acknowledge("focus")
        self._switch_offer(asked_for=True)

    def _switch_offer(self, asked_for: bool) -> None:
        if self._offering:
            self._withdraw()
        else:
            self._offer(asked_for)

    @property
    def _scans(self) -> bool:
        state, player = self.state, self.player
        scans = state.timings(player).mode.endswith("scan") or state.scans_by_itself(player)
        return scans and not state.plays_only(player)

    def _plan_offer(self) -> None:
        """Starts the countdown to the next offer, if one is to come."""
        timings = self.state.timings(self.player)
        has_loops_left = not timings.loops or self._offers < timings.loops
        if not (self._scans and timings.offer_menu and has_loops_left):
            self._countdown = None
            return
        seconds = max(timings.menu_seconds, timings.scan_seconds * STEPS_BEFORE_OFFER)
        if self.state.pieces_are_moving and self.state.holds_presses and not self._offers:
            seconds = max(seconds, MOVING_SECONDS)
        self._countdown = Countdown(seconds)

    def _means_the_menu(self, press: Gesture) -> bool:
        if press.by_knob or not (self._asked_for or self._scans):
            return False
        if is_late(press.since, self._switched_at):
            return not self._offering  # It was meant for what was heard before the change.
        return self._offering

    def gesture(self, gesture: Gesture, now: float) -> None:
        if gesture.kind == "back":
            self.go_back()
        elif gesture.kind == "turn":
            self._turned(gesture.clicks, now)
        elif gesture.kind == "next":
            if not self.state.plays_only(gesture.player):
                self._switched_at = -inf
                self._step(now)
        elif self._means_the_menu(gesture):
            self.state.gestures.need_rest(now)
            may_be_slow = self.state.timings(self.player).menu_seconds >= GATHERING_SECONDS
            self.state.may_have_meant_a_spin = may_be_slow and not self._asked_for
            self.go_back()
        else:
            self._pressed(gesture, now)

    def _step(self, now: float) -> None:
        """A partner's first step names the first choice, which is the spin."""
        if self.state.timings(self.player).mode == "partner" and not self._has_stepped:
            self.state.acknowledge("focus")
            self.state.narrator.add(Beat(INVITATION))
        else:
            self._stepped(now)
        self._has_stepped = True

    def _accept(self, answer: object, now: float) -> None:
        self.state.acknowledge("press")
        self.state.gestures.need_rest(now)
        self.answer, self.is_pressed_for = answer, True

    def _offer(self, asked_for: bool) -> None:
        self._offering, self._asked_for = True, asked_for
        self.state.offer([replace(SPIN, words=INVITATION), MENU], 1)
        self.state.narrator.add(Beat(MENU.words, None if asked_for else "focus", soft=True))
        timings = self.state.timings(self.player)
        seconds = timings.scan_seconds + FIRST_ITEM_EXTRA_SECONDS
        if asked_for:
            seconds *= ASKED_FOR_FACTOR
        # A player with two switches takes their time; in any other mode it may have been a slip.
        self._countdown = None if timings.mode in ("two-switch", "partner") else Countdown(seconds)

    def _withdraw(self) -> None:
        self._offering = False
        self._offers += 1
        self.state.emit(FocusMoved(0))
        self._report()
        self.state.narrator.add(Beat(INVITATION, soft=True))
        self._plan_offer()

    @property
    def _reminder(self) -> Countdown | None:
        """The silence before the next invitation. Each offer of the menu ends in one of its own."""
        is_unprompted = not (self._countdown or self._offering or self._offers)
        return self._reminders[0] if self._reminders and is_unprompted else None

    def _invite_again(self, now: float) -> None:
        if self._reminder and self._reminder.expired(now, self.state.narrator.idle):
            self._reminders.pop(0)
            name = say("player", self.player) if self.player else ()
            self.state.narrator.add(Beat(name + INVITATION, soft=True))

    def tick(self, now: float) -> None:
        if self.is_owed and self.takes_presses:
            self._pressed(Gesture("press", player=self.player, since=now), now)
            return
        self._invite_again(now)
        if not (self._offering or self._scans):  # A pointer may have taken over.
            self._countdown = None
        due = self._countdown and self._countdown.expired(now, self.state.narrator.idle)
        if due and not self.state.gestures.deciding:
            self._switched_at = now
            self._switch_offer(asked_for=False)

    def deadline(self, now: float) -> float | None:
        if self._reminder:
            return self._reminder.end if self._reminder.next_step(now) else None
        if self._countdown is None or self._countdown.next_step(now) is None:
            return None
        return self._countdown.next_step(now) if self._offering else self._countdown.end

    def scene(self, now: float) -> Scene:
        if not self._offering:
            return self._waiting_scene()
        offer = Scene(Carousel("", "menu", "wheel"), caption=MENU.words, player=self.player)
        return replace(offer, timer=self._countdown.left(now)) if self._countdown else offer


class AwaitingSpin(OfferingMenu):
    """Carries out an `AwaitSpin`: a press, a flick or a tap sets the spin off."""

    takes_presses = True

    def __init__(self, state: BoxState, request: AwaitSpin) -> None:
        super().__init__(state, request.scene.player, request.upcoming)
        self._scene = request.scene
        self.takes_moves = isinstance(request.scene.body, Map)
        self._report()
        if request.words:
            state.narrator.add(Beat(request.words))

    def _report(self) -> None:
        if self.player:
            self.state.emit(TurnBegan(self.player))

    def targets(self) -> Sequence[Choice[Any]]:
        return SPIN, MENU

    def point(self, target: int, now: float) -> None:
        if self.targets()[target] is MENU:
            self.go_back()
        else:
            self._accept(Push(), now)

    def _waiting_scene(self) -> Scene:
        return self._scene

    def _turned(self, clicks: int, now: float) -> None:
        ignore = self.state.settings.input.ignore_seconds
        if now < self.state.gestures.knob_rested_at(ignore):
            self.state.flick.spend(now)
        elif push := self.state.flick.turned(clicks, now, ignore):
            self._accept(push, now)

    def _pressed(self, gesture: Gesture, now: float) -> None:
        self._accept(Push(), now)

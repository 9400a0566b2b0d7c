"""Watches the activities, and notes the presses of each person whose notes are switched on."""

from companion.core.progress.notes import (
    SESSION_PAUSE_SECONDS,
    Chose,
    Invited,
    Note,
    Practised,
    Stray,
)
from companion.core.seating import seating_of
from companion.engine.activity import PENDING, Activity, BoxState
from companion.engine.awaiting_spin import OfferingMenu
from companion.engine.choosing import Choosing
from companion.engine.gestures import Gesture
from companion.engine.practising import AwaitingPress
from companion.protocol.effects import KeepNote

REPEAT_SECONDS = 2.0
"""A press that follows another within this time may be the same movement."""
MISSED_SECONDS = 45.0
"""An invitation that is broken off sooner, as for the menu, has not gone unanswered."""
BREAK_SECONDS = 10 * 60.0
"""A press after a longer wait ends a break, so its time says nothing of the child."""


class NoteTaker:
    """It notes nothing unless it knows whose press it was."""

    def __init__(self, state: BoxState) -> None:
        self._state = state
        self._activity: Activity | None = None
        self._heard_at: float | None = None
        """When the present activity's first invitation ended."""
        self._heard_before_the_menu: float | None = None
        self._last: Gesture | None = None
        """The latest input, or None if that was a pointer's."""
        self._is_in_a_menu = False

    def watch(self, activity: Activity, now: float) -> None:
        """Looks at the activity after each event, and once more when it has its answer."""
        if activity is not self._activity:
            self._activity, self._heard_at = activity, None
        if activity.answer is not PENDING:
            self._ended(activity, now)
        elif activity.takes_presses:
            self._is_in_a_menu = not (activity.player or activity.invites or _is_practice(activity))
            if self._heard_at is None and self._state.narrator.idle:
                self._heard_at = now

    def pointed(self) -> None:
        self._last = None

    def gesture(self, gesture: Gesture, activity: Activity, now: float) -> None:
        """Sees a gesture before the activity does."""
        self._last = gesture
        is_to_wait = isinstance(activity, AwaitingPress) and not activity.invites
        if is_to_wait or not activity.takes_presses:
            self.stray(gesture, now, is_early=True)

    def stray(self, press: Gesture, now: float, is_early: bool) -> None:
        if press.kind == "press" and not self._is_in_a_menu:
            gap = round(press.gap, 2) if press.gap < REPEAT_SECONDS else None
            self._keep(self._presser(press), Stray("early" if is_early else "ignored", gap), now)

    def _ended(self, activity: Activity, now: float) -> None:
        player = self._asked(activity)
        is_answered = not isinstance(activity.answer, Exception)
        is_theirs = is_answered and self._has_answered(player)
        if isinstance(activity, AwaitingPress):
            is_theirs = is_theirs and activity.answer
            if is_theirs:
                game = activity.request.game or "timing"
                self._keep(player, Practised(game, right=activity.invites), now)
        if activity.invites:
            self._invitation_ended(activity, player, is_theirs, now)
        elif isinstance(activity, Choosing) and is_theirs and not self._is_in_a_menu:
            self._choice_ended(activity, player, now)

    def _invitation_ended(
        self, activity: Activity, player: str, is_theirs: bool, now: float
    ) -> None:
        pressed_at = self._last.since if self._last and is_theirs else now
        heard_at = self._heard_at
        if self._state.may_have_meant_a_spin:  # The invitation stands if they spin from the menu.
            self._heard_before_the_menu = heard_at
            return
        if isinstance(activity, OfferingMenu) and activity.is_owed:
            heard_at = self._heard_before_the_menu
        waited = 0.0 if heard_at is None else max(0.0, pressed_at - heard_at)
        if is_theirs and activity.is_pressed_for and waited > BREAK_SECONDS:
            self._keep(player, Invited(pressed=True), now)
        elif waited > SESSION_PAUSE_SECONDS:
            return  # Nobody was there to be invited.
        elif is_theirs and activity.is_pressed_for:
            self._keep(player, Invited(pressed=True, seconds=round(waited, 2)), now)
        elif waited >= MISSED_SECONDS or (activity.is_pressed_for and activity.player):
            self._keep(player, Invited(pressed=False), now)

    def _choice_ended(self, choosing: Choosing, player: str, now: float) -> None:
        if scanned := choosing.scanned:
            self._keep(player, Chose(scanned.rounds, scanned.seconds, scanned.is_late), now)
        if choosing.wanted is not None:
            self._keep(player, Practised("choice", choosing.focus == choosing.wanted), now)

    def _asked(self, activity: Activity) -> str:
        """Whose turn it is. Where it is nobody's, that is whoever has pressed."""
        pressed = self._presser(self._last) if self._last else ""
        return activity.player or pressed or self._on_the_shared_switch()

    def _has_answered(self, player: str) -> bool:
        if self._last:
            return self._last.kind == "press" and self._presser(self._last, player) == player
        timings = self._state.timings(player)
        return timings.mode == "dwell" or not timings.presses_alone

    def _presser(self, press: Gesture, asked: str = "") -> str:
        """The colour of whoever has pressed. It is empty for a helper, and if that is unknown."""
        if press.by_knob or press.kind != "press":
            return ""
        if press.by_own_jack:
            return press.player
        player = asked or (press.player if self._state.seated else self._on_the_shared_switch())
        return "" if self._state.timings(player).jack else player

    def _on_the_shared_switch(self) -> str:
        """With no turns, that is the only person who plays and has no jack."""
        settings = self._state.settings
        people = [
            colour
            for colour, who in seating_of(settings).items()
            if who and not settings.strength(colour) and not settings.timings(colour).jack
        ]
        return people[0] if len(people) == 1 else ""

    def _keep(self, player: str, note: Note, now: float) -> None:
        settings = self._state.settings
        who = settings.who_plays(player)
        if who and settings.people[who].notes and not settings.people[who].strength:
            self._state.emit(KeepNote(who, note, settings.timings(player), now))


def _is_practice(activity: Activity) -> bool:
    is_a_search = isinstance(activity, Choosing) and activity.wanted is not None
    return is_a_search or isinstance(activity, AwaitingPress)

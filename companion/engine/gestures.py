"""Turns the edges of switches into gestures, by the timings of whoever is playing."""

from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.settings import Settings, Timings
from companion.protocol.device_events import Edge

WIRED = ("button", "jack1", "jack2", "knob", "back")
USUAL_ROLES = {
    **{role: role for role in WIRED},
    **dict.fromkeys(("key:space", "key:enter", "mouse:left"), "button"),
    **dict.fromkeys(("key:1", "joy:0"), "jack1"),
    **dict.fromkeys(("key:2", "key:tab", "joy:1"), "jack2"),
    "key:escape": "back",
    "key:k": "knob",
}
KNOB_HOLD_SECONDS = 0.8
"""Holding the knob down for this long means Back."""
RELEASE_KEY_SECONDS = 6.0
"""Some adapters type Space as their switch closes and 1 as it opens. A 1 that follows Space within
this time, which is longer than any hold, is taken as that opening."""
_Switch = tuple[str, str]
"""A source, and the name of one of its switches."""


class Gesture(Struct, frozen=True):
    kind: Literal["press", "next", "back", "turn"]
    by_knob: bool = False
    player: str = ""
    """The player by whose timings the switch was read."""
    clicks: int = 0
    since: float = 0.0
    """When the switch went down."""
    gap: float = inf
    """How long it had been up before that."""
    by_own_jack: bool = False


class StrayPress(Struct, frozen=True):
    """A press that came to nothing, for the player's timings or because it was not their turn."""

    press: Gesture
    in_turn: bool


class AtTheBox(Struct, frozen=True):
    """The people who may be pressing a switch."""

    seated: tuple[str, ...]
    asked: str
    """Whose turn it is, if anyone's."""
    driver: str
    """Who last worked the box."""


class _Held(Struct):
    """A switch that is down."""

    gesture: Gesture
    timings: Timings
    since: float
    pending: bool
    """Whether it may still come to a gesture."""
    in_turn: bool = True
    """False if it is a player's own switch, and the turn is somebody else's."""
    has_counted: bool = False

    @property
    def due(self) -> float | None:
        """When it becomes a gesture if it stays down; None if that takes a release, or is over."""
        if not self.pending:
            return None
        if self.gesture.by_knob:
            return self.since + KNOB_HOLD_SECONDS
        return self.since + self.timings.hold_seconds if self.timings.act_on == "press" else None


class GestureReader:
    def __init__(self) -> None:
        self._held: dict[_Switch, _Held] = {}
        self._let_go: dict[_Switch, float] = {}
        self._rest_from = self._let_go_in_turn = -inf
        self._last_next = -inf
        self._space: Edge | None = None
        self._stray: StrayPress | None = None

    def edge(self, edge: Edge, settings: Settings, people: AtTheBox) -> Gesture | None:
        """Takes in an edge, and returns the gesture that it completes, if any."""
        key = edge.source, edge.switch
        if not edge.down:
            return self._release(key, edge.at)
        role = settings.switches.get(edge.switch) or USUAL_ROLES.get(edge.switch)
        if role is None or key in self._held or self._is_release_key(edge):
            return None
        if role == "back":
            held = _Held(Gesture("back"), Timings(), edge.at, pending=True)
        elif role == "knob":
            timings = Timings(ignore_seconds=settings.input.ignore_seconds, act_on="release")
            # A knob that has not rested cannot press, but can still be held down for the menu.
            rested = self._rested(key, edge.at, timings)
            gesture = Gesture("press" if rested else "back", by_knob=True)
            held = _Held(gesture, timings, edge.at, pending=True)
        else:
            held = self._players_switch(edge, role, settings, people)
        self._held[key] = held
        return self.tick(edge.at)

    def _players_switch(self, edge: Edge, role: str, settings: Settings, people: AtTheBox) -> _Held:
        """Works out who is pressing the button or a jack, and whether the press can count."""
        owner, turn, driver = settings.jack_owner(role), people.asked, people.driver
        if people.seated and owner not in people.seated:
            owner = ""  # Their turn would never come.
        if not owner and _is_the_partners(role, settings.timings(turn or driver)):
            return self._partners_switch(edge, turn or driver)
        steps = role == "jack2" and (not owner or settings.timings(owner).mode == "two-switch")
        # Someone who has a jack of their own is not the one pressing a shared switch.
        if not driver or (settings.timings(driver).jack and not steps):
            driver = next((p for p in settings.scanning if not settings.timings(p).jack), "")
        player = owner or turn or driver
        timings = settings.timings(player)
        if steps:
            rested = edge.at >= self._last_next + timings.ignore_seconds
        else:
            rested = self._rested((edge.source, edge.switch), edge.at, timings)
        in_turn = not owner or turn in ("", owner)
        gesture = Gesture(
            "next" if steps else "press",
            player=player,
            since=edge.at,
            gap=edge.at - self._let_go.get((edge.source, edge.switch), -inf),
            by_own_jack=bool(owner),
        )
        return _Held(gesture, timings, edge.at, pending=rested and in_turn, in_turn=in_turn)

    def _partners_switch(self, edge: Edge, player: str) -> _Held:
        """A helper steps at their own speed, whatever the child's hold and rest."""
        gesture = Gesture("next", player=player, since=edge.at)
        return _Held(gesture, Timings(), edge.at, pending=True)

    def _rested(self, key: _Switch, at: float, timings: Timings) -> bool:
        since = max(self._rest_from, self._let_go.get(key, self._rest_from))
        return not timings.ignore_seconds or at >= since + timings.ignore_seconds

    def _is_release_key(self, edge: Edge) -> bool:
        """Whether this key is the 1 that an adapter types as its switch opens."""
        space = self._space
        self._space = edge if edge.switch == "key:space" else None
        if not space or edge.source != space.source or edge.switch != "key:1":
            return False
        if edge.at - space.at > RELEASE_KEY_SECONDS:
            return False
        self._let_go[space.source, space.switch] = edge.at
        return True

    def _release(self, key: _Switch, at: float) -> Gesture | None:
        held = self._held.pop(key, None)
        gesture = self._let_go_of(key, held, at) if held else None
        if held and not held.has_counted:
            self._stray = StrayPress(held.gesture, held.in_turn)
        return gesture

    def take_stray(self) -> StrayPress | None:
        """The press that has just ended without counting, if one has."""
        stray, self._stray = self._stray, None
        return stray

    def _let_go_of(self, key: _Switch, held: _Held, at: float) -> Gesture | None:
        if at - held.since < held.timings.hold_seconds:
            return None  # Too short to be a press, so it needs no rest either.
        if held.gesture.kind == "press" or held.gesture.by_knob:
            self._let_go[key] = at
            if held.in_turn:
                self._let_go_in_turn = at
        if not held.pending:
            return None
        if held.gesture.by_knob and at - held.since >= KNOB_HOLD_SECONDS:
            return Gesture("back", by_knob=True)
        return None if held.gesture.kind == "back" else self._accept(held, at)

    def tick(self, now: float) -> Gesture | None:
        """Returns the gesture of a switch that has now been held for long enough, if one has."""
        for held in self._held.values():
            if held.due is not None and now >= held.due:
                held.pending = False
                if held.gesture.by_knob:
                    return Gesture("back", by_knob=True)
                return self._accept(held, now)
        return None

    def _accept(self, held: _Held, now: float) -> Gesture:
        held.has_counted = True
        if held.gesture.kind == "next":
            self._last_next = now
        return held.gesture

    def need_rest(self, now: float) -> None:
        """Starts the rest after a press or a reveal.

        A switch that is down now, or goes down too soon, is no press.
        """
        self._rest_from = now
        for held in self._held.values():
            if held.gesture.by_knob:
                held.gesture = replace(held.gesture, kind="back")
            else:
                held.pending = False

    def excuse_rest(self) -> None:
        """Ends the rest: someone who has just turned to a choice is not mashing."""
        self._rest_from = self._let_go_in_turn = -inf
        self._let_go.clear()

    def unplugged(self, source: str) -> None:
        self._held = {key: held for key, held in self._held.items() if key[0] != source}
        self._let_go = {key: at for key, at in self._let_go.items() if key[0] != source}

    @property
    def deciding(self) -> bool:
        """Whether a switch is down and has yet to count, so that a scan must not move on."""
        return any(held.pending for held in self._held.values())

    def hold_left(self, now: float) -> float | None:
        """The share of its hold that a switch still has to go, or None if none is being held."""
        for held in self._held.values():
            left = held.since + held.timings.hold_seconds - now
            if held.pending and left > 0:
                return min(1.0, left / held.timings.hold_seconds)
        return None

    def rested_at(self, ignore_seconds: float) -> float:
        """When a press will count again, by whichever switch was used."""
        return max(self._rest_from, self._let_go_in_turn) + ignore_seconds

    def knob_rested_at(self, ignore_seconds: float) -> float:
        """When a turn of the knob will count again. Mashing a switch does not hold that up."""
        return self._rest_from + ignore_seconds

    def deadline(self) -> float | None:
        return min((held.due for held in self._held.values() if held.due is not None), default=None)


def _is_the_partners(role: str, timings: Timings) -> bool:
    """In partner-assisted scanning, the helper has whichever jack the child has not."""
    return timings.mode == "partner" and role == ("jack1" if timings.jack == 2 else "jack2")

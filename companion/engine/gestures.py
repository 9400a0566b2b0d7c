"""Turns the edges of switches into gestures, by the timings of whoever is playing."""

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
RELEASE_KEY_SECONDS = 6.0
"""Some adapters type Space as their switch closes and 1 as it opens: longer than any hold."""


class Gesture(Struct, frozen=True):
    kind: Literal["press", "next", "back", "turn"]
    by_knob: bool = False
    player: str = ""
    """Whose timings it was read by."""
    clicks: int = 0
    since: float = 0.0
    """When the switch went down."""


class AtTheBox(Struct, frozen=True):
    seated: tuple[str, ...]
    asked: str
    """Whose turn it is, if anyone's."""
    driver: str
    """Who last worked the box."""


class _Held(Struct):
    gesture: Gesture
    timings: Timings
    since: float
    pending: bool
    """It may still come to something."""
    in_turn: bool = True

    @property
    def due(self) -> float | None:
        if not self.pending:
            return None
        if self.gesture.by_knob:
            return self.since + KNOB_HOLD_SECONDS
        return self.since + self.timings.hold_seconds if self.timings.act_on == "press" else None


class GestureReader:
    def __init__(self) -> None:
        self._held: dict[tuple[str, str], _Held] = {}
        self._let_go: dict[tuple[str, str], float] = {}
        self._rest_from = self._let_go_in_turn = float("-inf")
        self._last_next = float("-inf")
        self._space: Edge | None = None

    def edge(self, edge: Edge, settings: Settings, people: AtTheBox) -> Gesture | None:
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
            held = _Held(Gesture("press" if rested else "back", True), timings, edge.at, True)
        else:
            held = self._players_switch(edge, role, settings, people)
        self._held[key] = held
        return self.tick(edge.at)

    def _players_switch(self, edge: Edge, role: str, settings: Settings, people: AtTheBox) -> _Held:
        owner, turn, driver = settings.jack_owner(role), people.asked, people.driver
        if people.seated and owner not in people.seated:
            owner = ""  # Their turn would never come.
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
        gesture = Gesture("next" if steps else "press", player=player, since=edge.at)
        return _Held(gesture, timings, edge.at, rested and in_turn, in_turn)

    def _rested(self, key: tuple[str, str], at: float, timings: Timings) -> bool:
        since = max(self._rest_from, self._let_go.get(key, self._rest_from))
        return not timings.ignore_seconds or at >= since + timings.ignore_seconds

    def _is_release_key(self, edge: Edge) -> bool:
        space, self._space = self._space, edge if edge.switch == "key:space" else None
        if not space or (edge.source, edge.switch) != (space.source, "key:1"):
            return False
        if edge.at - space.at > RELEASE_KEY_SECONDS:
            return False
        self._let_go[space.source, space.switch] = edge.at
        return True

    def _release(self, key: tuple[str, str], at: float) -> Gesture | None:
        held = self._held.pop(key, None)
        if held is None or at - held.since < held.timings.hold_seconds:
            return None  # Too short to be a press, so it needs no rest either.
        if held.gesture.kind == "press" or held.gesture.by_knob:
            self._let_go[key] = at
            self._let_go_in_turn = at if held.in_turn else self._let_go_in_turn
        if not held.pending:
            return None
        if held.gesture.by_knob and at - held.since >= KNOB_HOLD_SECONDS:
            return Gesture("back", by_knob=True)
        return None if held.gesture.kind == "back" else self._accept(held, at)

    def tick(self, now: float) -> Gesture | None:
        for held in self._held.values():
            if held.due is not None and now >= held.due:
                held.pending = False
                return Gesture("back", True) if held.gesture.by_knob else self._accept(held, now)
        return None

    def _accept(self, held: _Held, now: float) -> Gesture:
        if held.gesture.kind == "next":
            self._last_next = now
        return held.gesture

    def need_rest(self, now: float) -> None:
        """After a press or a reveal: what is down now, or goes down too soon, is no press."""
        self._rest_from = now
        for held in self._held.values():
            if held.gesture.by_knob:
                held.gesture = replace(held.gesture, kind="back")
            else:
                held.pending = False

    def excuse_rest(self) -> None:
        """Someone who has just turned to a choice is not mashing."""
        self._rest_from = self._let_go_in_turn = float("-inf")
        self._let_go.clear()

    def unplugged(self, source: str) -> None:
        self._held = {key: held for key, held in self._held.items() if key[0] != source}
        self._let_go = {key: at for key, at in self._let_go.items() if key[0] != source}

    @property
    def deciding(self) -> bool:
        """A switch is down and has yet to count, so a scan must not move on."""
        return any(held.pending for held in self._held.values())

    def hold_left(self, now: float) -> float | None:
        for held in self._held.values():
            left = held.since + held.timings.hold_seconds - now
            if held.pending and left > 0:
                return min(1.0, left / held.timings.hold_seconds)
        return None

    def rested_at(self, ignore_seconds: float) -> float:
        """When a press will count again, by whichever switch was used."""
        return max(self._rest_from, self._let_go_in_turn) + ignore_seconds

    def knob_rested_at(self, ignore_seconds: float) -> float:
        """Mashing a switch does not hold the knob up."""
        return self._rest_from + ignore_seconds

    def deadline(self) -> float | None:
        return min((held.due for held in self._held.values() if held.due is not None), default=None)

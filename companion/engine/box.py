"""Runs one dialogue against the events of the devices."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.core import dialogue as requests
from companion.core.dialogue import Beat, Dialogue, Request
from companion.core.effects import Configure, Effect, Fetch, Lamp, PowerOff, Report
from companion.core.events import (
    Edge,
    Event,
    Health,
    SerialLink,
    SpeechEnded,
    Stored,
    Turn,
    Unplugged,
)
from companion.core.phrases import Catalogue, say
from companion.core.records import BROWSED, Record
from companion.core.scene import Poster, Scene
from companion.core.settings import Settings
from companion.engine.activity import PENDING, Activity, BoxState
from companion.engine.awaiting_spin import AwaitingSpin
from companion.engine.choosing import Choosing
from companion.engine.gestures import Gesture
from companion.engine.spinning import Spinning
from companion.engine.timed_waits import Fetching, Learning, Ledger, Pausing, Saving

HOLD_FRAME_SECONDS = 0.08
TROUBLE_BADGES = {"sound": "mute", "settings": "warning"}


class Box:
    def __init__(
        self,
        dialogue: Dialogue[None],
        settings: Settings,
        catalogue: Callable[[str], Catalogue],
        can_browse: bool = False,
        seeded: bool = False,
    ) -> None:
        self._dialogue = dialogue
        self._state = BoxState(settings, catalogue)
        self._state.can_browse = can_browse
        self._ledger = Ledger(self._state)
        self._activity = Activity(self._state)
        self._scene = Scene(Poster(("wheel",)))
        self._badges = {"seed"} if seeded else set()
        self._lamp: bool | None = None
        self._now = self._last_input = 0.0

    @property
    def settings(self) -> Settings:
        return self._state.settings

    @property
    def telling(self) -> bool:
        return not self._state.narrator.idle

    def start(self, now: float) -> list[Effect]:
        self._last_input = now
        self._state.emit(Configure(self.settings))
        self._activity.answer = None
        return self._settle(now)

    def handle(self, event: Event, now: float) -> list[Effect]:
        state, activity = self._state, self._activity
        if isinstance(event, Edge | Turn):
            self._last_input = now
        gesture = None
        match event:
            case _ if activity.notice(event):
                pass
            case Edge():
                gesture = state.gestures.edge(event, self.settings, activity.player, state.driver)
            case Turn(clicks) if clicks:
                gesture = Gesture("turn", by_knob=True, clicks=clicks)
            case Unplugged(source):
                state.gestures.unplugged(source)
            case SpeechEnded(speech_id):
                state.narrator.speech_ended(speech_id)
            case Stored():
                self._ledger.answered(event)
            case SerialLink(connected):
                state.emit(Report("serial", {"connected": connected}))
            case Health():
                self._note_health(event)
        if gesture := gesture or state.gestures.tick(now):
            self._act(gesture, now)
        if now >= self._after_idle(self.settings.shutdown_minutes):
            self._last_input = now
            state.emit(PowerOff())
        return self._settle(now)

    def _note_health(self, health: Health) -> None:
        if health.working:
            self._badges.discard(TROUBLE_BADGES[health.part])
            return
        self._badges.add(TROUBLE_BADGES[health.part])
        if health.part == "settings":
            words = say("trouble.settings")
            self._state.narrator.add(Beat(words, "no", Scene(Poster(("warning",)), caption=words)))

    def _act(self, gesture: Gesture, now: float) -> None:
        state = self._state
        if not state.can_browse and (gesture.by_knob or gesture.kind == "next"):
            state.can_browse = True
            self._ledger.store(BROWSED)
        if self._activity.takes_presses and (gesture.kind != "back" or gesture.by_knob):
            state.driver = gesture.player
        self._activity.gesture(gesture, now)

    def _settle(self, now: float) -> list[Effect]:
        """Runs the dialogue until it has to wait, and hands over what it asked for on the way."""
        self._now, state = now, self._state
        while True:
            state.narrator.advance(now)
            if self._activity.answer is PENDING:
                self._activity.tick(now)
            if self._activity.answer is PENDING:
                break
            self._activity = self._resume(self._activity.answer, now)
        if self._activity.takes_presses:
            self._ledger.warn()
        state.narrator.advance(now)
        lamp = self._activity.takes_presses and now >= state.rested_at(self._activity.player)
        if lamp != self._lamp:
            self._lamp = lamp
            state.emit(Lamp(lamp))
        effects, state.effects = state.effects, []
        return effects

    def _resume(self, answer: Any, now: float) -> Activity:
        thrown = isinstance(answer, Exception)
        request = self._dialogue.throw(answer) if thrown else self._dialogue.send(answer)
        while (activity := self._begin(request, now)) is None:
            request = self._dialogue.send(None)
        return activity

    def _begin(self, request: Request, now: float) -> Activity | None:
        state = self._state
        match request:
            case requests.Ask():
                return Choosing(state, request)
            case requests.AwaitSpin():
                return AwaitingSpin(state, request)
            case requests.Sweep():
                return Spinning(state, request, now)
            case requests.Pause(spins):
                return Pausing(state, now + spins * self.settings.spin.seconds)
            case requests.AwaitSaved():
                return Saving(state, self._ledger, now)
            case requests.AwaitSwitch():
                return Learning(state, request, now)
            case Fetch():
                return Fetching(state, request, now)
            case requests.Revealed():
                state.gestures.need_rest(now)
            case Beat():
                state.narrator.add(request)
            case Record():
                self._ledger.store(request)
            case Configure(settings):
                state.settings = settings
                state.emit(request)
            case _:
                state.emit(request)
        return None

    def _after_idle(self, minutes: float) -> float:
        return self._last_input + minutes * 60 if minutes else float("inf")

    def deadline(self) -> float | None:
        """When to send a `Tick`, if no other event comes first."""
        now, state = self._now, self._state
        holding = state.gestures.hold_left(now) is not None
        moments = (
            state.rested_at(self._activity.player),
            self._after_idle(self.settings.display.dim_minutes),
            self._after_idle(self.settings.shutdown_minutes),
        )
        due = (
            self._activity.deadline(now),
            state.narrator.deadline(now, self.settings.display.motion),
            state.gestures.deadline(),
            now + HOLD_FRAME_SECONDS if holding else None,
            *(moment for moment in moments if now < moment < float("inf")),
        )
        return min((moment for moment in due if moment is not None), default=None)

    def scene(self) -> Scene:
        """The screen as of the last event."""
        now, state = self._now, self._state
        told = state.narrator.scene(now, self.settings.display.motion)
        scene = self._scene = told or self._activity.scene(now) or self._scene
        spoken = state.narrator.words
        hold = state.gestures.hold_left(now) if self._activity.takes_presses else None
        return replace(
            self._with_badges(scene),
            caption=spoken if spoken and spoken != scene.title else scene.caption,
            timer=scene.timer if hold is None else hold,
            dim=now >= self._after_idle(self.settings.display.dim_minutes),
        )

    def upcoming(self) -> Scene | None:
        """What a press would show, so that it can be painted while nothing else is going on."""
        waiting = self._activity
        return (
            self._with_badges(waiting.request.upcoming)
            if isinstance(waiting, AwaitingSpin)
            else None
        )

    def _with_badges(self, scene: Scene) -> Scene:
        badges = self._badges if self._ledger.saving else {*self._badges, "not-saving"}
        return replace(scene, badges=tuple(sorted(badges)))

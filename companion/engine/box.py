"""Runs one dialogue against the events of the devices."""

from typing import Any

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.phrases import say
from companion.core.records import BROWSED, Record
from companion.core.settings import COLOURS, Key, Settings
from companion.core.snapshot import Snapshot
from companion.engine.activity import PENDING, Activity, BoxState
from companion.engine.awaiting_spin import AwaitingSpin
from companion.engine.calling import Calling
from companion.engine.choosing import Choosing
from companion.engine.gestures import AtTheBox, Gesture
from companion.engine.ledger import Ledger
from companion.engine.pointing import Pointing
from companion.engine.showing_move import ShowingMove
from companion.engine.spinning import Spinning
from companion.engine.timed_waits import Fetching, Learning, Pausing, Saving
from companion.protocol import dialogue as requests
from companion.protocol.device_events import (
    Edge,
    Event,
    PageOpened,
    Pointed,
    ReloadAsked,
    Reloaded,
    SayAsked,
    SerialLink,
    SoundHealth,
    SpeechEnded,
    Stored,
    Turn,
    Unplugged,
)
from companion.protocol.dialogue import Beat, Dialogue, Request, Restart
from companion.protocol.effects import (
    AuditWheel,
    Configure,
    Effect,
    Invite,
    Lamp,
    ListWheels,
    PowerOff,
    Reload,
)
from companion.protocol.public_events import PageLinks, PicoLink, ReloadDone
from companion.protocol.scene import Dial, Poster, Scene
from companion.protocol.view import Offer, View

HOLD_FRAME_SECONDS = 0.08


class Box:
    def __init__(self, dialogue: Dialogue[None], state: BoxState, seeded: bool = False) -> None:
        self._dialogue = dialogue
        self._state = state
        self._ledger = Ledger(state)
        self._activity = Activity(state)
        self._request: Request | None = None
        self._reloaded: Reloaded | None = None
        self._edited: frozenset[Key] = frozenset()
        self._pointing = Pointing(state)
        self._scene = Scene(Poster(("wheel",)))
        self._seeded, self._has_sound = seeded, True
        self._lamp: bool | None = None
        self._now = self._last_input = 0.0

    @property
    def snapshot(self) -> Snapshot:
        return self._state.snapshot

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
        self._run_dialogue(now)
        self._warn_of_mistakes()
        return self._settle(now)

    def handle(self, event: Event, now: float) -> list[Effect]:
        state, activity = self._state, self._activity
        if isinstance(event, Edge | Turn):
            self._last_input, state.by_table_device, state.is_pointing = now, False, False
        gesture = None
        match event:
            case _ if activity.notice(event):
                pass
            case Edge():
                people = AtTheBox(state.seated, activity.player, state.driver)
                gesture = state.gestures.edge(event, self.settings, people)
            case Turn(clicks) if clicks:
                gesture = Gesture("turn", by_knob=True, clicks=clicks)
            case Unplugged(source):
                state.gestures.unplugged(source)
            case SpeechEnded(speech_id):
                state.narrator.speech_ended(speech_id)
            case Stored():
                self._ledger.answered(event)
            case SerialLink(connected):
                state.emit(PicoLink(connected))
            case SoundHealth(working):
                self._has_sound = working
            case Pointed():
                self._last_input = now if self._pointing.handle(event, now) else self._last_input
            case PageOpened(url, table_url):
                state.emit(PageLinks(url, table_url))
            case SayAsked(lines):
                state.narrator.cut()
                state.narrator.add(Beat((), lines=lines))
            case ReloadAsked(edited):
                self._edited |= edited
                state.emit(Reload(self.snapshot, self._edited))
            case Reloaded():
                self._reloaded = event
        if gesture := gesture or state.gestures.tick(now):
            self._act(gesture, now)
        if now >= self._after_idle(self.settings.shutdown_minutes):
            self._last_input = now
            state.emit(PowerOff())
        return self._settle(now)

    def _adopt(self, snapshot: Snapshot) -> None:
        before, self._state.snapshot = self.settings, snapshot
        if snapshot.settings != before:
            self._state.emit(Configure(snapshot.settings))

    def _take_up(self, reloaded: Reloaded, now: float) -> None:
        state, before, snapshot = self._state, self.snapshot, reloaded.snapshot
        if reloaded.request.last_good is not before:
            # The menu has changed something since the files were read.
            state.emit(Reload(before, self._edited))
            return
        self._edited -= reloaded.request.edited
        self._adopt(snapshot)
        state.emit(ReloadDone())
        old, new = before.settings, snapshot.settings
        retimed = any(old.timings(player) != new.timings(player) for player in ("", *COLOURS))
        if retimed:
            state.driver = next(iter(new.scanning), "")
        if not snapshot.plays_like(before):
            self._activity = self._resume(Restart(reloaded.request.edited), now)
        elif retimed and self._request:  # Asked again, so that a new scan starts by itself.
            self._activity = self._take_on(self._request, now) or self._activity
        self._warn_of_mistakes()

    def _warn_of_mistakes(self) -> None:
        if self.snapshot.mistakes:
            words = say("trouble.settings")
            self._state.narrator.add(Beat(words, "no", Scene(Poster(("warning",)), caption=words)))

    def _act(self, gesture: Gesture, now: float) -> None:
        state = self._state
        if not state.has_browsed and (gesture.by_knob or gesture.kind == "next"):
            state.has_browsed = True
            self._ledger.store(BROWSED)
        if self._activity.takes_presses and (gesture.kind != "back" or gesture.by_knob):
            state.driver = gesture.player
        self._activity.gesture(gesture, now)

    def _run_dialogue(self, now: float) -> None:
        """Until it has to wait."""
        while True:
            self._state.narrator.advance(now)
            if self._activity.answer is PENDING:
                self._activity.tick(now)
                self._pointing.tick(now)
            if self._activity.answer is not PENDING:
                self._activity = self._resume(self._activity.answer, now)
            elif self._reloaded and self._activity.takes_presses:
                # Only at a question: a spin ends on the wheel that it began on.
                reloaded, self._reloaded = self._reloaded, None
                self._take_up(reloaded, now)
            else:
                return

    def _settle(self, now: float) -> list[Effect]:
        """Runs the dialogue, and hands over what it asked for on the way."""
        self._now, state = now, self._state
        self._run_dialogue(now)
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
        while (activity := self._take_on(request, now)) is None:
            request = self._dialogue.send(None)
        return activity

    def _take_on(self, request: Request, now: float) -> Activity | None:
        if activity := self._begin(request, now):
            self._request = request
            for_parents = isinstance(request, requests.Ask) and request.for_parents
            self._pointing.begin(activity, for_parents)
        return activity

    def _begin(self, request: Request, now: float) -> Activity | None:
        state = self._state
        match request:
            case requests.Ask():
                return Choosing(state, request)
            case requests.AwaitSpin():
                return AwaitingSpin(state, request)
            case requests.AwaitCall(seconds=seconds):
                self._last_input = now + seconds  # People are playing, though nobody presses.
                return Calling(state, request)
            case requests.ShowMove():
                return ShowingMove(state, request)
            case requests.Sweep():
                return Spinning(state, request, now)
            case requests.Pause(spins):
                return Pausing(state, now + spins * self.settings.spin.seconds)
            case requests.AwaitSaved():
                return Saving(state, self._ledger, now)
            case requests.AwaitSwitch():
                return Learning(state, request, now)
            case ListWheels() | AuditWheel() | Invite():
                return Fetching(state, request, now)
            case requests.Revealed():
                state.gestures.need_rest(now)
                state.pieces_are_moving = True
            case Beat():
                state.narrator.add(request)
            case Record():
                self._ledger.store(request)
            case requests.Adopt(snapshot):
                self._adopt(snapshot)
            case requests.TakeSeats(players, standings):
                state.seated, state.standings = players, standings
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
            self._pointing.deadline(now),
            now + HOLD_FRAME_SECONDS if holding else None,
            *(moment for moment in moments if now < moment < float("inf")),
        )
        return min((moment for moment in due if moment is not None), default=None)

    def scene(self) -> Scene:
        """The screen as of the last event."""
        now, state = self._now, self._state
        told = state.narrator.scene(now, self.settings.display.motion)
        scene = self._scene = told or self._activity.scene(now) or self._scene
        hold = state.gestures.hold_left(now) if self._activity.takes_presses else None
        return replace(
            self._completed(self._captioned(scene)),
            timer=scene.timer if hold is None else hold,
            dim=now >= self._after_idle(self.settings.display.dim_minutes),
        )

    def view(self) -> View:
        now, state, activity = self._now, self._state, self._activity
        scene = state.narrator.scene(now, False) or activity.scene(now) or self._scene
        spinning = isinstance(self._request, requests.Sweep | requests.AwaitSaved)
        if isinstance(scene.body, Dial) and spinning:  # Its arrows would give the result away.
            scene = replace(scene, body=replace(scene.body, angles=()))
        scene = replace(self._completed(self._captioned(scene)), timer=None, dim=False)
        return View(scene, self.offer())

    def offer(self) -> Offer:
        return self._pointing.offer(self._now)

    def _captioned(self, scene: Scene) -> Scene:
        spoken = self._state.narrator.words
        return replace(scene, caption=spoken) if spoken and spoken != scene.title else scene

    def upcoming(self) -> Scene | None:
        """What a press would show, so that it can be painted while nothing else is going on."""
        upcoming = self._activity.upcoming
        return self._completed(upcoming) if upcoming else None

    def _completed(self, scene: Scene) -> Scene:
        body = scene.body
        if isinstance(body, Map) and body.outline:
            body = replace(body, photo=self.snapshot.photos.get(body.outline))
        return replace(scene, body=body, badges=self.badges)

    @property
    def badges(self) -> tuple[str, ...]:
        shown = {
            "mute": not self._has_sound,
            "not-saving": not self._ledger.saving,
            "seed": self._seeded,
            "warning": bool(self.snapshot.mistakes),
        }
        return tuple(badge for badge, on in shown.items() if on)

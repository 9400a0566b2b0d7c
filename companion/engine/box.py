"""The engine as the loop sees it: events go in, and effects and scenes come out."""

from math import inf
from typing import TYPE_CHECKING

from companion.core.records import BROWSED
from companion.core.settings import Settings
from companion.core.snapshot import Snapshot
from companion.engine.activity import PENDING, Activity, BoxState
from companion.engine.gestures import AtTheBox, Gesture
from companion.engine.ledger import Ledger
from companion.engine.pointing import Pointing
from companion.engine.reloader import Reloader
from companion.engine.runner import Runner
from companion.engine.scene_builder import SceneBuilder
from companion.protocol.device_events import (
    AbsenceMarked,
    CameraSwitched,
    Edge,
    Event,
    PageOpened,
    ParentLeft,
    PhotoSighted,
    Pointed,
    ReloadAsked,
    Reloaded,
    SayAsked,
    SerialLink,
    Sighted,
    SoundHealth,
    SpeechEnded,
    Stored,
    TableShown,
    Turn,
    Unplugged,
)
from companion.protocol.dialogue import Beat, Dialogue, Restart
from companion.protocol.effects import Configure, Effect, Lamp, PowerOff
from companion.protocol.public_events import PageLinks, PicoLink, SightChanged
from companion.protocol.scene import Scene
from companion.protocol.view import Offer, View

if TYPE_CHECKING:
    from companion.engine.note_taker import NoteTaker

HOLD_FRAME_SECONDS = 0.08
"""How often the bar is redrawn while a switch is being held."""


class Box:
    """Runs one dialogue against the events of the devices."""

    def __init__(self, dialogue: Dialogue[None], state: BoxState, seeded: bool = False) -> None:
        self._state = state
        self._ledger = Ledger(state)
        self._pointing = Pointing(state)
        self._runner = Runner(dialogue, state, self._ledger, self._pointing)
        self._reloader = Reloader(state, self._runner)
        self._scenes = SceneBuilder(state, self._runner, self._ledger, seeded)
        self._lamp: bool | None = None
        self._absences: dict[int, bool] = {}
        """What a parent has ticked. It waits for the end of a spin."""
        self._note_taker: NoteTaker | None = None
        self._now = 0.0
        self._has_a_new_photo = False
        """Whether the flow has yet to start again, and so to find the photo from the page."""

    @property
    def snapshot(self) -> Snapshot:
        return self._state.snapshot

    @property
    def settings(self) -> Settings:
        return self._state.settings

    @property
    def telling(self) -> bool:
        """Whether anything is being told, or is waiting to be."""
        return not self._state.narrator.idle

    @property
    def badges(self) -> tuple[str, ...]:
        return self._scenes.badges

    @property
    def left_out(self) -> tuple[int, ...] | None:
        """The sectors that are away today; None if the wheel in play cannot leave any out."""
        return self._state.left_out

    def scene(self) -> Scene:
        """The screen as of the last event."""
        return self._scenes.frame(self._now)

    def view(self) -> View:
        """What a browser shows, as of the last event."""
        return View(self._scenes.still(self._now), self.offer())

    def offer(self) -> Offer:
        return self._pointing.offer(self._now)

    def upcoming(self) -> Scene | None:
        """What a press would show, so that it can be painted while nothing else is going on."""
        return self._scenes.upcoming()

    def start(self, now: float) -> list[Effect]:
        """Runs the dialogue up to its first wait, and returns the effects."""
        self._state.last_input = now
        self._state.emit(Configure(self.settings))
        self._runner.answer(None, now)
        self._run_dialogue(now)
        self._reloader.warn_of_mistakes()
        return self._settle(now)

    def handle(self, event: Event, now: float) -> list[Effect]:
        """Takes in one event, and returns all the effects that follow from it."""
        state = self._state
        if isinstance(event, Edge | Turn):
            state.last_input = now
            state.by_table_device = state.is_pointing = False
            state.has_been_pressed = True
        is_taken = self._runner.activity.notice(event)
        gesture = None if is_taken else self._dispatch(event, now)
        if gesture is None:
            gesture = state.gestures.tick(now)
        if gesture:
            self._act(gesture, now)
        if (stray := state.gestures.take_stray()) and self._note_taker:
            self._note_taker.stray(stray.press, now, is_early=not stray.in_turn)
        if now >= state.after_idle(self.settings.shutdown_minutes):
            state.last_input = now
            state.emit(PowerOff())
        return self._settle(now)

    def deadline(self) -> float | None:
        """When to send a `Tick`, if no other event comes first."""
        now, state, activity = self._now, self._state, self._runner.activity
        holding = state.gestures.hold_left(now) is not None
        moments = (
            state.rested_at(activity.player),
            state.after_idle(self.settings.display.dim_minutes),
            state.after_idle(self.settings.shutdown_minutes),
        )
        due = (
            activity.deadline(now),
            state.narrator.deadline(now, self.settings.display.motion),
            state.gestures.deadline(),
            self._pointing.deadline(now),
            self._runner.lookout.deadline() if self._runner.lookout else None,
            now + HOLD_FRAME_SECONDS if holding else None,
            *(moment for moment in moments if now < moment < inf),
        )
        return min((moment for moment in due if moment is not None), default=None)

    def _dispatch(self, event: Event, now: float) -> Gesture | None:
        """Hands an event to the part that it is for, and returns the gesture that it makes."""
        state = self._state
        match event:
            case Edge():
                people = AtTheBox(state.seated, self._runner.activity.player, state.driver)
                return state.gestures.edge(event, self.settings, people)
            case Turn(clicks) if clicks:
                return Gesture("turn", by_knob=True, clicks=clicks)
            case Unplugged(source):
                state.gestures.unplugged(source)
            case SpeechEnded(speech_id):
                state.narrator.speech_ended(speech_id)
            case Stored():
                self._ledger.answered(event)
            case SerialLink(connected):
                state.emit(PicoLink(connected))
            case SoundHealth(working):
                self._scenes.has_sound = working
            case Pointed():
                if self._pointing.handle(event, now):
                    if self._note_taker:
                        self._note_taker.pointed()
                    state.last_input = now
            case TableShown() if not state.has_been_pressed:
                state.is_pointing = True
            case ParentLeft() if state.is_pointing and self._pointing.is_for_parents:
                state.narrator.cut()
                self._runner.activity.answer = Restart()
            case AbsenceMarked(sector, is_away):
                self._absences[sector] = is_away
            case CameraSwitched(on):
                state.eyesight.switch(on)
            case Sighted(_, sighting):
                if sighting.state != state.eyesight.state:
                    state.emit(SightChanged(sighting.state))
                state.eyesight.report(event, now)
            case PhotoSighted():
                state.eyesight.photo, self._has_a_new_photo = event, True
            case PageOpened(url, table_url):
                state.emit(PageLinks(url, table_url))
            case SayAsked(lines):
                state.narrator.cut()
                state.narrator.add(Beat((), lines=lines))
            case ReloadAsked(edited):
                self._reloader.ask(edited)
            case Reloaded():
                self._reloader.answered(event)
        return None

    def _act(self, gesture: Gesture, now: float) -> None:
        """Notes what a gesture shows about who is at the box, and hands it to the activity."""
        state, activity = self._state, self._runner.activity
        if not state.has_browsed and (gesture.by_knob or gesture.kind == "next"):
            state.has_browsed = True
            self._ledger.store(BROWSED)
        is_the_back_button = gesture.kind == "back" and not gesture.by_knob
        if activity.takes_presses and not is_the_back_button:
            state.driver = gesture.player
        if self._note_taker:
            self._note_taker.gesture(gesture, activity, now)
        activity.gesture(gesture, now)

    def _keep_notes(self, activity: Activity, now: float) -> None:
        if not self._note_taker and any(person.notes for person in self.settings.people.values()):
            from companion.engine.note_taker import NoteTaker  # Most boxes keep none.

            self._note_taker = NoteTaker(self._state)
        if self._note_taker:
            self._note_taker.watch(activity, now)

    def _run_dialogue(self, now: float) -> None:
        """Runs the dialogue until it has to wait."""
        while True:
            activity = self._runner.activity
            self._state.narrator.advance(now)
            if activity.answer is PENDING:
                activity.tick(now)
                self._pointing.tick(now)
            self._keep_notes(activity, now)
            if activity.answer is not PENDING:
                self._runner.answer(activity.answer, now)
            elif self._absences and activity.takes_presses:
                absences, self._absences = self._absences, {}
                self._runner.answer(Restart(absences=absences), now)
            elif self._has_a_new_photo and activity.takes_presses:
                self._has_a_new_photo = False
                self._state.narrator.cut()
                self._runner.answer(Restart(), now)
            elif not (self._reloader.take_up(now) or self._runner.hear_the_lookout(now)):
                return

    def _settle(self, now: float) -> list[Effect]:
        """Runs the dialogue, sets the lamp, and hands over the effects that have gathered."""
        self._now = now
        self._run_dialogue(now)
        state, activity = self._state, self._runner.activity
        if activity.takes_presses:
            self._ledger.warn()
        state.narrator.advance(now)
        lamp = activity.takes_presses and now >= state.rested_at(activity.player)
        if lamp != self._lamp:
            self._lamp = lamp
            state.emit(Lamp(lamp))
        effects, state.effects = state.effects, []
        return effects

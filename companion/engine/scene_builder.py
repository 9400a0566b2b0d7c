"""Composes what is shown: the scene of the beat or the activity, with its caption and badges."""

from msgspec.structs import replace

from companion.core.maps import Map
from companion.engine.activity import BoxState
from companion.engine.ledger import Ledger
from companion.engine.runner import Runner
from companion.protocol.scene import Dial, Poster, Result, Scene


class SceneBuilder:
    def __init__(self, state: BoxState, runner: Runner, ledger: Ledger, seeded: bool) -> None:
        self._state = state
        self._runner = runner
        self._ledger = ledger
        self._seeded = seeded
        self.has_sound = True
        self._last = Scene(Poster(("wheel",)))
        """What stays up while neither the beat nor the activity has a scene."""

    def frame(self, now: float) -> Scene:
        """The scene for the box's own screen, with all that moves."""
        state, display = self._state, self._state.settings.display
        scene = self._last = self._current(now, display.motion)
        hold = state.gestures.hold_left(now) if self._runner.activity.takes_presses else None
        return replace(
            self._completed(self._captioned(scene)),
            timer=scene.timer if hold is None else hold,
            dim=now >= state.after_idle(display.dim_minutes),
        )

    def still(self, now: float) -> Scene:
        """The scene for a browser, without anything that changes from frame to frame."""
        scene = self._current(now, motion=False)
        if isinstance(scene.body, Dial) and self._runner.is_in_mid_spin:
            # The arrows would give the result away.
            scene = replace(scene, body=replace(scene.body, angles=()))
        return replace(self._completed(self._captioned(scene)), timer=None, dim=False)

    def upcoming(self) -> Scene | None:
        upcoming = self._runner.activity.upcoming
        return self._completed(upcoming) if upcoming else None

    @property
    def badges(self) -> tuple[str, ...]:
        shown = {
            "camera": self._state.eyesight.is_on,
            "mute": not self.has_sound,
            "not-saving": not self._ledger.saving,
            "seed": self._seeded,
            "warning": bool(self._state.snapshot.mistakes),
        }
        return tuple(badge for badge, on in shown.items() if on)

    def _current(self, now: float, motion: bool) -> Scene:
        told, activity = self._state.narrator.scene(now, motion), self._runner.activity
        if (
            told
            and isinstance(told.body, Result)
            and activity.takes_moves
            and self._state.is_pointing
        ):
            told = None  # The buttons of the moves are up, and mean nothing without the map.
        return told or activity.scene(now) or self._last

    def _captioned(self, scene: Scene) -> Scene:
        """Makes the words that are being spoken the caption, unless they are the title."""
        spoken = self._state.narrator.words
        if self._runner.activity.takes_moves and scene.place and not (scene.caption or scene.title):
            spoken = self._state.narrator.last_words  # They are the question.
        return replace(scene, caption=spoken) if spoken and spoken != scene.title else scene

    def _completed(self, scene: Scene) -> Scene:
        """Adds what no dialogue knows of: the badges, and the photo of the real board."""
        body = scene.body
        if isinstance(body, Map) and body.outline:
            body = replace(body, photo=self._state.snapshot.photos.get(body.outline))
        return replace(scene, body=body, badges=self.badges)

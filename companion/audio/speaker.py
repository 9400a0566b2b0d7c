"""The device that makes every sound."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path

from companion.audio import cards, tunes
from companion.audio.library import Library
from companion.audio.mixer import EFFECTS, OWN_SOUND, Mixer, Sound
from companion.audio.narration import Narration
from companion.audio.voices import SpeechStyle, Voices
from companion.audio.worker import Notices, SoundJob, Worker
from companion.core.errors import quoted
from companion.core.settings import Settings
from companion.core.tunes import Tune
from companion.device import Device, Post
from companion.log import log
from companion.protocol.device_events import SoundHealth, SpeechEnded
from companion.protocol.effects import Configure, Effect, Hush, PlayTune, Prepare, Say
from companion.storage.folders import Folders

Beep = Callable[[Sequence[tunes.Note], float], None]
"""A callback that plays notes on the buzzer, at a volume from 0 to 1."""

SOFT = 0.6
QUIET_SPEECH, QUIET_EFFECTS = 0.7, 0.4
CARDLESS_DRIVERS = ("dummy", "disk")
MOST_PREPARED_SOUNDS = 8
"""Decoding more in advance would only push the first ones out of the cache again."""
LOOK_SECONDS = 2.0
RETRY_SECONDS = 60.0
LONGEST_LEAD_IN = 3.0
"""Speech lets a tune or a wheel's own sound finish, but waits at most this many seconds."""


class Speaker(Device):
    def __init__(self, folders: Folders, settings: Settings, beep: Beep) -> None:
        self._settings = settings
        self._beep = beep
        self._post: Post = lambda event: None
        self._notice = Notices()
        self._mixer = Mixer()
        self._voices = Voices(folders, self._notice)
        self._library = Library(folders, self._mixer, self._voices, self._notice)
        self._loader = Worker("sound loader")
        self._channels = cycle(EFFECTS)
        self._narration: Narration | None = None
        self._tune_ends = 0.0
        self._own_sound: PlayTune | None = None
        self._own_loaded: tuple[PlayTune, Sound | None] | None = None
        self._working = True
        self._cards_changed: cards.Stamp | None = None
        self._look_at: float | None = None
        self._retry_at = self._retry_pause = 0.0

    def start(self, post: Post) -> None:
        self._post = post
        self._open()
        if os.environ.get("SDL_AUDIODRIVER") not in CARDLESS_DRIVERS:
            self._look_at = 0.0

    def apply(self, effect: Effect, now: float) -> None:
        match effect:
            case PlayTune():
                self._play(effect, now)
            case Say():
                self._say(effect, now)
            case Hush():
                self._hush()
            case Prepare(lines, files) if self._mixer.is_open:
                self._voices.prepare(lines, self._style)
                for file in files[:MOST_PREPARED_SOUNDS]:
                    self._loader.later(partial(self._library.file, Path(file)))
            case Configure(settings):
                self._configure(settings)

    def deadline(self) -> float | None:
        if self._own_loaded:
            return 0.0
        times = (self._look_at, self._narration.deadline() if self._narration else None)
        return min((time for time in times if time is not None), default=None)

    def poll(self, now: float) -> None:
        if self._look_at is not None and now >= self._look_at:
            self._look_for_cards(now)
        if self._own_loaded:
            (play, sound), self._own_loaded = self._own_loaded, None
            if play is self._own_sound:
                self._play_own(play, sound, now)
        if self._narration and not self._narration.advance(now, self._tune_ends):
            ended, self._narration = self._narration, None
            self._post(SpeechEnded(ended.say.id))

    def settle(self, seconds: float) -> bool:
        """Waits for the work in the background, and returns whether it was all done in time."""
        return self._loader.wait(seconds) and self._voices.maker.wait(seconds)

    def forget_typed_speech(self, folders: Folders) -> None:
        """Deletes the clips of names and labels that are gone, also those yet to be made."""
        from companion.audio.forgetting import forget_typed_speech  # Only an erasure needs it.

        self._voices.cancel_typed_orders()
        forget_typed_speech(folders)

    def close(self) -> None:
        self._hush()
        self._loader.close()
        self._voices.close()
        self._mixer.close()

    @property
    def _style(self) -> SpeechStyle:
        return SpeechStyle(self._settings.sound.voice, self._settings.sound.speech_rate)

    def _gain(self, level: int, when_quiet: float) -> float:
        """The gain for a level from 0 to 10, on a curve that makes the steps sound about equal."""
        sound = self._settings.sound
        gain: float = (level / 10) ** 1.5 * sound.cap_percent / 100
        return gain * when_quiet if sound.quiet else gain

    def _speech_gain(self, say: Say) -> float:
        gain = self._gain(self._settings.sound.speech_volume, QUIET_SPEECH)
        return gain * SOFT if say.soft else gain

    def _effects_gain(self) -> float:
        return self._gain(self._settings.sound.effects_volume, QUIET_EFFECTS)

    def _configure(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if settings.sound.card != before.sound.card:
            self._open()
        if self._narration:
            self._narration.set_gain(self._speech_gain(self._narration.say))
        self._fill()

    def _fill(self) -> None:
        """Has the language's clips made in the background, if they would be heard."""
        if self._mixer.is_open and self._settings.sound.speech_volume:
            self._voices.fill(self._settings.language, self._style)

    def _play(self, play: PlayTune, now: float) -> None:
        if play.tune in tunes.ANSWERS and play.tune != "tick":
            self._tune_ends = 0.0  # A hand has moved on, so the last result is old news.
            if self._own_sound:
                self._own_sound = None
                self._mixer.stop(OWN_SOUND)
        if play.file and self._mixer.is_open and self._effects_gain():
            self._own_sound = play
            self._in_background(partial(self._load_own, play))
        else:
            self._play_tune(play.tune, now)

    def _play_tune(self, tune: Tune, now: float) -> None:
        gain = self._effects_gain()
        if not gain or (tune == "tick" and self._settings.sound.quiet):
            return
        self._buzz(tune, gain)
        if self._mixer.is_open and (sound := self._library.tune(tune)):
            self._mixer.play(next(self._channels), sound, gain)
            if tune not in tunes.ANSWERS:
                self._tune_ends = now + tunes.seconds(tune)

    def _buzz(self, tune: Tune, gain: float) -> None:
        if not self._mixer.is_open or self._mixer.may_be_unheard:
            self._beep(tunes.notes(tune), gain)

    def _load_own(self, play: PlayTune) -> None:
        self._own_loaded = play, self._library.file(Path(play.file))

    def _play_own(self, play: PlayTune, sound: Sound | None, now: float) -> None:
        if sound:
            self._mixer.play(OWN_SOUND, sound, self._effects_gain())
            self._buzz(play.tune, self._effects_gain())
            self._tune_ends = now + min(self._mixer.length(sound), LONGEST_LEAD_IN)
        else:
            self._play_tune(play.tune, now)

    def _say(self, say: Say, now: float) -> None:
        if self._narration:
            self._post(SpeechEnded(self._narration.say.id))
            self._hush()
        # It begins at the next poll, so that a press is answered before any clip is looked for.
        self._narration = Narration(
            say,
            self._style,
            self._speech_gain(say),
            self._mixer,
            self._library,
            self._in_background,
            partial(self._play_tune, "chime", now),
        )

    def _hush(self) -> None:
        if self._narration:
            self._narration.stop()
            self._narration = None

    def _in_background(self, job: SoundJob) -> None:
        def work_and_wake() -> None:
            try:
                job()
            finally:
                self._post(None)

        self._loader.soon(work_and_wake)

    def _open(self) -> None:
        name = self._settings.sound.card
        self._cards_changed = cards.last_change()
        self._mixer.open(name)
        if self._mixer.is_open:
            self._library.tune("press")
            self._fill()
            if name and not self._mixer.has_named_card:
                self._notice(f"no sound card has {quoted(name)} in its name, so another one plays")
        if self._mixer.is_open != self._working:
            self._working = self._mixer.is_open
            self._post(SoundHealth(self._working))
            if self._working:
                log.info("a sound card has been found")
            else:
                log.warning("no sound card: play goes on with captions and the buzzer")

    def _look_for_cards(self, now: float) -> None:
        """Opens a card again if the cards have changed or a retry is due."""
        is_first_look = not self._look_at
        self._look_at = now + LOOK_SECONDS
        if cards.last_change() != self._cards_changed:
            self._open()
            # A new card is listed a moment before its owner is set.
            self._retry_after(LOOK_SECONDS, now)
        elif is_first_look:
            self._retry_after(LOOK_SECONDS, now)
        elif now >= self._retry_at and self._wants_a_retry():
            self._open()  # A busy card may have come free.
            self._retry_after(2 * self._retry_pause, now)

    def _wants_a_retry(self) -> bool:
        # Opening cuts off what is playing, so a card that was passed over gets only one more try.
        is_second_try = self._mixer.passed_over_a_card and self._retry_pause == LOOK_SECONDS
        return is_second_try or not self._mixer.is_open

    def _retry_after(self, pause: float, now: float) -> None:
        has_sound_devices = self._cards_changed is not None
        self._retry_pause = min(pause, RETRY_SECONDS) if has_sound_devices else RETRY_SECONDS
        self._retry_at = now + self._retry_pause

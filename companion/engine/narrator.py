"""Tells one beat after another. Only a person's input cuts it short."""

from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.phrases import Line, Words
from companion.protocol.dialogue import Beat
from companion.protocol.effects import Effect, Hush, PlayTune, Say
from companion.protocol.public_events import Said
from companion.protocol.scene import Scene

FRAME_SECONDS = 0.02
HOP_SECONDS = 0.3


class Narrator:
    def __init__(
        self, emit: Callable[[Effect], None], spell: Callable[[Words], tuple[Line, ...]]
    ) -> None:
        self._emit = emit
        self._spell = spell
        self._queue: deque[Beat] = deque()
        self.last_words: Words = ()
        self._beat: Beat | None = None
        self._began = 0.0
        self._speech_id = 0
        self._speaking = False

    @property
    def idle(self) -> bool:
        return self._beat is None and not self._queue

    @property
    def words(self) -> Words:
        """The words of the beat that is being told."""
        return self._beat.words if self._beat else ()

    def add(self, beat: Beat) -> None:
        self._queue.append(beat)

    def cut(self) -> None:
        if self._speaking:
            self._emit(Hush())
        self._queue.clear()
        self._beat, self._speaking = None, False

    def drop_captions(self) -> None:
        """Drops the beats that have no scene: they would be captions to whatever comes next."""
        self._queue = deque(beat for beat in self._queue if beat.scene)
        if self._beat and not self._beat.scene:
            still_to_tell = list(self._queue)
            self.cut()
            self._queue.extend(still_to_tell)

    def speech_ended(self, speech_id: int) -> None:
        if speech_id == self._speech_id:
            self._speaking = False

    def advance(self, now: float) -> None:
        """Moves on past each beat that is over, and begins the next."""
        while self._beat_is_over(now):
            self._beat = self._queue.popleft() if self._queue else None
            if self._beat is None:
                return
            self._begin(self._beat, now)

    def _beat_is_over(self, now: float) -> bool:
        if self._speaking:
            return False
        return self._beat is None or now >= self._began + self._beat.seconds

    def _begin(self, beat: Beat, now: float) -> None:
        self._began = now
        if beat.tune:
            self._emit(PlayTune(beat.tune, beat.sound_file))
        self.last_words = beat.words or self.last_words
        if beat.words or beat.lines:
            self._speech_id += 1
            self._speaking = True
            lines = beat.lines or self._spell(beat.words)
            self._emit(Say(self._speech_id, lines, beat.soft))
            self._emit(Said(" ".join(line.text for line in lines)))

    def deadline(self, now: float, motion: bool) -> float | None:
        if self._beat is None:
            return None
        if motion and self._beat.origin and now < self._began + HOP_SECONDS:
            return now + FRAME_SECONDS
        return None if self._speaking else self._began + self._beat.seconds

    def scene(self, now: float, motion: bool) -> Scene | None:
        """The scene of the beat that is being told, if it has one, with its pieces in mid-hop."""
        if self._beat is None or self._beat.scene is None:
            return None
        scene, origin = self._beat.scene, self._beat.origin
        progress = (now - self._began) / HOP_SECONDS
        if motion and origin and progress < 1 and isinstance(scene.body, Map):
            return replace(scene, body=scene.body.on_the_way_from(origin, progress))
        return scene

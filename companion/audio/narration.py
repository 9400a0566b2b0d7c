"""Speaks one `Say`, clause by clause. Clips are fetched on a thread, one clause ahead."""

from collections.abc import Callable, Generator
from functools import partial

from companion.audio import tunes
from companion.audio.library import Library
from companion.audio.mixer import LONGEST_SECONDS, Clip, Mixer
from companion.audio.voices import SpeechStyle
from companion.audio.worker import SoundJob
from companion.core.phrases import Line
from companion.protocol.effects import Say

GAP = 0.14
"""The seconds of silence between two clauses."""
PATIENCE = 2.0
"""The seconds for which a slow disk may hold up a clause."""
LEAST_SECONDS, LETTERS_A_SECOND = 0.3, 16.5


def estimate(line: Line, rate: float) -> float:
    """About how many seconds the shipped voice would take to say a line."""
    return min(LEAST_SECONDS + len(line.text) / LETTERS_A_SECOND, LONGEST_SECONDS) / rate


def spoken_parts(lines: tuple[Line, ...]) -> list[Line]:
    return [part for line in lines for part in line.parts or (line,)]


class ClipFetch:
    """The clips for one clause, which another thread fills in: a child's name, and the words."""

    def __init__(self) -> None:
        self.done = False
        self.name: Clip | None = None
        self.clip: Clip | None = None


Wait = tuple[float, ClipFetch | None]
"""A wait until this time, or until the fetch is done if that is sooner."""
Waits = Generator[Wait, None, None]


class Narration:
    def __init__(
        self,
        say: Say,
        style: SpeechStyle,
        gain: float,
        mixer: Mixer,
        library: Library,
        in_background: Callable[[SoundJob], None],
        chime: Callable[[], None],
    ) -> None:
        self.say = say
        self._style = style
        self._gain = gain
        self._mixer = mixer
        self._library = library
        self._in_background = in_background
        self._chime = chime
        self._chimed = False
        self._stopped = False
        self._playing: Clip | None = None
        self._now = self._not_before = self._due = 0.0
        self._awaited: ClipFetch | None = None
        self._waits = self._clauses()

    def deadline(self) -> float:
        return self._now if self._awaited and self._awaited.done else self._due

    def advance(self, now: float, not_before: float) -> bool:
        """Plays what is due, and returns whether there is more to come.

        `not_before` is when the tune that is playing ends.
        """
        self._now, self._not_before = now, not_before
        while self.deadline() <= now:
            wait = next(self._waits, None)
            if wait is None:
                return False
            self._due, self._awaited = wait
        return True

    def set_gain(self, gain: float) -> None:
        self._gain = gain
        if self._playing:
            self._mixer.set_gain(self._playing, gain)

    def stop(self) -> None:
        self._stopped = True
        self._waits.close()
        self._mixer.hush()

    def _clauses(self) -> Waits:
        lines = spoken_parts(self.say.lines)
        ahead = self._fetch(lines[0]) if lines else None
        for index, line in enumerate(lines):
            fetch = ahead
            ahead = self._fetch(lines[index + 1]) if index + 1 < len(lines) else None
            if index > 0:
                yield self._now + GAP / self._style.rate, None
            if fetch:
                yield self._now + PATIENCE, fetch
                if index == 0:
                    yield self._not_before, None
                yield from self._clause(line, fetch)
            else:
                yield self._now + estimate(line, self._style.rate), None

    def _clause(self, line: Line, fetch: ClipFetch) -> Waits:
        """Speaks one clause. Without its clip, it chimes and leaves time to read the caption."""
        if fetch.name:
            yield self._play(fetch.name) + GAP / 2, None
        # The first look ordered a missing clip, which may be there by now, or after the chime.
        fetch = yield from self._again(line, fetch)
        if not fetch.clip:
            if not self._chimed:
                self._chimed = True
                self._chime()
            yield self._now + tunes.seconds("chime"), None
            fetch = yield from self._again(line, fetch)
        if fetch.clip:
            yield self._play(fetch.clip), None
        else:
            yield self._now + estimate(line, self._style.rate), None

    def _again(self, line: Line, fetch: ClipFetch) -> Generator[Wait, None, ClipFetch]:
        """Looks once more for a clip that a fetch did not find, and returns the later fetch."""
        if fetch.done and not fetch.clip and (again := self._fetch(line)):
            yield self._now + PATIENCE, again
            return again
        return fetch

    def _play(self, clip: Clip) -> float:
        """Starts a clip, and returns the time at which it will end."""
        self._playing = clip
        self._mixer.speak(clip, self._gain)
        return self._now + self._mixer.length(clip)

    def _fetch(self, line: Line) -> ClipFetch | None:
        """Starts fetching a line's clips, or returns None if they would not be heard."""
        if not (self._gain and self._mixer.is_open):
            return None
        fetch = ClipFetch()
        self._in_background(partial(self._load, line, fetch))
        return fetch

    def _load(self, line: Line, fetch: ClipFetch) -> None:
        try:
            if not self._stopped:
                fetch.name = self._library.name(line)
                fetch.clip = self._library.speech(line, self._style)
        finally:
            fetch.done = True

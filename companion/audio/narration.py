"""One `Say`, clause by clause. Clips are fetched on a thread, one clause ahead."""

from collections.abc import Callable, Generator
from functools import partial

from companion.audio import tunes
from companion.audio.library import Library
from companion.audio.mixer import Clip, Mixer
from companion.audio.voices import Style
from companion.audio.worker import Job
from companion.core.phrases import Line
from companion.protocol.effects import Say

GAP = 0.14
PATIENCE = 2.0
"""How long a slow disk may hold up a clause."""


def estimate(line: Line, rate: float) -> float:
    """About as long as the shipped voice would take."""
    return min(0.3 + len(line.text) / 16.5, 15) / rate


def spoken_parts(lines: tuple[Line, ...]) -> list[Line]:
    return [part for line in lines for part in line.parts or (line,)]


class Fetch:
    def __init__(self) -> None:
        self.done = False
        self.name: Clip | None = None
        self.clip: Clip | None = None


Step = tuple[float, Fetch | None]
"""Wait until this time, or until the fetch is done if that is sooner."""
Steps = Generator[Step, None, None]


class Narration:
    def __init__(
        self,
        say: Say,
        style: Style,
        gain: float,
        mixer: Mixer,
        library: Library,
        in_background: Callable[[Job], None],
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
        self._awaited: Fetch | None = None
        self._steps = self._clauses()

    def deadline(self) -> float:
        return self._now if self._awaited and self._awaited.done else self._due

    def advance(self, now: float, not_before: float) -> bool:
        """Whether there is more to come. `not_before` is when the tune that is playing ends."""
        self._now, self._not_before = now, not_before
        while self.deadline() <= now:
            step = next(self._steps, None)
            if step is None:
                return False
            self._due, self._awaited = step
        return True

    def set_gain(self, gain: float) -> None:
        self._gain = gain
        if self._playing:
            self._mixer.set_gain(self._playing, gain)

    def stop(self) -> None:
        self._stopped = True
        self._steps.close()
        self._mixer.hush()

    def _clauses(self) -> Steps:
        lines = spoken_parts(self.say.lines)
        ahead = self._fetch(lines[0]) if lines else None
        for index, line in enumerate(lines):
            fetch = ahead
            ahead = self._fetch(lines[index + 1]) if index + 1 < len(lines) else None
            if index:
                yield self._now + GAP / self._style.rate, None
            if fetch:
                yield self._now + PATIENCE, fetch
                if not index:
                    yield self._not_before, None
                yield from self._clause(line, fetch)
            else:
                yield self._now + estimate(line, self._style.rate), None

    def _clause(self, line: Line, fetch: Fetch) -> Steps:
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

    def _again(self, line: Line, fetch: Fetch) -> Generator[Step, None, Fetch]:
        if fetch.done and not fetch.clip and (again := self._fetch(line)):
            yield self._now + PATIENCE, again
            return again
        return fetch

    def _play(self, clip: Clip) -> float:
        self._playing = clip
        self._mixer.speak(clip, self._gain)
        return self._now + self._mixer.length(clip)

    def _fetch(self, line: Line) -> Fetch | None:
        if not (self._gain and self._mixer.is_open):
            return None
        fetch = Fetch()
        self._in_background(partial(self._load, line, fetch))
        return fetch

    def _load(self, line: Line, fetch: Fetch) -> None:
        try:
            if not self._stopped:
                fetch.name = self._library.name(line)
                fetch.clip = self._library.speech(line, self._style)
        finally:
            fetch.done = True

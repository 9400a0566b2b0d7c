"""The sweep of the arrow over a still wheel."""

from bisect import bisect_right

from msgspec.structs import replace

from companion.core.chance import Chance
from companion.core.wheel import Sector
from companion.engine.activity import Activity, BoxState
from companion.engine.narrator import FRAME_SECONDS
from companion.protocol.dialogue import Push, Sweep
from companion.protocol.effects import PlayTune
from companion.protocol.scene import Dial, Scene

RESTING_SHARE = 0.15
"""The share of a spin's time for which the arrow is seen to have stopped."""
SLOWING = 2.4
"""The way that is left to go is the time that is left, to this power."""
SHORTEST_TICK_SECONDS = 0.05


def landing(dial: Dial, sector: Sector, push: Push, whim: Chance) -> tuple[float, ...]:
    """The angle at which each hand stops, whole turns included: in the middle half of its slice."""
    angles = []
    for hand, (face, start) in enumerate(zip(sector.faces, dial.angles, strict=True)):
        begin, end = dial.slices[face]
        target = begin + (end - begin) * _share_of_slice(hand, len(dial.hands), whim)
        laps = 2 + round(2 * push.liveliness) - hand % 2  # Neighbouring hands differ in speed.
        last_lap = (push.direction * (target - start)) % 1
        angles.append(start + push.direction * (laps + last_lap))
    return tuple(angles)


def _share_of_slice(hand: int, hands: int, whim: Chance) -> float:
    """How far into its slice a hand stops. Several hands keep apart, so that none hides another."""
    if hands == 1:
        return 0.25 + 0.5 * whim(101) / 100
    return 0.27 + 0.46 * hand / (hands - 1)


class Spinning(Activity):
    """Carries out a `Sweep`, with a tick as the first hand passes from slice to slice."""

    def __init__(self, state: BoxState, sweep: Sweep, now: float) -> None:
        super().__init__(state)
        assert isinstance(sweep.scene.body, Dial)
        self._sweep, self._dial = sweep, sweep.scene.body
        self._borders = [end for begin, end in self._dial.parts()[0].slices if end > begin]
        self._began = self._ticked = now
        self._sweep_seconds = sweep.seconds * (1 - RESTING_SHARE)
        self._end: float | None = None
        self._passed = self._borders_passed(now)

    def _angles(self, now: float) -> tuple[float, ...]:
        time_left = max(0.0, 1 - (now - self._began) / self._sweep_seconds)
        done = 1 - time_left**SLOWING
        spans = zip(self._dial.angles, self._sweep.angles, strict=True)
        # Exact at both ends: the first frame is the one that was painted in advance.
        return tuple(start * (1 - done) + end * done for start, end in spans)

    def _borders_passed(self, now: float) -> int:
        laps, angle = divmod(self._angles(now)[0], 1)
        return int(laps) * len(self._borders) + bisect_right(self._borders, angle)

    def tick(self, now: float) -> None:
        if self._end is not None:
            if now >= self._end:
                self.answer = None
            return
        passed = self._borders_passed(now)
        if passed != self._passed and now >= self._ticked + SHORTEST_TICK_SECONDS:
            self.state.emit(PlayTune("tick"))
            self._passed, self._ticked = passed, now
        # The rest counts from the frame that shows it, so that it is seen on the slowest screen.
        if now >= self._began + self._sweep_seconds:
            self._end = now + self._sweep.seconds * RESTING_SHARE

    def deadline(self, now: float) -> float:
        return now + FRAME_SECONDS if self._end is None else self._end

    def scene(self, now: float) -> Scene:
        seen = self.state.settings.display.motion or self._end is not None
        dial = replace(self._dial, angles=self._angles(now) if seen else ())
        return replace(self._sweep.scene, body=dial)

"""A round as the table meets it: what is left on the wheel, and what the box says of that."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.core.chance import Round, Spin
from companion.core.phrases import say
from companion.core.records import Odds, Record
from companion.core.snapshot import Snapshot
from companion.core.wheel import Face, Wheel
from companion.flows.context import Context
from companion.protocol.dialogue import Beat, Dialogue
from companion.protocol.scene import Count

MOST_SHOWN = 3


class RoundInPlay:
    def __init__(self, context: Context, records: Sequence[Record]) -> None:
        self._context = context
        self._round = Round(self._odds)
        for record in records:
            if record.kind == "spin":
                self._round = _after(Spin.of(record), self._odds)
            elif record.kind == "round":
                self._round = Round.of(record)
            elif record.kind == "over":
                self._round = replace(self._round, gone=())
        self._now: tuple[Snapshot, Round] | None = None
        self._end_is_told = False
        self._reminds = bool(self.now.left_out)

    @property
    def _odds(self) -> Odds:
        return self._context.wheel().as_spun(self._context.settings).odds

    @property
    def now(self) -> Round:
        """Kept while nothing changes, since a press asks three times before its sound."""
        snapshot, today = self._context.snapshot, self._context.given.today()
        if self._now is None or self._now[0] is not snapshot or self._now[1].day != today:
            self._now = snapshot, self._round.on(self._odds, today)
        return self._now[1]

    def become(self, changed: Round) -> None:
        self._round, self._now, self._end_is_told = changed, None, False

    def dial_wheel(self) -> Wheel:
        """Several hands can empty a deck within one spin, so theirs is drawn whole."""
        wheel, now = self._context.wheel(), self.now
        if not now.fields:
            return wheel
        return wheel.weighted(now.weights(now.gone if now.left and not wheel.spans else ()))

    def counts(self) -> tuple[Count, ...]:
        now = self.now
        picture = {"card": "deck", "sector": "no-repeats"}.get(now.odds.takes)
        left = (Count(picture, now.left),) if picture else ()
        return left + (Count("left-out", len(now.left_out)),) * bool(now.left_out)

    def earlier(self, previous: tuple[Face, ...]) -> tuple[Face, ...]:
        """What to show beside a result, given the result before it."""
        wheel, now = self._context.wheel(), self.now
        if now.odds.takes and len(wheel.hands) == 1:
            return tuple(map(wheel.coloured, now.gone[-2::-1][:MOST_SHOWN]))
        return previous if len(previous) < MOST_SHOWN else ()

    def tell_news(self) -> Dialogue[bool]:
        """Whether the round has just ended."""
        now = self.now
        if self._reminds:  # A Pi with no network cannot know that it is another day.
            self._reminds = False
            yield Beat(say("round.still_left_out"))
        if self._end_is_told or not now.gone or now.left:
            return False
        self._end_is_told = True
        yield Beat(say("round.shuffled" if now.odds.takes == "card" else "round.over"), "chime")
        return True


def _after(spin: Spin, today: Odds) -> Round:
    """Version 1 kept a round in its odds: what had been drawn had a weight of 0."""
    then = spin.before.odds
    if then.takes or then.spans or today.takes != "sector":
        return spin.after
    gone = (sector for sector, weight in enumerate(then.weights) if not weight)
    return replace(spin.before, gone=(*gone, *spin.sectors))

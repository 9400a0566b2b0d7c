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

MOST_EARLIER_SHOWN = 3


def wheel_as_left(wheel: Wheel, now: Round) -> Wheel:
    """The wheel to draw the dial from, without what has gone or is left out."""
    if not (now.gone or now.left_out):
        return wheel
    # A round that has ended starts afresh, and several hands can end one within a single spin.
    is_whole = bool(wheel.spans) or not now.left
    return wheel.weighted(now.weights(() if is_whole else now.gone))


def round_counts(now: Round) -> tuple[Count, ...]:
    """What a corner of the screen counts: the draws that are left, and who is left out."""
    counts = []
    if now.odds.takes:
        counts.append(Count("deck" if now.odds.takes == "card" else "no-repeats", now.left))
    if now.left_out:
        counts.append(Count("left-out", len(now.left_out)))
    return tuple(counts)


def end_of_round(now: Round) -> Beat:
    return Beat(say("round.shuffled" if now.odds.takes == "card" else "round.over"), "chime")


class RoundInPlay:
    """The round of a wheel that has no referee, where the menu and the settings have a say."""

    def __init__(self, context: Context, records: Sequence[Record]) -> None:
        self._context = context
        self._round = Round(self._odds)
        for record in records:
            if record.kind == "spin":
                self._round = _round_after(Spin.of(record), self._odds)
            elif record.kind == "round":
                self._round = Round.of(record)
            elif record.kind == "over":
                self._round = replace(self._round, gone=())
        self._now: tuple[Snapshot, Round] | None = None
        self._end_is_told = False
        self._has_to_remind = bool(self.now.left_out)

    @property
    def _odds(self) -> Odds:
        return self._context.wheel().as_spun(self._context.settings).odds

    @property
    def now(self) -> Round:
        """The round on today's wheel. It is kept, since a press asks thrice before its sound."""
        snapshot, today = self._context.snapshot, self._context.given.today()
        if self._now is None or self._now[0] is not snapshot or self._now[1].day != today:
            self._now = snapshot, self._round.on(self._odds, today)
        return self._now[1]

    def become(self, changed: Round) -> None:
        self._round, self._now, self._end_is_told = changed, None, False

    def dial_wheel(self) -> Wheel:
        return wheel_as_left(self._context.wheel(), self.now)

    def earlier(self, previous: tuple[Face, ...]) -> tuple[Face, ...]:
        """What to show beside a result, given the result before it."""
        wheel, now = self._context.wheel(), self.now
        if now.odds.takes and len(wheel.hands) == 1:
            latest_first = reversed(now.gone[:-1][-MOST_EARLIER_SHOWN:])
            return tuple(map(wheel.coloured, latest_first))
        return previous if len(previous) < MOST_EARLIER_SHOWN else ()

    def tell_news(self) -> Dialogue[bool]:
        """Says what there is to say before a spin. Returns whether the round has just ended."""
        now = self.now
        if self._has_to_remind:  # A Pi with no network cannot know that it is another day.
            self._has_to_remind = False
            yield Beat(say("round.still_left_out"))
        yield from self.tell_of_a_new_day()
        if self._end_is_told or not now.has_ended:
            return False
        self._end_is_told = True
        yield end_of_round(now)
        return True

    def tell_of_a_new_day(self) -> Dialogue[None]:
        """Says so if the date has brought back those who were left out."""
        if self._round.left_out and self._round.day != self.now.day:
            self._round = self.now
            yield Beat(say("round.new_day"))


def _round_after(spin: Spin, today: Odds) -> Round:
    """The round that a stored spin left.

    Version 1 of the journal kept a round in its odds: what had been drawn had a weight of 0.
    """
    then = spin.before.odds
    if then.takes or then.spans or today.takes != "sector":
        return spin.after
    gone = (sector for sector, weight in enumerate(then.weights) if not weight)
    return replace(spin.before, gone=(*gone, *spin.sectors))

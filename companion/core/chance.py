"""The one model of chance: hands, decks, rounds with no repeats, and dice that are kept."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.records import Draw, Odds, Record

Chance = Callable[[int], int]
"""Gives each integer from 0 up to, but not including, its argument with equal odds."""
_Pick = Callable[[int, list[int], list[int]], int]
"""From a hand, its weights, and those with nothing held back, to a place among them."""


def source_of_chance(seed: int | None) -> Chance:
    """The operating system's random source, unless a test gives a seed."""
    import random

    return (random.SystemRandom() if seed is None else random.Random(seed)).randrange


def draw(weights: Sequence[int], chance: Chance) -> int:
    """An index: each owns as many integers as its weight."""
    ends = list(accumulate(weights))
    return bisect_right(ends, chance(ends[-1]))


class Round(Struct, frozen=True):
    """What is still on a wheel."""

    odds: Odds
    gone: tuple[int, ...] = ()
    """The sectors that have been drawn, in order."""
    left_out: tuple[int, ...] = ()
    day: str = ""
    """On which those are left out."""

    @classmethod
    def of(cls, record: Record) -> "Round":
        assert record.odds
        gone, left_out = (tuple(record.fields.get(key, ())) for key in ("gone", "left_out"))
        return cls(record.odds, gone, left_out, record.fields.get("day", ""))

    @property
    def fields(self) -> dict[str, Any]:
        """Every record of a round has all of it, so that a damaged one costs no other."""
        fields: dict[str, Any] = {"gone": list(self.gone)} if self.gone else {}
        if self.left_out:
            fields |= {"left_out": list(self.left_out), "day": self.day}
        return fields

    def weights(self, gone: Iterable[int] = ()) -> list[int]:
        """Today's, less these draws."""
        weights = list(self.odds.weights)
        for sector in self.left_out:
            weights[sector] = 0
        for sector in gone:
            weights[sector] = max(0, weights[sector] - 1) if self.odds.takes == "card" else 0
        return weights

    @property
    def left(self) -> int:
        """How many draws remain before a hand has run out."""
        weights, cards = self.weights(self.gone), self.odds.takes == "card"
        return min(sum(weights[s] if cards else weights[s] > 0 for s in d) for d in self.odds.draws)

    def on(self, odds: Odds, day: str) -> "Round":
        """This round on the wheel as it is now, whose sectors may have come, gone or moved."""
        gone, left_out = self.gone * bool(odds.takes), self.left_out * (day == self.day)
        if odds.labels != self.odds.labels:
            old, new = _names(self.odds), {name: at for at, name in enumerate(_names(odds))}
            gone, left_out = (
                tuple(new[old[sector]] for sector in sectors if old[sector] in new)
                for sectors in (gone, left_out)
            )
        carried = Round(odds, gone, left_out, day)
        return carried if not left_out or carried.has_a_choice else Round(odds, gone, (), day)

    @property
    def has_a_choice(self) -> bool:
        weights = self.weights()
        return all(sum(weights[sector] > 0 for sector in hand) > 1 for hand in self.odds.draws)

    def spin(self, chance: Chance, kept: Mapping[int, int] = {}, throw: int = 1) -> "Spin":
        """`kept` has the sector of each hand that stays where it is."""

        def pick(_: int, weights: list[int], whole: list[int]) -> int:
            # A second draw only if the first is held back. The odds are the same as with one,
            # and a seed gives the results that it always gave until a round would have repeated.
            may_miss = self.odds.takes == "sector" and weights != whole
            first = draw(whole, chance) if may_miss else None
            return first if first is not None and weights[first] else draw(weights, chance)

        return Spin(self, self.deal(pick, kept)[0], tuple(sorted(kept)), throw)

    def deal(self, pick: _Pick, kept: Mapping[int, int]) -> tuple[tuple[int, ...], "Round"]:
        """The sector of each hand, and the round after them."""
        gone, sectors, held_back = self.gone, dict(kept), list[int]()
        for hand, span in enumerate(self.odds.draws):
            if hand in kept:
                continue
            part = slice(span.start, span.stop)
            if not any(self.weights(gone)[part]):
                # As at a table: the cards that still lie face up are not shuffled in at once.
                face_up = [sector for sector in sectors.values() if sector in span]
                held_back += face_up or [sector for sector in gone if sector in span][-1:]
                gone = tuple(sector for sector in gone if sector not in span)
            whole, weights = self.weights(gone)[part], self.weights([*gone, *held_back])[part]
            sectors[hand] = span[pick(hand, weights if any(weights) else whole, whole)]
            gone += (sectors[hand],) * bool(self.odds.takes)
        return tuple(sectors[hand] for hand in sorted(sectors)), replace(self, gone=gone)


class Spin(Struct, frozen=True):
    """One spin of a wheel's hands, as the journal keeps it."""

    before: Round
    sectors: tuple[int, ...]
    kept: tuple[int, ...] = ()
    """The hands that stayed where they were."""
    throw: int = 1

    @classmethod
    def of(cls, record: Record) -> "Spin":
        fields = record.fields
        sectors = tuple(fields.get("sectors") or [fields["sector"]])
        return cls(Round.of(record), sectors, tuple(fields.get("kept", ())), fields.get("throw", 1))

    @property
    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"sector": self.sectors[0]}
        if len(self.sectors) > 1:
            fields["sectors"] = list(self.sectors)
        if self.throw > 1:
            fields |= {"throw": self.throw, "kept": list(self.kept)}
        return fields | self.before.fields

    @property
    def after(self) -> Round:
        return self.replay()[0]

    def replay(self) -> tuple[Round, dict[int, list[int]]]:
        """The round after it, and the weights that each hand was drawn by."""
        spans, chances = self.before.odds.draws, {}

        def pick(hand: int, weights: list[int], _: list[int]) -> int:
            chances[hand] = weights
            return self.sectors[hand] - spans[hand].start

        kept = {hand: self.sectors[hand] for hand in self.kept}
        return self.before.deal(pick, kept)[1], chances

    def on(self, odds: Odds) -> tuple[int, ...] | None:
        """Its sectors on the wheel as it is now, if that still has them."""
        if (odds.labels, odds.spans) == (self.before.odds.labels, self.before.odds.spans):
            return self.sectors
        old, new = _names(self.before.odds), _names(odds)
        found = tuple(new.index(old[sector]) for sector in self.sectors if old[sector] in new)
        fits = len(found) == len(self.sectors) == len(odds.draws)
        return found if fits and all(map(range.__contains__, odds.draws, found)) else None


def draws_of(record: Record) -> list[Draw]:
    """What chance decided in it, each with the odds that it really had. A test has none."""
    fields, odds = record.fields, record.odds
    if record.kind != "spin" or not odds or fields.get("seeded"):
        return []
    by_box = bool(fields.get("by_box"))
    if not (odds.spans or "gone" in fields or "left_out" in fields):  # Most, and far quicker.
        return [Draw(record.game, odds, fields["sector"], 0, by_box)]
    spin, spans, draws = Spin.of(record), odds.draws, []
    for hand, weights in spin.replay()[1].items():
        span, number = spans[hand], (hand + 1) * (len(set(spans)) > 1)
        own = Odds(odds.labels[span.start : span.stop], tuple(weights))
        draws.append(Draw(record.game, own, spin.sectors[hand] - span.start, number, by_box))
    return draws


def _names(odds: Odds) -> list[tuple[str, int]]:
    """Two children may have one name: they are then told apart by their order."""
    seen, names = Counter[str](), []
    for label in odds.labels:
        seen[label] += 1
        names.append((label, seen[label]))
    return names

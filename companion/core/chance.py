"""The one model of chance: hands, decks, rounds with no repeats, and dice that are kept."""

import random
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.records import Draw, Odds, Record

Chance = Callable[[int], int]
"""A source of chance gives each integer from 0 to just below its argument with equal odds."""
_Pick = Callable[[int, list[int], list[int]], int]
"""Picks a place among a hand's weights, given the hand, those, and the same with none held back."""

_ALIKE = 0.65
"""The share of their letters that two labels must have in common to be one, spelt two ways."""


def source_of_chance(seed: int | None) -> Chance:
    """The operating system's random source, unless a test gives a seed."""
    return (random.SystemRandom() if seed is None else random.Random(seed)).randrange


def draw(weights: Sequence[int], chance: Chance) -> int:
    """A random index among the weights. Each owns as many integers as its weight."""
    ends = list(accumulate(weights))
    return bisect_right(ends, chance(ends[-1]))


class Round(Struct, frozen=True):
    """What is still on a wheel. A deck runs down in a round, as does a wheel with no repeats."""

    odds: Odds
    gone: tuple[int, ...] = ()
    """The sectors that have been drawn, in order."""
    left_out: tuple[int, ...] = ()
    day: str = ""
    """The date on which those sectors are left out."""

    @classmethod
    def of(cls, record: Record) -> "Round":
        assert record.odds
        gone, left_out = (tuple(record.fields.get(key, ())) for key in ("gone", "left_out"))
        return cls(record.odds, gone, left_out, record.fields.get("day", ""))

    @property
    def fields(self) -> dict[str, Any]:
        """The round as the journal keeps it: whole in each record, so damage costs only one."""
        fields: dict[str, Any] = {"gone": list(self.gone)} if self.gone else {}
        if self.left_out:
            fields |= {"left_out": list(self.left_out), "day": self.day}
        return fields

    def weights(self, gone: Iterable[int] = ()) -> list[int]:
        """Today's weights, less these draws."""
        weights = list(self.odds.weights)
        for sector in self.left_out:
            weights[sector] = 0
        for sector in gone:
            weights[sector] = max(0, weights[sector] - 1) if self.odds.takes == "card" else 0
        return weights

    @property
    def left(self) -> int:
        """How many draws remain before a hand has run out."""
        weights = self.weights(self.gone)
        if self.odds.takes != "card":
            weights = [min(weight, 1) for weight in weights]
        return min(sum(weights[sector] for sector in hand) for hand in self.odds.draws)

    @property
    def has_ended(self) -> bool:
        """Whether it has run out, so that the next draw begins another."""
        return bool(self.gone) and not self.left

    def on(self, odds: Odds, day: str) -> "Round":
        """This round on the wheel as it is now, whose sectors may have come, gone or moved."""
        gone = self.gone if odds.takes else ()
        left_out = self.left_out if day == self.day else ()
        if (odds.labels, odds.ids) != (self.odds.labels, self.odds.ids):
            gone, left_out = _moved(gone, self.odds, odds), _moved(left_out, self.odds, odds)
        carried = Round(odds, gone, left_out, day)
        return carried if not left_out or carried.has_a_choice else Round(odds, gone, (), day)

    @property
    def has_a_choice(self) -> bool:
        """Whether each hand has at least two sectors that can come up."""
        weights = self.weights()
        possible = ([sector for sector in hand if weights[sector]] for hand in self.odds.draws)
        return all(len(sectors) > 1 for sectors in possible)

    def spin(self, chance: Chance, kept: Mapping[int, int] = {}, throw: int = 1) -> "Spin":
        """Draws one spin. `kept` has the sector of each hand that stays where it is."""

        def pick(_: int, weights: list[int], whole: list[int]) -> int:
            if self.odds.takes == "sector" and weights != whole:
                # Drawing again only if the first is held back has the same odds as one draw. It
                # is what gives a seed its sequence, so it cannot change without breaking those.
                first = draw(whole, chance)
                if weights[first]:
                    return first
            return draw(weights, chance)

        return Spin(self, self.deal(pick, kept)[0], tuple(sorted(kept)), throw)

    def deal(self, pick: _Pick, kept: Mapping[int, int]) -> tuple[tuple[int, ...], "Round"]:
        """The sector of each hand, and the round after them."""
        gone, sectors = self.gone, dict(kept)
        held_back: list[int] = []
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
            if self.odds.takes:
                gone += (sectors[hand],)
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
    def label(self) -> str:
        """The labels of its sectors, apart by tabs."""
        return "\t".join(self.before.odds.labels[sector] for sector in self.sectors)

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
        """The spin's sectors on the wheel as it is now, if that still has them."""
        then = self.before.odds
        if (odds.labels, odds.ids, odds.spans) == (then.labels, then.ids, then.spans):
            return self.sectors
        found = _moved(self.sectors, self.before.odds, odds)
        if not len(found) == len(self.sectors) == len(odds.draws):
            return None
        fits = all(sector in hand for sector, hand in zip(found, odds.draws, strict=True))
        return found if fits else None


def draws_of(record: Record) -> list[Draw]:
    """The draws in this record, each with the odds that it really had. A test's spin has none."""
    fields, odds = record.fields, record.odds
    if record.kind != "spin" or not odds or fields.get("seeded"):
        return []
    by_box, shares = bool(fields.get("by_box")), _shares(record)
    if not (odds.spans or "gone" in fields or "left_out" in fields):  # Most, and far quicker.
        return [Draw(record.game, odds, fields["sector"], 0, by_box, shares)]
    spin, spans, draws = Spin.of(record), odds.draws, []
    for hand, weights in spin.replay()[1].items():
        part = slice(spans[hand].start, spans[hand].stop)
        number = hand + 1 if len(set(spans)) > 1 else 0
        own = Odds(odds.labels[part], tuple(weights), ids=odds.ids[part])
        sector = spin.sectors[hand] - part.start
        draws.append(Draw(record.game, own, sector, number, by_box, shares[part]))
    return draws


def _shares(record: Record) -> tuple[int, ...]:
    if not (record.odds and record.odds.takes):
        return ()
    weights = Round.of(record).weights()
    return tuple(weights if record.odds.takes == "card" else (min(each, 1) for each in weights))


def _moved(sectors: Iterable[int], old: Odds, new: Odds) -> tuple[int, ...]:
    """Where these sectors are on a wheel that has been edited, without those that it has lost."""
    ids, places = old.sector_ids, {each: place for place, each in enumerate(new.sector_ids)}
    found = (places[ids[n]] if ids[n] in places else _respelled(n, old, new) for n in sectors)
    return tuple(place for place in found if place is not None)


def _respelled(sector: int, old: Odds, new: Odds) -> int | None:
    """The sector's place if its label has been corrected in a file, which gives it no id."""
    from difflib import SequenceMatcher  # Only an edited wheel needs it.

    if len(old.labels) != len(new.labels) or new.sector_ids[sector] in old.sector_ids:
        return None
    before, after = (odds.labels[sector].casefold() for odds in (old, new))
    is_a_word = not any(map(str.isdigit, before + after))
    is_alike = SequenceMatcher(None, before, after).ratio() >= _ALIKE
    return sector if is_a_word and is_alike else None

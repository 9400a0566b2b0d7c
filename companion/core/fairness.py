"""Whether a wheel's results fit its odds, however often someone asks.

The evidence is a likelihood ratio: how much better the spins fit a mixture of loaded wheels than
the fair one. For a fair wheel that is a martingale of mean 1, so by Ville's inequality it ever
reaches `ACCUSING_ODDS` with a chance of at most one in `ACCUSING_ODDS`. Nothing is approximated,
so short journals, slivers and odds that change need no special care.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import exp, fsum, lgamma, log, log1p
from typing import Literal

from msgspec import Struct

from companion.core.records import Draw, Odds

ACCUSING_ODDS = 200
_FACTORS = (0.02, 0.25, 0.5, 0.7, 0.85, 1.1, 1.25, 1.5, 2, 2.8, 4, 8, 30, 1000)
"""One kind of loaded wheel multiplies the weight of one result by one of these."""
_FIRMNESS = (0.25, 2, 10, 50, 400)
"""The other kind has every weight off: a Dirichlet draw, worth this many spins a sector."""
_MOST_UNFOLDED_ODDS = 256
_PLAIN_FACTOR = 3
"""A wheel is called fair only once a typical result with this many times its weight would have
been caught."""
_SPARE_EVIDENCE = 3
"""How far, in logs, the evidence expected of such a wheel has to exceed what accuses it."""

AuditVerdict = Literal["too-few", "fair", "suspect"]


class ResultCount(Struct, frozen=True):
    """How often one result came up, and how often it was expected to."""

    label: str
    count: int
    expected: float
    """The sum of its chances, each as it stood at that spin."""
    head_start: float = 0.0
    """In a round, those depend on what came before: the last one left is certain."""

    @property
    def due(self) -> float:
        """What a family would expect: after a whole round, that each has come up as it should."""
        return max(0.0, self.expected - self.head_start)


class Audit(Struct, frozen=True):
    game: str
    spins: int
    rows: tuple[ResultCount, ...]
    verdict: AuditVerdict
    longest_streak: int = 0
    hand: int = 0
    """Which dial was judged, counted from 1 on a wheel with different dials; else 0."""


def judge(draws: Iterable[Draw]) -> list[Audit]:
    """Audits each game, and each different dial of its wheel, in the order of their first spins."""
    by_dial: defaultdict[tuple[str, int], _Evidence] = defaultdict(_Evidence)
    for draw in draws:
        by_dial[draw.game, draw.hand].add(draw.odds, draw.sector, draw.shares)
    return [evidence.audit(game, hand) for (game, hand), evidence in by_dial.items()]


def of_wheel(draws: Iterable[Draw], wheel: str) -> Audit | None:
    """Audits all the dials of one wheel as one, or returns None if it was never spun.

    The verdict is the least reassuring of theirs.
    """
    audits = judge(draw for draw in draws if draw.game == wheel)
    if not audits:
        return None
    verdict = min((audit.verdict for audit in audits), key=("suspect", "too-few", "fair").index)
    rows = tuple(row for audit in audits for row in audit.rows)
    return Audit(wheel, audits[0].spins, rows, verdict)


class _Evidence:
    """What the spins of one dial say about its fairness, gathered in one pass."""

    def __init__(self) -> None:
        self._unfolded: dict[Odds, Counter[int]] = {}
        """For each set of odds, the counts of sectors that the totals below do not hold yet."""
        self._odds: Odds | None = None
        self._sectors: Counter[int] = Counter()
        """The entry of `_unfolded` for the last spin's odds, which the next spin mostly shares."""
        self._counts: Counter[str] = Counter()
        self._chances: defaultdict[str, defaultdict[float, int]] = defaultdict(
            lambda: defaultdict(int)
        )
        """For each label, how many spins gave it each chance."""
        self._all_off = [0.0] * len(_FIRMNESS)
        """For each firmness, the log likelihood ratio of a wheel that has every weight off."""
        self._impossible = False
        """Whether a result came up that was not on the wheel."""
        self._head_starts: defaultdict[str, float] = defaultdict(float)
        self._streak_label = ""
        self._streak = self._longest_streak = 0

    def add(self, odds: Odds, sector: int, shares: Sequence[int] = ()) -> None:
        if shares:
            left, whole = sum(odds.weights) or 1, sum(shares) or 1
            for label, weight, share in zip(odds.labels, odds.weights, shares, strict=True):
                self._head_starts[label] += weight / left - share / whole
        if odds is not self._odds:
            if self._odds and self._odds.labels != odds.labels:
                self._follow_renaming(self._odds, odds)
            # With no repeats, most odds occur only once.
            if len(self._unfolded) >= _MOST_UNFOLDED_ODDS:
                self._fold()
            self._odds, self._sectors = odds, self._unfolded.setdefault(odds, Counter())
        self._sectors[sector] += 1
        label = odds.labels[sector]
        self._streak = self._streak + 1 if label == self._streak_label else 1
        self._streak_label = label
        if self._streak > self._longest_streak:
            self._longest_streak = self._streak

    def _follow_renaming(self, old: Odds, new: Odds) -> None:
        """Gives a sector's counts to its new label, unless another has either label too."""
        if not (old.ids or new.ids):
            return
        self._fold()
        labels = dict(zip(new.sector_ids, new.labels, strict=True))
        for sector_id, label in zip(old.sector_ids, old.labels, strict=True):
            renamed = labels.get(sector_id, label)
            if label not in new.labels and renamed not in self._chances and label in self._chances:
                self._chances[renamed] = self._chances.pop(label)
                self._counts[renamed] = self._counts.pop(label, 0)
                self._head_starts[renamed] += self._head_starts.pop(label, 0.0)

    def _fold(self) -> None:
        """Adds the unfolded counts to the totals, which keeps the memory bounded."""
        for odds, sectors in self._unfolded.items():
            total, spins = sum(odds.weights) or 1, sectors.total()
            weights = dict.fromkeys(odds.labels, 0)
            for label, weight in zip(odds.labels, odds.weights, strict=True):
                weights[label] += weight
            for label, weight in weights.items():
                self._chances[label][weight / total] += spins
            for sector, count in sectors.items():
                self._counts[odds.labels[sector]] += count
            seen = [(odds.weights[sector] / total, count) for sector, count in sectors.items()]
            if not all(chance for chance, _ in seen):
                self._impossible = True
            elif spins > 1:
                size = len(odds.weights) - odds.weights.count(0)
                for index, firmness in enumerate(_FIRMNESS):
                    self._all_off[index] += _dirichlet_evidence(seen, firmness * size)
        self._unfolded.clear()

    def audit(self, game: str, hand: int) -> Audit:
        self._fold()
        rows = []
        for label, chances in self._chances.items():
            expected = fsum(chance * spins for chance, spins in chances.items())
            if self._counts[label] or expected:
                count, head_start = self._counts[label], self._head_starts[label]
                rows.append(ResultCount(label, count, expected, head_start))
        verdict = self._verdict(rows)
        return Audit(game, self._counts.total(), tuple(rows), verdict, self._longest_streak, hand)

    def _verdict(self, rows: Sequence[ResultCount]) -> AuditVerdict:
        one_off = [
            self._one_off_evidence(row.label, row.count, factor)
            for row in rows
            for factor in _FACTORS
        ]
        evidence = _log_mean([_log_mean(one_off), _log_mean(self._all_off)])
        if self._impossible or evidence >= log(ACCUSING_ODDS):
            return "suspect"
        foreseen = sum(
            row.expected * self._foreseen_evidence(row.label, _PLAIN_FACTOR) for row in rows
        )
        needed = log(ACCUSING_ODDS * len(rows) * len(_FACTORS)) + _SPARE_EVIDENCE
        return "fair" if foreseen >= needed * self._counts.total() else "too-few"

    def _one_off_evidence(self, label: str, count: float, factor: float) -> float:
        """The log likelihood ratio of a wheel that multiplies this label's weight."""
        chances = self._chances[label].items()
        return count * log(factor) - sum(n * log1p((factor - 1) * p) for p, n in chances)

    def _foreseen_evidence(self, label: str, factor: float) -> float:
        """The evidence to be expected by now, if this label's weight really were multiplied."""
        chances = self._chances[label].items()
        count = sum(n * factor * p / (1 + (factor - 1) * p) for p, n in chances)
        return self._one_off_evidence(label, count, factor)


def _dirichlet_evidence(seen: Sequence[tuple[float, int]], prior: float) -> float:
    """The log likelihood ratio of a wheel that has every weight off.

    `seen` has the fair chance and the count of each sector that came up.
    """
    spins = sum(count for _, count in seen)
    each = (lgamma(prior * p + n) - lgamma(prior * p) - n * log(p) for p, n in seen)
    return lgamma(prior) - lgamma(prior + spins) + fsum(each)


def _log_mean(logs: Sequence[float]) -> float:
    """The log of the mean of the numbers that have these logs, without overflowing."""
    top = max(logs)
    return top + log(fsum(exp(value - top) for value in logs) / len(logs))


def chance_of_three_in_a_row(chances: Sequence[float], spins: int) -> float:
    """The chance that a fair wheel gives some result three times running within so many spins."""
    # For each result, the chance of no three so far, with the spins ending in one or two of it.
    once, twice = list(chances), [0.0] * len(chances)
    for _ in range(spins - 1):
        none_yet = sum(once) + sum(twice)
        once, twice = (
            [p * (none_yet - one - two) for p, one, two in zip(chances, once, twice, strict=True)],
            [p * one for p, one in zip(chances, once, strict=True)],
        )
    return max(0.0, 1 - sum(once) - sum(twice))

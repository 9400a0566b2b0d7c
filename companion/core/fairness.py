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
_MOST_OPEN_ODDS = 256

Verdict = Literal["too-few", "fair", "suspect"]


class ResultCount(Struct, frozen=True):
    label: str
    count: int
    expected: float


class Audit(Struct, frozen=True):
    game: str
    spins: int
    rows: tuple[ResultCount, ...]
    verdict: Verdict
    longest_streak: int = 0
    hand: int = 0
    """As in `Draw`."""


def judge(draws: Iterable[Draw]) -> list[Audit]:
    """An audit of each game and unlike hand, in the order of their first spins."""
    tallies: defaultdict[tuple[str, int], _Tally] = defaultdict(_Tally)
    for draw in draws:
        tallies[draw.game, draw.hand].add(draw.odds, draw.sector)
    return [tally.audit(*key) for key, tally in tallies.items()]


def of_wheel(draws: Iterable[Draw], wheel: str) -> Audit | None:
    """All its hands as one, with the least reassuring of their verdicts."""
    audits = judge(draw for draw in draws if draw.game == wheel)
    if not audits:
        return None
    verdict = min((audit.verdict for audit in audits), key=("suspect", "too-few", "fair").index)
    rows = tuple(row for audit in audits for row in audit.rows)
    return Audit(wheel, audits[0].spins, rows, verdict)


class _Tally:
    def __init__(self) -> None:
        self._open: dict[Odds, Counter[int]] = {}
        self._odds: Odds | None = None
        self._sectors: Counter[int] = Counter()
        self._counts: Counter[str] = Counter()
        self._chances: defaultdict[str, defaultdict[float, int]] = defaultdict(
            lambda: defaultdict(int)
        )
        """For each label, how many spins gave it each chance."""
        self._all_off = [0.0] * len(_FIRMNESS)
        self._impossible = False
        self._label = ""
        self._streak = self._longest = 0

    def add(self, odds: Odds, sector: int) -> None:
        if odds is not self._odds:
            if len(self._open) >= _MOST_OPEN_ODDS:  # With no repeats, most odds occur only once.
                self._fold()
            self._odds, self._sectors = odds, self._open.setdefault(odds, Counter())
        self._sectors[sector] += 1
        label = odds.labels[sector]
        self._streak = self._streak + 1 if label == self._label else 1
        self._label = label
        if self._streak > self._longest:
            self._longest = self._streak

    def _fold(self) -> None:
        for odds, sectors in self._open.items():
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
        self._open.clear()

    def audit(self, game: str, hand: int) -> Audit:
        self._fold()
        every = (
            ResultCount(label, self._counts[label], fsum(p * spins for p, spins in chances.items()))
            for label, chances in self._chances.items()
        )
        rows = tuple(row for row in every if row.count or row.expected)
        return Audit(game, self._counts.total(), rows, self._verdict(rows), self._longest, hand)

    def _verdict(self, rows: Sequence[ResultCount]) -> Verdict:
        one_off = _log_mean(
            [self._evidence(row.label, row.count, factor) for row in rows for factor in _FACTORS]
        )
        if self._impossible or _log_mean([one_off, _log_mean(self._all_off)]) >= log(ACCUSING_ODDS):
            return "suspect"
        # "Fair" waits until a typical result with three times its weight would have been caught.
        foreseen = sum(row.expected * self._foreseen(row.label, 3) for row in rows)
        needed = log(ACCUSING_ODDS * len(rows) * len(_FACTORS)) + 3
        return "fair" if foreseen >= needed * self._counts.total() else "too-few"

    def _evidence(self, label: str, count: float, factor: float) -> float:
        """The log likelihood ratio of a wheel that multiplies this label's weight."""
        chances = self._chances[label].items()
        return count * log(factor) - sum(n * log1p((factor - 1) * p) for p, n in chances)

    def _foreseen(self, label: str, factor: float) -> float:
        chances = self._chances[label].items()
        count = sum(n * factor * p / (1 + (factor - 1) * p) for p, n in chances)
        return self._evidence(label, count, factor)


def _dirichlet_evidence(seen: Sequence[tuple[float, int]], prior: float) -> float:
    spins = sum(count for _, count in seen)
    each = (lgamma(prior * p + n) - lgamma(prior * p) - n * log(p) for p, n in seen)
    return lgamma(prior) - lgamma(prior + spins) + fsum(each)


def _log_mean(logs: Sequence[float]) -> float:
    top = max(logs)
    return top + log(fsum(exp(value - top) for value in logs) / len(logs))


def chance_of_three_in_a_row(chances: Sequence[float], spins: int) -> float:
    """That a fair wheel gives some result three times running, somewhere in so many spins."""
    once, twice = list(chances), [0.0] * len(chances)
    for _ in range(spins - 1):
        none_yet = sum(once) + sum(twice)
        once, twice = (
            [p * (none_yet - a - b) for p, a, b in zip(chances, once, twice, strict=True)],
            [p * a for p, a in zip(chances, once, strict=True)],
        )
    return max(0.0, 1 - sum(once) - sum(twice))

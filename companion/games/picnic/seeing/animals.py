"""Weighs where the animals stand, by what has come onto each tile and left it.

A misfit of 1 is about as much as one animal that is plainly missing, or plainly in excess.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.games.picnic.position import put
from companion.games.picnic.table import PICNIC

Pairs = tuple[tuple[int, ...], ...]
"""The two tiles of each player, in order. A rabbit cannot be told from a fox."""
_MOVED = 0.05
"""The misfit of any coming or going: most animals stay where they are."""
_MOST_STEPS = 8


class Signs(Struct, frozen=True):
    """What speaks for a coming or going on one tile. An amount of 1 is enough for an animal."""

    stirred: float
    came: Sequence[float]
    """How much of each player's colour has come."""
    went: Sequence[float]
    showiness: Sequence[float]
    """How well each player's colour shows on this tile, from 0 to 1."""
    has_food: bool = False

    def beyond_doubt(self) -> "Signs":
        """Leaves out what a nudge or a shadow may have done: those take as much as they bring."""
        net = [came - went for came, went in zip(self.came, self.went, strict=True)]
        came, went = [max(0, each) for each in net], [max(0, -each) for each in net]
        if self.has_food:  # What has gone may be a counter in the animal's own colour.
            came = [max(more, 0.6 * each) for more, each in zip(came, self.came, strict=True)]
        return Signs(min(self.stirred, max(*came, *went) + 0.2), came, went, [1] * len(net))


class AnimalEvidence:
    def __init__(self, was: Pairs, signs: Sequence[Signs]) -> None:
        self._was, self._signs = was, signs
        self._known: dict[tuple[int, tuple[int, ...]], float] = {}

    def beyond_doubt(self) -> "AnimalEvidence":
        return AnimalEvidence(self._was, [each.beyond_doubt() for each in self._signs])

    def misfit(self, pairs: Pairs) -> float:
        """Returns how much worse this fits than that nothing has moved."""
        gains: dict[int, list[int]] = {}
        for owner, (old, new) in enumerate(zip(self._was, pairs, strict=True)):
            for tile in {*old, *new} if old != new else ():
                gains.setdefault(tile, [0] * len(pairs))[owner] = new.count(tile) - old.count(tile)
        none = (0,) * len(pairs)
        return sum(self._of(tile, tuple(g)) - self._of(tile, none) for tile, g in gains.items())

    def best_reading(self, pairs: Pairs, margin: float) -> tuple[Pairs, bool]:
        """Moves one animal after another, with no regard for the rules, while that fits better.

        It also returns whether no other reading is within the margin.
        """
        for _ in range(_MOST_STEPS):
            least, best = min((self.misfit(each), each) for each in self._one_moved(pairs))
            if least > self.misfit(pairs) - margin:
                break
            pairs = best
        return pairs, least > self.misfit(pairs) + margin

    def _one_moved(self, pairs: Pairs) -> Iterator[Pairs]:
        for owner, pair in enumerate(pairs):
            for origin, staying in {pair, pair[::-1]}:
                for tile in range(len(self._signs)):
                    if tile != origin:
                        yield put(pairs, owner, tuple(sorted((staying, tile))))

    def _of(self, tile: int, gains: tuple[int, ...]) -> float:
        if (tile, gains) not in self._known:
            self._known[tile, gains] = self._of_a_tile(tile, gains)
        return self._known[tile, gains]

    def _of_a_tile(self, tile: int, gains: tuple[int, ...]) -> float:
        signs = self._signs[tile]
        stirred, colours = min(1, signs.stirred), 0.0
        for owner, gain in enumerate(gains):
            came, went = signs.came[owner], signs.went[owner]
            if gain > 0:
                colours += 0.45 * max(0, 1 - came) * signs.showiness[owner]
            elif gain < 0:  # If as much has come as has gone, it was only nudged.
                colours += 0.45 * max(0, 1 - went) * signs.showiness[owner]
                colours += 0.3 * min(1, came, came / (went + 0.01))
            elif tile in self._was[owner]:
                colours += 0.4 * min(1, max(0, went - came)) * (0.4 if any(gains) else 1)
            else:  # A counter may have that colour too.
                colours += 0.4 * min(1, max(0, came - 0.5 * went)) * (0.4 if any(gains) else 1)
        moves = sum(map(abs, gains))
        shown = sum(abs(gain) * each for gain, each in zip(gains, signs.showiness, strict=True))
        misfit = colours + (0.6 * (1 - stirred) * shown if moves else 0.55 * stirred)
        # In the heap at the picnic, one animal hides another.
        return _MOVED * moves + 0.3 * max(0, moves - 1) + misfit * (0.45 if tile == PICNIC else 1)


def pairs_of(pairs: Sequence[Sequence[int]]) -> Pairs:
    return tuple(tuple(sorted(pair)) for pair in pairs)


def keeping_who_is_who(was: Pairs, now: Pairs) -> Pairs:
    """Returns each rabbit's tile and fox's, such that as few as may be have moved."""
    return tuple(
        new[::-1] if new[0] == old[1] != new[1] or new[1] == old[0] != new[0] else new
        for old, new in zip(was, now, strict=True)
    )

"""Counts the counters on each tile, from what is seen there and from how the rulebook lays them."""

from collections.abc import Sequence
from itertools import product
from math import dist, exp, factorial, inf, log, prod, sqrt
from statistics import median

from companion.core.maps import Point
from companion.core.sighting import TileLook
from companion.games.picnic.position import COUNTERS
from companion.games.picnic.seeing.foods import amounts_of_food

_Surprises = Sequence[Sequence[float]]
"""For each tile, minus the logarithm of how likely it is to have no counter, one and two."""
_Counts = tuple[int, ...]
_PULL = 7
"""How much likelier a second counter is, as a logarithm, for each tile width further out."""
_MOST_PULL = 2.5
"""Wherever a tile lies, what is plain to see on it outweighs that."""
_OWN_WAY = 7
"""How surprising it is that a family does not lay them as the rulebook does."""
_SOME_LEFT_OUT = 6
"""How surprising it is, on top of that, that not all of them are laid."""
_IN_PRINT = (0, 0, 0.25)
"""How likely print is in the colour of each food. Flowers are often as pink as a watermelon."""


def counters_on(tiles: Sequence[TileLook], picnic: Point) -> _Counts:
    """Returns how many lie on each tile round the picnic.

    If it sees fewer than half, they are still to be laid or look strange, and the rulebook counts.
    """
    seen = [[_surprise(amounts, count) for count in range(3)] for amounts in amounts_of_food(tiles)]
    away = [dist(tile.at, picnic) for tile in tiles]
    pulls = [max(-_MOST_PULL, min(_MOST_PULL, _PULL * (each - median(away)))) for each in away]
    expected = [
        (inf, one + max(0, pull), two + max(0, -pull))
        for (_, one, two), pull in zip(seen, pulls, strict=True)
    ]
    doubt, by_the_book = _likeliest(expected)[COUNTERS]
    own_doubt, as_seen = min(
        (surprise + _OWN_WAY + (_SOME_LEFT_OUT if total < COUNTERS else 0), counts)
        for total, (surprise, counts) in _likeliest(seen).items()
    )
    return as_seen if own_doubt < doubt and sum(as_seen) >= COUNTERS / 2 else by_the_book


def _likeliest(surprises: _Surprises) -> dict[int, tuple[float, _Counts]]:
    """Returns the least surprise, and its counts, for each total that the game's counters allow."""
    best: dict[int, tuple[float, _Counts]] = {0: (0, ())}
    for tile in surprises:
        ways = (
            (so_far + more, (*counts, count))
            for so_far, counts in best.values()
            for count, more in enumerate(tile)
        )
        best = {sum(counts): (so_far, counts) for so_far, counts in sorted(ways, reverse=True)}
    return {total: way for total, way in best.items() if total <= COUNTERS}


def _surprise(amounts: Sequence[float], count: int) -> float:
    """Says how badly so many counters, of whichever foods, explain these amounts of each."""
    piles = (pile for pile in product(range(3), repeat=len(amounts)) if sum(pile) == count)
    orders = sum(
        prod(map(_likelihood, amounts, pile, _IN_PRINT))
        * factorial(count)
        / prod(map(factorial, pile))
        for pile in piles
    )
    return -log(orders / len(amounts) ** count)


def _likelihood(amount: float, count: int, in_print: float) -> float:
    """Print may add to a food's colour, and another counter may hide any part of it."""
    if count == 0:
        return 0.01 + 3 * exp(-9 * amount) + in_print * exp(-2 * amount)
    usual = 1 if count == 1 else 1.9
    scatter = (0.33 if amount < usual else 0.25) * sqrt(count)
    stray = 0.02 + 0.2 * min(amount, 0.4)
    return stray + exp(-(((amount - usual) / scatter) ** 2) / 2) / sqrt(count)

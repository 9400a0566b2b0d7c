"""Compares the colours of two tiles, of which things on them may hide a part."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist

from companion.core.sighting import Palette
from companion.games.seeing.colours import Hue, hue_of

Shares = tuple[tuple[Hue, float], ...]
"""Hues, each with the share of a tile that has it."""


@lru_cache(maxsize=64)
def shares_of(palette: Palette) -> Shares:
    return tuple((hue_of((red, green, blue)), share / 100) for red, green, blue, share in palette)


def unlikeness(one: Shares, other: Shares, showing: float = 0.7) -> float:
    """Returns how far apart the hues are, on average, over the share that matches best."""
    ours, theirs = [share for _, share in one], [share for _, share in other]
    pairs = sorted(
        (dist(a, b), i, j) for i, (a, _) in enumerate(one) for j, (b, _) in enumerate(other)
    )
    left, total = showing, 0.0
    for apart, i, j in pairs:
        matched = min(ours[i], theirs[j], left)
        ours[i], theirs[j], left = ours[i] - matched, theirs[j] - matched, left - matched
        total += matched * apart
        if left <= 0:
            break
    return total / showing


def share_like(shares: Shares, hues: Iterable[Hue], within: float) -> float:
    """Returns the share of a tile whose hue is near any of these."""
    known = list(hues)
    return sum(share for hue, share in shares if any(dist(hue, k) < within for k in known))


def in_the_light_of(shares: list[Shares], others: list[Shares]) -> list[Shares]:
    """Returns some tiles as they would look under the lamp that the same ones were once under."""
    shift = [theirs - ours for ours, theirs in zip(_mean(shares), _mean(others), strict=True)]
    return [
        tuple(((a + shift[0], b + shift[1], c + shift[2]), share) for (a, b, c), share in each)
        for each in shares
    ]


def _mean(tiles: list[Shares]) -> list[float]:
    every = [each for tile in tiles for each in tile]
    return [sum(hue[axis] * share for hue, share in every) / len(tiles) for axis in range(3)]

"""Lays the tiles that a camera sees, from any side, over those of a map."""

from collections.abc import Sequence

from companion.core.maps import Point

_FURTHEST = 0.8
"""A tile may be this many tile widths from where the map has it."""
AS_LAID, AS_SEEN = 0.4, 0.28
"""How far off tiles may be on average: from a map that was made by hand, and from a seen one.

One free spread in twenty fits any other as loosely as the first of these allows.
"""


def overlays(
    mapped: Sequence[Point], seen: Sequence[Point], usually: float = AS_SEEN
) -> list[tuple[int, ...]]:
    """Lists each way that they fit, as the seen tile for each of the map's, the closest first.

    Tiles in rings fit in several ways.
    """
    if len(mapped) != len(seen):
        return []
    ours, theirs = _round_their_middle(mapped), _round_their_middle(seen)
    size = (sum(abs(each) ** 2 for each in ours) / sum(abs(each) ** 2 for each in theirs)) ** 0.5
    furthest, found = max(ours, key=abs), {}
    for match in theirs:
        if abs(abs(match) * size - abs(furthest)) > 1.5 * _FURTHEST or not match:
            continue
        order = _nearest(ours, [each * size * _unit(furthest / match) for each in theirs])
        moved = _fitted(ours, theirs, order)
        order = _nearest(ours, moved)
        moved = _fitted(ours, theirs, order)
        gaps = [abs(own - moved[other]) for own, other in zip(ours, order, strict=True)]
        usual = sum(gaps) / len(gaps)
        # One tile may have been pushed right aside.
        if sorted(gaps)[-2] < _FURTHEST and usual < usually:
            found[order] = usual
    return sorted(found, key=found.__getitem__)


def _round_their_middle(points: Sequence[Point]) -> list[complex]:
    numbers = [complex(*point) for point in points]
    middle = sum(numbers) / len(numbers)
    return [each - middle for each in numbers]


def _unit(number: complex) -> complex:
    return number / abs(number)


def _nearest(ours: list[complex], theirs: list[complex]) -> tuple[int, ...]:
    pairs = sorted((abs(a - b), i, j) for i, a in enumerate(ours) for j, b in enumerate(theirs))
    order: dict[int, int] = {}
    for _, own, other in pairs:
        if own not in order and other not in order.values():
            order[own] = other
    return tuple(order[own] for own in range(len(ours)))


def _fitted(ours: list[complex], theirs: list[complex], order: Sequence[int]) -> list[complex]:
    """Turns and scales their points onto ours, and takes out any slant that is left."""
    pairs = [(own, theirs[other]) for own, other in zip(ours, order, strict=True)]
    weight = sum(abs(other) ** 2 for _, other in pairs)
    turn = sum(own * other.conjugate() for own, other in pairs) / weight
    slant = sum((own - turn * other) * other for own, other in pairs) / weight
    return [turn * each + slant * each.conjugate() for each in theirs]

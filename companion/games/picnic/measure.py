"""A few yes-or-no questions find the length of the family's string."""

from bisect import bisect_right
from itertools import combinations
from math import dist

from companion.core.moves import Document
from companion.core.phrases import say
from companion.games.picnic import telling, view
from companion.games.picnic.documents import STAND_IN, read_layout
from companion.games.picnic.table import PICNIC, RINGS, Table
from companion.protocol.dialogue import Beat, Dialogue, ask, yes_or_no
from companion.protocol.scene import Scene

SMALLEST_STEP = 0.15
"""Tiles are laid by hand, so distances closer than this cannot be told apart."""


def teach(layout: Document) -> Dialogue[Document]:
    return (yield from measure(read_layout(layout)))


def measure(table: Table) -> Dialogue[Document]:
    """Asks whether the string reaches between pairs of tiles, and returns its measures."""
    spans = _spans(table)
    lengths = list(spans)
    # A binary search, for the longest span that is reached and the shortest that is missed.
    reached, missed = -1, len(lengths)
    # Starting at the present length, a string that is as the box thinks takes two questions.
    expected = bisect_right(lengths, table.string)
    first_guesses = [expected, expected - 1]
    while missed - reached > 1:
        guess = first_guesses.pop() if first_guesses else -1
        index = guess if reached < guess < missed else (reached + missed) // 2
        if (yield from _reaches(table, spans[lengths[index]], likely=index < expected)):
            reached = index
        else:
            missed = index
    if missed == expected:
        return {"string": table.string, "tolerance": table.tolerance}
    longest_reached = lengths[reached] if reached >= 0 else 0
    shortest_missed = lengths[missed] if missed < len(lengths) else None
    return _string_between(table, longest_reached, shortest_missed)


def _string_between(table: Table, reached: float, missed: float | None) -> Document:
    """The length and the tolerance of a string that reaches one distance, and not the other."""
    # With a string that reached no tile from the picnic, nobody could ever move.
    nearest = min(dist(table.spots[PICNIC], spot) for spot in table.spots[1:])
    low = max(reached, nearest)
    high = low + 1 if missed is None else max(low, missed)
    # What was seen to reach must be offered, at least as a "try".
    tolerance = max(STAND_IN["tolerance"], (high - low) / 4)
    if table.spots != RINGS:  # Places that were tapped on a photo are no surer for this.
        tolerance = max(tolerance, table.tolerance)
    return {"string": round((low + high) / 2, 2), "tolerance": round(tolerance, 2)}


def _spans(table: Table) -> dict[float, tuple[int, int]]:
    """The distances worth asking about, from the shortest, each with two tiles that far apart."""
    pairs = combinations(range(len(table.spots)), 2)
    by_length = sorted((round(dist(table.spots[a], table.spots[b]), 6), (a, b)) for a, b in pairs)
    spans: dict[float, tuple[int, int]] = {}
    last = 0.0
    for length, ends in by_length:
        if not spans or length >= last + SMALLEST_STEP:
            spans[length] = ends
            last = length
    return spans


def _reaches(table: Table, ends: tuple[int, int], likely: bool) -> Dialogue[bool]:
    picture = view.tiles(table, ends, joined=True)
    one, other = (telling.tile_name(table, tile) for tile in ends)
    yield Beat(say("picnic.measure.rabbit") + one, scene=Scene(picture))
    yield Beat(say("picnic.measure.fox") + other, scene=Scene(picture))
    return (yield from ask(say("picnic.measure.reaches"), yes_or_no(), likely, lambda _: picture))

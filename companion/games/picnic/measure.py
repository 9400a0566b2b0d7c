"""A few yes-or-no questions find the length of the family's string."""

from bisect import bisect_right
from itertools import combinations, pairwise
from math import dist

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.moves import Document
from companion.core.phrases import say
from companion.games.picnic import telling, view
from companion.games.picnic.documents import STAND_IN, read_layout
from companion.games.picnic.table import PICNIC, RINGS, Table
from companion.protocol.dialogue import Beat, Choice, Dialogue, ask, option, yes_or_no
from companion.protocol.scene import Scene

SMALLEST_STEP = 0.15
"""Tiles are laid by hand, so distances closer than this cannot be told apart."""
USUAL_STRINGS = 2.0, 4.2
SEEN_TOLERANCE = 0.1
"""By this much a distance between tiles that sight has found may be out."""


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


def measure_at_once(table: Table) -> Dialogue[Document]:
    """Asks one question on a freely spread table. It returns nothing if that is put off."""
    origin = min(range(len(table.spots)), key=lambda tile: _coarseness(table, tile))
    away = {tile: dist(table.spots[origin], spot) for tile, spot in enumerate(table.spots)}
    del away[origin]
    choices = [option("answer.later", "pass", origin)]
    for tile in sorted(away, key=away.__getitem__):
        name = telling.tile_name(table, tile)
        choices.append(Choice(f"tile-{tile}", name, table.kinds[tile], tile, places=(tile,)))

    def stretched(tile: int) -> Map:
        picture = view.tiles(table, (origin, tile), joined=tile != origin)
        return replace(picture, spots=view.tile_spots(table), reach=0.07)

    prompt = say("picnic.measure.rabbit") + telling.tile_name(table, origin)
    furthest = yield from ask(prompt + say("picnic.measure.furthest"), choices, view=stretched)
    if furthest == origin:
        return {}
    reached = away[furthest]
    missed = min((each for each in away.values() if each > reached), default=reached + 1)
    tolerance = SEEN_TOLERANCE + (missed - reached) / 4
    return {"string": round((reached + missed) / 2, 2), "tolerance": round(tolerance, 2)}


def _coarseness(table: Table, origin: int) -> float:
    """How wide the gaps are between the distances from a tile, where a string may well end."""
    shortest, longest = USUAL_STRINGS
    away = (dist(table.spots[origin], spot) for spot in table.spots)
    marks = sorted([shortest, longest, *(each for each in away if shortest < each < longest)])
    return sum((far - near) ** 2 for near, far in pairwise(marks))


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

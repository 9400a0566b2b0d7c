"""Makes a table from taps on its photo, wherever the tiles lie."""

from math import dist

from companion.core.maps import Point
from companion.core.marking import (
    SAME_SPOT,
    BadMarks,
    Frame,
    LooseMarking,
    MarkedSheet,
    Marking,
    MarkingStep,
    Marks,
    check_apart,
)
from companion.core.moves import Document
from companion.games.picnic.documents import read_layout
from companion.games.picnic.table import KINDS, PICNIC, TILES_OF_A_KIND

USUAL_GAP = 1.25
"""The distance from a tile to its nearest neighbour, in tile widths. It gives the scale, since a
photo does not say how wide a tile is."""
TOLERANCE = 0.25
"""The share of the string's length that covers a tilted camera and a finger.
`tools/measure/marked_tables.py` measures what that costs."""
FLAT_TOLERANCE = 0.29
"""In tile widths. Once sight has found the tiles, only the taps on the string are still out."""
_TILES = ("picnic", *KINDS)


def table(marks: Marks, height: float) -> Document:
    points = [point for kind in _TILES for point in marks[kind]]
    check_apart(marks, *_TILES)
    gaps = sorted(min(dist(point, other) for other in points if other != point) for point in points)
    scale = USUAL_GAP / gaps[len(gaps) // 3]
    string = dist(*marks["string"])
    to_the_nearest_tile = min(dist(points[PICNIC], point) for point in points[1:])
    if string < max(SAME_SPOT, to_the_nearest_tile):
        raise BadMarks("string", "string", marks["string"][-1])
    return _scaled(marks, scale, string * scale * TOLERANCE)


def flat_table(marks: Marks) -> Document:
    return _scaled(marks, 1, FLAT_TOLERANCE)


def _scaled(marks: Marks, scale: float, tolerance: float) -> Document:
    [(home_x, home_y)] = marks["picnic"]
    return {
        "string": round(dist(*marks["string"]) * scale, 3),
        "tolerance": round(tolerance, 3),
        # The photo is taken from where the box stands, which is the side of negative y.
        "tiles": [
            {"kind": kind, "x": round((x - home_x) * scale, 3), "y": round((home_y - y) * scale, 3)}
            for kind in _TILES
            for x, y in marks[kind]
        ],
    }


def reopened(layout: Document, frame: Frame) -> MarkedSheet | None:
    """Lays the tiles out on blank paper, with the string below them."""
    saved = read_layout(layout)
    if not all(saved.kinds):
        return None
    xs, ys, string = [x for x, _ in saved.spots], [y for _, y in saved.spots], saved.string
    left, top = min(xs) - 1, max(ys) + 1
    width, depth = max(max(xs) - min(xs), string) + 2, top - min(ys) + 2
    marks: dict[str, list[Point]] = {kind: [] for kind in ("picnic", *KINDS)}
    for kind, (x, y) in zip(saved.kinds, saved.spots, strict=True):
        marks[kind].append(((x - left) / width, (top - y) / width))
    marks["string"] = [(x / width, (depth - 0.8) / width) for x in (1, 1 + string)]
    return MarkedSheet(marks, depth / width, is_the_photo=False)


MARKING = Marking(
    (
        MarkingStep("picnic", "picnic", 1, 1),
        *(MarkingStep(kind, kind, TILES_OF_A_KIND, TILES_OF_A_KIND) for kind in KINDS),
        MarkingStep("string", "string", 2, 2, joined="all"),
    ),
    table,
    needs_photo=False,
    reopened=reopened,
    loose=LooseMarking(_TILES, flat_table),
)

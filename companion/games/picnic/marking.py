"""Makes a table from taps on its photo, wherever the tiles lie."""

from math import dist

from companion.core.marking import SAME_SPOT, BadMarks, Marking, MarkingStep, Marks, check_apart
from companion.core.moves import Document
from companion.games.picnic.table import KINDS, PICNIC, TILES_OF_A_KIND

USUAL_GAP = 1.25
"""The distance from a tile to its nearest neighbour, in tile widths. It gives the scale, since a
photo does not say how wide a tile is."""
TOLERANCE = 0.25
"""The share of the string's length that covers a tilted camera and a finger.
`tools/measure/marked_tables.py` measures what that costs."""


def table(marks: Marks, height: float) -> Document:
    tiles = [(kind, point) for kind in ("picnic", *KINDS) for point in marks[kind]]
    points = [point for _, point in tiles]
    check_apart(points)
    gaps = sorted(min(dist(point, other) for other in points if other != point) for point in points)
    scale = USUAL_GAP / gaps[len(gaps) // 3]
    string = dist(*marks["string"])
    home_x, home_y = points[PICNIC]
    to_the_nearest_tile = min(dist(points[PICNIC], point) for point in points[1:])
    if string < max(SAME_SPOT, to_the_nearest_tile):
        raise BadMarks("string")
    return {
        "string": round(string * scale, 3),
        "tolerance": round(string * scale * TOLERANCE, 3),
        # The photo is taken from where the box stands, which is the side of negative y.
        "tiles": [
            {"kind": kind, "x": round((x - home_x) * scale, 3), "y": round((home_y - y) * scale, 3)}
            for kind, (x, y) in tiles
        ],
    }


MARKING = Marking(
    (
        MarkingStep("picnic", "picnic", 1, 1),
        *(MarkingStep(kind, kind, TILES_OF_A_KIND, TILES_OF_A_KIND) for kind in KINDS),
        MarkingStep("string", "string", 2, 2, joined="all"),
    ),
    table,
    needs_photo=False,
)

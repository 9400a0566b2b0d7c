"""How often a Picnic table that was marked on a photo gets the string wrong.

python -m tools.measure.marked_tables [--tables 1000]
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import permutations
from math import cos, dist, radians, sin, tau
from random import Random

from companion.core.maps import Point
from companion.core.marking import BadMarks, Marks, layout_from
from companion.games.picnic.documents import read_layout
from companion.games.picnic.marking import MARKING
from companion.games.picnic.strings import Ways
from companion.games.picnic.table import DESTINATIONS, KINDS, PICNIC, TILES_OF_A_KIND, Table

FOCAL_LENGTH = 0.75
"""The focal length of a phone's main camera, in widths of the photo."""
HEIGHT = 0.75
"""The height of the photo, in its widths."""
FINGER = 0.015
"""The standard deviation of a tap, each way: 5 pixels on a photo that is 330 wide."""
TILE_KINDS = ("picnic", *(kind for kind in KINDS for _ in range(TILES_OF_A_KIND)))


def spread(chance: Random) -> Table:
    """Spreads the tiles at random round the picnic, in tile widths, with no two overlapping."""
    spots, width = [(0.0, 0.0)], chance.uniform(3.3, 4.5)
    while len(spots) < len(TILE_KINDS):
        spot = chance.uniform(-width, width), chance.uniform(-3, 3)
        if all(dist(spot, other) > 1.1 for other in spots):
            spots.append(spot)
    return Table(tuple(spots), TILE_KINDS, chance.uniform(2.5, 3.6), 0.0)


def seen(point: Point, tilt: float, distance: float) -> Point:
    """Where a point of the table is on a photo that was taken at this tilt and distance."""
    x, y = point
    scale = FOCAL_LENGTH / (distance + y * sin(radians(tilt)))
    return 0.5 + x * scale, HEIGHT / 2 - y * cos(radians(tilt)) * scale


def _is_on_the_photo(point: Point) -> bool:
    x, y = point
    return 0 < x < 1 and 0 < y < HEIGHT


def nearest_camera(table: Table, tilt: float) -> float:
    """The distance at which every tile is just within the photo."""
    corners = [(x + a, y + b) for x, y in table.spots for a in (-0.6, 0.6) for b in (-0.6, 0.6)]
    distance = 4.0
    while not all(_is_on_the_photo(seen(corner, tilt, distance)) for corner in corners):
        distance *= 1.02
    return distance


def tapped(table: Table, tilt: float, chance: Random) -> Marks:
    """Photographs a table and marks it. The string lies straight across the middle, at any
    angle."""
    distance = nearest_camera(table, tilt) * chance.uniform(1, 1.15)
    return taps_on(table, lambda point: seen(point, tilt, distance), chance)


def taps_on(table: Table, on_the_photo: Callable[[Point], Point], chance: Random) -> Marks:
    angle = chance.uniform(0, tau)
    ends = [
        (way * cos(angle) * table.string, way * sin(angle) * table.string) for way in (-0.5, 0.5)
    ]
    marks: dict[str, list[Point]] = {}
    for step, point in zip((*table.kinds, "string", "string"), (*table.spots, *ends), strict=True):
        x, y = on_the_photo(point)
        marks.setdefault(step, []).append((chance.gauss(x, FINGER), chance.gauss(y, FINGER)))
    return marks


def verdicts(tables: int, least_tilt: float, most_tilt: float) -> Counter[str]:
    """Marks random tables, and counts the right and the wrong verdicts of the marked ones."""
    chance, counts = Random(1), Counter[str]()
    for _ in range(tables):
        true = spread(chance)
        try:
            marks = tapped(true, chance.uniform(least_tilt, most_tilt), chance)
            marked = read_layout(layout_from(MARKING, marks, HEIGHT))
        except BadMarks:
            continue  # The page says so, and the parent drags a point.
        counts.update(compared(true, marked, chance))
    return counts


def compared(true: Table, marked: Table, chance: Random) -> Iterator[str]:
    """Yields the marked table's verdict on every move from one tile to another, as "wrong yes" or
    "wrong no" where the true table disagrees. One other player's string lies on it."""
    pairs = permutations(DESTINATIONS, 2)
    other = chance.choice(
        [(a, b) for a, b in pairs if dist(true.spots[a], true.spots[b]) < true.string]
    )
    for origin in {PICNIC, *DESTINATIONS} - set(other):
        ways = [Ways(table, origin, {"other": other}) for table in (true, marked)]
        for target in set(DESTINATIONS) - {origin, *other}:
            truth, said = (each.reach(target).verdict for each in ways)
            is_wrong = (said == "yes" and truth == "no") or (said == "no" and truth != "no")
            yield f"wrong {said}" if is_wrong else said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    tables = parser.parse_args().tables
    print("| Tilt | Verdicts | Wrong yes | Wrong no | Try |\n|---|---|---|---|---|")
    for least, most in ((0, 0), (0, 25), (25, 25)):
        counts = verdicts(tables, least, most)
        shares = (f"{counts[key] / counts.total():.2%}" for key in ("wrong yes", "wrong no", "try"))
        print(f"| {least} to {most} degrees | {counts.total():,} |", " | ".join(shares), "|")


if __name__ == "__main__":
    main()

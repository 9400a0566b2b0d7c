"""An outing as a map: the table on the left, the pineapples and lines of food on the right."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from math import cos, dist, sin, tau

from msgspec.structs import replace

from companion.core.maps import (
    MAP_WIDTH,
    Disc,
    Map,
    Point,
    Roomy,
    Shape,
    Spot,
    Sprite,
    Stroke,
    between,
)
from companion.core.moves import Mark
from companion.core.player_colours import PAINT
from companion.games.picnic.food_lines import legend, pineapples_alone
from companion.games.picnic.position import ANIMALS, UNKNOWN, Outing
from companion.games.picnic.strings import as_they_lie
from companion.games.picnic.table import DESTINATIONS, PICNIC, Table

CENTRE, CENTRE_WITHOUT_LEGEND = (0.51, 0.5), (MAP_WIDTH / 2, 0.5)
REACH = 0.472
"""The distance from the centre to the edge, less the line of a ring."""
RING = 0.58
"""The radius of the ring round a tile, in tile widths. A pawn's ears reach as far."""
SMALLEST_TILE = 0.07
"""The least width of a tile on the map."""
LARGEST_TILE = 1.16
"""How many times larger than life a tile may be drawn."""
ROOMY_CENTRE, ROOMY_STRETCH, ROOMY_SHARE = (0.635, 0.5), 1.3, 0.9
"""A large screen spreads the table out, so that the strings show between the tiles."""
BOX_AT, BOX_SIZE = 0.435, 0.11
"""How far below the centre the box itself is drawn, and how large."""
CLOTH = "card"
PAWNS = ("pawn", "fox-pawn")
PAWN, PAWN_ASIDE = 0.72, (-0.3, -0.28)
"""An animal's size, and where it stands, in tile widths. It leaves its tile's picture in sight."""
ROUND_THE_PICNIC, FOR_EACH_PAIR = 0.52, 0.18
"""How far the animals stand from the picnic's middle, in tile widths: at least, and in a crowd."""


@lru_cache(maxsize=2)
def _placed(table: Table, centre: Point) -> tuple[tuple[Point, ...], float]:
    """Where each tile is on the map, and how wide. They fit whichever way the map is turned."""
    mid_x, mid_y = ((min(axis) + max(axis)) / 2 for axis in zip(*table.spots, strict=True))
    offsets = [(x - mid_x, mid_y - y) for x, y in table.spots]
    # Larger than life where they have room, since a small screen has few pixels for each.
    apart = min(dist(*pair) for pair in combinations(offsets, 2))
    largest = max(1, min(LARGEST_TILE, apart * 0.95))
    widest = max(max(abs(x), abs(y)) for x, y in offsets) or 1.0
    scale = min(REACH / (widest + RING * largest), (REACH - RING * SMALLEST_TILE) / widest)
    for x, y in offsets:
        is_above_the_box = y > 0 and (abs(x) - 0.5) * scale < BOX_SIZE / 2
        if is_above_the_box:
            scale = min(scale, (BOX_AT - BOX_SIZE / 2) / (y + 0.52 * largest))
    spots = tuple((centre[0] + x * scale, centre[1] + y * scale) for x, y in offsets)
    return spots, max(scale * largest, SMALLEST_TILE)


def tiles(table: Table, ringed: Sequence[int] = (), joined: bool = False) -> Map:
    """Draws the bare tiles for the set-up, with rings round some and perhaps a string between."""
    centre = CENTRE_WITHOUT_LEGEND
    spots, size = _placed(table, centre)
    shapes = _way(spots, Mark(tuple(ringed)), "path", size) if joined else []
    for tile in ringed:
        shapes += _ring(spots[tile], size, "path", bold=True)
    return Map(_ground(table, (), centre), tuple(shapes), pivot=centre, colour=CLOTH)


def tile_spots(table: Table) -> tuple[Spot, ...]:
    """Where to point at each of the bare tiles."""
    return tuple(Spot(at, tile) for tile, at in enumerate(_placed(table, CENTRE_WITHOUT_LEGEND)[0]))


def painted_tiles(table: Table, paints: Sequence[str], ringed: int) -> Map:
    """Draws tiles whose kinds are not all known. Those have the colour of the real ones."""
    spots, size = _placed(table, CENTRE)
    unnamed = (tile for tile, kind in enumerate(table.kinds) if not kind)
    shapes = [Disc(spots[tile], size / 2, paints[tile], "ink", 0.006) for tile in unnamed]
    ring = _ring(spots[ringed], size, "path", bold=True)
    ground, places = _ground(table, (), CENTRE), tuple(map(Spot, spots, range(len(spots))))
    return Map(ground, (*shapes, *ring), pivot=CENTRE, colour=CLOTH, spots=places)


def view(outing: Outing, focus: Mark, others: Sequence[Mark] = ()) -> Map:
    """Draws an outing, with the focused move marked and a ring round each tile on offer."""
    spots, size = _placed(outing.table, CENTRE)
    counters = list(_counters(outing, spots, size))
    # A counter on an occupied tile goes in front of the animal, which would hide it.
    occupied = [spots[tile] for tile in outing.occupied]
    in_front = [counter for counter in counters if counter.at in occupied]
    lying = [counter for counter in counters if counter.at not in occupied]
    pawns, pointable = [], []
    for owner, animal in product(range(len(outing.pairs)), range(len(PAWNS))):
        pawn = _animal(outing, owner, animal, spots, size)
        pawns.append(pawn)
        piece = outing.piece(owner, animal)
        if piece.place != PICNIC:  # A tap on its tile means it too.
            pointable.append(Spot(spots[piece.place], piece.place, piece.thing))
        pointable.append(Spot(pawn.at, piece.place, piece.thing))
    pointable += [Spot(at, tile) for tile, at in enumerate(spots)]
    return Map(
        ground=_ground(outing.table, outing.turned, CENTRE),
        shapes=_on_the_tiles(outing, lying, focus, others),
        pieces=(*pawns, *in_front),
        pivot=CENTRE,
        legend=tuple(legend(outing)),
        colour=CLOTH,
        spots=tuple(pointable),
        reach=size * 0.7,
        roomy=Roomy(ROOMY_CENTRE, ROOMY_STRETCH, ROOMY_SHARE, tuple(pineapples_alone(outing))),
    )


def _on_the_tiles(
    outing: Outing, counters: list[Sprite], focus: Mark, others: Sequence[Mark]
) -> tuple[Shape, ...]:
    """Draws the counters, strings and rings. While moves are on offer, the other tiles fade."""
    spots, size = _placed(outing.table, CENTRE)
    offered = {mark.places[-1]: mark.verdict for mark in others if mark.places}
    faded = [spot for tile, spot in enumerate(spots) if offered and tile not in offered]
    shapes: list[Shape] = [counter for counter in counters if counter.at in faded]
    shapes += [Sprite("veil", spot, size * 1.36) for spot in faded]
    shapes += _strings(outing, spots, size)
    for tile, verdict in offered.items():
        shapes += _ring(spots[tile], size, verdict)
    if focus.places:
        shapes += _focus(outing, focus, spots, size)
    shapes += [counter for counter in counters if counter.at not in faded]
    return tuple(shapes)


@lru_cache(maxsize=2)
def _ground(table: Table, turned: tuple[int, ...], centre: Point) -> tuple[Shape, ...]:
    spots, size = _placed(table, centre)
    # The box itself is the mark that matches the map to the real table.
    shapes: list[Shape] = [Sprite("box", (centre[0], centre[1] + BOX_AT), BOX_SIZE)]
    for tile, kind in enumerate(table.kinds):
        if tile in turned or not kind:
            shapes.append(Sprite("tile-back", spots[tile], size * 1.04))
        if kind:
            shapes.append(Sprite(kind, spots[tile], size * (0.66 if tile in turned else 1.04)))
    return tuple(shapes)


def _strings(outing: Outing, spots: Sequence[Point], size: float) -> Iterator[Stroke]:
    """Draws each string from animal to animal, with a pale edge that lifts it off the tiles."""
    for colour, way in as_they_lie(outing).items():
        if way[0] != way[-1]:
            owner = outing.colours.index(colour)
            at = {
                t: _stand(outing, owner, n, spots, size) for n, t in enumerate(outing.pairs[owner])
            }
            points = tuple(at.get(tile) or _aside(spots[tile], size) for tile in way)
            yield Stroke(points, CLOTH, 0.044)
            yield Stroke(points, "ink", 0.029)
            yield Stroke(points, PAINT[colour], 0.018)


def _focus(outing: Outing, mark: Mark, spots: Sequence[Point], size: float) -> list[Shape]:
    """Draws the moving animal in a spotlight, its string as it will lie, and a ring at its goal."""
    owner, target = _owner(outing, mark), mark.places[-1]
    ends = list(spots)
    for animal, tile in enumerate(outing.pairs[owner]):
        if tile != target and ANIMALS[animal] != mark.thing:
            ends[tile] = _stand(outing, owner, animal, spots, size)
    shapes: list[Shape] = []
    has_arrived = target in outing.pairs[owner]  # Its string then lies there already.
    if len(mark.places) > 1 and not has_arrived:
        shapes += _way(ends, mark, PAINT[outing.colours[owner]], size)
    if mark.thing in ANIMALS and not has_arrived:
        mover = _animal(outing, owner, ANIMALS.index(mark.thing), spots, size)
        shapes.append(replace(mover, picture="spotlight", size=mover.size * 1.15))
    return shapes + _ring(spots[target], size, mark.verdict, bold=True)


def _ring(at: Point, size: float, colour: str, bold: bool = False) -> list[Shape]:
    dashed = colour == "try"
    if not bold:
        return [Disc(at, size * 0.56, edge=colour, width=0.012, dashed=dashed)]
    return [
        Disc(at, size * RING, edge="ink", width=0.046),
        Disc(at, size * RING, edge="gold", width=0.036),
        Disc(at, size * RING, edge=colour, width=0.02 if dashed else 0.012, dashed=dashed),
    ]


def _owner(outing: Outing, mark: Mark) -> int:
    """Whose move a mark shows. It need not be their turn: a move stays marked after it is made."""
    owners = (n for n, pair in enumerate(outing.pairs) if mark.places[-1] in pair)
    return next(owners, outing.turn)


def _way(spots: Sequence[Point], mark: Mark, colour: str, size: float) -> list[Shape]:
    """Draws a string along a mark. It stops at the last tile's ring, so that the tile shows."""
    *points, end = (spots[tile] for tile in mark.places)
    short = min(1.0, size * RING / (dist(end, points[-1]) or 1))
    way = (*points, between(end, points[-1], short))
    dashed = mark.verdict == "try"
    return [
        Stroke(way, "card", 0.046),
        Stroke(way, "ink", 0.03),
        Stroke(way, colour, 0.017, dashed),
    ]


def _counters(outing: Outing, spots: Sequence[Point], size: float) -> Iterator[Sprite]:
    for tile in DESTINATIONS:
        for nth, counter in enumerate(outing.counters[tile]):
            angle = tau * (0.375 + 0.17 * nth)
            nudge = size * 0.4 * sin(angle), size * -0.4 * cos(angle)
            if counter == UNKNOWN:
                yield Sprite("token", spots[tile], size * 0.42, nudge)
            else:
                yield Sprite("plate", spots[tile], size * 0.54, nudge)
                yield Sprite(counter, spots[tile], size * 0.46, nudge)


def _animal(outing: Outing, owner: int, animal: int, spots: Sequence[Point], size: float) -> Sprite:
    at = _stand(outing, owner, animal, spots, size)
    return Sprite(f"{PAWNS[animal]}:{outing.colours[owner]}", at, size * PAWN)


def _stand(outing: Outing, owner: int, animal: int, spots: Sequence[Point], size: float) -> Point:
    """Where an animal stands. At the picnic, each stands apart from the others."""
    tile = outing.pairs[owner][animal]
    if tile != PICNIC:
        return _aside(spots[tile], size)
    x, y = spots[PICNIC]
    angle = tau * (2 * owner + animal + 0.5) / (2 * len(outing.pairs))
    room = min(dist(spots[PICNIC], spots[other]) for other in DESTINATIONS) * 0.52
    radius = max(size * ROUND_THE_PICNIC, min(size * FOR_EACH_PAIR * len(outing.pairs), room))
    return x + radius * sin(angle), y - radius * cos(angle)


def _aside(spot: Point, size: float) -> Point:
    return spot[0] + size * PAWN_ASIDE[0], spot[1] + size * PAWN_ASIDE[1]

"""A race as a map."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from msgspec.structs import replace

from companion.core.maps import Disc, Map, Point, Shape, Spot, Sprite, Stroke, between
from companion.core.moves import Mark
from companion.games.lotti.position import START, Board, Race
from companion.games.lotti.track import Track, curve, lay_out

ARC_HEIGHT = 0.62
"""How far the arc of a hop is pulled upwards, in the room that one space has."""


def view(race: Race, focus: Mark, others: Sequence[Mark] = ()) -> Map:
    """Draws a race, with the focused way marked boldly and the others faintly."""
    track = lay_out(race.board)
    planks = (Sprite("plank", track.spots[plank], track.unit * 1.02) for plank in race.planks)
    ground = (*_bridges(race.board, race.bridge), *planks)
    faint = (shape for mark in others if mark != focus for shape in _faintly(race, track, mark))
    pawns = list(_rabbits(race, track))
    bare, shapes = _bare(race.board), (*faint, *_marks(race, track, focus))
    spots = *_piece_spots(race, track, pawns), *bare.spots
    return replace(bare, ground=ground, shapes=shapes, pieces=tuple(pawns), spots=spots)


def _piece_spots(race: Race, track: Track, pawns: list[Sprite]) -> Iterator[Spot]:
    """Yields where to point at each rabbit, each plank and the bridge."""
    in_order = iter(pawns)
    for colour, pair in zip(race.colours, race.rabbits, strict=True):
        for space in pair:
            yield Spot(next(in_order).at, space, colour)
    for plank in race.planks:
        yield Spot(track.spots[plank], plank, "plank")
    sign = _bridge_sign(track.span(*race.bridge_ends), track.unit)
    yield Spot(sign.at, race.bridge_ends[0], "bridge")


def empty_board(board: Board, rabbit: int | None = None) -> Map:
    """Draws a board that is being taught, with the rabbit that is hopping along it."""
    picture, track = replace(_bare(board), ground=_bridges(board, None)), lay_out(board)
    if rabbit is None:
        return picture
    at = track.spots[rabbit]
    pawn = _pawn("white", at, track.unit)
    return replace(picture, shapes=tuple(_ring(at, track.unit)), pieces=(pawn,))


@lru_cache(maxsize=4)
def _bare(board: Board) -> Map:
    """Draws all that never moves."""
    track = lay_out(board)
    unit, (pen_x, pen_y) = track.unit, track.spots[START]
    pen = (pen_x - track.across * 0.95, pen_y), (pen_x + track.across * 0.85, pen_y)
    shapes: list[Shape] = [
        Stroke(track.spots, "faint", unit * 0.42),
        Stroke(track.spots, "track", unit * 0.42 - 0.012),
        Stroke(pen, "ink", unit * 0.98),
        Stroke(pen, "glow", unit * 0.98 - 0.014),
    ]
    if track.in_rows:
        shapes += _signposts(track)
    spaces = (space for space in range(1, board.finish) if space not in board.holes)
    shapes += [Disc(track.spots[space], unit * 0.34, "card", "ink", 0.007) for space in spaces]
    shapes.append(Disc(track.spots[-1], unit * 0.47, "gold", "ink", 0.007))
    shapes += [Sprite("hole", track.spots[hole], unit * 0.98) for hole in board.holes]
    shapes.append(Sprite("carrot", track.spots[-1], unit))
    spots = tuple(Spot(at, space) for space, at in enumerate(track.spots))
    return Map((), spots=spots, reach=unit * 0.75, scenery=tuple(shapes), outline=board.spots)


@lru_cache(maxsize=4)
def _bridges(board: Board, bridge: int | None) -> tuple[Shape, ...]:
    """Draws the bridge at its site and a dashed line at the other; with no site, at both.

    They stop short of their ends, so that the spaces beneath them can be seen.
    """
    track, shapes = lay_out(board), list[Shape]()
    for site, ends in enumerate(board.bridges):
        span = track.span(*ends)
        clear = _clear_of(span, (span[0], span[-1]), track.unit * 0.4)
        if bridge in (site, None):
            shapes += _bridge(clear or span, track.unit)
        else:
            shapes.append(Stroke(clear or span, "faint", track.unit * 0.07, dashed=True))
    if bridge is not None:
        shapes.append(_bridge_sign(track.span(*board.bridges[bridge]), track.unit))
    return tuple(shapes)


def _clear_of(line: Sequence[Point], places: Sequence[Point], gap: float) -> tuple[Point, ...]:
    """The points of a line that are further than the gap from all these places."""
    return tuple(point for point in line if all(dist(point, place) > gap for place in places))


def _signposts(track: Track) -> Iterator[Stroke]:
    """Draws arrowheads that show which way the track runs: out of the pen, and at each bend."""
    (pen_x, pen_y), size = track.spots[START], track.unit * 0.11
    yield Stroke(_tip((pen_x, pen_y), (pen_x + track.across * 1.58, pen_y), size), "faint", 0.011)
    for here, there in pairwise(track.spots[1:]):
        if here[1] != there[1]:
            yield Stroke(_tip(here, between(here, there, 0.56), size), "faint", 0.011)


def _tip(origin: Point, point: Point, size: float) -> tuple[Point, ...]:
    """The head of an arrow that arrives at the point."""
    x, y = between(point, origin, size / dist(origin, point))
    across, down = point[1] - y, x - point[0]
    return (x + across, y + down), point, (x - across, y - down)


def _bridge(span: tuple[Point, ...], unit: float) -> Iterator[Stroke]:
    yield Stroke(span, "ink", unit * 0.3)
    yield Stroke(span, "wood", unit * 0.3 - 0.014)
    yield Stroke(span, "track", unit * 0.07, dashed=True)


def _bridge_sign(span: tuple[Point, ...], unit: float) -> Sprite:
    return Sprite("bridge", span[len(span) // 2], unit * 0.72)


def _pawn(colour: str, at: Point, size: float) -> Sprite:
    return Sprite(f"pawn:{colour}", at, size, (0, -size * 0.16))


def _rabbits(race: Race, track: Track) -> Iterator[Sprite]:
    for owner, (colour, pair) in enumerate(zip(race.colours, race.rabbits, strict=True)):
        for nth, space in enumerate(pair):
            if space == START:
                yield _pawn(colour, track.in_pen(owner, len(race.colours), nth), track.unit * 0.78)
            elif space in race.open_holes:  # It is falling in.
                yield Sprite(f"pawn:{colour}", track.spots[space], track.unit * 0.62)
            else:
                yield _pawn(colour, track.spots[space], track.unit * 1.04)


def _ring(at: Point, size: float) -> Iterator[Shape]:
    yield Disc(at, size * 0.5, edge="card", width=0.034)
    yield Disc(at, size * 0.5, edge="path", width=0.02)


def _spots(race: Race, track: Track, mark: Mark) -> dict[int, Point]:
    """Where each place of a mark is. At the start, that is where the rabbit waits in the pen."""
    spots = {place: track.spots[place] for place in mark.places}
    if START in spots and mark.thing in race.colours:
        owner = race.colours.index(mark.thing)
        both_wait = race.rabbits[owner][-1] == START
        spots[START] = track.in_pen(owner, len(race.colours), 1 if both_wait else 0)
    return spots


def _faintly(race: Race, track: Track, mark: Mark) -> Iterator[Shape]:
    """Draws another move that is allowed: where it ends and, for a rabbit, the way there."""
    if not mark.places:
        return
    spots, lift = _spots(race, track, mark), -track.unit * ARC_HEIGHT
    if mark.thing in race.colours:
        for here, there in pairwise(mark.places):
            yield Stroke(curve(spots[here], spots[there], lift, lift), "path", 0.008, dashed=True)
    yield Disc(spots[mark.places[-1]], track.unit * 0.46, edge="path", width=0.009, dashed=True)


def _marks(race: Race, track: Track, mark: Mark) -> Iterator[Shape]:
    """Draws the focused move: its way, a ring at each end, and the numbers to count aloud."""
    spots = _spots(race, track, mark)
    yield from _way(race, track, mark, spots)
    for place in {*mark.places[:1], *mark.places[-1:]}:
        size = track.unit * (0.78 if place == START else 1)
        if place == mark.places[0] and mark.thing in race.colours and _is_taken(race, place):
            yield Disc(spots[place], size * 0.5, "gold")
        yield from _ring(spots[place], size)
    for count, place in enumerate(mark.counted, start=1):
        if place in (*race.board.holes, race.board.finish):
            size, aside = 0.5, track.unit * 0.3  # It stands aside, so that both can be seen.
        elif place == mark.places[-1]:
            size, aside = 1.06, 0.0
        else:
            size, aside = 0.72, 0.0
        yield Sprite(f"number:{count}", spots[place], track.unit * size, (aside, aside))


def _is_taken(race: Race, space: int) -> bool:
    return any(space in pair for pair in race.rabbits)


def _way(race: Race, track: Track, mark: Mark, spots: dict[int, Point]) -> Iterator[Shape]:
    """Draws an arc for each hop. A bridge that is crossed lights up instead."""
    arcs, lift = [], -track.unit * ARC_HEIGHT
    for here, there in pairwise(mark.places):
        ends = min(here, there), max(here, there)
        if mark.thing and mark.thing != "plank" and ends in race.board.bridges:
            span = track.span(*ends)
            yield Stroke(span[1:-1], "path", track.unit * 0.3 + 0.026)
            yield from _bridge(span[1:-1], track.unit)
            yield _bridge_sign(span, track.unit)
        else:
            arcs.append(curve(spots[here], spots[there], lift, lift))
    # They stop at the rings at both ends, so that what is in a ring can be seen.
    rings = [spots[place] for place in (*mark.places[:1], *mark.places[-1:])]
    arcs = [_clear_of(arc, rings, track.unit * 0.42) for arc in arcs]
    yield from (Stroke(points, "card", 0.034) for points in arcs)
    yield from (Stroke(points, "path", 0.02) for points in arcs)

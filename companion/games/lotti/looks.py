"""What a race looks like to a camera.

It watches each space, and then a point of each site for the bridge. The start is a heap in which
nothing can be told apart, so a rabbit is there when it is nowhere else.
"""

from collections.abc import Collection, Iterator
from functools import partial
from math import dist

from msgspec.structs import replace

from companion.core.maps import Point
from companion.core.moves import Document
from companion.core.player_colours import PAINT
from companion.games.lotti.documents import read_board
from companion.games.lotti.objections import kindly
from companion.games.lotti.position import START, Board, Race
from companion.games.lotti.set_up import usual_opening
from companion.protocol.looks import Looks, Pile, Piles, Terrain

_WOOD = ("#b08050", "#e0bc88")


def places(layout: Document) -> tuple[Point, ...]:
    board = read_board(layout)
    return (*board.spots[START + 1 :], *(_under_the_bridge(board, site) for site in (0, 1)))


def _under_the_bridge(board: Board, site: int) -> Point:
    """Returns the point of a site that is furthest from any space, and from the other site."""
    others = [*board.spots, _along(board, 1 - site, 0.5)]
    points = [_along(board, site, share) for share in (0.5, 0.4, 0.6, 0.3, 0.7)]
    return max(points, key=lambda point: min(dist(point, other) for other in others))


def _along(board: Board, site: int, share: float) -> Point:
    (x, y), (far_x, far_y) = (board.spots[end] for end in board.bridges[site])
    return x + share * (far_x - x), y + share * (far_y - y)


def _watched(space: int) -> int:
    return space - 1


def _watched_site(race: Race, site: int) -> int:
    return race.board.finish + site


def piles(race: Race) -> Piles:
    found: dict[int, Pile] = {_watched(hole): ("plank",) for hole in race.planks}
    found[_watched_site(race, race.bridge)] = ("bridge",)
    for colour, pair in zip(race.colours, race.rabbits, strict=True):
        for space in pair:
            if space != START:
                found[_watched(space)] = (*found.get(_watched(space), ()), colour)
    return found


def terrain(race: Race) -> Terrain:
    board = race.board
    overhung = {
        _watched(space): tuple(
            _watched_site(race, site) for site in (0, 1) if _is_spanned(board, site, space)
        )
        for space in range(START + 1, board.finish + 1)
    }
    return Terrain(frozenset(map(_watched, board.holes)), overhung, partial(_hops, race))


def _hops(race: Race, earlier: Piles, thing: str, place: int) -> int:
    if thing not in race.colours:
        return 0
    space = place + 1
    origins = [watched + 1 for watched, pile in earlier.items() if thing in pile]
    if len(origins) < 2:
        origins.append(START)
    near, far = race.board.bridges[0 if _watched_site(race, 0) in earlier else 1]
    return min(min(abs(space - at), abs(near - at) + 1 + abs(space - far)) for at in origins)


def _is_spanned(board: Board, site: int, space: int) -> bool:
    """Whether a bridge on this site rests on a space, or passes close by it."""
    step = dist(board.spots[space], board.spots[space - 1])
    points = (_along(board, site, tenth / 10) for tenth in range(11))
    return any(dist(point, board.spots[space]) <= 0.6 * step for point in points)


def paints(race: Race) -> dict[str, tuple[str, ...]]:
    rabbits = {colour: (PAINT[colour],) for colour in race.colours}
    return {"plank": _WOOD, "bridge": _WOOD, **rabbits}


def variations(race: Race, doubtful: Collection[int]) -> Iterator[Race]:
    def concerns(origin: int, target: int) -> bool:
        return origin != target and (_watched(origin) in doubtful or _watched(target) in doubtful)

    taken = race.occupied
    free = [space for space in range(race.board.finish + 1) if space not in taken]
    standing = [(owner, space) for owner, pair in enumerate(race.rabbits) for space in set(pair)]
    for owner, origin in standing:
        for target in free:
            if concerns(origin, target):
                yield race.with_rabbit(owner, origin, target)
        for other, target in standing:  # One rabbit is where another was.
            if other != owner and target != START and concerns(origin, target):
                yield race.with_rabbit(other, target, START).with_rabbit(owner, origin, target)
    for plank in race.planks:
        for hole in race.open_holes:
            if concerns(plank, hole):
                yield race.with_plank(plank, hole)
            if _watched(hole) in doubtful and plank not in taken:  # A rabbit may hide it there.
                for owner, origin in standing:
                    yield race.with_plank(plank, hole).with_rabbit(owner, origin, hole)
    if _watched_site(race, 0) in doubtful or _watched_site(race, 1) in doubtful:
        yield replace(race, bridge=1 - race.bridge)


def opening(race: Race) -> Race:
    return replace(race, rabbits=((START, START),) * len(race.colours))


def is_possible(race: Race) -> bool:
    return not race.occupied.intersection(race.open_holes)


LOOKS: Looks[Race] = Looks(
    places, piles, terrain, paints, variations, is_possible, usual_opening, opening, kindly
)

"""Counting along the track."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from companion.games.lotti.position import START, Race

FORWARDS, BACKWARDS = 1, -1


class Hop(Struct, frozen=True):
    """One counted step, with any number of occupied spaces passed on the way."""

    to: int
    passed: tuple[int, ...] = ()
    over_bridge: bool = False


Route = tuple[Hop, ...]


def routes(
    race: Race, origin: int, count: int, direction: int, uncounted: Collection[int]
) -> Iterator[Route]:
    """Yields every way to go `count` steps, the one without the bridge first.

    A route is shorter than that if it runs into the start or the finish.
    """
    for hop in _hops(race, Hop(origin), direction, uncounted):
        if count == 1 or hop.to in (START, race.board.finish):
            yield (hop,)
        else:
            for rest in routes(race, hop.to, count - 1, direction, uncounted):
                yield (hop, *rest)


def _hops(race: Race, so_far: Hop, direction: int, uncounted: Collection[int]) -> Iterator[Hop]:
    """Yields each way to finish one step, jumping over the spaces that are not counted."""
    near, far = race.bridge_ends
    entrance, way_out = (near, far) if direction == FORWARDS else (far, near)
    onward = [Hop(so_far.to + direction, so_far.passed, so_far.over_bridge)]
    if so_far.to == entrance:
        onward.append(Hop(way_out, so_far.passed, over_bridge=True))
    for hop in onward:
        if hop.to in uncounted:
            jumping = Hop(hop.to, (*hop.passed, hop.to), hop.over_bridge)
            yield from _hops(race, jumping, direction, uncounted)
        else:
            yield hop

"""The pineapples and the lines of food: beside the table in a game, and alone at its end."""

from collections.abc import Iterator

from companion.core.maps import MAP_WIDTH, Disc, Map, Point, Shape, Sprite, Stroke
from companion.games.picnic.position import PINEAPPLES, UNKNOWN, Gathering
from companion.games.picnic.table import PINEAPPLE

LEGEND_LEFT = 1.03
LEGEND_WIDTH = MAP_WIDTH - LEGEND_LEFT - 0.02


def _picture(counter: str) -> str:
    return "token" if counter == UNKNOWN else counter


def legend(outing: Gathering) -> Iterator[Shape]:
    """Draws the pineapples, and under them each player's line of food, beside the table."""
    yield from _pineapples(outing.pineapples, [(x, 0.08) for x in _columns(PINEAPPLES)])
    lanes = _columns(len(outing.food))
    size = min(0.1, LEGEND_WIDTH / len(lanes) - 0.005)
    step = min(size * 0.9, 0.68 / max(1, *map(len, outing.food)))
    for x in lanes:
        yield Stroke(((x, 0.2), (x, 0.93)), "paper", size * 0.94)
    for x, colour, line in zip(lanes, outing.colours, outing.food, strict=True):
        yield Sprite(f"player:{colour}", (x, 0.93), size * 1.05)
        for nth, food in enumerate(line):
            yield Sprite(_picture(food), (x, 0.84 - nth * step), size)


def _columns(count: int) -> list[float]:
    """The middles of so many equal columns across the legend."""
    return [LEGEND_LEFT + LEGEND_WIDTH * (nth + 0.5) / count for nth in range(count)]


def pineapples_alone(outing: Gathering) -> Iterator[Shape]:
    """Draws the pineapples down the right edge, for a screen that shows the scores elsewhere."""
    places = [(MAP_WIDTH - 0.065, 0.07 + 0.108 * nth) for nth in range(PINEAPPLES)]
    return _pineapples(outing.pineapples, places)


def _pineapples(found: int, places: list[Point]) -> Iterator[Shape]:
    for nth, at in enumerate(places):
        if nth < found:
            yield Disc(at, 0.046, "gold", "ink", 0.005)
            yield Sprite(PINEAPPLE, at, 0.115)
        else:
            yield Disc(at, 0.046, "card", "faint", 0.005)
            yield Sprite(PINEAPPLE, at, 0.075)
            yield Sprite("veil", at, 0.085)


def lines(outing: Gathering, shown: int) -> Map:
    """Draws the lines of food side by side, each with its first `shown` counters."""
    longest = max(map(outing.line_length, range(len(outing.food))))
    unit = min(0.15, (MAP_WIDTH - 0.27) / (longest or 1))
    ground: list[Shape] = []
    pieces = []
    for owner, (colour, line) in enumerate(zip(outing.colours, outing.food, strict=True)):
        x, y = 0.22, (owner + 0.5) / len(outing.colours)
        ground.append(Stroke(((0.12, y), (MAP_WIDTH - 0.12, y)), "card", 0.2))
        ground.append(Sprite(f"seat:{colour}", (0.12, y), 0.19))
        for food in line[:shown]:
            length = outing.length(food) * unit
            pieces.append(Sprite(_picture(food), (x + length / 2, y), max(unit, 0.09)))
            x += length
    return Map(tuple(ground), pieces=tuple(pieces))

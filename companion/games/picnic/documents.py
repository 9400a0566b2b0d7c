"""An outing as table files, questions and the journal spell it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from companion.core import checks
from companion.core.errors import BadInput
from companion.core.maps import MAP_WIDTH, Point
from companion.core.moves import Document
from companion.core.phrases import Words, say
from companion.core.sighting import Palette
from companion.games.picnic.position import (
    ANIMALS,
    COUNTERS,
    COUNTERS_OF_A_FOOD,
    PINEAPPLES,
    UNKNOWN,
    Outing,
    Rules,
)
from companion.games.picnic.table import (
    DESTINATIONS,
    FOODS,
    KINDS,
    PICNIC,
    PINEAPPLE,
    RINGS,
    TILES_OF_A_KIND,
    Table,
)
from companion.games.seeing.overlay import AS_LAID, overlays

STAND_IN: Document = {
    "string": 2.85,
    "tolerance": 0.2,
    "lengths": {},
    "tiles": [{"x": x, "y": y} for x, y in RINGS],
}
SHORTEST, FAR = 0.001, 1e6
"""The bounds of a length, in tile widths."""
PLACES = len(RINGS)
"""How many tiles there are, the picnic included."""


def read_layout(value: Any) -> Table:
    """Reads a table. A table file may leave out anything, the kinds of its tiles included."""
    given = {**STAND_IN, **checks.table(value, "table", (*STAND_IN, "spots", "looks", "seen"))}
    spots, kinds = _read_tiles(given["tiles"])
    read_looks(given)
    if "spots" in given:
        _check_spots(given["spots"])
    lengths = checks.table(given["lengths"], "lengths", (*FOODS, PINEAPPLE))
    return Table(
        spots,
        kinds,
        string=checks.number(given["string"], "string", SHORTEST, FAR),
        tolerance=checks.number(given["tolerance"], "tolerance", 0, FAR),
        lengths=tuple(
            (food, checks.number(length, f"lengths.{food}", SHORTEST, FAR))
            for food, length in sorted(lengths.items())
        ),
        seen=checks.flag(given.get("seen", False), "seen"),
    )


def _check_spots(value: Any) -> None:
    for index, spot in enumerate(checks.items(value, "spots", PLACES, PLACES, "places")):
        x, y = checks.items(spot, f"spots[{index}]", 2, 2, "numbers")
        checks.number(x, f"spots[{index}]", 0, MAP_WIDTH)
        checks.number(y, f"spots[{index}]", 0, 1)


def read_looks(layout: Mapping[str, Any]) -> dict[str, Palette]:
    """Reads what the box has learned of the look of each kind of tile, and of the pineapple."""
    looks = {}
    for name, listed in checks.table(layout.get("looks", {}), "looks", (*KINDS, PINEAPPLE)).items():
        place, colours = f"looks.{name}", []
        for entry in checks.items(listed, place, 1, 20, "colours"):
            numbers = checks.items(entry, f"a colour of {place}", 4, 4, "numbers")
            red, green, blue, share = (checks.whole(each, place, 0, 255) for each in numbers)
            colours.append((red, green, blue, share))
        looks[name] = tuple(colours)
    return looks


def write_looks(looks: Mapping[str, Palette]) -> Document:
    return {"looks": {name: [list(each) for each in palette] for name, palette in looks.items()}}


def _read_tiles(value: Any) -> tuple[tuple[Point, ...], tuple[str, ...]]:
    """Returns where each tile lies, and its kind. Either all kinds are given, or none."""
    spots, kinds = [], []
    for index, entry in enumerate(checks.items(value, "tiles", PLACES, PLACES, "tiles")):
        place = f"tiles[{index}]"
        tile = checks.table(entry, place, ("kind", "x", "y"))
        x, y = (checks.number(tile.get(axis), f"{place}.{axis}", -FAR, FAR) for axis in "xy")
        spots.append((x, y))
        known = ("picnic",) if index == PICNIC else KINDS
        kinds.append(checks.word(tile["kind"], f"{place}.kind", known) if "kind" in tile else "")
    checks.distinct(spots, "tiles", "tile a place")
    if any(kinds[1:]):
        _check_kinds(kinds)
    return tuple(spots), ("picnic", *kinds[1:])


def _check_kinds(kinds: list[str]) -> None:
    for tile in DESTINATIONS:
        checks.word(kinds[tile] or None, f"tiles[{tile}].kind", KINDS)
    for kind in KINDS:
        if kinds.count(kind) != TILES_OF_A_KIND:
            raise BadInput(f"tiles has {kinds.count(kind)} of the kind {kind}. Give four of each.")


def write_table(table: Table) -> Document:
    tiles = [
        {"kind": kind, "x": x, "y": y} if kind else {"x": x, "y": y}
        for kind, (x, y) in zip(table.kinds, table.spots, strict=True)
    ]
    lengths = {"lengths": dict(table.lengths)} if table.lengths else {}
    seen = {"seen": True} if table.seen else {}
    return {"string": table.string, "tolerance": table.tolerance, **lengths, "tiles": tiles, **seen}


def read(question: Mapping[str, Any]) -> Outing:
    """Reads an outing, possible or not, from a question or a record."""
    table = read_layout(question.get("table"))
    _check_kinds(list(table.kinds))
    rules = Rules(**checks.house_rules(question.get("rules"), asdict(Rules())))
    keys = ("players", "turn", "counters", "turned")
    given = checks.table(question.get("position"), "position", keys)
    players, colours, turn = checks.players(given, (*ANIMALS, "food"))
    last, most_food = DESTINATIONS[-1], COUNTERS + PINEAPPLES
    pairs, food = [], []
    for index, player in enumerate(players):
        place = f"position.players[{index}]"
        pairs.append(tuple(checks.whole(player.get(a), f"{place}.{a}", 0, last) for a in ANIMALS))
        food.append(_counters(player.get("food"), f"{place}.food", most_food, PINEAPPLE, UNKNOWN))
    on_tiles = checks.items(given.get("counters"), "position.counters", PLACES, PLACES, "lists")
    listed = checks.items(given.get("turned"), "position.turned", 0, last, "tiles")
    turned = tuple(sorted(checks.whole(tile, "position.turned", 1, last) for tile in listed))
    checks.distinct(turned, "position.turned", "tile an entry")
    counters = tuple(
        _counters(on_tile, f"position.counters[{tile}]", 2, UNKNOWN)
        for tile, on_tile in enumerate(on_tiles)
    )
    return Outing(colours, turn, tuple(food), rules, table, tuple(pairs), counters, turned)


def _counters(value: Any, place: str, most: int, *also: str) -> tuple[str, ...]:
    """Reads a list of counters, each of which is a food or one of `also`."""
    listed = checks.items(value, place, 0, most, "counters")
    return tuple(sorted(checks.word(item, place, (*FOODS, *also)) for item in listed))


def write(outing: Outing) -> Document:
    players = zip(outing.colours, outing.pairs, outing.food, strict=True)
    return {
        "rules": asdict(outing.rules),
        "table": write_table(outing.table),
        "position": {
            "players": [
                {"colour": colour, "rabbit": rabbit, "fox": fox, "food": list(food)}
                for colour, (rabbit, fox), food in players
            ],
            "turn": outing.turn,
            "counters": [list(counters) for counters in outing.counters],
            "turned": list(outing.turned),
        },
    }


def impossible(outing: Outing) -> tuple[Words, str] | None:
    """Says why no real table could look like this: for a child, and for someone who typed it."""
    tiles = [tile for pair in outing.pairs for tile in pair if tile != PICNIC]
    for tile in tiles:
        if tiles.count(tile) > 1:
            return say("picnic.why.occupied"), f"Two animals are on tile {tile}. Move one."
    too_much = say("picnic.why.too_much")
    if outing.counters[PICNIC]:
        return too_much, "There is a counter on the picnic, tile 0. Take it off."
    if outing.pineapples > PINEAPPLES:
        return too_much, f"There are {outing.pineapples} pineapples. The game has three."
    for food, unseen in outing.unseen().items():
        if unseen < 0:
            count = COUNTERS_OF_A_FOOD - unseen
            return too_much, f"There are {count} {food} counters. The game has eight."
    return None


def on_layout(outing: Outing, layout: Document) -> Outing | None:
    """Returns the outing with the string and the counters at their new lengths.

    Returns None if the tiles are spread differently, which needs a new game. Tiles that were seen
    lie where they were seen, whatever the layout has.
    """
    table, lying = read_layout(layout), outing.table
    if all(table.kinds) and set(table.spots) != set(lying.spots) and not lying.seen:
        return None
    table = replace(table, spots=lying.spots, kinds=lying.kinds, seen=lying.seen)
    return replace(outing, table=table)


def moved_onto(outing: Outing, layout: Document) -> Outing | None:
    """Returns the outing on all of this table, or None if that is another spread of the tiles."""
    table, lying = read_layout(layout), outing.table
    if not all(table.kinds) or table.spots == lying.spots:
        return on_layout(outing, layout)
    renumbered = _numbered_like(lying, table)
    return replace(outing, table=renumbered) if renumbered else None


@lru_cache(maxsize=4)  # It is asked again for every position that undo can go back to.
def _numbered_like(lying: Table, table: Table) -> Table | None:
    """Returns the table with its tiles in the order of those lying, if they are the same spread."""
    for order in overlays(lying.spots, table.spots, AS_LAID):
        if tuple(table.kinds[tile] for tile in order) == lying.kinds:
            spots = tuple(table.spots[tile] for tile in order)
            return replace(table, spots=spots, kinds=lying.kinds)
    return None

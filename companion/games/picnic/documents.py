"""An outing as table files, questions and the journal spell it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from companion.core import checks
from companion.core.errors import BadInput
from companion.core.moves import Document
from companion.core.phrases import Words, say
from companion.games.picnic.position import ANIMALS, PINEAPPLES, UNKNOWN, Outing, Rules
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

STAND_IN: Document = {
    "string": 2.85,
    "tolerance": 0.2,
    "lengths": {},
    "tiles": [{"x": x, "y": y} for x, y in RINGS],
}
FAR = 1e6


def read_layout(value: Any) -> Table:
    """A table file may leave out anything, the kinds of its tiles included."""
    given = {**STAND_IN, **checks.table(value, "table", STAND_IN)}
    spots, kinds = [], []
    for index, entry in enumerate(checks.items(given["tiles"], "tiles", 17, 17, "tiles")):
        place = f"tiles[{index}]"
        tile = checks.table(entry, place, ("kind", "x", "y"))
        x, y = (checks.number(tile.get(axis), f"{place}.{axis}", -FAR, FAR) for axis in "xy")
        spots.append((x, y))
        known = ("picnic",) if index == PICNIC else KINDS
        kinds.append(checks.word(tile["kind"], f"{place}.kind", known) if "kind" in tile else "")
    checks.distinct(spots, "tiles", "tile a place")
    if any(kinds[1:]):
        _check_kinds(kinds)
    lengths = checks.table(given["lengths"], "lengths", (*FOODS, PINEAPPLE))
    return Table(
        tuple(spots),
        ("picnic", *kinds[1:]),
        checks.number(given["string"], "string", 0.001, FAR),
        checks.number(given["tolerance"], "tolerance", 0, FAR),
        tuple(
            (f, checks.number(n, f"lengths.{f}", 0.001, FAR)) for f, n in sorted(lengths.items())
        ),
    )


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
    return {"string": table.string, "tolerance": table.tolerance, **lengths, "tiles": tiles}


def read(question: Mapping[str, Any]) -> Outing:
    table = read_layout(question.get("table"))
    _check_kinds(list(table.kinds))
    rules = Rules(**checks.house_rules(question.get("rules"), asdict(Rules())))
    keys = ("players", "turn", "counters", "turned")
    given = checks.table(question.get("position"), "position", keys)
    players, colours, turn = checks.players(given, (*ANIMALS, "food"))
    last = DESTINATIONS[-1]
    pairs, food = [], []
    for index, player in enumerate(players):
        place = f"position.players[{index}]"
        pairs.append(tuple(checks.whole(player.get(a), f"{place}.{a}", 0, last) for a in ANIMALS))
        food.append(_counters(player.get("food"), f"{place}.food", 27, PINEAPPLE, UNKNOWN))
    listed = checks.items(given.get("counters"), "position.counters", 17, 17, "lists")
    counters = (_counters(on, f"position.counters[{t}]", 2, UNKNOWN) for t, on in enumerate(listed))
    listed = checks.items(given.get("turned"), "position.turned", 0, last, "tiles")
    turned = sorted(checks.whole(tile, "position.turned", 1, last) for tile in listed)
    checks.distinct(turned, "position.turned", "tile an entry")
    return Outing(
        colours, turn, rules, tuple(food), table, tuple(pairs), tuple(counters), tuple(turned)
    )


def _counters(value: Any, place: str, most: int, *also: str) -> tuple[str, ...]:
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
            return too_much, f"There are {8 - unseen} {food} counters. The game has eight."
    return None


def on_layout(outing: Outing, layout: Document) -> Outing | None:
    """The string and the counters take their new measures. A new spread needs a new game."""
    table = read_layout(layout)
    if all(table.kinds) and table.spots != outing.table.spots:
        return None
    return replace(outing, table=replace(table, spots=outing.table.spots, kinds=outing.table.kinds))

"""Getting the same tiles onto the table and into the box."""

from random import Random
from typing import Any

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.phrases import Words, say
from companion.games.picnic import telling, view
from companion.games.picnic.documents import read_layout
from companion.games.picnic.measure import measure
from companion.games.picnic.position import UNKNOWN, Outing, Rules, put
from companion.games.picnic.table import DESTINATIONS, KINDS, PICNIC, TILES_OF_A_KIND, Table
from companion.protocol.dialogue import Beat, Choice, Dialogue, NoMap, ask, option
from companion.protocol.game import Start
from companion.protocol.scene import Scene


def set_up(start: Start) -> Dialogue[Outing]:
    laid = yield from _lay_tiles(start)
    layout = yield from start.offer_teaching(lambda: measure(laid))
    measured = read_layout(layout)
    table = replace(laid, string=measured.string, tolerance=measured.tolerance)
    if not start.mid_game:
        yield Beat(say("picnic.lay.counters"))
    return opening(start.colours, start.turn, Rules(**start.rules), table)


def opening(colours: tuple[str, ...], turn: int, rules: Rules, table: Table) -> Outing:
    """All animals are at the picnic. A near tile has one counter, and a far one has two."""
    far = table.far_tiles()
    counters = [(UNKNOWN, UNKNOWN) if tile in far else (UNKNOWN,) for tile in DESTINATIONS]
    pairs, food = ((PICNIC, PICNIC),) * len(colours), ((),) * len(colours)
    return Outing(colours, turn, food, rules, table, pairs, ((), *counters), ())


def put_back(outing: Outing) -> Words:
    """Asks for the table to be laid as it was at the start."""
    return say("picnic.lay.copy") + say("picnic.lay.counters")


def dealt(table: Table, chance: Random) -> Table:
    """Returns the table with its kinds of tile shuffled onto its places."""
    kinds = chance.sample(KINDS * TILES_OF_A_KIND, len(DESTINATIONS))
    return replace(table, kinds=("picnic", *kinds))


def _lay_tiles(start: Start) -> Dialogue[Table]:
    """Asks how the tiles lie. The rulebook spreads them freely, which leaves the box no map."""
    given, chance = read_layout(start.layout), Random(start.seed)
    ways: list[Choice[Any]] = [option("picnic.lay.enter", "picnic-mapped", "enter")]
    if not start.mid_game:
        ways.insert(0, option("picnic.lay.deal", "deal", "deal"))
    ways.insert(0, option("picnic.lay.anyhow", "picnic-free", NoMap))
    if all(given.kinds):
        ways.insert(0, option("picnic.lay.file", "book", "file"))
    usual = ways[1].value if start.wants_a_map and not all(given.kinds) else None
    while True:
        way = yield from ask(say("picnic.lay.how"), ways, usual)
        if way == "deal":
            table = dealt(given, chance)
        elif way == "enter":
            table = yield from _enter_kinds(given)
        else:
            table = given
        if (yield from _matches(table)):
            return table


def _enter_kinds(table: Table) -> Dialogue[Table]:
    table = replace(table, kinds=("picnic", *[""] * len(DESTINATIONS)))
    for tile in DESTINATIONS:
        table = yield from _enter_kind(table, tile)
    return table


def _enter_kind(table: Table, tile: int) -> Dialogue[Table]:
    def laid(kind: str) -> Table:
        return replace(table, kinds=put(table.kinds, tile, kind))

    def preview(kind: str) -> Map:
        return view.tiles(laid(kind), (tile,))

    left = [kind for kind in KINDS if table.kinds.count(kind) < TILES_OF_A_KIND]
    if len(left) == 1:
        return laid(left[0])
    choices = [Choice(kind, say("picnic.kind", kind), kind, kind) for kind in left]
    chosen = yield from ask(telling.place(table, tile), choices, view=preview)
    return laid(chosen)


def _matches(table: Table) -> Dialogue[bool]:
    """Asks whether the real table now matches the map, which it reads out if that is wanted."""
    choices = [
        option("picnic.lay.ready", "yes", "ready"),
        option("picnic.lay.read_out", "speech", "read"),
        option("picnic.lay.again", "again", "again"),
    ]
    while True:
        answer = yield from ask(say("picnic.lay.copy"), choices, view=lambda _: view.tiles(table))
        if answer != "read":
            return answer == "ready"
        for tile in DESTINATIONS:
            scene = Scene(view.tiles(table, (tile,)))
            yield Beat(telling.tile_name(table, tile), scene=scene, seconds=4)

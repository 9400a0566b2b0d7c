"""Getting the same tiles onto the table and into the box."""

from random import Random

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.phrases import say
from companion.games.picnic import telling, view
from companion.games.picnic.documents import read_layout
from companion.games.picnic.measure import measure
from companion.games.picnic.position import UNKNOWN, Outing, Rules, put
from companion.games.picnic.table import DESTINATIONS, KINDS, PICNIC, TILES_OF_A_KIND, Table
from companion.protocol.dialogue import Beat, Choice, Dialogue, ask, option
from companion.protocol.game import Start
from companion.protocol.scene import Scene


def set_up(start: Start) -> Dialogue[Outing | None]:
    table = yield from _lay_tiles(read_layout(start.layout), Random(start.seed))
    if table is None:
        return None
    laid = table
    measured = read_layout((yield from start.offer_teaching(lambda: measure(laid))))
    table = replace(table, string=measured.string, tolerance=measured.tolerance)
    far, players = table.far_tiles(), len(start.colours)
    counters = ((), *((UNKNOWN,) * (2 if tile in far else 1) for tile in DESTINATIONS))
    pairs, food = ((PICNIC, PICNIC),) * players, ((),) * players
    rules = Rules(**start.rules)
    yield Beat(say("picnic.lay.counters"))
    return Outing(start.colours, start.turn, rules, food, table, pairs, counters, ())


def _lay_tiles(given: Table, chance: Random) -> Dialogue[Table | None]:
    ways = [
        option("picnic.lay.deal", "deal", "deal"),
        option("picnic.lay.enter", "picnic-mapped", "enter"),
        option("picnic.lay.anyhow", "picnic-free", "anyhow"),
    ]
    if all(given.kinds):
        ways.insert(0, option("picnic.lay.file", "book", "file"))
    while True:
        way, table = (yield from ask(say("picnic.lay.how"), ways)), given
        if way == "anyhow":
            return None
        if way == "deal":
            kinds = chance.sample(KINDS * TILES_OF_A_KIND, len(DESTINATIONS))
            table = replace(given, kinds=("picnic", *kinds))
        if way == "enter":
            table = yield from _enter_kinds(given)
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
    return laid((yield from ask(telling.place(table, tile), choices, view=preview)))


def _matches(table: Table) -> Dialogue[bool]:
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

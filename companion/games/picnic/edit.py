"""The players show the box a turn as they played it, or put one thing right."""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from companion.core.maps import Map, Piece
from companion.core.moves import Mark
from companion.core.phrases import say
from companion.games.picnic import telling
from companion.games.picnic.landings import landings, nothing
from companion.games.picnic.position import COUNTERS, PINEAPPLES, UNKNOWN, Outing, put
from companion.games.picnic.table import DESTINATIONS, FOODS, PICNIC, PINEAPPLE
from companion.games.picnic.view import PAWNS, view
from companion.protocol.dialogue import Choice, Dialogue, as_places, ask, numbers, option, players


def edit(outing: Outing) -> Dialogue[Outing]:
    corrections = [
        option("picnic.fix.animal", "rabbit", _animal_anywhere),
        option("picnic.fix.tile", "counter", _what_is_on_a_tile),
        option("picnic.fix.food", "apple", _food),
        option("picnic.fix.swap", "deal", _swap),
    ]
    correct = yield from ask(say("ask.what_is_wrong"), corrections)
    return (yield from correct(outing))


def show_turn(outing: Outing) -> Dialogue[Outing]:
    arrived, tile = yield from _move(outing, (outing.turn,), outing.player)
    return (yield from _what_was_found(outing, arrived, tile))


def carry(outing: Outing, piece: Piece, to: int, as_turn: bool) -> Dialogue[Outing]:
    for owner, animal in product(range(len(outing.colours)), range(len(PAWNS))):
        if outing.piece(owner, animal) == piece and to in (PICNIC, *DESTINATIONS):
            arrived = outing.with_animal(owner, animal, to)
            return (yield from _what_was_found(outing, arrived, to)) if as_turn else arrived
    return outing


def _what_was_found(outing: Outing, arrived: Outing, tile: int) -> Dialogue[Outing]:
    if tile == PICNIC or tile in outing.occupied:
        return arrived
    found = landings(arrived, tile)
    if found[-1].id != "nothing":
        found.append(nothing(arrived, "picnic.took_nothing"))
    if len(found) == 1:
        return found[0].after
    choices = [Choice(each.id, each.words, each.picture, each.after) for each in found]
    return (yield from ask(found[0].prompt, choices, player=outing.player))


def _animal_anywhere(outing: Outing) -> Dialogue[Outing]:
    return (yield from _move(outing, range(len(outing.colours)), ""))[0]


def move_a_piece(outing: Outing, last: Mark) -> Dialogue[Outing]:
    owners = range(len(outing.colours))
    likely = (outing.turn - 1) % len(owners), int(last.thing == "fox")
    return (yield from _move(outing, owners, "", likely))[0]


def _move(
    outing: Outing, owners: Iterable[int], asked: str, likely: tuple[int, int] | None = None
) -> Dialogue[tuple[Outing, int]]:
    animals = [
        Choice(
            f"{outing.colours[owner]}-{name}",
            telling.animal_name(outing, owner, animal),
            f"{PAWNS[animal]}:{outing.colours[owner]}",
            (owner, animal),
            piece=outing.piece(owner, animal),
        )
        for owner in owners
        for animal, name in enumerate(("rabbit", "fox"))
    ]

    def ringed(which: tuple[int, int]) -> Map:
        return view(outing, Mark((outing.pairs[which[0]][which[1]],)))

    owner, animal = yield from ask(say("ask.what_moved"), animals, likely, ringed, asked)
    here = outing.pairs[owner][animal] if likely else None
    tile = yield from _tile(outing, "ask.where_to", (*DESTINATIONS, PICNIC), asked, here)
    return outing.with_animal(owner, animal, tile), tile


def _tile(
    outing: Outing, prompt: str, tiles: Iterable[int], asked: str = "", usual: int | None = None
) -> Dialogue[int]:
    table = outing.table
    choices = [Choice(f"tile-{t}", telling.tile_name(table, t), table.kinds[t], t) for t in tiles]
    return (
        yield from ask(
            say(prompt), as_places(choices), usual, lambda t: view(outing, Mark((t,))), asked
        )
    )


def _what_is_on_a_tile(outing: Outing) -> Dialogue[Outing]:
    tile = yield from _tile(outing, "picnic.fix.which_tile", DESTINATIONS)
    states = [
        option("picnic.fix.two_counters", "number:2", (2, False)),
        option("picnic.fix.one_counter", "number:1", (1, False)),
        option("picnic.fix.no_counters", "number:0", (0, False)),
        option("picnic.fix.turned", "tile-back", (0, True)),
    ]
    now = len(outing.counters[tile]), tile in outing.turned
    count, turned = yield from ask(say("picnic.fix.what_is_on_it"), states, now)
    return outing.with_counters(tile, [UNKNOWN] * count).with_turned(tile, turned)


def _food(outing: Outing) -> Dialogue[Outing]:
    colour = yield from ask(say("picnic.fix.whose_food"), players(outing.colours))
    kinds = [Choice(f, say("picnic.food", f), f, f) for f in (*FOODS, PINEAPPLE)]
    owner = outing.colours.index(colour)
    if any(UNKNOWN in line for line in outing.food):
        kinds.insert(0, option("picnic.fix.any_food", "counter", UNKNOWN))
    food = yield from ask(say("picnic.fix.which_food"), kinds)
    held = outing.food[owner].count(food)
    gathered = sum(map(len, outing.food)) - outing.pineapples
    spares = {**outing.unseen(), PINEAPPLE: PINEAPPLES - outing.pineapples, UNKNOWN: COUNTERS}
    spare = spares[food] if food == PINEAPPLE else max(0, min(spares[food], COUNTERS - gathered))
    count = yield from ask(say("picnic.fix.how_many"), numbers(range(held + spare + 1)), held)
    return outing.with_food(owner, [f for f in outing.food[owner] if f != food] + [food] * count)


def _swap(outing: Outing) -> Dialogue[Outing]:
    kinds = outing.table.kinds
    one = yield from _tile(outing, "picnic.fix.which_tile", DESTINATIONS)
    unlike = (tile for tile in DESTINATIONS if kinds[tile] != kinds[one])
    other = yield from _tile(outing, "picnic.fix.swap_with", unlike)
    swapped = put(put(kinds, one, kinds[other]), other, kinds[one])
    return replace(outing, table=replace(outing.table, kinds=swapped))

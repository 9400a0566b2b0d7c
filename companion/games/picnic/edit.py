"""The players show the box where the animals and the food are."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.moves import Mark
from companion.core.phrases import Words, say
from companion.games.picnic import telling
from companion.games.picnic.landings import landings, nothing
from companion.games.picnic.position import (
    ANIMALS,
    COUNTERS,
    PINEAPPLES,
    UNKNOWN,
    Gathering,
    Outing,
    put,
)
from companion.games.picnic.table import DESTINATIONS, FOODS, PICNIC, PINEAPPLE
from companion.games.picnic.view import PAWNS, view
from companion.protocol.dialogue import Choice, Dialogue, as_places, ask, numbers, option, players

G = TypeVar("G", bound=Gathering)


def pieces(outing: Outing) -> list[Choice[Piece]]:
    found = []
    for step in range(len(outing.colours)):
        owner = (outing.turn + step) % len(outing.colours)
        for animal, pawn in enumerate(PAWNS):
            piece, words = outing.piece(owner, animal), telling.animal_name(outing, owner, animal)
            found.append(Choice(piece.thing, words, f"{pawn}:{outing.colours[owner]}", piece))
    return found


def places(outing: Outing, piece: Piece) -> list[Choice[int]]:
    return _tiles(outing, (*DESTINATIONS, PICNIC))


def put_animal(outing: Outing, piece: Piece, tile: int) -> Outing:
    colour, animal = piece.thing.split("-")
    return outing.with_animal(outing.colours.index(colour), ANIMALS.index(animal), tile)


def arrive(outing: Outing, tile: int, as_turn: bool) -> Dialogue[Outing]:
    """Asks what an animal has found in its turn, if there is any doubt."""
    is_shared = sum(pair.count(tile) for pair in outing.pairs) > 1
    if not as_turn or tile == PICNIC or is_shared:
        return outing
    found = landings(outing, tile)
    if found[-1].id != "nothing":
        found.append(nothing(outing, "picnic.took_nothing"))
    if len(found) == 1:
        return found[0].after
    choices = [Choice(each.id, each.words, each.picture, each.after) for each in found]
    return (yield from ask(found[0].prompt, choices, player=outing.player))


def afresh(old: Outing) -> Dialogue[Outing]:
    """Asks for each animal, for what is on each tile, and for each player's line."""
    count = len(old.colours)
    outing = replace(old, pairs=((PICNIC, PICNIC),) * count, food=((),) * count)
    for animal in pieces(old):
        free = [tile for tile in (*DESTINATIONS, PICNIC) if tile not in outing.occupied]
        prompt = animal.words + say("ask.where_is_it")
        tile = yield from ask_tile(outing, prompt, free, animal.value.place)
        outing = put_animal(outing, animal.value, tile)
    for tile in DESTINATIONS:
        outing = yield from _ask_what_is_on(outing, tile)
    for owner, (colour, line) in enumerate(zip(old.colours, old.food, strict=True)):
        found = line.count(PINEAPPLE)
        for counter, usual, key in (
            (PINEAPPLE, found, "picnic.free.pineapples"),
            (UNKNOWN, len(line) - found, "picnic.fix.any_food"),
        ):
            about = say("player", colour) + say(key)
            outing = yield from ask_how_many(outing, owner, counter, about, usual)
    return outing


def doubts(outing: Outing) -> Words:
    """Says what does not add up. It may be so all the same, since counters get lost."""
    counters = sum(map(len, outing.food + outing.counters)) - outing.pineapples
    words = () if counters == COUNTERS else say("picnic.fix.food_is_off")
    if outing.pineapples > outing.tiles_turned:
        words += say("picnic.fix.too_few_turned")
    return words


def _tiles(outing: Outing, tiles: Iterable[int]) -> list[Choice[int]]:
    table = outing.table
    return as_places(
        Choice(f"tile-{tile}", telling.tile_name(table, tile), table.kinds[tile], tile)
        for tile in tiles
    )


def ask_tile(
    outing: Outing, prompt: Words, tiles: Iterable[int] = DESTINATIONS, usual: int | None = None
) -> Dialogue[int]:
    return ask(prompt, _tiles(outing, tiles), usual, lambda tile: view(outing, Mark((tile,))))


def what_is_on_a_tile(outing: Outing) -> Dialogue[Outing]:
    tile = yield from ask_tile(outing, say("picnic.fix.which_tile"))
    return (yield from _ask_what_is_on(outing, tile))


def _ask_what_is_on(outing: Outing, tile: int) -> Dialogue[Outing]:
    states = [
        option("picnic.fix.two_counters", "number:2", (2, False)),
        option("picnic.fix.one_counter", "number:1", (1, False)),
        option("picnic.fix.no_counters", "number:0", (0, False)),
        option("picnic.fix.turned", "tile-back", (0, True)),
    ]
    now, picture = (len(outing.counters[tile]), tile in outing.turned), view(outing, Mark((tile,)))
    prompt = telling.tile_name(outing.table, tile) + say("picnic.fix.what_is_on_it")
    count, turned = yield from ask(prompt, states, now, lambda _: picture)
    return outing.with_counters(tile, [UNKNOWN] * count).with_turned(tile, turned)


def _food(outing: Outing) -> Dialogue[Outing]:
    owner = yield from ask_whose(outing, "picnic.fix.whose_food")
    kinds = [Choice(f, say("picnic.food", f), f, f) for f in (*FOODS, PINEAPPLE)]
    if any(UNKNOWN in line for line in outing.food):
        kinds.insert(0, option("picnic.fix.any_food", "counter", UNKNOWN))
    food = yield from ask(say("picnic.fix.which_food"), kinds)
    return (yield from ask_how_many(outing, owner, food))


def ask_whose(picnic: Gathering, prompt: str) -> Dialogue[int]:
    return picnic.colours.index((yield from ask(say(prompt), players(picnic.colours))))


def ask_how_many(
    picnic: G, owner: int, food: str, about: Words = (), usual: int = 0
) -> Dialogue[G]:
    """Corrects how many counters of one kind a player has."""
    held = picnic.food[owner].count(food)
    choices = numbers(range(held + _spare(picnic, food) + 1))
    count = yield from ask(about + say("picnic.fix.how_many"), choices, usual or held)
    return picnic.with_count(owner, food, count)


def _spare(picnic: Gathering, food: str) -> int:
    """How many more counters of this kind a player could have."""
    if food == PINEAPPLE:
        return PINEAPPLES - picnic.pineapples
    left = COUNTERS - sum(map(len, picnic.food)) + picnic.pineapples
    if isinstance(picnic, Outing) and food != UNKNOWN:
        left = min(left, picnic.unseen()[food])
    return max(0, left)


def swap_two_tiles(outing: Outing) -> Dialogue[Outing]:
    """Swaps the kinds of two tiles."""
    kinds = outing.table.kinds
    one = yield from ask_tile(outing, say("picnic.fix.which_tile"))
    unlike = (tile for tile in DESTINATIONS if kinds[tile] != kinds[one])
    other = yield from ask_tile(outing, say("picnic.fix.swap_with"), unlike)
    swapped = put(put(kinds, one, kinds[other]), other, kinds[one])
    return replace(outing, table=replace(outing.table, kinds=swapped))


KINDS_OF_FIX: list[Choice[Callable[[Outing], Dialogue[Outing]] | None]] = [
    option("picnic.fix.animal", "rabbit", None),
    option("picnic.fix.tile", "counter", what_is_on_a_tile),
    option("picnic.fix.food", "apple", _food),
    option("picnic.fix.swap", "deal", swap_two_tiles),
]

"""The players show the box a turn as they played it, or put one thing right."""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from companion.core.maps import Map, Piece
from companion.core.moves import Mark
from companion.core.phrases import say
from companion.games.picnic import telling
from companion.games.picnic.landings import landings, nothing
from companion.games.picnic.position import ANIMALS, COUNTERS, PINEAPPLES, UNKNOWN, Outing, put
from companion.games.picnic.table import DESTINATIONS, FOODS, PICNIC, PINEAPPLE
from companion.games.picnic.view import PAWNS, view
from companion.protocol.dialogue import Choice, Dialogue, as_places, ask, numbers, option, players


def edit(outing: Outing) -> Dialogue[Outing]:
    """Asks what is wrong, and puts that one thing right."""
    corrections = [
        option("picnic.fix.animal", "rabbit", _animal_anywhere),
        option("picnic.fix.tile", "counter", _what_is_on_a_tile),
        option("picnic.fix.food", "apple", _food),
        option("picnic.fix.swap", "deal", _swap),
    ]
    correct = yield from ask(say("ask.what_is_wrong"), corrections)
    return (yield from correct(outing))


def show_turn(outing: Outing) -> Dialogue[Outing]:
    arrived, tile = yield from _ask_what_moved(outing, (outing.turn,), outing.player)
    return (yield from _what_was_found(outing, arrived, tile))


def carry(outing: Outing, piece: Piece, to: int, as_turn: bool) -> Dialogue[Outing]:
    """Puts an animal where it was dragged to. If that is nonsense, the outing stays as it is."""
    for owner, animal in product(range(len(outing.colours)), range(len(ANIMALS))):
        if outing.piece(owner, animal) == piece and to in (PICNIC, *DESTINATIONS):
            arrived = outing.with_animal(owner, animal, to)
            if as_turn:
                return (yield from _what_was_found(outing, arrived, to))
            return arrived
    return outing


def _what_was_found(outing: Outing, arrived: Outing, tile: int) -> Dialogue[Outing]:
    """Asks what an animal has found on the tile that it has arrived at, if there is any doubt."""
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
    """Moves anybody's animal, without anything being found."""
    moved, _ = yield from _ask_what_moved(outing, range(len(outing.colours)), "")
    return moved


def move_a_piece(outing: Outing, last: Mark) -> Dialogue[Outing]:
    """Asks what has moved, starting at the animal that made the last move."""
    owner = (outing.turn - 1) % len(outing.colours)
    animal = ANIMALS.index(last.thing) if last.thing in ANIMALS else 0
    moved, _ = yield from _ask_what_moved(outing, range(len(outing.colours)), "", (owner, animal))
    return moved


def _ask_what_moved(
    outing: Outing, owners: Iterable[int], asked: str, likely: tuple[int, int] | None = None
) -> Dialogue[tuple[Outing, int]]:
    """Asks which animal has moved and where to. Returns the outing after that, and the tile.

    `likely` is the owner and the animal that the focus starts on.
    """
    animals = [
        Choice(
            f"{outing.colours[owner]}-{name}",
            telling.animal_name(outing, owner, animal),
            f"{PAWNS[animal]}:{outing.colours[owner]}",
            (owner, animal),
            piece=outing.piece(owner, animal),
        )
        for owner in owners
        for animal, name in enumerate(ANIMALS)
    ]

    def ringed(which: tuple[int, int]) -> Map:
        owner, animal = which
        return view(outing, Mark((outing.pairs[owner][animal],)))

    owner, animal = yield from ask(say("ask.what_moved"), animals, likely, ringed, asked)
    here = outing.pairs[owner][animal] if likely else None
    tile = yield from _ask_tile(outing, "ask.where_to", (*DESTINATIONS, PICNIC), asked, here)
    return outing.with_animal(owner, animal, tile), tile


def _ask_tile(
    outing: Outing, prompt: str, tiles: Iterable[int], asked: str = "", usual: int | None = None
) -> Dialogue[int]:
    def ringed(tile: int) -> Map:
        return view(outing, Mark((tile,)))

    table = outing.table
    choices = as_places(
        Choice(f"tile-{tile}", telling.tile_name(table, tile), table.kinds[tile], tile)
        for tile in tiles
    )
    return (yield from ask(say(prompt), choices, usual, ringed, asked))


def _what_is_on_a_tile(outing: Outing) -> Dialogue[Outing]:
    tile = yield from _ask_tile(outing, "picnic.fix.which_tile", DESTINATIONS)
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
    """Corrects how many counters of one kind a player has."""
    colour = yield from ask(say("picnic.fix.whose_food"), players(outing.colours))
    kinds = [Choice(f, say("picnic.food", f), f, f) for f in (*FOODS, PINEAPPLE)]
    owner = outing.colours.index(colour)
    if any(UNKNOWN in line for line in outing.food):
        kinds.insert(0, option("picnic.fix.any_food", "counter", UNKNOWN))
    food = yield from ask(say("picnic.fix.which_food"), kinds)
    held = outing.food[owner].count(food)
    most = held + _spare(outing, food)
    count = yield from ask(say("picnic.fix.how_many"), numbers(range(most + 1)), held)
    return outing.with_count(owner, food, count)


def _spare(outing: Outing, food: str) -> int:
    """How many more counters of this kind a player could have."""
    if food == PINEAPPLE:
        return PINEAPPLES - outing.pineapples
    gathered = sum(map(len, outing.food)) - outing.pineapples
    unseen = COUNTERS if food == UNKNOWN else outing.unseen()[food]
    return max(0, min(unseen, COUNTERS - gathered))


def _swap(outing: Outing) -> Dialogue[Outing]:
    """Swaps the kinds of two tiles."""
    kinds = outing.table.kinds
    one = yield from _ask_tile(outing, "picnic.fix.which_tile", DESTINATIONS)
    unlike = (tile for tile in DESTINATIONS if kinds[tile] != kinds[one])
    other = yield from _ask_tile(outing, "picnic.fix.swap_with", unlike)
    swapped = put(put(kinds, one, kinds[other]), other, kinds[one])
    return replace(outing, table=replace(outing.table, kinds=swapped))

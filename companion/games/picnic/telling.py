"""An outing in words. A tile is near or far, and lies in a direction as seen from the box."""

from collections import Counter
from functools import lru_cache

from companion.core.phrases import Words, say
from companion.games.picnic.position import ANIMALS, UNKNOWN, Outing
from companion.games.picnic.strings import Reach
from companion.games.picnic.table import DESTINATIONS, PICNIC, Table


@lru_cache(maxsize=2)
def _landmarks(table: Table) -> dict[int, tuple[str, Words]]:
    far = table.far_tiles()
    places = {t: ("far" if t in far else "near", table.direction(t)) for t in DESTINATIONS}
    landmarks = {}
    for tile, (ring, direction) in places.items():
        words = say("picnic.direction", direction)
        # Freely spread tiles can share a direction: they are then counted, in the file's order.
        twins = [other for other in DESTINATIONS if places[other] == places[tile]]
        landmarks[tile] = ring, words + say("number", twins.index(tile) + 1) * (len(twins) > 1)
    return landmarks


def place(table: Table, tile: int) -> Words:
    """Without the tile's kind, which may not be known yet."""
    if tile == PICNIC:
        return say("picnic.the_picnic")
    ring, direction = _landmarks(table)[tile]
    return say("picnic.a_tile", ring) + direction


def tile_name(table: Table, tile: int) -> Words:
    if tile == PICNIC or not table.kinds[tile]:
        return place(table, tile)
    ring, direction = _landmarks(table)[tile]
    return say("picnic.tile", ring, table.kinds[tile]) + direction


def going(table: Table, animal: int, tile: int) -> Words:
    ring, direction = _landmarks(table)[tile]
    return say(f"picnic.go.{ANIMALS[animal]}", ring, table.kinds[tile]) + direction


def going_in_short(table: Table, animal: int, tile: int) -> Words:
    """The spin has given the kind, so its direction names a tile unless another shares both."""
    ring, kind, direction = _landmarks(table)[tile][0], table.kinds[tile], table.direction(tile)
    alike = [t for t in DESTINATIONS if (table.kinds[t], table.direction(t)) == (kind, direction)]
    if [_landmarks(table)[t][0] for t in alike].count(ring) > 1:
        return going(table, animal, tile)
    words = say(f"picnic.quick.{ANIMALS[animal]}", direction)
    return words + say("picnic.quick.ring", ring) * (len(alike) > 1)


def caution(reach: Reach) -> Words:
    if reach.verdict == "yes":
        return ()
    return say("picnic.try_round", reach.in_the_way) if reach.in_the_way else say("picnic.try")


def animal_name(outing: Outing, owner: int, animal: int) -> Words:
    return say(f"picnic.{ANIMALS[animal]}_of", outing.colours[owner])


def line_of_food(colour: str, line: tuple[str, ...]) -> Words:
    held: Words = ()
    for food, count in Counter(line).items():
        unknown = say("picnic.count.unknown") + say("number", count)
        held += unknown if food == UNKNOWN else say(f"picnic.count.{food}", count)
    return say("picnic.food_of", colour) + (held or say("picnic.no_food"))


def describe(outing: Outing) -> list[Words]:
    told = []
    for owner, pair in enumerate(outing.pairs):
        for animal, tile in enumerate(pair):
            told.append(animal_name(outing, owner, animal) + tile_name(outing.table, tile))
        told.append(line_of_food(outing.colours[owner], outing.food[owner]))
    return [*told, say("picnic.pineapples_found", outing.pineapples)]

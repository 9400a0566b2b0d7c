"""An outing in words. A tile is near or far, and lies in a direction as seen from the box."""

from collections import Counter
from functools import lru_cache

from companion.core.phrases import Words, say
from companion.games.picnic.position import ANIMALS, UNKNOWN, Outing
from companion.games.picnic.strings import Reach
from companion.games.picnic.table import DESTINATIONS, PICNIC, Table


@lru_cache(maxsize=2)
def _landmarks(table: Table) -> dict[int, tuple[str, Words]]:
    """For each tile, whether it is near or far, and the words for its direction."""
    far = table.far_tiles()
    places = {t: ("far" if t in far else "near", table.direction(t)) for t in DESTINATIONS}
    landmarks = {}
    for tile, (ring, direction) in places.items():
        words = say("picnic.direction", direction)
        # Freely spread tiles can share a direction: they are then counted, in the file's order.
        twins = [other for other in DESTINATIONS if places[other] == places[tile]]
        if len(twins) > 1:
            words += say("number", twins.index(tile) + 1)
        landmarks[tile] = ring, words
    return landmarks


def place(table: Table, tile: int) -> Words:
    """Names a tile by its place alone, since its kind may not be known yet."""
    if tile == PICNIC:
        return say("picnic.the_picnic")
    ring, direction = _landmarks(table)[tile]
    return say("picnic.a_tile", ring) + direction


def tile_name(table: Table, tile: int) -> Words:
    if tile == PICNIC or not table.kinds[tile]:
        return place(table, tile)
    ring, direction = _landmarks(table)[tile]
    return say("picnic.tile", ring, table.kinds[tile]) + direction


@lru_cache(maxsize=32)
def _if_needed(table: Table, tile: int) -> Words:
    """A tile's direction, unless its kind and being near or far are enough to find it."""
    landmarks = _landmarks(table)
    looks = [(landmarks[each][0], table.kinds[each]) for each in DESTINATIONS]
    ring, direction = landmarks[tile]
    return direction if looks.count((ring, table.kinds[tile])) > 1 else ()


def going(table: Table, animal: int, tile: int) -> Words:
    """Says that an animal goes to a tile."""
    ring = _landmarks(table)[tile][0]
    return say(f"picnic.go.{ANIMALS[animal]}", ring, table.kinds[tile]) + _if_needed(table, tile)


def going_in_short(table: Table, animal: int, tile: int) -> Words:
    """Says that an animal goes to a tile, in as few words as tell it from the others.

    The spin has given the kind, so its direction names a tile unless another shares both.
    """
    landmarks, kind, direction = _landmarks(table), table.kinds[tile], table.direction(tile)
    alike = [t for t in DESTINATIONS if table.kinds[t] == kind and table.direction(t) == direction]
    ring, rings = landmarks[tile][0], [landmarks[other][0] for other in alike]
    if rings.count(ring) > 1:
        return going(table, animal, tile)
    words = say(f"picnic.quick.{ANIMALS[animal]}", direction)
    if len(alike) > 1:
        words += say("picnic.quick.ring", ring)
    return words


def which(table: Table, tile: int) -> Words:
    """Tells a tile from the others of its kind."""
    return say("picnic.quick.ring", _landmarks(table)[tile][0]) + _if_needed(table, tile)


def caution(reach: Reach) -> Words:
    """Warns that the string may not reach, unless it is sure to."""
    if reach.verdict == "yes":
        return ()
    return say("picnic.try_round", reach.in_the_way) if reach.in_the_way else say("picnic.try")


def animal_name(outing: Outing, owner: int, animal: int) -> Words:
    return say(f"picnic.{ANIMALS[animal]}_of", outing.colours[owner])


def line_of_food(colour: str, line: tuple[str, ...]) -> Words:
    held: Words = ()
    for food, count in Counter(line).items():
        if food == UNKNOWN:
            held += say("picnic.count.unknown") + say("number", count)
        else:
            held += say(f"picnic.count.{food}", count)
    return say("picnic.food_of", colour) + (held or say("picnic.no_food"))


def describe(outing: Outing) -> list[Words]:
    """Tells where each animal is, what each player has, and how many pineapples are found."""
    told = []
    for owner, pair in enumerate(outing.pairs):
        for animal, tile in enumerate(pair):
            told.append(animal_name(outing, owner, animal) + tile_name(outing.table, tile))
        told.append(line_of_food(outing.colours[owner], outing.food[owner]))
    return [*told, say("picnic.pineapples_found", outing.pineapples)]

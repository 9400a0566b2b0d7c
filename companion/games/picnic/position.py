"""Who and what is on which tile."""

from collections import Counter
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.moves import Position
from companion.games.picnic.table import DESTINATIONS, FOODS, PICNIC, PINEAPPLE, Table

T = TypeVar("T")
ANIMALS = ("rabbit", "fox")
UNKNOWN = "unknown"
COUNTERS_OF_A_FOOD = 8
COUNTERS = COUNTERS_OF_A_FOOD * len(FOODS)
PINEAPPLES = 3


class Rules(Struct, frozen=True):
    advanced: bool = False
    may_pass: bool = False


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Returns the tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])


class Gathering(Position, frozen=True):
    """What the box keeps on any kind of table."""

    food: tuple[tuple[str, ...], ...]
    """Each player's line. A counter that the box was not told about is `unknown`."""

    @property
    def pineapples(self) -> int:
        return sum(line.count(PINEAPPLE) for line in self.food)

    def with_food(self, owner: int, line: list[str]) -> Self:
        return replace(self, food=put(self.food, owner, tuple(sorted(line))))

    def with_count(self, owner: int, counter: str, count: int) -> Self:
        """Returns this with so many counters of one kind in a player's line."""
        others = [each for each in self.food[owner] if each != counter]
        return self.with_food(owner, others + [counter] * count)

    def taking(self, counter: str) -> Self:
        """Returns this with one more counter in the line of the player whose turn it is."""
        return self.with_food(self.turn, [*self.food[self.turn], counter])

    def length(self, counter: str) -> float:
        return 1.0

    def line_length(self, owner: int) -> float:
        return sum(map(self.length, self.food[owner]))

    @property
    def counted(self) -> bool:
        """Whether the lines hold every counter that was taken."""
        return True

    @property
    def tiles_turned(self) -> int:
        raise NotImplementedError


class Outing(Gathering, frozen=True):
    """A game on a table that the box has a map of."""

    rules: Rules
    table: Table
    pairs: tuple[tuple[int, ...], ...]
    """For each player, the rabbit's tile and the fox's."""
    counters: tuple[tuple[str, ...], ...]
    """The counters on each tile."""
    turned: tuple[int, ...]
    """The tiles that have been turned over."""

    def length(self, counter: str) -> float:
        return self.table.length(counter)

    @property
    def tiles_turned(self) -> int:
        return len(self.turned)

    @property
    def occupied(self) -> set[int]:
        return {tile for pair in self.pairs for tile in pair} - {PICNIC}

    def unseen(self) -> dict[str, int]:
        """How many of each food the unknown counters could still be."""
        seen = Counter(item for place in self.food + self.counters for item in place)
        return {food: COUNTERS_OF_A_FOOD - seen[food] for food in FOODS}

    def piece(self, owner: int, animal: int) -> Piece:
        return Piece(f"{self.colours[owner]}-{ANIMALS[animal]}", self.pairs[owner][animal])

    def with_animal(self, owner: int, animal: int, tile: int) -> Self:
        return replace(self, pairs=put(self.pairs, owner, put(self.pairs[owner], animal, tile)))

    def with_counters(self, tile: int, counters: list[str]) -> Self:
        return replace(self, counters=put(self.counters, tile, tuple(sorted(counters))))

    def with_turned(self, tile: int, turned: bool = True) -> Self:
        tiles = {*self.turned, tile} if turned else set(self.turned) - {tile}
        return replace(self, turned=tuple(sorted(tiles)))


def leaders(outing: Gathering) -> tuple[str, ...]:
    """The players whose line of food is longest, as far as the box can tell."""
    lengths = {colour: outing.line_length(owner) for owner, colour in enumerate(outing.colours)}
    longest = max(lengths.values()) - 1e-9  # Equal lines may differ by a rounding error.
    return tuple(colour for colour, length in lengths.items() if length >= longest)


def winners(outing: Gathering) -> tuple[str, ...]:
    finished = outing.pineapples >= PINEAPPLES or outing.tiles_turned == len(DESTINATIONS)
    return leaders(outing) if finished else ()

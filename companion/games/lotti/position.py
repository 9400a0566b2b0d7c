"""The board, and where everything stands on it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.core.moves import Position

START = 0


class Board(Struct, frozen=True, cache_hash=True):
    finish: int
    holes: tuple[int, ...]
    bridges: tuple[tuple[int, int], ...]
    """The two sites for the bridge, each as its near end and its far end."""
    spots: tuple[tuple[float, float], ...] = ()
    """Where the start and each space lie on the map, if the family has marked them."""


class Rules(Struct, frozen=True):
    exact_finish: bool = True
    mole_into_hole: bool = True
    may_pass: bool = False


class Race(Position, frozen=True):
    board: Board
    rules: Rules
    rabbits: tuple[tuple[int, ...], ...]
    """For each player, the back rabbit and then the front one."""
    planks: tuple[int, ...]
    """The two holes that are covered."""
    bridge: int
    """The index of the site that the bridge is on."""

    @property
    def occupied(self) -> set[int]:
        return {space for pair in self.rabbits for space in pair} - {START}

    @property
    def open_holes(self) -> list[int]:
        return [hole for hole in self.board.holes if hole not in self.planks]

    @property
    def bridge_ends(self) -> tuple[int, int]:
        return self.board.bridges[self.bridge]

    def with_rabbit(self, owner: int, origin: int, target: int) -> Self:
        pair = list(self.rabbits[owner])
        pair[pair.index(origin)] = target
        rabbits = (*self.rabbits[:owner], tuple(sorted(pair)), *self.rabbits[owner + 1 :])
        return replace(self, rabbits=rabbits)

    def with_plank(self, origin: int, target: int) -> Self:
        planks = sorted(target if plank == origin else plank for plank in self.planks)
        return replace(self, planks=tuple(planks))

    def after_falls(self) -> Self:
        """Returns the race with each rabbit that is on an open hole back at the start."""
        holes, rabbits = self.open_holes, []
        for pair in self.rabbits:
            spaces = (START if space in holes else space for space in pair)
            rabbits.append(tuple(sorted(spaces)))
        return replace(self, rabbits=tuple(rabbits))


def winners(race: Race) -> tuple[str, ...]:
    pairs = zip(race.colours, race.rabbits, strict=True)
    return tuple(colour for colour, pair in pairs if race.board.finish in pair)

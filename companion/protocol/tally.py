"""What the box keeps of a match while it has no map."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from msgspec.structs import replace

from companion.core import checks
from companion.core.maps import Map
from companion.core.moves import Document, Move, P, Position
from companion.core.phrases import Words
from companion.protocol.dialogue import Dialogue


class Tally(Position, frozen=True):
    """Who plays and whose turn it is, and nothing about where the pieces are.

    A game in which the table can report more than that has a subclass.
    """

    @classmethod
    def of(cls, position: Position) -> Self:
        """What is left of a position without its map. A bare `Position` is a game's start."""
        return cls(position.colours, position.turn)

    def onto(self, position: P) -> P:
        """Brings a map that was put away up to date, as far as this tally can."""
        return replace(position, turn=self.turn)

    def uncounted(self) -> Self:
        """What can still be relied on once a turn has gone by unreported."""
        return self

    def endings(self) -> Sequence[Move[Any]]:
        """What the table can report of a turn, the likeliest first."""
        return ()

    def reminder(self, rules: Mapping[str, bool], spin: str, times_before: int) -> Words:
        """Recalls the house rules that bear on a spin, which the box cannot apply itself."""
        return ()

    @property
    def has_counts(self) -> bool:
        """Whether it has more than the turn. If so, it also has `view`, `describe` and `edit`, and
        the game's `winners` and `commentary` are given it in place of a position."""
        return False

    def view(self, spin: str) -> Map:
        raise NotImplementedError

    def describe(self) -> Sequence[Words]:
        raise NotImplementedError

    def edit(self) -> Dialogue[Self]:
        """Asks for any one correction."""
        raise NotImplementedError

    def write(self) -> Document:
        """Writes the tally. Every game's has all the fields of the public event."""
        players = [{"colour": colour, "food": None, "pineapples": 0} for colour in self.colours]
        return {"players": players, "turn": self.turn, "turned": None}

    @classmethod
    def read(cls, written: Any) -> Self:
        given = checks.table(written, "tally", ("players", "turn", "turned"))
        _, colours, turn = checks.players(given, ("food", "pineapples"))
        return cls.of(Position(colours, turn))


def has_only_the_turn(position: Position) -> bool:
    """Whether the box has neither a map nor any counts."""
    return isinstance(position, Tally) and not position.has_counts

"""What every refereed game is made of: positions, and the moves that lead from one to the next."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.phrases import Words, say
from companion.core.tunes import Tune

Document = dict[str, Any]
Verdict = Literal["yes", "try"]
PLAYER_COUNTS = range(2, 5)


class Position(Struct, frozen=True):
    """A game's own position adds its layout and its rules, and keeps unordered things sorted."""

    colours: tuple[str, ...]
    turn: int

    @property
    def player(self) -> str:
        return self.colours[self.turn]

    def next_turn(self) -> Self:
        return replace(self, turn=(self.turn + 1) % len(self.colours))


P = TypeVar("P", bound=Position)


class Mark(Struct, frozen=True):
    """A way across the map, through places as the game numbers them."""

    places: tuple[int, ...] = ()
    thing: str = ""
    verdict: Verdict = "yes"
    counted: tuple[int, ...] = ()
    """The places that a child counts aloud, in order."""
    piece: Piece | None = None
    """What moves, as the map's spots name it."""


NO_MARK = Mark()


class Option(Struct, frozen=True):
    """One of the choices that make up a move."""

    id: str
    words: Words
    picture: str
    mark: Mark = Mark()
    prompt: Words = ()
    """The question that it answers, where the spin has not already asked it."""
    observed: bool = False
    """Nobody decides this: the table finds it, as with what is under a tile."""


class Step(Struct, Generic[P], frozen=True):
    """One moment of a move as it is told. Its position need not be a possible one."""

    position: P
    words: Words
    tune: Tune | None = None
    restates: Option | None = None
    """Its words are left out if this option has just been heard."""


class Move(Struct, Generic[P], frozen=True):
    """A whole turn. Moves that share their leading choices are offered as one."""

    choices: tuple[Option, ...]
    after: P
    steps: tuple[Step[P], ...]
    verdict: Verdict = "yes"
    doubt: Words = ()
    """At the quick pace, a yes-or-no question to ask before the move is believed."""
    odds: float = 1.0
    """Against the other moves that differ from it only in what the table finds."""

    @property
    def decision(self) -> tuple[Option, ...]:
        return tuple(choice for choice in self.choices if not choice.observed)

    @property
    def words(self) -> Words:
        return tuple(clause for choice in self.choices for clause in choice.words)

    @property
    def mark(self) -> Mark:
        return self.choices[-1].mark


def by_decision(moves: Sequence[Move[P]]) -> list[list[Move[P]]]:
    """The outcomes of each thing that the player can decide on, in the order of the moves."""
    groups: dict[tuple[Option, ...], list[Move[P]]] = {}
    for move in moves:
        groups.setdefault(move.decision, []).append(move)
    return list(groups.values())


def passing(position: P) -> Move[P]:
    after = position.next_turn()
    choice = Option("pass", say("move.pass"), "pass")
    return Move((choice,), after, (Step(after, say("move.passed"), restates=choice),))


def the_best(counts: Mapping[str, int]) -> str:
    """Who alone has the highest count above 0; else nobody."""
    best = [colour for colour, count in counts.items() if count == max(counts.values()) > 0]
    return best[0] if len(best) == 1 else ""


class Objection(Struct, frozen=True):
    words: Words
    on_trust: bool = False
    """The players can see what the box cannot, so at the table their word is taken."""

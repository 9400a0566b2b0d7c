"""What every refereed game is made of: positions, and the moves that lead from one to the next."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Piece
from companion.core.phrases import Words, say
from companion.core.tunes import Tune

Document = dict[str, Any]
"""A position or a layout as files, questions and the journal spell it."""
Verdict = Literal["yes", "try"]
"""Whether a move is certainly allowed, or the table has to try it to find out."""
Source = Literal["told", "seen", "only"]
"""How the box knows of a move: somebody reported it, the box saw it, or no other was legal."""
PLAYER_COUNTS = range(2, 5)


class Position(Struct, frozen=True):
    """Who plays, and whose turn it is.

    A game's own position adds its layout and its rules, and keeps unordered things sorted.
    """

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
    """The question that this option answers, unless the spin has already asked it."""
    observed: bool = False
    """Whether the table finds this out, as with what is under a tile, and nobody decides it."""
    parts: tuple["Option", ...] = ()
    """The same choice in smaller steps, which keep a list short for a player who scans."""


class Step(Struct, Generic[P], frozen=True):
    """One moment of a move as it is told. Its position need not be a possible one."""

    position: P
    words: Words
    tune: Tune | None = None
    restates: Option | None = None
    """The option that the words repeat. They are left out if it has just been heard."""


class Move(Struct, Generic[P], frozen=True):
    """A whole turn. Moves that share their leading choices are offered as one."""

    choices: tuple[Option, ...]
    after: P
    steps: tuple[Step[P], ...]
    verdict: Verdict = "yes"
    odds: float = 1.0
    """How likely it is, against the moves that differ from it only in what the table finds."""

    @property
    def decision(self) -> tuple[Option, ...]:
        """The choices that the player makes, without those that the table finds."""
        return tuple(choice for choice in self.choices if not choice.observed)

    @property
    def words(self) -> Words:
        return tuple(clause for choice in self.choices for clause in choice.words)

    @property
    def mark(self) -> Mark:
        return self.choices[-1].mark


def by_decision(moves: Sequence[Move[P]]) -> list[list[Move[P]]]:
    """Groups the moves into the outcomes of each decision, keeping their order."""
    groups: dict[tuple[Option, ...], list[Move[P]]] = {}
    for move in moves:
        groups.setdefault(move.decision, []).append(move)
    return list(groups.values())


def passing(position: P) -> Move[P]:
    """The move that only hands the turn on."""
    after = position.next_turn()
    choice = Option("pass", say("move.pass"), "pass")
    return Move((choice,), after, (Step(after, say("move.passed"), restates=choice),))


def the_best(counts: Mapping[str, int]) -> str:
    """The colour that alone has the highest count, if that is above 0; else an empty string."""
    highest = max(counts.values(), default=0)
    best = [colour for colour, count in counts.items() if count == highest]
    return best[0] if highest > 0 and len(best) == 1 else ""


class Objection(Struct, frozen=True):
    """Why a turn is not allowed."""

    words: Words
    on_trust: bool = False
    """The players can see what the box cannot, so at the table their word is taken."""

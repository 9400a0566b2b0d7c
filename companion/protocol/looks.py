"""A game's account of what its positions look like from above. It knows no pixels."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Generic, Literal, Protocol

from msgspec import Struct

from companion.core.maps import Point
from companion.core.moves import Document, Move, P, Position
from companion.core.phrases import Words
from companion.core.sighting import Sighting
from companion.protocol.dialogue import Dialogue

Pile = tuple[str, ...]
"""The things on one place, from the bottom up."""
Piles = Mapping[int, Pile]
"""What is on each watched place that is not bare, by its index among them."""


class Judgement(Struct, Generic[P], frozen=True):
    kind: Literal["this", "one_of", "other", "unclear"]
    """The table shows this expected position, one of these, or another; or there is no telling."""
    positions: tuple[P, ...]
    """The likeliest first. Of positions that look the same, only the first expected is here."""


class Watches(Protocol[P]):
    """An onlooker: it takes in each clear sighting, and says which position that shows."""

    def notice(self, sighting: Sighting, afresh: bool = False) -> None: ...

    def judge(self, expected: Sequence[P]) -> Judgement[P]: ...

    def read(self, last_known: P) -> Judgement[P]: ...

    def believe(self, position: P) -> None: ...


class Terrain(Struct, frozen=True):
    """What a game knows of its watched places, by their indexes, that their photo does not tell."""

    hollows: frozenset[int]
    """Those that are holes, which look different from each side and under each lamp."""
    overhung: Mapping[int, tuple[int, ...]]
    """For a place, the others on which a long thing would lie partly over it."""
    hops: Callable[[Piles, str, int], int]
    """How far a thing has gone at least, from an arrangement, if it is now on some place."""


class Looks(Struct, Generic[P], frozen=True):
    """For a game on a board, which a camera finds by its marked photo."""

    places: Callable[[Document], tuple[Point, ...]]
    """The points of the map that a camera has to watch, on a layout with marked spots."""
    piles: Callable[[P], Piles]
    terrain: Callable[[P], Terrain]
    paints: Callable[[P], Mapping[str, tuple[str, ...]]]
    """Every thing that may be in a pile, with its likely colours, as "#rrggbb"."""
    variations: Callable[[P, Collection[int]], Iterator[P]]
    """Yields each position, possible or not, in which one thing has come to one of these watched
    places or left it."""
    is_possible: Callable[[P], bool]
    """Whether a game that keeps to the rules could be like this."""
    any_opening: Callable[[Position, Mapping[str, bool], Document], P]
    """Returns a way to begin for these players, house rules and layout, as a first guess."""
    opening: Callable[[P], P]
    """Returns the board as it is laid out here, with every player's pieces where they begin."""
    objection: Callable[[P, str, P], Words]
    """Says kindly why a spin cannot lead from the first position to the second."""


class WatchesTiles(Watches[P], Protocol[P]):
    @property
    def knows_the_tiles(self) -> bool:
        """Whether the tiles in sight lie as its map has them."""

    def follow(self, position: P) -> None:
        """Takes note of the match's map, which has what the players have said."""

    def tell_apart(self, before: P, moves: Sequence[Move[P]]) -> list[Move[P]]:
        """Of moves that leave the same piles, returns those that the table may have made."""

    def learned(self) -> Document:
        """Returns the keys that the family's layout file is to gain, if any."""


class SeenStart(Struct, frozen=True):
    """What a set-up from one sighting begins with."""

    players: Position
    rules: Mapping[str, bool]
    layout: Document
    """The family's file as it is, with what has been learned of their tiles."""
    learn: Callable[[Document], Dialogue[None]]
    """Adds keys to that file."""
    may_measure: bool
    """Whether the layout's lesson has yet to be taught, and may be now."""


class TileLooks(Struct, Generic[P], frozen=True):
    """For a game on loose tiles, which lie differently each time. It shares three with `Looks`."""

    count: int
    piles: Callable[[P], Piles]
    objection: Callable[[P, str, P], Words]
    any_opening: Callable[[Position, Mapping[str, bool], Document], P]
    moves: Callable[[P, str], Sequence[Move[P]]]
    """Lists, in a few words, each move that the table may rightly be seen to make."""
    onlooker: Callable[[P, Document], WatchesTiles[P]]
    """Returns an onlooker for one match, given its map and the family's file."""
    set_up: Callable[[SeenStart, Sighting], Dialogue[P | None]]
    """Returns the opening that the players have confirmed; None if the box is to look again."""

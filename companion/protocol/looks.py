"""A game's account of what its positions look like from above. It knows no pixels."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Generic

from msgspec import Struct

from companion.core.maps import Point
from companion.core.moves import Document, P, Position
from companion.core.phrases import Words

Pile = tuple[str, ...]
"""The things on one place, from the bottom up."""
Piles = Mapping[int, Pile]
"""What is on each watched place that is not bare, by its index among them."""


class Looks(Struct, Generic[P], frozen=True):
    places: Callable[[Document], tuple[Point, ...]]
    """The points of the map that a camera has to watch, on a layout with marked spots."""
    piles: Callable[[P], Piles]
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

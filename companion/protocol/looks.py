"""A game's account of what its positions look like from above. It knows no pixels."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Generic

from msgspec import Struct

from companion.core.maps import Point
from companion.core.moves import P

Pile = tuple[str, ...]
"""The things on one place, from the bottom up."""
Piles = Mapping[int, Pile]
"""What is on each watched place that is not bare, by its index among them."""


class Looks(Struct, Generic[P], frozen=True):
    outline: Callable[[P], tuple[Point, ...]]
    """The spots that were marked on the layout's photo, by which that is known. May be empty."""
    places: Callable[[P], tuple[Point, ...]]
    """The points of the map that a camera has to watch."""
    piles: Callable[[P], Piles]
    paints: Callable[[P], Mapping[str, tuple[str, ...]]]
    """Every thing that may be in a pile, with its likely colours, as "#rrggbb"."""
    variations: Callable[[P, Collection[int]], Iterator[P]]
    """Yields each position, possible or not, in which one thing has come to one of these watched
    places or left it."""

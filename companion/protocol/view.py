"""The box as a pointer or a table device meets it: a scene, and what can be chosen."""

from msgspec import Struct

from companion.core.phrases import Words
from companion.protocol.scene import Scene


class Target(Struct, frozen=True):
    """One thing that can be pointed at."""

    index: int
    """The number by which a pointer names this target."""
    id: str
    words: Words
    picture: str
    ready: bool = True
    for_parents: bool = False


class Standing(Struct, frozen=True):
    player: str
    score: int | None = None
    """The score, in a measure that can be seen on the table; None if the box does not know it."""


class Offer(Struct, frozen=True):
    """What can be pointed at just now."""

    question: int = 0
    """A number that rises whenever the targets change, so that a late answer can be dropped."""
    targets: tuple[Target, ...] = ()
    focus: int | None = None
    standings: tuple[Standing, ...] = ()
    for_parents: bool = False
    """Whether the whole question, and its scene, is kept from a table device."""
    by_dwell: bool = False
    resting: tuple[int, float] | None = None
    """The target that a gaze rests on, and how far its ring has filled."""


class View(Struct, frozen=True):
    """What a browser shows.

    Nothing in it changes from frame to frame, and it never gives a spin away: while the arrows
    turn, their dial has no angles.
    """

    scene: Scene
    offer: Offer

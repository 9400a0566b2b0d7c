"""The box as a pointer or a table device meets it: a scene, and what can be chosen."""

from msgspec import Struct

from companion.core.phrases import Words
from companion.protocol.scene import Scene


class Target(Struct, frozen=True):
    index: int
    """What a pointer answers with."""
    id: str
    words: Words
    picture: str
    ready: bool = True
    for_parents: bool = False


class Standing(Struct, frozen=True):
    player: str
    score: int | None = None
    """In a measure that can be seen on the table, if the box knows it."""


class Offer(Struct, frozen=True):
    question: int = 0
    """It rises whenever the targets change, so that an answer which comes late can be dropped."""
    targets: tuple[Target, ...] = ()
    focus: int | None = None
    standings: tuple[Standing, ...] = ()
    for_parents: bool = False
    """The whole question is, and so is its scene."""
    by_dwell: bool = False
    resting: tuple[int, float] | None = None
    """The target that a gaze rests on, and how far its ring has filled."""


class View(Struct, frozen=True):
    """Nothing in it changes from frame to frame, and it never gives a spin away: while the
    arrows turn, their dial has no angles."""

    scene: Scene
    offer: Offer

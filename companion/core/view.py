"""The box as a pointer or a table device meets it: a scene, and what can be chosen."""

from msgspec import Struct

from companion.core.phrases import Words
from companion.core.scene import Scene


class Target(Struct, frozen=True):
    id: str
    words: Words
    picture: str
    ready: bool = True
    for_parents: bool = False


class View(Struct, frozen=True):
    """Nothing in it changes from frame to frame, and it never gives a spin away: while the
    arrows turn, their dial has no angles."""

    scene: Scene
    question: int
    """It rises whenever the box goes on, so that an answer which comes late can be dropped."""
    targets: tuple[Target, ...]
    focus: int | None
    for_parents: bool
    """The whole question is, and so is its scene."""

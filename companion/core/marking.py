"""How a family marks its own board or table on a photo. The page follows these steps blindly."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import dist
from typing import Any, Literal

from msgspec import Struct

from companion.core.errors import BadInput
from companion.core.maps import Point

Marks = Mapping[str, Sequence[Point]]
"""The points that were tapped in each step, in widths of the photo from its top left corner."""
SAME_SPOT = 0.012
"""Two taps that are closer than this, in widths of the photo, are on the same spot."""


class MarkingStep(Struct, frozen=True):
    """One kind of thing to tap. It needs the phrase `GAME.ID` among the page's words."""

    id: str
    picture: str
    least: int
    most: int
    among: str = ""
    """The id of an earlier step. Taps then pick from its points, instead of making new ones."""
    joined: Literal["", "all", "pairs"] = ""
    """Whether a line is drawn through all the points, or between each pair of them."""


class Marking(Struct, frozen=True):
    steps: tuple[MarkingStep, ...]
    layout: Callable[[Marks, float], dict[str, Any]]
    """Makes a layout from the marks and the photo's height in its widths. The layout has a
    `photo_frame` if the game is played on the photo."""
    needs_photo: bool


class BadMarks(BadInput):
    def __init__(self, reason: Literal["count", "same_spot", "bridge", "string", "ends"]) -> None:
        super().__init__(reason)
        self.reason = reason


def check_apart(points: Sequence[Point]) -> None:
    if any(dist(one, other) < SAME_SPOT for one, other in combinations(points, 2)):
        raise BadMarks("same_spot")


def layout_from(marking: Marking, marks: Marks, height: float) -> dict[str, Any]:
    """Checks that each step has the taps that it needs, and returns the layout that they make."""
    for step in marking.steps:
        points = marks.get(step.id, ())
        if not step.least <= len(points) <= step.most:
            raise BadMarks("count")
        if step.among and not set(points) <= set(marks[step.among]):
            raise BadMarks("count")
    return marking.layout(marks, height)

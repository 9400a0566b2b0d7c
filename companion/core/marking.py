"""How a family marks its own board or table on a photo. The page follows these steps blindly."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import dist
from typing import Any, Literal

from msgspec import Struct

from companion.core.errors import BadInput
from companion.core.maps import Point

Marks = Mapping[str, Sequence[Point]]
"""By step. In widths of the photo, from its top left corner."""
SAME_SPOT = 0.012


class MarkingStep(Struct, frozen=True):
    """It needs the phrase `GAME.ID` among the page's words."""

    id: str
    picture: str
    least: int
    most: int
    among: str = ""
    """Its taps pick from the points of that step, instead of making new ones."""
    joined: Literal["", "all", "pairs"] = ""


class Marking(Struct, frozen=True):
    steps: tuple[MarkingStep, ...]
    layout: Callable[[Marks, float], dict[str, Any]]
    """Given the photo's height in its widths. It has `photo_frame` if the photo is played on."""
    needs_photo: bool


class BadMarks(BadInput):
    def __init__(self, reason: Literal["count", "same_spot", "bridge", "string", "ends"]) -> None:
        super().__init__(reason)
        self.reason = reason


def check_apart(points: Sequence[Point]) -> None:
    if any(dist(one, other) < SAME_SPOT for one, other in combinations(points, 2)):
        raise BadMarks("same_spot")


def layout_from(marking: Marking, marks: Marks, height: float) -> dict[str, Any]:
    for step in marking.steps:
        points = marks.get(step.id, ())
        if not step.least <= len(points) <= step.most:
            raise BadMarks("count")
        if step.among and not set(points) <= set(marks[step.among]):
            raise BadMarks("count")
    return marking.layout(marks, height)

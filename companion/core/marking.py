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
Frame = tuple[float, float, float, float]
"""A photo's left, top, width and height on the map."""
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


class MarkedSheet(Struct, frozen=True):
    marks: Marks
    height: float
    """The height of what they lie on, in its widths."""
    is_the_photo: bool
    """Whether that is the layout's photo, or else blank paper."""


class LooseMarking(Struct, frozen=True):
    """For tiles of one size, by which sight can take the perspective out of the marks."""

    tile_steps: tuple[str, ...]
    layout: Callable[[Marks], dict[str, Any]]
    """Makes a layout from marks that are in tile widths, on the table itself."""

    def taps(self, marks: Marks) -> tuple[tuple[Point, ...], ...]:
        """Returns the taps that are on tiles, and the others."""
        steps = self.tile_steps, self._other_steps(marks)
        return tuple(tuple(point for step in each for point in marks[step]) for each in steps)

    def moved(self, marks: Marks, taps: Sequence[Point]) -> Marks:
        """Returns the marks at new places, which are given in that same order."""
        left, steps = iter(taps), (*self.tile_steps, *self._other_steps(marks))
        return {step: [next(left) for _ in marks[step]] for step in steps}

    def _other_steps(self, marks: Marks) -> list[str]:
        return [step for step in marks if step not in self.tile_steps]


class Marking(Struct, frozen=True):
    steps: tuple[MarkingStep, ...]
    layout: Callable[[Marks, float], dict[str, Any]]
    """Makes a layout from the marks and the photo's height in its widths. The layout has a
    `photo_frame` if the game is played on the photo."""
    needs_photo: bool
    reopened: Callable[[dict[str, Any], Frame], MarkedSheet | None]
    """Returns marks that make a checked layout again, or None if it does not say where things
    lie."""
    loose: LooseMarking | None = None


class BadMarks(BadInput):
    def __init__(
        self,
        reason: Literal["count", "same_spot", "bridge", "string", "ends"],
        step: str,
        at: Point | None = None,
    ) -> None:
        """`step` is the id of the step to mend, and `at` its mark that is wrong, if one is."""
        super().__init__(reason)
        self.reason, self.step, self.at = reason, step, at


def check_apart(marks: Marks, *steps: str) -> None:
    """Refuses two marks of these steps on one spot."""
    points = [(step, point) for step in steps for point in marks[step]]
    for (_, one), (step, other) in combinations(points, 2):
        if dist(one, other) < SAME_SPOT:
            raise BadMarks("same_spot", step, other)


def layout_from(marking: Marking, marks: Marks, height: float) -> dict[str, Any]:
    """Checks that each step has the taps that it needs, and returns the layout that they make."""
    for step in marking.steps:
        points = marks.get(step.id, ())
        if not step.least <= len(points) <= step.most:
            raise BadMarks("count", step.id)
        if step.among and not set(points) <= set(marks[step.among]):
            raise BadMarks("count", step.id)
    return marking.layout(marks, height)

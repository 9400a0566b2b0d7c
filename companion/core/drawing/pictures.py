"""What a picture's name means. `Face` lists the forms of a name. A picture's side is 1."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.drawing.figures import (
    MIDDLE,
    Art,
    Circle,
    Digits,
    Figure,
    Inset,
    Polygon,
    RoundedSquare,
    towards,
)
from companion.core.maps import Point
from companion.core.palette import DAY, WHITE, luminance
from companion.core.player_colours import PAINT, SHAPE, outline

ANY = "*"
"""In a pattern of names, and in its figures, this stands for any text."""
_INK = DAY["ink"]
_LIGHT_PAINT = 0.35
"""On a paint of more luminance than this, a player's shape is dark and not white."""


def _ring(count: int) -> list[Point]:
    return [towards(MIDDLE, 0.5 + nth / count, 1.2) for nth in range(count)]


_DIAGONAL: list[Point] = [(-1, -1), (1, 1)]
_CORNERS: list[Point] = [*_DIAGONAL, (-1, 1), (1, -1)]
_PIPS: dict[str, tuple[float, float, list[Point]]] = {
    "1": (0.22, 0, [MIDDLE]),
    "2": (0.15, 0.19, _DIAGONAL),
    "3": (0.125, 0.225, [*_DIAGONAL, MIDDLE]),
    "4": (0.095, 0.23, _CORNERS),
    "5": (0.095, 0.23, [*_CORNERS, MIDDLE]),
    "6": (0.095, 0.23, [*_CORNERS, (-1, 0), (1, 0)]),
    "7": (0.095, 0.23, _ring(7)),
    "8": (0.095, 0.23, _ring(8)),
}
"""For each face of a die: the radius of a pip, the pitch of its grid, and the pips on the grid."""

PATTERNS = (
    *(f"dots:{count}" for count in _PIPS),
    *(f"{kind}:{ANY}" for kind in ("dots", "number", "dotted")),
    *(f"{kind}:{colour}" for kind in ("player", "pair", "seat", ANY) for colour in PAINT),
    ANY,
)
"""Every form of name, for the page, which cannot call `figures`. The first that matches counts."""


class PictureName(NamedTuple):
    """The two halves of a name such as `dots:3`. A plain piece of art has no detail."""

    kind: str
    detail: str


def parse(name: str) -> PictureName:
    kind, _, detail = name.partition(":")
    return PictureName(kind, detail)


def without_its_dot(name: str) -> str:
    """Returns the art of a `dotted:` picture, and any other name as it is."""
    kind, detail = parse(name)
    return detail if kind == "dotted" else name


def figures(name: str, faces: Mapping[str, str]) -> list[Figure]:
    """Returns what a picture is made of, from the bottom up. The name must not be a file's path.

    `faces` has the picture of whoever plays each colour today.
    """
    kind, detail = parse(name)
    match kind:
        case "dots" if detail in _PIPS:
            return _die(detail)
        case "dots" | "number":
            disc = Circle(MIDDLE, 0.46, WHITE, DAY["path"], 0.075)
            return [disc, Digits(detail, width=0.72, largest=0.74, colour=_INK)]
        case "player":
            return [_sign(detail, MIDDLE, 0.45, line=0.045)]
        case "pair":
            return [_sign(detail, (at, at), 0.27, line=0.035) for at in (-0.22, 0.22)]
        case "dotted":
            return [Art(detail), Inset("dots:1", (0.35, 0.35), 0.3)]
        case "seat" if faces.get(detail):
            head = Inset(faces[detail], (-0.04, -0.04), 0.92)
            return [head, Inset(f"player:{detail}", (0.3, 0.3), 0.4)]
        case "seat":
            return _in_a_players_colour("pawn", detail)
    return _in_a_players_colour(kind, detail) if detail else [Art(kind)]


def _die(count: str) -> list[Figure]:
    radius, pitch, places = _PIPS[count]
    pips = (Circle((x * pitch, y * pitch), radius, DAY["accent"], _INK, 0.022) for x, y in places)
    return [RoundedSquare(0.9, 0.22, WHITE, _INK, 0.04), *pips]


def _sign(player: str, at: Point, radius: float, line: float) -> Polygon:
    return Polygon(_corners(player, at, radius), PAINT[player], _INK, line, is_a_sign=True)


def _in_a_players_colour(stem: str, player: str) -> list[Figure]:
    """Returns the art with the player's shape on its front, since a colour never stands alone."""
    fill = _INK if luminance(PAINT[player]) > _LIGHT_PAINT else WHITE
    return [Art(stem, player), Polygon(_corners(player, (0, 0.24), 0.14), fill, _INK, 0.015)]


def _corners(player: str, at: Point, radius: float) -> tuple[Point, ...]:
    return tuple((at[0] + x * radius, at[1] + y * radius) for x, y in outline(SHAPE[player]))

"""Makes a board from taps on its photo."""

from companion.core.maps import MAP_WIDTH, Point
from companion.core.marking import (
    BadMarks,
    Frame,
    MarkedSheet,
    Marking,
    MarkingStep,
    Marks,
    check_apart,
)
from companion.core.moves import Document
from companion.games.lotti.documents import LONGEST_TRACK, read_board
from companion.games.lotti.position import START

MARGIN = 0.11
"""The room that is left round the track, for the rabbits' ears and the start's pen."""


def board(marks: Marks, height: float) -> Document:
    track = list(marks["track"])
    check_apart(marks, "track")
    holes = [track.index(point) for point in marks["holes"]]
    ends = [track.index(point) for point in marks["bridges"]]
    finish = len(track) - 1
    for step, spaces in (("holes", holes), ("bridges", ends)):
        if wrong := {START, finish} & set(spaces):
            raise BadMarks("ends", step, track[min(wrong)])
    bridges = sorted([sorted(ends[:2]), sorted(ends[2:])])
    if bridges[0] == bridges[1] or any(near == far for near, far in bridges):
        raise BadMarks("bridge", "bridges", track[ends[-1]])
    left, top, scale = _place_photo(track)
    return {
        "finish": finish,
        "holes": sorted(set(holes)),
        "bridges": bridges,
        "spots": [[round(left + x * scale, 3), round(top + y * scale, 3)] for x, y in track],
        "photo_frame": [round(each, 3) for each in (left, top, scale, scale * height)],
    }


def _place_photo(track: list[Point]) -> tuple[float, float, float]:
    """The left, top and width of the photo on the map, such that the track fills the map."""
    xs, ys = [x for x, _ in track], [y for _, y in track]
    rooms = MAP_WIDTH - 2 * MARGIN, 1 - 2 * MARGIN
    extents = max(xs) - min(xs), max(ys) - min(ys)
    scale = min(room / extent for room, extent in zip(rooms, extents, strict=True) if extent)
    left = (MAP_WIDTH - (min(xs) + max(xs)) * scale) / 2
    top = (1 - (min(ys) + max(ys)) * scale) / 2
    return left, top, scale


def reopened(layout: Document, frame: Frame) -> MarkedSheet | None:
    saved = read_board(layout)
    if not saved.spots:
        return None
    left, top, width, height = frame
    track = [((x - left) / width, (y - top) / width) for x, y in saved.spots]
    marks = {
        "track": track,
        "holes": [track[space] for space in saved.holes],
        "bridges": [track[end] for site in saved.bridges for end in site],
    }
    return MarkedSheet(marks, height / width, is_the_photo=True)


MARKING = Marking(
    (
        MarkingStep("track", "hop", 5, LONGEST_TRACK + 1, joined="all"),
        MarkingStep("holes", "hole", 2, LONGEST_TRACK - 1, among="track"),
        MarkingStep("bridges", "bridge", 4, 4, among="track", joined="pairs"),
    ),
    board,
    needs_photo=True,
    reopened=reopened,
)

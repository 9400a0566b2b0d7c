"""A board from taps on its photo."""

from companion.core.maps import MAP_WIDTH
from companion.core.marking import BadMarks, Marking, MarkingStep, Marks, check_apart
from companion.core.moves import Document
from companion.games.lotti.documents import LONGEST_TRACK

MARGIN = 0.11
"""Round the track, for the rabbits' ears and the start's pen."""


def board(marks: Marks, height: float) -> Document:
    track = list(marks["track"])
    check_apart(track)
    holes, ends = ([track.index(point) for point in marks[step]] for step in ("holes", "bridges"))
    if {0, len(track) - 1} & {*holes, *ends}:
        raise BadMarks("ends")
    bridges = sorted([sorted(ends[:2]), sorted(ends[2:])])
    if bridges[0] == bridges[1] or any(near == far for near, far in bridges):
        raise BadMarks("bridge")
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*track, strict=True))
    rooms = (MAP_WIDTH - 2 * MARGIN, right - left), (1 - 2 * MARGIN, bottom - top)
    scale = min(room / length for room, length in rooms if length)
    x, y = (MAP_WIDTH - (left + right) * scale) / 2, (1 - (top + bottom) * scale) / 2
    return {
        "finish": len(track) - 1,
        "holes": sorted(set(holes)),
        "bridges": bridges,
        "spots": [[round(x + a * scale, 3), round(y + b * scale, 3)] for a, b in track],
        "photo_frame": [round(each, 3) for each in (x, y, scale, scale * height)],
    }


MARKING = Marking(
    (
        MarkingStep("track", "hop", 5, LONGEST_TRACK + 1, joined="all"),
        MarkingStep("holes", "hole", 2, LONGEST_TRACK - 1, among="track"),
        MarkingStep("bridges", "bridge", 4, 4, among="track", joined="pairs"),
    ),
    board,
    needs_photo=True,
)

"""Says whether a hand, or anything else that is no piece, is over the board.

It goes by size and by where the thing comes from, never by the colour of skin.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.sight.light import Comparison
from companion.sight.pictures import Pixels, disc
from companion.sight.plan import MARGIN, PITCH, Plan

SETTLED = 0.7
"""What has been still for so many seconds, and looks like a shadow, is one."""
AT_REST = 4.0
"""What has been still for so many, and hides no place, is a cup or a sleeve, and may stay."""
_ARM = 0.6
"""An arm is at least this many pitches thick."""
_FINGERS = 0.85
"""Four fingers are at least this wide, and a piece is not."""
_WRIST = 1.1
"""What is judged by its plainness alone has to be this thick."""
_PALM = 1.6
"""No piece has a plain face that is this many pitches across."""
_STEP = 3
"""Only every so many pixels are looked at."""
_PITCH = PITCH / _STEP


def hides_places(
    plan: Plan, in_view: Pixels, against_photo: Comparison, against_last: Comparison | None
) -> bool:
    """Whether places are under something plain that is very wide, or sticks out from the board."""
    plain = _is_plain(against_photo) & _thinned(in_view)
    solid = _strange_and_solid(against_photo)[1]
    if against_last:
        solid &= _strange_and_solid(against_last)[1]
    over_places = solid & _thinned(plan.board) & (_thinned(plan.from_a_spot) < 0.7)
    beside_the_board = _thinned(plan.from_the_board) > 1
    palms = _thick(plain, _PALM)
    return any(
        _area(blob & over_places) > 0.3 and (blob[beside_the_board].any() or blob[palms].any())
        for blob in _blobs(_thick(plain, _WRIST))
    )


def reaches_in(
    plan: Plan,
    in_view: Pixels,
    against_photo: Comparison,
    against_last: Comparison,
    still_for: float,
) -> bool:
    """Whether something thick has come, which runs from the edge of the view to the board.

    The longer the scene has been still, the more is taken for a shadow or a part of it.
    """
    in_view, from_the_board = _thinned(in_view), _thinned(plan.from_the_board)
    new, solid = _strange_and_solid(against_last)
    not_bare = _strange_and_solid(against_photo)[0] | ~_thinned(plan.photographed)
    strange = new & not_bare & in_view
    rim = _rim(plan, in_view)
    on_the_board, places = from_the_board < 0.8, _thinned(plan.from_a_spot) < 0.4
    for blob in _blobs(_thick(_joined(strange), _ARM)):
        if not blob[rim].any() or not blob[on_the_board].any():
            continue
        if _area(blob) < 2 and _area(blob & _thick(_is_plain(against_photo), _WRIST)) < 0.5:
            continue  # So small a thing is a piece, unless it is the plain back of a hand.
        coloured = blob & solid & strange
        body = coloured | (blob & strange & _is_deep(against_last))
        if still_for >= SETTLED and _area(body & _thick(_is_plain(against_photo), _ARM)) < 0.1:
            continue  # An arm has a plain stretch, and a row of pieces has none.
        is_a_shadow = _area(body & ~on_the_board) < 0.3 and _area(body) < (
            0.1 if still_for < SETTLED else 0.6
        )
        may_stay = still_for >= AT_REST and _area(body & places) < 0.1
        if not is_a_shadow and not may_stay and not _is_a_heap(blob, coloured, against_photo):
            return True
    return False


def lies_over_the_edge(plan: Plan, in_view: Pixels, against_photo: Comparison) -> bool:
    """Whether something thick runs from the board's edge up to a place.

    This is for a first picture, in which the table round the board may be new too.
    """
    return any(test(plan, in_view, against_photo) for test in (_hides_print, _is_of_one_colour))


def _hides_print(plan: Plan, in_view: Pixels, against_photo: Comparison) -> bool:
    """Whether something smooth has come in over the print. A shadow or a glare lets that show."""
    in_view, now = _thinned(in_view), _busyness(against_photo.relit)
    was_printed = _thinned(plan.board) & (_busyness(against_photo.old) > np.maximum(2 * now, 0.8))
    hidden = was_printed & _strange_and_solid(against_photo)[0]
    rim = _rim(plan, in_view) | (_thinned(plan.from_the_board) > 1)
    smooth = _thick((now < 0.6) & in_view, _FINGERS)
    return any(blob[rim].any() and _area(blob & hidden) > 0.08 for blob in _blobs(smooth))


def _is_of_one_colour(plan: Plan, in_view: Pixels, against_photo: Comparison) -> bool:
    """Whether something plain has come in, which may have a lit side and a shaded one."""
    strange, solid = _strange_and_solid(against_photo)
    known = _thinned(in_view & plan.photographed)
    board = _whole_board(plan, known & ~strange) & known
    solid = (solid | _is_deep(against_photo)) & board
    rim = _rim(plan, board) | (_thinned(plan.from_the_board) > 1.2)
    by_a_place = _thinned(plan.from_a_spot) < 0.8
    plain = _thick(_is_plain(against_photo), _ARM)
    for blob in _blobs(_thick(_joined(solid), _FINGERS)):
        if _area(blob) < 1 or _area(blob & plain) < 0.6 * _area(blob):
            continue
        tones = _thinned(against_photo.relit)[blob & solid]
        spread = np.median(np.abs(tones - np.median(tones, axis=0)), axis=0)
        if blob[rim].any() and blob[by_a_place].any() and np.all(spread < (0.2, 0.035, 0.035)):
            return True
    return False


def _whole_board(plan: Plan, as_photographed: Pixels) -> Pixels:
    """Returns the board out to its edge: the hull of what adjoins the places and is unchanged."""
    board = _thinned(plan.board).copy()
    for blob in _blobs(_thick(as_photographed, _ARM)):
        if blob[board].any():
            board |= blob
    hull = np.zeros(board.shape, np.uint8)
    cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(board.astype(np.uint8))), 1)
    return cv2.erode(hull, disc(3)) > 0


def _rim(plan: Plan, seen: Pixels) -> Pixels:
    """Returns where an arm comes in: the edge of what is seen, or of the plan."""
    unseen = cv2.dilate((~seen).astype(np.uint8), disc(3)) > 0
    return np.asarray(unseen | (_thinned(plan.from_the_board) > MARGIN - 0.3))


def _is_a_heap(blob: Pixels, body: Pixels, against_photo: Comparison) -> bool:
    """Whether it is busy and of many colours, as pieces are that wait at the board's edge."""
    colours = _thinned(against_photo.relit)[body][:, 1:]
    is_busy = _area(blob & _is_plain(against_photo)) < 0.5 * _area(blob)
    return is_busy and _area(body) > 1 and bool(np.linalg.norm(colours.std(axis=0)) > 0.18)


def _area(mask: Pixels) -> float:
    return float(np.count_nonzero(mask) / _PITCH**2)


def _strange_and_solid(comparison: Comparison) -> tuple[Pixels, Pixels]:
    """Returns the pixels that differ at all, and those of them that no shadow could explain."""
    lighter, tinted = _thinned(comparison.lighter), _thinned(comparison.tinted)
    solid = (tinted > 0.09 + 0.2 * np.maximum(-lighter, 0)) | (lighter > 0.2) | (lighter < -1.1)
    return solid | (lighter < -0.14), solid


def _is_deep(comparison: Comparison) -> Pixels:
    """Returns what is darker than most shadows. It may be a dark hand, if it is also plain."""
    return _thinned(comparison.lighter) < -0.7


def _joined(mask: Pixels) -> Pixels:
    """Closes the gaps between fingers."""
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, disc(3)) > 0


def _is_plain(comparison: Comparison) -> Pixels:
    return _busyness(comparison.relit) < 1


def _busyness(tones: Pixels) -> Pixels:
    """Returns how much the tones vary round each pixel. What is plain has less than 1."""
    lightness, red, yellow = cv2.split(
        cv2.morphologyEx(_thinned(tones), cv2.MORPH_GRADIENT, disc(3))
    )
    return np.asarray(np.maximum(lightness / 0.3, np.maximum(red, yellow) / 0.15))


def _thick(mask: Pixels, pitches: float) -> Pixels:
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, disc(pitches * _PITCH)) > 0


def _blobs(mask: Pixels) -> Iterator[Pixels]:
    count, numbered = cv2.connectedComponents(mask.astype(np.uint8))
    return (numbered == number for number in range(1, count))


def _thinned(pixels: Pixels) -> Pixels:
    return np.ascontiguousarray(pixels[::_STEP, ::_STEP])

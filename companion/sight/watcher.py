"""Follows a stream of pictures, and has the eye look only at those that are worth it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from companion.core.sighting import Sighting
from companion.sight.hands import AT_REST, SETTLED
from companion.sight.pictures import LONGEST_SIDE, Pixels

GLIMPSE_SIDE = 160
"""How many pixels across a picture needs for telling whether anything stirs."""
_STIR = 0.13
"""A change in a pixel's logarithm that is more than noise."""
_NEW = 0.03
"""With this many square pitches changed, a scene is worth another look."""
_MOVING = 0.1
"""With this many changed from one picture to the next, it has not settled."""
_UPHEAVAL = 0.25
"""If this share of the board has changed, the lamp is blocked or the board is being shifted."""
_BUSY = 0.6
"""After so many seconds of movement the board counts as covered, without a look."""


class AnyEye(Protocol):
    """What judges pictures, of a board or of loose tiles."""

    spots: Pixels
    """Where the places are in the latest picture, if they were found in it."""
    pitch: float

    def look(self, picture: Pixels, still_for: float = ..., /) -> Sighting: ...


class Frame(NamedTuple):
    """One picture of a stream. Most are only glimpsed, so each is decoded when it is asked for."""

    at: float
    pixels: Callable[[int], Pixels]
    """Returns the picture, at most so many pixels each way."""


class Watcher:
    def __init__(self, eye: AnyEye) -> None:
        self._eye = eye
        self._latest: Sighting | None = None
        self._previous: Pixels | None = None
        self._looked_at: Pixels | None = None
        self._last_clear: Pixels | None = None
        self._still_since = self._moving_since = 0.0
        self._looked_after = 0.0
        """For how long the scene had been still when it was last looked at."""
        self._watched: Pixels | None = None
        self._square_pitch = 100.0

    def see(self, frame: Frame) -> Sighting | None:
        """Returns what there is to report after this picture, which is mostly nothing."""
        glimpse = _glimpse(frame.pixels(GLIMPSE_SIDE))
        previous, self._previous = self._previous, glimpse
        if self._stirred(glimpse, previous) > _MOVING * self._square_pitch:
            self._still_since = frame.at
            return self._while_moving(frame)
        self._moving_since = frame.at
        still_for = frame.at - self._still_since
        if self._stirred(glimpse, self._looked_at) > _NEW * self._square_pitch:
            if self._is_upheaval(glimpse) and still_for < SETTLED:
                return None
            return self._look(frame, glimpse, still_for)
        has_rested = any(self._looked_after < wait <= still_for for wait in (SETTLED, AT_REST))
        if self._state == "covered" and has_rested:
            return self._look(frame, glimpse, still_for)
        return None

    @property
    def _state(self) -> str | None:
        return self._latest.state if self._latest else None

    def _while_moving(self, frame: Frame) -> Sighting | None:
        if self._state != "clear" or frame.at - self._moving_since < _BUSY:
            return None
        self._latest, self._looked_at = Sighting("covered"), None
        return self._latest

    def _look(self, frame: Frame, glimpse: Pixels, still_for: float) -> Sighting:
        picture = frame.pixels(LONGEST_SIDE)
        self._latest = self._eye.look(picture, still_for)
        self._looked_at, self._looked_after = glimpse, still_for
        if self._latest.state == "clear":
            self._last_clear = glimpse
        self._watch(picture, glimpse)
        return self._latest

    def _watch(self, picture: Pixels, glimpse: Pixels) -> None:
        """Heeds only the board from now on, since children fidget all round it."""
        self._watched = None
        if len(self._eye.spots):
            scale = np.array(glimpse.shape[1::-1]) / picture.shape[1::-1]
            outline = cv2.convexHull((self._eye.spots * scale).round().astype(np.int32))
            mask = np.zeros(glimpse.shape[:2], np.uint8)
            cv2.fillConvexPoly(mask, outline, 1)
            cv2.polylines(mask, [outline], True, 1, max(1, round(1.5 * self._eye.pitch * scale[0])))
            self._watched = np.flatnonzero(mask) if mask.any() else None
            self._square_pitch = max(30.0, self._eye.pitch**2 * scale.prod())

    def _is_upheaval(self, glimpse: Pixels) -> bool:
        if self._last_clear is None or self._watched is None:
            return False
        return self._stirred(glimpse, self._last_clear) > _UPHEAVAL * len(self._watched)

    def _stirred(self, glimpse: Pixels, other: Pixels | None) -> float:
        """Counts the pixels that differ, by more than the camera's own exposure has."""
        if other is None:
            return np.inf
        change = (glimpse - other).reshape(-1, 3)
        if self._watched is not None:
            change = change.take(self._watched, axis=0)
        exposure = np.clip(np.median(change[::13], axis=0), -2 * _STIR, 2 * _STIR)
        red, green, blue = (np.abs(change - exposure) > _STIR).T
        return int(np.count_nonzero(red | green | blue))


def _glimpse(picture: Pixels) -> Pixels:
    small = cv2.resize(picture, (GLIMPSE_SIDE, GLIMPSE_SIDE * 3 // 4), interpolation=cv2.INTER_AREA)
    return cv2.log(cv2.blur(small, (2, 2)).astype(np.float32) + 25)

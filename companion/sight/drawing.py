"""Draws the places on a picture, so that people can see what the box does."""

import cv2

from companion.core.sighting import Sighting
from companion.sight.pictures import Pixels
from companion.sight.watcher import AnyEye

_BLACK, _WHITE, _YELLOW = (0, 0, 0), (255, 255, 255), (255, 210, 31)


def with_places(picture: Pixels, eye: AnyEye, sighting: Sighting, numbered: bool = True) -> Pixels:
    """Returns the picture that the eye last looked at, with a ring on each place.

    A place that has changed has a thick yellow one.
    """
    drawn, changed = picture.copy(), set(sighting.changed)
    radius, size = max(3, round(0.4 * eye.pitch)), eye.pitch / 110
    thin = max(1, round(eye.pitch / 25))
    for index, (x, y) in enumerate(eye.spots.round().astype(int).tolist()):
        colour, width = (_YELLOW, 3 * thin) if index in changed else (_WHITE, thin)
        for ink, more in ((_BLACK, 2), (colour, 0)):
            cv2.circle(drawn, (x, y), radius, ink, width + more, cv2.LINE_AA)
        if not numbered:
            continue
        for ink, corner in ((_BLACK, (x - radius + 1, y + 1)), (colour, (x - radius, y))):
            cv2.putText(drawn, str(index), corner, cv2.FONT_HERSHEY_SIMPLEX, size, ink)
    return drawn

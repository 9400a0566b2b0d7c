"""Reads a video file as a stream of pictures."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import cv2

from companion.sight.pictures import BrokenPicture, Pixels, at_most
from companion.sight.watcher import Frame

ENDINGS = (".avi", ".m4v", ".mjpeg", ".mkv", ".mov", ".mp4", ".mpg", ".webm", ".y4m")
_USUAL_RATE = 25.0


def frames_of(path: Path) -> Iterator[Frame]:
    with path.open("rb") as file:  # Given a name, the decoder would also follow addresses.
        video = cv2.VideoCapture(file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
        rate = video.get(cv2.CAP_PROP_FPS)
        try:
            for number in count():
                read, pixels = video.read()
                if not read and number == 0:
                    raise BrokenPicture("it is not a video that can be played")
                if not read:
                    return
                yield Frame(
                    number / (rate if rate > 0 else _USUAL_RATE), partial(from_opencv, pixels)
                )
        finally:
            video.release()


def from_opencv(blue_first: Pixels, side: int) -> Pixels:
    return cv2.cvtColor(at_most(blue_first, side), cv2.COLOR_BGR2RGB)

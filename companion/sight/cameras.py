"""Opens a Pi's camera module or a webcam, and keeps its latest picture."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import cv2
import numpy as np

from companion.camera.finding import MODULE_PROGRAM, has_a_module, webcams
from companion.sight.pictures import Pixels, at_most, decode
from companion.sight.videos import from_opencv
from companion.sight.watcher import Frame

RATE = 4
"""How many pictures a second are looked at."""
WIDTH, HEIGHT = 1280, 720
"""A Pi pads its rows to a multiple of 128, and a Zero 2 has no memory for a sensor's full size."""
_RETRY_SECONDS = 2.0
_FOCUSING_SECONDS = 3.0
_MJPEG = cv2.VideoWriter.fourcc(*"MJPG")


class Camera:
    """Reads on a thread of its own, and looks again for a camera that is missing or has gone."""

    def __init__(self, source: str, deliver: Callable[[Frame], None]) -> None:
        self._source, self._deliver = source, deliver
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def _read(self) -> None:
        # OpenCV would warn of a missing webcam at every try, and so fill a Pi's log.
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
        while not self._closed.is_set():
            with suppress(OSError, cv2.error):
                for frame in _frames(self._source):
                    if self._closed.is_set():
                        return
                    self._deliver(frame)
            self._closed.wait(_RETRY_SECONDS)

    def close(self) -> None:
        self._closed.set()
        self._thread.join(2 / RATE)


def _frames(source: str) -> Iterator[Frame]:
    if source == "pi" or (source == "auto" and has_a_module()):
        yield from _from_the_module()
    elif source != "auto":
        yield from _from_a_webcam(int(source) if source.isdecimal() else source)
    elif sys.platform != "linux":
        yield from _from_a_webcam(0)
    elif found := webcams():
        yield from _from_a_webcam(str(found[0]))


def _from_the_module() -> Iterator[Frame]:
    """Exposure and white balance stay automatic, since a game may last into the dusk."""
    command = [
        MODULE_PROGRAM, "--nopreview", "--timeout", "0", "--codec", "yuv420",
        "--width", str(WIDTH), "--height", str(HEIGHT), "--framerate", str(RATE),
        # Without a mode the view is cropped, and without this focus it hunts after each hand.
        "--mode", "2304:1296", "--autofocus-mode", "auto",
        "--buffer-count", "2", "--flush", "--output", "-",
    ]  # fmt: skip
    size = WIDTH * HEIGHT * 3 // 2
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as program:
        assert program.stdout
        try:
            while len(planes := program.stdout.read(size)) == size:
                yield Frame(time.monotonic(), partial(_from_planes, planes))
        finally:
            program.kill()


def _from_planes(planes: bytes, side: int) -> Pixels:
    """The module's values run from 0 to 255, as in a JPEG. OpenCV's own I420 cuts off both ends."""
    luma, chroma = np.split(np.frombuffer(planes, np.uint8), [WIDTH * HEIGHT])
    light = at_most(luma.reshape(HEIGHT, WIDTH), side)
    blue, red = (
        cv2.resize(plane, light.shape[::-1], interpolation=cv2.INTER_AREA)
        for plane in chroma.reshape(2, HEIGHT // 2, WIDTH // 2)
    )
    return cv2.cvtColor(cv2.merge([light, red, blue]), cv2.COLOR_YCrCb2RGB)


def _from_a_webcam(device: int | str) -> Iterator[Frame]:
    """Takes every picture off the camera, so that none is stale, and decodes hardly any."""
    webcam = cv2.VideoCapture(device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
    try:
        webcam.set(cv2.CAP_PROP_FOURCC, _MJPEG)
        webcam.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        webcam.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        webcam.set(cv2.CAP_PROP_FPS, 10)
        webcam.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        gives_jpeg = sys.platform == "linux" and webcam.get(cv2.CAP_PROP_FOURCC) == _MJPEG
        if gives_jpeg:
            webcam.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        due, focused_at = 0.0, time.monotonic() + _FOCUSING_SECONDS
        while webcam.grab():
            now = time.monotonic()
            if now > focused_at:  # From here on it would only focus on hands.
                webcam.set(cv2.CAP_PROP_AUTOFOCUS, 0)
                focused_at = np.inf
            if now >= due and (taken := webcam.retrieve())[0]:
                due = now + 0.9 / RATE
                if gives_jpeg:
                    yield Frame(now, partial(decode, taken[1].tobytes()))
                else:
                    yield Frame(now, partial(from_opencv, taken[1]))
    finally:
        webcam.release()

"""The readers of a Pi's module and of a webcam, on stand-ins for the devices."""

import os
import queue
import sys
from contextlib import closing
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.sight import cameras
from tests.process.running import PATIENCE, ROOT
from tools.films import module

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's cameras")
BARS = [(8, 8, 8), (20, 20, 20), (235, 235, 235), (250, 250, 250), (200, 40, 30), (30, 60, 190)]
HUFFMAN_TABLE, START_OF_SCAN = 0xC4, 0xDA


def bars():
    row = Image.fromarray(np.array([BARS], np.uint8))
    return row.resize((cameras.WIDTH, cameras.HEIGHT), Image.Resampling.NEAREST)


def first_frame(source):
    frames = queue.Queue()
    with closing(cameras.Camera(source, frames.put)):
        return frames.get(timeout=PATIENCE)


def shows_the_bars(frame):
    for side in (160, 1280):
        pixels = frame.pixels(side)
        assert pixels.shape == (side * 9 // 16, side, 3)
        middles = [int((n + 0.5) * side / len(BARS)) for n in range(len(BARS))]
        for row in (pixels[0], pixels[-1]):
            assert np.abs(row[middles].astype(int) - BARS).max() <= 3


@pytest.mark.parametrize("source", ["pi", "auto"])
def test_the_modules_pictures_keep_their_rows_shadows_and_highlights(tmp_path, monkeypatch, source):
    bars().save(tmp_path / "bars.png")
    module.plug_in(tmp_path, tmp_path / "bars.png")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    shows_the_bars(first_frame(source))


def mjpeg_packet(picture):
    """Encodes as a webcam does: 4:2:2, with no Huffman tables, and with padding after the end."""
    written = BytesIO()
    picture.save(written, "JPEG", quality=95, subsampling="4:2:2")
    packet, rest = written.getvalue()[:2], written.getvalue()[2:]
    while rest[1] != START_OF_SCAN:
        end = 2 + int.from_bytes(rest[2:4])
        if rest[1] != HUFFMAN_TABLE:
            packet += rest[:end]
        rest = rest[end:]
    return packet + rest + bytes(100)


class Webcam:
    """Answers as OpenCV's V4L2 capture does, for a device that has just one format."""

    def __init__(self, form):
        self._settings, self._form = {}, cv2.VideoWriter.fourcc(*form)
        self._left = 1

    def set(self, name, value):
        self._settings[name] = value

    def get(self, name):
        return {cv2.CAP_PROP_FOURCC: self._form}[name]

    def grab(self):
        self._left -= 1
        return self._left >= 0

    def retrieve(self):
        if self._settings.get(cv2.CAP_PROP_CONVERT_RGB, True):
            return True, cv2.cvtColor(np.asarray(bars()), cv2.COLOR_RGB2BGR)
        return True, np.frombuffer(mjpeg_packet(bars()), np.uint8)[np.newaxis]

    def release(self):
        self._left = 0


@pytest.mark.parametrize("form", ["MJPG", "YUYV"])
def test_a_webcams_pictures_are_read_in_either_format(monkeypatch, form):
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: Webcam(form))
    shows_the_bars(first_frame("/dev/video0"))


def test_a_missing_webcam_is_looked_for_in_silence_until_it_comes(tmp_path, monkeypatch, capfd):
    real, tries = cv2.VideoCapture, []

    def opened(*arguments):
        tries.append(arguments)
        return real(*arguments) if len(tries) < 3 else Webcam("MJPG")

    monkeypatch.setattr(cv2, "VideoCapture", opened)
    monkeypatch.setattr(cameras, "_RETRY_SECONDS", 0.01)
    shows_the_bars(first_frame(str(tmp_path / "video0")))
    assert capfd.readouterr().err == ""

"""Stands in for a Pi's `rpicam-vid`, and films whatever picture is in a file.

python -m tools.films.module PICTURE [FLAGS OF RPICAM-VID]

It takes its size and rate from the flags, and refuses one that it does not know. Like the real
program on a Pi 5, it writes full-range planes whose rows are padded to a multiple of 128 bytes.
"""

import argparse
import math
import sys
import time
from pathlib import Path

from PIL import Image

from companion.camera.finding import MODULE_PROGRAM

ROW_MULTIPLE = 128


def plug_in(folder: Path, picture: Path) -> None:
    """Puts the stand-in into a folder that is to be first on the PATH."""
    program = folder / MODULE_PROGRAM
    program.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -m tools.films.module "{picture}" "$@"\n'
    )
    program.chmod(0o755)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=MODULE_PROGRAM, allow_abbrev=False)
    add = parser.add_argument
    add("picture", type=Path)
    for flag in ("--list-cameras", "--nopreview", "--flush"):
        add(flag, action="store_true")
    numbers = {"width": 640, "height": 480, "framerate": 30, "timeout": 5000, "buffer-count": 6}
    for name, usual in numbers.items():
        add(f"--{name}", type=int, default=usual)
    add("--mode")
    add("--autofocus-mode", choices=("default", "manual", "auto", "continuous"))
    add("--codec", choices=("h264", "mjpeg", "yuv420"), default="h264")
    add("--output")
    return parser.parse_args()


def planes_of(path: Path, width: int, height: int) -> bytes:
    padded = Image.new("YCbCr", (math.ceil(width / ROW_MULTIPLE) * ROW_MULTIPLE, height))
    with Image.open(path) as picture:
        padded.paste(picture.resize((width, height)).convert("YCbCr"))
    light, blue, red = padded.split()
    return light.tobytes() + blue.reduce(2).tobytes() + red.reduce(2).tobytes()


def main() -> None:
    """Films until the file is gone, which stands for a cable that has been pulled."""
    options = read_options()
    picture, version, planes = options.picture, None, b""
    if options.list_cameras:
        print("Available cameras" if picture.exists() else "No cameras available!")
        return
    if (options.codec, options.output, options.timeout) != ("yuv420", "-", 0):
        sys.exit("This stand-in only writes yuv420 to standard output, with no end.")
    interval = 1 / options.framerate
    while picture.exists():
        if version != (version := picture.stat().st_mtime_ns):
            planes = planes_of(picture, options.width, options.height)
        sys.stdout.buffer.write(planes)
        sys.stdout.buffer.flush()
        time.sleep(interval - time.monotonic() % interval)


if __name__ == "__main__":
    main()

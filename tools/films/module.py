"""Stands in for a Pi's `rpicam-vid`, and films whatever picture is in a file.

python -m tools.films.module PICTURE [FLAGS OF RPICAM-VID]
"""

import sys
import time
from pathlib import Path

import cv2

from companion.camera.finding import MODULE_PROGRAM
from companion.sight.cameras import HEIGHT, RATE, WIDTH
from companion.sight.pictures import read_picture


def plug_in(folder: Path, picture: Path) -> None:
    """Puts the stand-in into a folder that is to be first on the PATH."""
    program = folder / MODULE_PROGRAM
    program.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -m tools.films.module "{picture}" "$@"\n'
    )
    program.chmod(0o755)


def main() -> None:
    """Films until the file is gone, which stands for a cable that has been pulled."""
    picture, version, planes = Path(sys.argv[1]), None, b""
    if "--list-cameras" in sys.argv:
        print("Available cameras" if picture.exists() else "No cameras available!")
        return
    while picture.exists():
        if version != (version := picture.stat().st_mtime_ns):
            pixels = cv2.resize(read_picture(picture), (WIDTH, HEIGHT))
            planes = cv2.cvtColor(pixels, cv2.COLOR_RGB2YUV_I420).tobytes()
        sys.stdout.buffer.write(planes)
        sys.stdout.buffer.flush()
        time.sleep(1 / RATE - time.monotonic() % (1 / RATE))


if __name__ == "__main__":
    main()

"""Which cameras this computer has, and what a `source` in the settings means. None is opened."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

MODULE_PROGRAM = "rpicam-vid"
WEBCAMS = Path("/dev/v4l/by-id")
"""Only USB devices are listed here. A Pi's other video devices are its codecs."""


def is_a_picture_file(source: str) -> bool:
    is_a_device = source.isdecimal() or (source.startswith("/dev/") and "/shm/" not in source)
    return not is_a_device and source not in ("off", "auto", "phone", "pi")


def webcams() -> list[Path]:
    return sorted(WEBCAMS.glob("*-video-index0"))


def has_a_module() -> bool:
    """Whether a Pi has a camera on its ribbon cable."""
    if shutil.which(MODULE_PROGRAM):
        with suppress(OSError, subprocess.TimeoutExpired):
            listing = subprocess.run(
                [MODULE_PROGRAM, "--list-cameras"], capture_output=True, timeout=20, check=False
            )
            return b"Available cameras" in listing.stdout + listing.stderr
    return False

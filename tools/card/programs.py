"""Runs the programs that building a card needs, and says why when something fails."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PACKAGES = {
    "e2fsck": "e2fsprogs",
    "losetup": "mount",
    "mcopy": "mtools",
    "unshare": "util-linux",
    "xz": "xz-utils",
}


class Refusal(Exception):
    """The card cannot be built. The message says what is wrong, and how to mend it."""


def check_programs() -> None:
    if missing := [package for name, package in PACKAGES.items() if not shutil.which(name)]:
        raise Refusal(f"programs are missing. Run: sudo apt install {' '.join(missing)}")


def run(*command: str | Path, worst_status: int = 0) -> str:
    """Runs a program and returns its output. A status above `worst_status` is a Refusal."""
    # Disk programs are translated, and mtools distrusts a partition that has no geometry.
    variables = {**os.environ, "LC_ALL": "C.UTF-8", "MTOOLS_SKIP_CHECK": "1"}
    done = subprocess.run(
        command, env=variables, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if not 0 <= done.returncode <= worst_status:
        raise Refusal(f"{command[0]} failed: {(done.stderr + done.stdout).strip()}")
    return done.stdout.strip()


@contextmanager
def explained() -> Iterator[None]:
    """Ends the program with one message, and gives its loop devices back on SIGTERM too."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except (Refusal, OSError) as error:
        print(f"No card was built: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)

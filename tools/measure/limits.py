"""Time and memory for `companion check` on files past a limit, and on big ones within them.

On Linux: python -m tools.measure.limits
"""

import subprocess
import sys
import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tools.samples.files import with_cover, write_sound, write_xlsx
from tools.samples.oversized_files import OVERSIZED, naming

MOST_SECONDS, MOST_MEGABYTES = 2, 150
# A child's peak starts at its parent's, so the measuring is done from a fresh process.
_PROBE = """
import pathlib, re, resource, sys
from companion.commands import main
status = main(["check", sys.argv[1], "--data", sys.argv[1] + ".data"])
from companion.convert.process import CONVERTER
CONVERTER.stop()
own = re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(status, int(own) + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _song(path: Path) -> Path:
    cover = BytesIO()
    Image.new("RGB", (7000, 7000)).save(cover, "PNG", compress_level=1)
    path.write_bytes(write_sound(path, "mp3", 10).read_bytes() * 125)
    return naming(with_cover(path, cover.getvalue() + bytes(2**20)), "sound")


def _school(path: Path) -> Path:
    rows = [["Name", *"x" * 39], *([f"Pupil {n}", *["Some words"] * 39] for n in range(200))]
    return write_xlsx(path, {str(n): rows for n in range(20)})


WITHIN: dict[str, Callable[[Path], Path]] = {"10-megabytes.mp3": _song, "20-sheets.xlsx": _school}


def main() -> int:
    missed = False
    files = {name: write for name, (write, _) in OVERSIZED.items()} | WITHIN
    print("| File | Bytes | Result | Seconds | MB, both processes |\n|---|---|---|---|---|")
    for name, write in files.items():
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-c", _PROBE, str(write(Path(folder, name)))]
            began = time.monotonic()
            done = subprocess.run(command, capture_output=True, text=True, check=True)
            seconds, size = time.monotonic() - began, Path(folder, name).stat().st_size
        status, kilobytes = map(int, done.stdout.split()[-2:])
        megabytes, result = kilobytes * 1024 / 10**6, "refused" if status else "read"
        print(f"| {name} | {size:,} | {result} | {seconds:.2f} | {megabytes:.0f} |")
        within = seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
        missed |= bool(status) == (name in WITHIN) or not within
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

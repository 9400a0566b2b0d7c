"""The memory of the box, its page and their converters together, while a phone's photo is read."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from tools.benchmark.page import PAGE
from tools.benchmark.subjects import Bench, figure, started
from tools.page_client import Client
from tools.samples.photos import write_photo

MOST_MEGABYTES, MOST_SECONDS_TO_REFUSE = 350, 2
ORDINARY = (
    ("JPEG", 12), ("progressive JPEG", 12), ("HEIC", 12), ("untiled HEIC", 12), ("AVIF", 12),
    ("PNG", 12), ("WebP", 12), ("HEIC", 24), ("JPEG", 50), ("JPEG", 200),
)  # fmt: skip
"""The kind and the megapixels of each photo."""
QUICKLY = (("JPEG", 12), ("HEIC", 12))
SAMPLE_SECONDS = 0.002
_SHORT_OF_MEMORY = """
import os, sys
from companion.convert.__main__ import ConversionRequest, answer
from companion.convert.formats import photos
photos.free_memory = lambda: 60 * 2**20
photo = os.fsencode(sys.argv[1])
print(answer(ConversionRequest("picture", photo, photo + b".png")))
"""


def _family(pid: int) -> list[int]:
    """The process and all that descend from it."""
    lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for child in " ".join(lists).split() for each in _family(int(child)))]


@contextmanager
def _peak_of(box: int) -> Iterator[list[float]]:
    """Samples the sum of the resident memory of the box and its helpers, in MB."""
    sums, is_over = list[float](), threading.Event()

    def sample() -> None:
        while not is_over.wait(SAMPLE_SECONDS):
            with suppress(OSError, StopIteration):  # A helper has just ended.
                kibibytes = [figure(pid, "status", "VmRSS") for pid in _family(box)]
                sums.append(sum(kibibytes) * 1024 / 1e6)

    with ThreadPoolExecutor() as threads:
        sampling = threads.submit(sample)
        try:
            yield sums
        finally:
            is_over.set()
        sampling.result()  # If the sampling had failed, the peak would look too low.


def peak_megabytes(bench: Bench, photo: Path) -> float:
    """The photo is uploaded as it is. Then, on a wheel, the box and the page want it at once."""
    data = bench.data()
    with started(bench.box(data, "lotti", *PAGE)) as (box, events, _):
        parent = Client.paired(next(event["url"] for event in events if event["event"] == "page"))
        with _peak_of(box) as sums:
            parent.ask("POST", "uploads/photo", photo.read_bytes())
            (data / "wheels").mkdir()
            shutil.copy(photo, data / "wheels")
            sector = f'{{ label = "Owl", picture = "{photo.name}" }}'
            (data / "wheels" / "ours.toml").write_text(f'sector = [{sector}, "Fox"]')
            os.kill(box, signal.SIGHUP)
            (wheel,) = parent.ask("GET", "wheels")["own"]
            next(event for event in events if event["event"] == "reloaded")
    assert wheel["picture"].startswith("media:"), wheel
    return max(sums)


def seconds_to_refuse(photo: Path) -> float:
    """How long a new converter takes to find that it has too little memory for the photo."""
    began = time.monotonic()
    done = subprocess.run([sys.executable, "-c", _SHORT_OF_MEMORY, photo], capture_output=True)
    assert b"MB are free" in done.stdout, done
    return time.monotonic() - began


def figures(bench: Bench, share: float) -> Iterator[tuple[str, float, str, float]]:
    """Each measure, with its figure, its unit and the most that it may be."""
    for kind, megapixels in ORDINARY if share == 1 else QUICKLY:
        photo = write_photo(bench.folder, kind, megapixels)
        measure = f"Box, page and converters: {kind} of {megapixels} megapixels"
        yield measure, peak_megabytes(bench, photo), "MB", MOST_MEGABYTES
    heic = write_photo(bench.folder, "HEIC", 50 if share == 1 else 12)
    yield "Refusing a HEIC for want of memory", seconds_to_refuse(heic), "s", MOST_SECONDS_TO_REFUSE

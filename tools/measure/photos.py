"""Peak memory and time to shrink a photo, on Linux: python -m tools.measure.photos"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.samples.photos import KINDS, write_photo

PROBE = """
import pathlib, re, sys, time
from companion.convert.formats.pictures import as_png
path, start = pathlib.Path(sys.argv[1]), time.process_time()
as_png(path.open("rb"), [])
peak = re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(f"{path.stem}: {int(peak) * 1024 / 1e6:.0f} MB, {time.process_time() - start:.3f} s")
"""

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for kind in KINDS:
            for megapixels in (12, 50, 200) if kind == "JPEG" else (12, 50):
                photo = write_photo(Path(folder), kind, megapixels)
                subprocess.run([sys.executable, "-c", PROBE, photo], check=True)

"""Peak memory and time to shrink 48 megapixels, on Linux: python -m tools.measure.photos"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pillow_heif
from PIL import Image

KINDS: list[tuple[str, str, dict[str, Any]]] = [
    ("phone.jpg", "RGB", {}),
    ("progressive.jpg", "RGB", {"progressive": True}),
    ("progressive-444.jpg", "RGB", {"progressive": True, "subsampling": 0}),
    ("opaque.png", "RGB", {"compress_level": 1}),
    ("transparent.png", "RGBA", {"compress_level": 1}),
    ("phone.heic", "RGB", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
    ("photo.webp", "RGB", {"method": 0}),
]
PROBE = """
import pathlib, re, sys, time
from companion.convert.formats.pictures import as_png
path, start = pathlib.Path(sys.argv[1]), time.process_time()
as_png(path.open("rb"), [])
peak = re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(f"{path.name}: {int(peak) / 1024:.0f} MB, {time.process_time() - start:.3f} s")
"""

if __name__ == "__main__":
    pillow_heif.register_heif_opener()
    with TemporaryDirectory() as folder:
        grain = Image.effect_noise((2000, 1500), 40).resize((8000, 6000))
        for name, mode, options in KINDS:
            grain.convert(mode).save(Path(folder, name), **options)
            subprocess.run([sys.executable, "-c", PROBE, Path(folder, name)], check=True)

"""Draws hardware/wiring/*.yml into the docs. Needs WireViz and Graphviz."""

import hashlib
import io
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "hardware" / "wiring"
PICTURES = ROOT / "docs" / "pictures" / "hardware"


def picture_of(source: Path) -> Path:
    return PICTURES / f"wiring-{source.stem}.png"


def digest(source: Path) -> str:
    """A source's hash, which its picture keeps so that a test can tell if it is out of date."""
    return hashlib.sha256(source.read_text(encoding="utf-8").encode()).hexdigest()


def draw(source: Path) -> None:
    from wireviz.wireviz import parse  # The tests use this module without WireViz.

    drawing = Image.open(io.BytesIO(parse(source, return_types="png"))).convert("RGB")
    stamp = PngInfo()
    stamp.add_text("source", digest(source))
    # Median cut would spend the palette on the greys of the text and lose the wires' colours.
    small = drawing.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(picture_of(source), pnginfo=stamp, optimize=True)


if __name__ == "__main__":
    for path in sorted(SOURCES.glob("*.yml")):
        draw(path)
        print(picture_of(path).relative_to(ROOT))

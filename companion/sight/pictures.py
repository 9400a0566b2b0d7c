"""Reads a picture into pixels of a size that is quick to work on."""

import warnings
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from companion.core.errors import BadInput
from companion.files.faults import first_bytes

Pixels: TypeAlias = NDArray[Any]
"""Rows of RGB, of grey or of measurements."""
LONGEST_SIDE = 1280
MOST_BYTES = 20 * 2**20
_MOST_DECODED = 5_000_000
"""The most pixels that are ever held. A JPEG can be decoded small, and so may have more."""


class BrokenPicture(Exception):
    """The bytes are not a whole picture of a size that can be used."""


def read_picture(path: Path) -> Pixels:
    try:
        data = first_bytes(path, MOST_BYTES + 1)
    except (OSError, BadInput):
        raise BrokenPicture("it cannot be read") from None
    if len(data) > MOST_BYTES:
        raise BrokenPicture(f"it is over {MOST_BYTES // 2**20} MB")
    return decode(data)


def decode(data: bytes, side: int = LONGEST_SIDE) -> Pixels:
    """Returns the picture upright, as RGB, and at most `side` pixels each way."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP", "BMP")) as picture,
        ):
            held_whole = picture.width * picture.height if picture.info.get("progressive") else 0
            scale = min(1.0, 0.75 * side / max(picture.size))
            picture.draft("RGB", (int(picture.width * scale) + 1, int(picture.height * scale) + 1))
            if max(picture.width * picture.height, held_whole / 3) > _MOST_DECODED:
                raise BrokenPicture("it has too many pixels")
            ImageOps.exif_transpose(picture, in_place=True)
            pixels = np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        raise BrokenPicture("it is not a whole JPEG, PNG, WebP or BMP picture") from None
    return at_most(pixels, side)


def at_most(pixels: Pixels, side: int) -> Pixels:
    height, width = pixels.shape[:2]
    scale = side / max(height, width)
    if scale >= 1:
        return pixels
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def as_jpeg(pixels: Pixels) -> bytes:
    written = BytesIO()
    Image.fromarray(pixels).save(written, "JPEG", quality=85)
    return written.getvalue()


def grey(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def disc(diameter: float) -> Pixels:
    """Returns a round shape for OpenCV to erode or dilate with."""
    odd = int(diameter) | 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (odd, odd))

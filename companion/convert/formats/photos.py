"""Shrinks a photo within a small computer's memory."""

import struct
import warnings
from math import ceil
from typing import IO

from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from companion.convert.formats.limits import proc_bytes
from companion.files.faults import Unusable

MOST_PIXELS = 50_000_000
LONGEST_SIDE = 30_000
_HEADROOM = 30 * 2**20
_SMALLER = "Save a smaller copy; 1000 pixels across is plenty."
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
_BYTES_A_PIXEL = {"HEIF": 8, "WEBP": 17}
"""These decoders hold several whole copies at once."""


def shrink(file: IO[bytes], side: int) -> Image.Image:
    """The photo upright, as RGBA, and at most `side` pixels each way."""
    with warnings.catch_warnings(action="ignore"):
        try:
            with Image.open(file, formats=_formats(file)) as photo:
                _check_size(photo)
                photo.draft(None, (side, side))
                small = _reduced(photo, side)
                small.getexif()[ExifTags.Base.Orientation] = _orientation(photo)
        except UnidentifiedImageError:
            fault = "it is not a JPEG, PNG, HEIC, WebP, GIF, BMP or SVG picture"
            raise Unusable(
                "picture", f"{fault}. Export it as JPEG; renaming is not enough."
            ) from None
        except (Image.DecompressionBombError, MemoryError):
            fault = "it has too many pixels; the limit is 50 megapixels"
            raise Unusable("too_big", f"{fault}. {_SMALLER}") from None
        except _DAMAGE as error:
            raise Unusable("picture", f"the picture is damaged ({error}). Copy it again.") from None
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    return ImageOps.exif_transpose(small)


def _formats(file: IO[bytes]) -> tuple[str, ...]:
    """The formats that Pillow may try. It would hand some others to an outside program."""
    is_heif = file.read(8).endswith(b"ftyp")
    file.seek(0)
    if not is_heif:
        return "PNG", "JPEG", "GIF", "BMP", "WEBP"
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return ("HEIF",)


def _check_size(photo: Image.Image) -> None:
    size = f"it is {photo.width} by {photo.height} pixels"
    if photo.width * photo.height > MOST_PIXELS or max(photo.size) > LONGEST_SIDE:
        limit = f"the limit is 50 megapixels, {LONGEST_SIDE} a side"
        raise Unusable("too_big", f"{size}; {limit}. {_SMALLER}")
    # Linux answers a request for too much memory by killing the box, so ask first.
    free = free_memory()
    if free is not None and _memory_needed(photo) > max(free - _HEADROOM, _HEADROOM):
        raise Unusable("too_big", f"{size}, more than this computer has memory for. {_SMALLER}")


def _memory_needed(photo: Image.Image) -> float:
    pixels = photo.width * photo.height
    if photo.format in _BYTES_A_PIXEL:
        return pixels * _BYTES_A_PIXEL[photo.format]
    if not isinstance(photo, JpegImagePlugin.JpegImageFile):
        return pixels * (1 if photo.mode in ("1", "L", "P") else 4)
    if not photo.info.get("progressive"):
        return pixels / 16  # It is decoded at an eighth of its size.
    samples = [max(1, across * down) for _, across, down, _ in photo.layer] or [1]
    return pixels * 2 * sum(samples) / max(samples)  # Every coefficient is held to the end.


def free_memory() -> int | None:
    return proc_bytes("meminfo", "MemAvailable")


def _reduced(photo: Image.Image, side: int) -> Image.Image:
    """The photo at about twice `side`. It goes strip by strip, so as not to double the memory."""
    factor = max(1, max(photo.size) // (2 * side))
    small = Image.new("RGBA", (ceil(photo.width / factor), ceil(photo.height / factor)))
    rows = 16 * factor
    for top in range(0, photo.height, rows):
        strip = photo.crop((0, top, photo.width, min(top + rows, photo.height)))
        if strip.mode.startswith("I"):  # Sixteen bits of grey would be clipped to white.
            strip = strip.point(lambda level: level / 256)
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _orientation(photo: Image.Image) -> int:
    try:
        found = photo.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:  # The pixels are still good.
        return 1
    return found if isinstance(found, int) and 1 <= found <= 8 else 1

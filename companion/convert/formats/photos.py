"""Shrinks a photo within a small computer's memory."""

import struct
import warnings
from collections.abc import Callable
from math import ceil, prod
from typing import IO

from msgspec import Struct
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from companion.convert.formats.limits import proc_bytes
from companion.files.faults import MEGABYTE, Unusable

MOST_PIXELS = 16384 * 12288
"""This is the largest picture that a phone's 200-megapixel mode saves."""
LONGEST_SIDE = 30_000
_HEADROOM = 20 * MEGABYTE
"""This much memory is left free, for the game to go on in."""
_PILLOW_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "AVIF")
"""The formats that Pillow may try. It would hand some others to an outside program."""
_BYTES_A_PIXEL = {"AVIF": 11.5, "WEBP": 16.5}
"""These decoders hold several whole copies at once."""
_SMALLER = "Save a smaller copy; 1000 pixels across is plenty."
_TOO_MANY_PIXELS = f"the limit is 200 megapixels, and {LONGEST_SIDE} pixels a side. {_SMALLER}"
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
_UPRIGHT = 1

Image.MAX_IMAGE_PIXELS = MOST_PIXELS


class DecodedPhoto(Struct, frozen=True):
    """A photo's pixels, as its decoder holds them."""

    size: tuple[int, int]
    strip: Callable[[int, int], Image.Image]
    """Gives the rows from one down to another."""
    orientation: int = _UPRIGHT


def shrink(file: IO[bytes], side: int) -> Image.Image:
    """The photo upright, as RGBA, and at most `side` pixels each way."""
    with warnings.catch_warnings(action="ignore"):
        try:
            small = _reduced(_decoded(file, side), side)
        except Image.DecompressionBombError:
            raise Unusable("too_big", f"it has too many pixels; {_TOO_MANY_PIXELS}") from None
        except _DAMAGE as error:
            if "memory" in str(error).lower():  # The decoders have no error of their own for it.
                raise MemoryError from None
            raise Unusable("picture", f"the picture is damaged ({error}). Copy it again.") from None
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    return ImageOps.exif_transpose(small)


def _decoded(file: IO[bytes], side: int) -> DecodedPhoto:
    try:
        photo = Image.open(file, formats=_PILLOW_FORMATS)
    except UnidentifiedImageError:
        return _decoded_heic(file, side)
    _check_pixels(*photo.size)
    pixels = photo.width * photo.height
    photo.draft(None, (side, side))  # A JPEG is decoded at a half, a quarter or an eighth.
    _check_memory(_memory_for_pillow(photo, pixels) + _memory_for_reduced(photo.size, side))
    photo.load()

    def strip(top: int, bottom: int) -> Image.Image:
        return photo.crop((0, top, photo.width, bottom))

    return DecodedPhoto(photo.size, strip, _orientation(photo))


def _memory_for_pillow(photo: Image.Image, pixels_in_the_file: int) -> float:
    usual = 1 if photo.mode in ("1", "L", "P") else 4
    decoded = photo.width * photo.height * _BYTES_A_PIXEL.get(photo.format or "", usual)
    if not (isinstance(photo, JpegImagePlugin.JpegImageFile) and photo.info.get("progressive")):
        return decoded
    # Every coefficient of a progressive JPEG is held to the end, at two bytes each.
    samples = [max(1, across * down) for _, across, down, _ in photo.layer] or [1]
    return decoded + pixels_in_the_file * 2 * sum(samples) / max(samples)


def _decoded_heic(file: IO[bytes], side: int) -> DecodedPhoto:
    """The decoder turns the photo upright. Its pixels stay its own, since a copy is costly."""
    import pillow_heif  # Only a HEIC needs it.

    try:
        photo = pillow_heif.open_heif(file, remove_stride=False)
    except _DAMAGE:
        fault = "it is not a JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP or SVG picture"
        raise Unusable("picture", f"{fault}. Export it as JPEG; renaming is not enough.") from None
    _check_pixels(*photo.size)
    is_as_phones_save_it = photo.info.get("chroma") == 420 and photo.mode == "RGB"
    bytes_a_pixel = 5.0 if is_as_phones_save_it else 9.5
    if photo.info["bit_depth"] > 8:
        bytes_a_pixel *= 1.6
    _check_memory(prod(photo.size) * bytes_a_pixel + _memory_for_reduced(photo.size, side))
    pixels, stride = photo.data, photo.stride

    def strip(top: int, bottom: int) -> Image.Image:
        size, rows = (photo.size[0], bottom - top), pixels[top * stride : bottom * stride]
        return Image.frombytes(photo.mode, size, rows, "raw", photo.mode, stride)

    return DecodedPhoto(photo.size, strip)


def _check_pixels(width: int, height: int) -> None:
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise Unusable("too_big", f"it is {width} by {height} pixels; {_TOO_MANY_PIXELS}")


def _check_memory(needed: float) -> None:
    """Asks first, because Linux answers a request for too much memory by killing a process."""
    free = free_memory()
    if free is None:
        return
    spare = max(0, free - _HEADROOM)
    if needed > max(spare, _HEADROOM):
        needs, has = round(needed / MEGABYTE), spare // MEGABYTE
        fault = f"reading it takes about {needs} MB of memory, and only {has} MB are free"
        raise Unusable("memory", f"{fault}. Save it as an ordinary JPEG, or smaller.")


def free_memory() -> int | None:
    return proc_bytes("meminfo", "MemAvailable")


def _factor(size: tuple[int, int], side: int) -> int:
    """By how much a photo is reduced at first, which leaves it under twice `side`."""
    return max(1, max(size) // side)


def _memory_for_reduced(size: tuple[int, int], side: int) -> float:
    return 4 * prod(size) / _factor(size, side) ** 2


def _reduced(photo: DecodedPhoto, side: int) -> Image.Image:
    """The photo near its final size. It goes strip by strip, so as not to double the memory."""
    (width, height), factor = photo.size, _factor(photo.size, side)
    small = Image.new("RGBA", (ceil(width / factor), ceil(height / factor)))
    rows = 8 * factor
    for top in range(0, height, rows):
        strip = photo.strip(top, min(top + rows, height))
        if strip.mode.startswith("I"):  # Sixteen bits of grey would be clipped to white.
            strip = strip.point(lambda level: level / 256)
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    small.getexif()[ExifTags.Base.Orientation] = photo.orientation
    return small


def _orientation(photo: Image.Image) -> int:
    try:
        found = photo.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:  # The pixels are still good.
        return _UPRIGHT
    return found if isinstance(found, int) and 1 <= found <= 8 else _UPRIGHT

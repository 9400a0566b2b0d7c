"""Photos as phones save them: with detail at every scale and a sensor's noise, so as heavy."""

from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image, ImageChops

SIZES = {12: (4032, 3024), 24: (5712, 4284), 50: (8160, 6144), 200: (16320, 12240)}
"""The pixels of a phone's photo, by its megapixels."""
_QUICKLY = {"preset": "ultrafast"}
KINDS: dict[str, dict[str, Any]] = {
    "JPEG": {"format": "JPEG", "quality": 90},
    "progressive JPEG": {"format": "JPEG", "quality": 90, "progressive": True},
    "HEIC": {"format": "HEIF", "quality": 45, "tile_size": 512, "enc_params": _QUICKLY},
    "untiled HEIC": {"format": "HEIF", "quality": 45, "enc_params": _QUICKLY},
    "AVIF": {"format": "AVIF", "quality": 60, "speed": 10},
    "PNG": {"format": "PNG", "compress_level": 1},
    "WebP": {"format": "WEBP", "quality": 85, "method": 0},
}
"""Pillow's options for each. Phones cut a HEIC into tiles, and programs that export one may not."""
_QUARTER_TURN = 6


def write_photo(folder: Path, kind: str, megapixels: int) -> Path:
    """A photo that was taken with the phone upright, and so has to be turned."""
    pillow_heif.register_heif_opener()
    size, exif = SIZES[megapixels], Image.Exif()
    exif[0x0112] = _QUARTER_TURN
    path = folder / f"{megapixels} {kind}.{KINDS[kind]['format'].lower()}"
    photo = Image.merge("RGB", [_noise(size, grain, 60) for grain in (40, 60, 90)])
    grains = ImageChops.add(_noise(size, 5, 16), _noise(size, 1, 5), offset=-128)
    ImageChops.add(photo, grains.convert("RGB"), offset=-128).save(
        path, exif=exif.tobytes(), **KINDS[kind]
    )
    return path


def _noise(size: tuple[int, int], grain: int, strength: int) -> Image.Image:
    """Grey noise whose specks are `grain` pixels wide."""
    specks = Image.effect_noise((size[0] // grain, size[1] // grain), strength)
    return specks.resize(size, Image.Resampling.BILINEAR)

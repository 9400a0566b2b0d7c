"""Makes a small copy of any picture. Its content tells its kind, because names are often wrong."""

import re
from io import BytesIO
from typing import IO

from PIL import Image

from companion.convert.formats.limits import limited_time
from companion.convert.formats.photos import shrink
from companion.convert.plain import PHOTO_SIDE, PICTURE_SIDE, Remark

_SVG_START = rb"\x1f\x8b|\xff\xfe|\xfe\xff|(?:\xef\xbb\xbf)?\s*<"


def as_png(file: IO[bytes], remarks: list[Remark]) -> bytes:
    """The picture upright, as RGBA, and at most `PICTURE_SIDE` pixels each way."""
    content = BytesIO()
    _with_coloured_margins(_read(file, PICTURE_SIDE, remarks)).save(
        content, "PNG", compress_level=3
    )
    return content.getvalue()


def as_jpeg(file: IO[bytes], remarks: list[Remark]) -> bytes:
    """A copy that is large enough to crop a face from, or to play on. It keeps only the pixels."""
    picture, content = _read(file, PHOTO_SIDE, remarks), BytesIO()
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    flat.save(content, "JPEG", quality=85)
    return content.getvalue()


def _read(file: IO[bytes], side: int, remarks: list[Remark]) -> Image.Image:
    is_svg = re.match(_SVG_START, file.read(1000))
    file.seek(0)
    with limited_time():
        if not is_svg:
            return shrink(file, side)
        from companion.convert.formats.svg import draw

        return draw(file, side, remarks)


def _with_coloured_margins(picture: Image.Image) -> Image.Image:
    """Gives clear pixels the colour of their neighbours.

    pygame averages them in when it shrinks a picture, so black ones would rim each shape.
    """
    clear = picture.getchannel("A").point([255] + [0] * 255)
    if clear.getbbox():
        nearby = picture.resize((16, 16), Image.Resampling.BILINEAR)
        nearby.putalpha(0)
        picture.paste(nearby.resize(picture.size, Image.Resampling.NEAREST), mask=clear)
    return picture

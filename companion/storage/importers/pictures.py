"""Any picture, as a small PNG. Its content tells its kind, because names are often wrong."""

import re
from io import BytesIO
from typing import IO

from PIL import Image

from companion.storage.importers.limits import limited_time
from companion.storage.importers.photos import SIDE, shrink

_SVG_START = rb"\x1f\x8b|\xff\xfe|\xfe\xff|(?:\xef\xbb\xbf)?\s*<"


def as_png(file: IO[bytes], remarks: list[str]) -> bytes:
    """Upright, RGBA, and at most `SIDE` pixels each way."""
    is_svg = re.match(_SVG_START, file.read(1000))
    file.seek(0)
    with limited_time():
        if is_svg:
            from companion.storage.importers.svg import draw

            picture = draw(file, SIDE, remarks)
        else:
            picture = shrink(file)
    content = BytesIO()
    _with_coloured_margins(picture).save(content, "PNG", compress_level=3)
    return content.getvalue()


def _with_coloured_margins(picture: Image.Image) -> Image.Image:
    """pygame averages in the colour of clear pixels when it shrinks, so black would rim a shape."""
    clear = picture.getchannel("A").point([255] + [0] * 255)
    if clear.getbbox():
        nearby = picture.resize((16, 16), Image.Resampling.BILINEAR)
        nearby.putalpha(0)
        picture.paste(nearby.resize(picture.size, Image.Resampling.NEAREST), mask=clear)
    return picture

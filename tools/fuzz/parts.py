"""What inputs are made of: several parts, an archive of those, and a photo."""

import zipfile
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

PART = b"\n--\n"
"""Between the parts of an input that has several."""


def zipped(parts: bytes) -> bytes:
    """Names and contents in turn. A changed byte of a real archive would only fail its checksum."""
    pieces, content = parts.split(PART), BytesIO()
    names = (name.decode("cp437").replace("\0", "") for name in pieces[::2])
    with zipfile.ZipFile(content, "w") as archive:
        for name, body in dict(zip(names, pieces[1::2], strict=False)).items():
            archive.writestr(zipfile.ZipInfo(name or "x"), body)
    return content.getvalue()


@cache
def board_jpeg() -> bytes:
    """Returns a small photo with enough of a pattern to be found again."""
    dots, content = Image.frombytes("RGB", (32, 24), Random(1).randbytes(32 * 24 * 3)), BytesIO()
    dots.resize((320, 240), Image.Resampling.NEAREST).save(content, "JPEG")
    return content.getvalue()


def board_photo(folder: Path) -> Path:
    (path := folder / "board.jpg").write_bytes(board_jpeg())
    return path

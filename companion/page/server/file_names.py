"""Names for files, made from what a parent has typed or a browser has sent."""

import re
from pathlib import Path

_LONGEST_ENDING = 8
"""The most characters in a file's ending, with its dot."""
_MOST_STEM_BYTES = 120
_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"/\\|?*]')
_DEVICE_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")


def file_name(typed: str, fallback: str) -> str:
    """Makes a typed name into one that any computer can hold, and that stays in its folder."""
    plain = "".join(letter if letter.isprintable() else " " for letter in typed)
    name = " ".join(_FORBIDDEN_ON_WINDOWS.sub(" ", plain).split()).lstrip(".~$ ").rstrip(". ")
    ending = Path(name).suffix
    if len(ending) > _LONGEST_ENDING:
        ending = ""
    stem = name.removesuffix(ending).encode()[:_MOST_STEM_BYTES].decode(errors="ignore").strip()
    if _DEVICE_ON_WINDOWS.fullmatch(stem):
        stem += "_"
    return (stem or fallback) + ending

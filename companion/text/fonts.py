"""Finds an installed font that has a text's letters, or names one to install."""

import re
from functools import cache, lru_cache
from pathlib import Path

from companion.shipped import ASSETS

SHIPPED = ASSETS / "font" / "Andika-Bold.ttf"
SURELY_SHIPPED = "\n -~\xa0-\u0148\u014a-\u0320\u0400-\u045f\u1e00-\u1eff\u2000-\u2030\u20a0-\u20bf"
"""The Latin, Cyrillic and punctuation that the shipped font has. These need no fontconfig."""
_PACKAGES = (
    ("[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef]",
     "fonts-wqy-microhei", "WenQuanYi Micro Hei"),
    ("[\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\U00020000-\U0003ffff]",
     "fonts-noto-cjk", "Noto Sans CJK JP"),
    ("[\u2190-\u2bff\U0001f000-\U0001f9ff]", "fonts-symbola", "Symbola"),
    ("[\0-\u218f\u2c00-\u2e7f\ua000-\uabff\ufb00-\ufeff\U00010000-\U0001efff]",
     "fonts-noto-core", "Noto Sans Hebrew"),
    ("[\0-\U0001ffff]", "fonts-unifont", "Unifont"),
)  # fmt: skip
"""Debian's font packages, best first: the letters it is for, its name, and a family in it."""
_NO_GLYPH = "[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
"""Variation selectors need no glyph: they only choose a style for the letter before them."""

_Ranges = tuple[range, ...]
_found: dict[Path, _Ranges] = {}
"""The fonts that fontconfig has offered so far, with the characters that each has."""


def is_plain(text: str) -> bool:
    """Whether the shipped font is known to have all of a text, without asking fontconfig."""
    return text.isascii() or not re.search(f"[^{SURELY_SHIPPED}]", text)


def font_for(text: str) -> Path:
    """Returns the shipped font if it covers the text, or else the font that covers most of it."""
    return SHIPPED if is_plain(text) else _best_font(_letters(text))


def covers(font: Path, text: str) -> bool:
    if font == SHIPPED and is_plain(text):
        return True
    ranges = _shipped_ranges() if font == SHIPPED else _found[font]
    return not _lacking(ranges, _letters(text))


def font_to_install(text: str) -> str | None:
    """Names the package that would bring the first letter that no installed font has.

    Returns None if no letter is missing, and "" if no known package has the missing one.
    """
    if is_plain(text):
        return None
    letter = next((letter for letter in text if not covers(font_for(letter), letter)), None)
    if letter is None:
        return None
    if not _shipped_ranges():
        return "fontconfig"
    for letters, package, family in _PACKAGES:
        if re.match(letters, letter) and not _is_installed(family):
            return package
    return ""


@cache
def family_for(generic: str) -> str:
    """Returns the font family that this computer means by a generic name such as `serif`."""
    return _ask("fc-match", "%{family[0]}", generic) or "Andika"


@cache
def _is_installed(family: str) -> bool:
    return bool(_ask("fc-list", "%{file}", family))


def _letters(text: str) -> frozenset[int]:
    """Returns the code points of a text that a font has to draw."""
    return frozenset(ord(letter) for letter in re.sub(_NO_GLYPH, "", text) if letter.isprintable())


@lru_cache(maxsize=512)
def _best_font(letters: frozenset[int]) -> Path:
    foreign = _lacking(_shipped_ranges(), letters)
    if not foreign:
        return SHIPPED
    # A wheel's labels mostly share a script, so one answer from fontconfig serves them all.
    for path, ranges in list(_found.items()):  # Another thread may be adding one.
        if not _lacking(ranges, letters):
            return path
    for wanted in (letters, foreign):
        charset = " ".join(f"{letter:x}" for letter in sorted(wanted))
        pattern = f"sans-serif:bold:color=false:scalable=true:charset={charset}"
        file, _, covered = _ask("fc-match", "%{file}\n%{charset}", pattern).partition("\n")
        ranges = _parse(covered)
        if _lacking(ranges, foreign) != foreign:
            _found[Path(file)] = ranges
            return Path(file)
    return SHIPPED


@cache
def _shipped_ranges() -> _Ranges:
    return _parse(_ask("fc-query", "%{charset}", str(SHIPPED)))


def _lacking(ranges: _Ranges, letters: frozenset[int]) -> frozenset[int]:
    return frozenset(letter for letter in letters if not any(letter in span for span in ranges))


def _parse(charset: str) -> _Ranges:
    """Reads fontconfig's list of characters, such as "20-7e a0"."""
    spans = re.findall("([0-9a-f]+)(?:-([0-9a-f]+))?", charset)
    return tuple(range(int(first, 16), int(last or first, 16) + 1) for first, last in spans)


def _ask(program: str, form: str, subject: str) -> str:
    """Runs one of fontconfig's programs for its answer, which is "" if it cannot be run."""
    import os
    import subprocess

    try:
        answer = subprocess.run([program, "-f", form, subject], capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(answer.stdout)

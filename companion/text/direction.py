"""Splits a line into runs that each have one font, script and direction."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from companion.text.fonts import covers, font_for, is_plain
from companion.text.line_breaks import letters

_SHAPED_SCRIPTS = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml",
    "TELUGU": "Telu", "GUJARATI": "Gujr", "GURMUKHI": "Guru", "KANNADA": "Knda",
    "MALAYALAM": "Mlym", "THAI": "Thai", "KHMER": "Khmr", "MYANMAR": "Mymr", "SINHALA": "Sinh",
    "ORIYA": "Orya", "LAO": "Laoo", "TIBETAN": "Tibt", "SYRIAC": "Syrc", "THAANA": "Thaa",
}  # fmt: skip


class Run(Struct, frozen=True):
    text: str
    """In the order in which it is read. `font_for` gives its font."""
    script: str = ""
    """Its ISO 15924 code, if its letters change shape beside each other."""
    right_to_left: bool = False


def is_right_to_left(text: str) -> bool:
    """As its first letter is."""
    if text.isascii():
        return False
    classes = map(unicodedata.bidirectional, text)
    return next((kind for kind in classes if kind in ("L", "R", "AL")), "L") != "L"


def runs(line: str, right_to_left: bool) -> tuple[Run, ...]:
    """From left to right. The direction is that of the whole text, of which this is one line."""
    return (Run(line),) if is_plain(line) and not right_to_left else _mixed(line, right_to_left)


@lru_cache(maxsize=128)
def _mixed(line: str, right_to_left: bool) -> tuple[Run, ...]:
    levels, at = _levels(line, right_to_left), 0
    marked = []
    for letter in letters(line):
        marked.append((levels[at], _script(letter), letter))
        at += len(letter)
    found = []
    for (level, script), group in groupby(marked, key=lambda each: each[:2]):
        stretch = "".join(letter for *_, letter in group)
        # Symbols and emoji have no script, and often no one font.
        whole = script in _SHAPED_SCRIPTS or covers(font_for(stretch), stretch)
        for text in [stretch] if whole else letters(stretch):
            text = re.sub("[\ufe0e\ufe0f]", "", text)  # They ask for colour, and would draw a box.
            found.append((level, Run(text, _SHAPED_SCRIPTS.get(script, ""), level % 2 == 1)))
    # Unicode's rule L2: from the highest level down, reverse whatever is at it or above.
    for least in range(max(levels, default=0), 0, -1):
        groups = groupby(found, key=lambda each: each[0] >= least)
        found = [each for high, group in groups for each in list(group)[:: -1 if high else 1]]
    return tuple(run for _, run in found if run.text)


def _script(letter: str) -> str:
    if letter.isascii() or (is_plain(letter) and not letter[0].isalpha()):
        return "LATIN"
    first = unicodedata.name(letter[0], "").replace("-", " ").partition(" ")[0]
    return first if letter[0].isalpha() or first in _SHAPED_SCRIPTS else ""


def _levels(line: str, right_to_left: bool) -> list[int]:
    """Each letter's level in Unicode's bidirectional algorithm; odd ones run right to left."""
    if not right_to_left and {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, line)):
        return [0] * len(line)
    from bidi import get_display

    # The library's usual answer is the letters reordered, which could no longer be joined up.
    told = str(get_display(line, base_dir="R" if right_to_left else "L", debug=True))
    listed = told.partition("\n    levels: [")[2].partition("]")[0]
    of_bytes = zip(line.encode(), re.findall(r"\d+", listed), strict=True)
    return [int(level) for byte, level in of_bytes if byte & 0xC0 != 0x80]

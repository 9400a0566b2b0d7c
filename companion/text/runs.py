"""Splits a line into runs that each have one font, script and direction."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from companion.text.direction import from_left_to_right
from companion.text.fonts import covers, font_for, is_plain
from companion.text.line_breaks import letters

_SHAPED_SCRIPTS = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml",
    "TELUGU": "Telu", "GUJARATI": "Gujr", "GURMUKHI": "Guru", "KANNADA": "Knda",
    "MALAYALAM": "Mlym", "THAI": "Thai", "KHMER": "Khmr", "MYANMAR": "Mymr", "SINHALA": "Sinh",
    "ORIYA": "Orya", "LAO": "Laoo", "TIBETAN": "Tibt", "SYRIAC": "Syrc", "THAANA": "Thaa",
}  # fmt: skip
"""The scripts whose letters change shape beside each other, with their ISO 15924 codes."""
_EMOJI_STYLES = "[\ufe0e\ufe0f]"
"""These ask for an emoji with or without colour. The fonts would draw a box for them."""


class Run(Struct, frozen=True):
    text: str
    """The letters, in the order in which they are read. `font_for` gives their font."""
    script: str = ""
    """The script's ISO 15924 code, if its letters change shape beside each other."""
    right_to_left: bool = False


class _Stretch(Struct):
    """Neighbouring letters of one script and direction, from `start` up to `end`."""

    start: int
    end: int
    script: str
    right_to_left: bool

    def is_continued_by(self, other: "_Stretch") -> bool:
        """Whether the stretch that stands to its right reads on from it, or into it."""
        if (self.script, self.right_to_left) != (other.script, other.right_to_left):
            return False
        return other.end == self.start if self.right_to_left else other.start == self.end


def runs(line: str, right_to_left: bool) -> tuple[Run, ...]:
    """Returns a line's runs from left to right.

    `right_to_left` is the direction of the whole text, of which this is one line.
    """
    if is_plain(line) and not right_to_left:
        return (Run(line),)
    return _mixed_runs(line, right_to_left)


@lru_cache(maxsize=128)
def _mixed_runs(line: str, right_to_left: bool) -> tuple[Run, ...]:
    all_letters = letters(line)
    found = []
    for stretch in _stretches(all_letters, right_to_left):
        code = _SHAPED_SCRIPTS.get(stretch.script, "")
        texts = all_letters[stretch.start : stretch.end]
        whole = "".join(texts)
        # Symbols and emoji have no script, and often no one font: each then gets its own.
        if code or covers(font_for(whole), whole):
            texts = [whole]
        if stretch.right_to_left:
            texts.reverse()
        found += [Run(re.sub(_EMOJI_STYLES, "", t), code, stretch.right_to_left) for t in texts]
    return tuple(run for run in found if run.text)


def _stretches(all_letters: list[str], right_to_left: bool) -> list[_Stretch]:
    found: list[_Stretch] = []
    for number, is_reversed in from_left_to_right(all_letters, right_to_left):
        letter = _Stretch(number, number + 1, _script(all_letters[number]), is_reversed)
        if found and found[-1].is_continued_by(letter):
            found[-1].start = min(found[-1].start, letter.start)
            found[-1].end = max(found[-1].end, letter.end)
        else:
            found.append(letter)
    return found


def _script(letter: str) -> str:
    """Returns a letter's script as its Unicode name begins, or "" for a symbol."""
    if letter.isascii() or (is_plain(letter) and not letter[0].isalpha()):
        return "LATIN"
    first_word = unicodedata.name(letter[0], "").replace("-", " ").partition(" ")[0]
    return first_word if letter[0].isalpha() or first_word in _SHAPED_SCRIPTS else ""

"""Where a line of text may end, on screen and on paper."""

import re
import unicodedata

_AFTER_SPACE_OR_HYPHEN = r"(?<= )|(?<=[^\W\d_]{2}-)(?=[^\W\d_]{2})"
_IDEOGRAPH = "[\u2e80-\u9fff]"
_CLOSING = "[ 、。」』ー\uff01\uff09\uff0c\uff1f]"


def words(text: str) -> list[str]:
    """Each with the space or hyphen after it. Chinese and Japanese may break after any letter."""
    breaks = _AFTER_SPACE_OR_HYPHEN
    if text and max(text) >= "\u2e80":  # Compiling so wide a range would slow the start.
        breaks += f"|(?<={_IDEOGRAPH})(?!{_CLOSING})"
    return [word for word in re.split(breaks, text) if word]


def letters(word: str) -> list[str]:
    """Each with its accents and vowel signs, or the emoji that are joined to it."""
    found: list[str] = []
    for letter in word:
        attached = unicodedata.category(letter).startswith("M") or letter in "\u200c\u200d"
        if found and (attached or found[-1].endswith("\u200d")):
            found[-1] += letter
        else:
            found.append(letter)
    return found

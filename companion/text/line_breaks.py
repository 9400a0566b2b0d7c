"""Where a line of text may end, on screen and on paper."""

import re

_AFTER_SPACE_OR_HYPHEN = r"(?<= )|(?<=[^\W\d_]{2}-)(?=[^\W\d_]{2})"
_FIRST_IDEOGRAPH = "\u2e80"
_IDEOGRAPH = f"[{_FIRST_IDEOGRAPH}-\u9fff]"
_CLOSING = "[ 、。」』ー\uff01\uff09\uff0c\uff1f]"
_FIRST_COMBINING_MARK = "\u0300"


def words(text: str) -> list[str]:
    """Splits a text into words, each with the space or hyphen after it.

    Chinese and Japanese may break after any letter, but not before closing punctuation.
    """
    breaks = _AFTER_SPACE_OR_HYPHEN
    if max(text, default="") >= _FIRST_IDEOGRAPH:  # Compiling so wide a range would slow the start.
        breaks += f"|(?<={_IDEOGRAPH})(?!{_CLOSING})"
    return [word for word in re.split(breaks, text) if word]


def letters(word: str) -> list[str]:
    """Splits a word into what a reader sees as letters, which Unicode calls grapheme clusters.

    An accent stays with its letter, and a flag or a joined emoji stays whole.
    """
    if max(word, default="") < _FIRST_COMBINING_MARK:  # Plain Latin need not wait for the import.
        return list(word)
    import regex

    return regex.findall(r"\X", word)

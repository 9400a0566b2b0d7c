"""Puts the letters of a line in the order in which they stand, from left to right."""

import re
import unicodedata
from typing import NamedTuple

_RIGHT_TO_LEFT_CLASSES = {"R", "AL"}
_SEPARATOR_CLASSES = {"B", "S"}
_END = "\u034f"
"""An invisible mark. Without it, the last number would be moved like a space at a line's end."""
_TO_TAGS = {ord(sign): 0xE0000 + ord(sign) for sign in "<0123456789>"}
"""Unicode's tag characters are a copy of ASCII that has no say in the direction of a text."""
_FROM_TAGS = {tag: sign for sign, tag in _TO_TAGS.items()}


class PlacedLetter(NamedTuple):
    number: int
    """Which letter of the line it is, in the order of reading."""
    right_to_left: bool


def is_right_to_left(text: str) -> bool:
    """Whether a text is read from right to left, which its first letter decides."""
    if text.isascii():
        return False
    for kind in map(unicodedata.bidirectional, text):
        if kind in _RIGHT_TO_LEFT_CLASSES:
            return True
        if kind == "L":
            return False
    return False


def from_left_to_right(letters: list[str], right_to_left: bool) -> list[PlacedLetter]:
    """Orders a line's letters by Unicode's bidirectional algorithm.

    python-bidi gives only the reordered text, whose Arabic could no longer be joined up. So each
    letter carries its number through the call, in tag characters. "<12>" comes back wherever
    letter 12 belongs, and comes back as ">21<" if that letter is read from right to left.
    """
    classes = map(unicodedata.bidirectional, "".join(letters))
    if not right_to_left and _RIGHT_TO_LEFT_CLASSES.isdisjoint(classes):
        return [PlacedLetter(number, False) for number in range(len(letters))]
    from bidi import get_display

    numbered = "".join(_numbered(letter, number) for number, letter in enumerate(letters))
    shown = get_display(numbered + _END, base_dir="R" if right_to_left else "L")
    tags = "".join(sign for sign in shown if ord(sign) in _FROM_TAGS).translate(_FROM_TAGS)
    return [
        PlacedLetter(int(forwards or backwards[::-1]), right_to_left=bool(backwards))
        for forwards, backwards in re.findall(r"<(\d+)>|>(\d+)<", tags)
    ]


def _numbered(letter: str, number: int) -> str:
    """Returns the character that decides a letter's direction, with the number after it."""
    first = letter[0]
    if unicodedata.bidirectional(first) in _SEPARATOR_CLASSES:
        first = " "  # A tab would take the number before it away from its letter.
    return first + f"<{number}>".translate(_TO_TAGS)

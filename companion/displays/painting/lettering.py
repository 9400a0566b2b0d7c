"""Fits text into a rectangle of pixels, as large as it will go."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

import pygame

from companion.text.direction import is_right_to_left
from companion.text.fonts import font_for
from companion.text.line_breaks import letters, words
from companion.text.runs import Run, runs

LEADING = 1.1
"""The pitch of lines. The font's own leaves room for stacked accents, which is too much here."""
LONGEST = 1200
"""A text is cut after this many characters, which is more than a wheel's file may give it."""


@lru_cache(maxsize=6)
def _font(path: Path, script: str, right_to_left: bool = False) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(path, 12)
    if script:
        font.set_script(script)
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


class _Type:
    """Measures and draws the lines of one text, at one size."""

    def __init__(self, text: str, size: int) -> None:
        self._size = size
        self._right_to_left = is_right_to_left(text)

    def width(self, line: str) -> int:
        return sum(self._font(run).size(run.text)[0] for run in runs(line, self._right_to_left))

    def draw(self, line: str, smooth: bool, colour: str) -> list[tuple[pygame.Surface, int]]:
        """Draws a line's runs from left to right, each with its height above the baseline."""
        fonts = ((self._font(run), run.text) for run in runs(line, self._right_to_left))
        return [
            (font.render(text, smooth, colour), font.get_ascent())
            for font, text in fonts
            if font.size(text)[0]
        ]

    def _font(self, run: Run) -> pygame.font.Font:
        font = _font(font_for(run.text), run.script, run.right_to_left)
        if font.point_size != self._size:  # Setting it throws away the glyphs that have been drawn.
            font.point_size = self._size
        return font


@lru_cache(maxsize=64)
def fits(text: str, room: tuple[int, int], size: int) -> bool:
    """Whether the text goes into the room at that size, with no word broken."""
    text = _printable(text)
    font = _Type(text, size)
    lines = _wrap(font, text, room[0], break_words=False)
    is_low_enough = len(lines) * size * LEADING <= room[1]
    return is_low_enough and all(font.width(line) <= room[0] for line in lines)


@lru_cache(maxsize=16)
def with_breaks(text: str, width: int, size: int) -> str:
    """Puts spaces into any word that is wider than this at that size."""
    font, text = _Type(text, size), _printable(text)
    return "".join(
        " ".join(_wrap(font, word, width, break_words=True)) + " "
        if _overflow(font, word.rstrip(" "), width)
        else word
        for word in words(text)
    )


def _printable(text: str) -> str:
    return "".join(letter for letter in text[:LONGEST] if letter >= " ")


def fit(
    text: str, room: tuple[int, int], largest: int, smallest: int, colour: str, smooth: bool = True
) -> pygame.Surface:
    """Draws a text in centred lines, on a surface that is trimmed to their ink.

    What will not fit at the smallest size ends in "…".
    """
    text, size = _printable(text), max(1, min(largest, int(room[1] / LEADING)))
    while size > max(1, smallest) and not fits(text, room, size):
        size = max(smallest, min(size - 1, int(size * 0.9)))
    font = _Type(text, size)
    lines = _wrap(font, text, room[0], break_words=True)
    most = max(1, int(room[1] / (size * LEADING)))
    if len(lines) > most:
        lines[most - 1 :] = [lines[most - 1][:-2] + "…"]
    elif len(lines) > 1:
        lines = _by_sentence(font, text, room[0], len(lines)) or _balanced(font, text, lines)
    return _stacked([font.draw(line, smooth, colour) for line in lines], size, room[0])


def _stacked(
    drawn: list[list[tuple[pygame.Surface, int]]], size: int, width: int
) -> pygame.Surface:
    """Puts drawn lines under each other, with the runs of each on one baseline."""
    step = round(size * LEADING)
    ascent = max((above for line in drawn for _, above in line), default=0)
    height = step * (len(drawn) - 1) + ascent + size
    sheet = pygame.Surface((width + size, height), pygame.SRCALPHA)
    for index, pieces in enumerate(drawn):
        left = (sheet.width - sum(piece.width for piece, _ in pieces)) // 2
        for piece, above in pieces:
            sheet.blit(piece, (left, index * step + ascent - above))
            left += piece.width
    return sheet.subsurface(sheet.get_bounding_rect()).copy()


def _by_sentence(font: _Type, text: str, width: int, count: int) -> list[str]:
    """Wraps a text so that each sentence starts a line, or returns [] if that takes more lines."""
    lines = []
    for sentence in re.split(r"(?<=[.!?]) (?=\w)", text):
        lines += _balanced(font, sentence, _wrap(font, sentence, width, break_words=True))
    return lines if len(lines) == count else []


def _balanced(font: _Type, text: str, lines: list[str]) -> list[str]:
    """Wraps a text again into as many lines, but evenly, so that no word dangles on the last."""
    widths = [font.width(line) for line in lines]
    for slack in (1.1, 1.25):
        even = _wrap(font, text, int(sum(widths) / len(lines) * slack), break_words=False)
        if len(even) == len(lines) and all(font.width(line) <= max(widths) for line in even):
            return even
    return lines


def _wrap(font: _Type, text: str, width: int, break_words: bool) -> list[str]:
    lines = [""]
    for word in words(text):
        joined = (lines[-1] + word).lstrip(" ")
        if not lines[-1] or font.width(joined.rstrip(" ")) <= width:
            lines[-1] = joined
        else:
            lines.append(word)
        while break_words and (cut := _overflow(font, lines[-1].rstrip(" "), width)):
            lines[-1:] = lines[-1][:cut], lines[-1][cut:]
    return [line.rstrip(" ") for line in lines]


def _overflow(font: _Type, text: str, width: int) -> int:
    """Returns where a text has to be cut to fit the width, or 0 if it needs no cut."""
    if font.width(text) <= width:
        return 0
    ends = pairwise(accumulate(map(len, letters(text))))
    return next((cut for cut, further in ends if font.width(text[:further]) > width), 0)

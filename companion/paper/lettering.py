"""Fits text in any script into a rectangle on the page."""

from pathlib import Path

from fpdf import FPDF
from msgspec import Struct

from companion.text import line_breaks
from companion.text.direction import is_right_to_left
from companion.text.fonts import SHIPPED, font_for
from companion.text.runs import Run, runs

POINTS_PER_MM = 72 / 25.4
SMALLEST = 1.4
"""The smallest letter size that a home printer still makes legible."""
_LEADING = 1.2
_WHOLE_WORDS_ABOVE = 3.0
"""Letters shrink as far as this size to keep a word whole. After that, the word is broken."""
_ROUNDING = 1e-6


class Area(Struct, frozen=True):
    """A rectangle on the page, whose centre is at `x` and `y`."""

    x: float
    y: float
    width: float
    height: float


class Lettering:
    def __init__(self, pdf: FPDF) -> None:
        self._pdf = pdf
        self._families: dict[Path, str] = {}
        self._widths: dict[Run, float] = {}
        pdf.alias_nb_pages("")  # Or a label "{nb}" would become the number of pages.
        pdf.c_margin = 0

    def write(self, text: str, area: Area, size: float, colour: str, left: bool = False) -> None:
        """Writes a text as large as fits, up to `size`.

        What is still too long at the smallest size ends in "…".
        """
        size, lines = self._fit(text, area, min(size, area.height / _LEADING))
        pdf, step = self._pdf, size * _LEADING
        pdf.set_text_color(colour)
        for index, line in enumerate(lines):
            parts = runs(line, is_right_to_left(text))
            widths = [self._run_width(run) * size for run in parts]
            x = area.x - (area.width if left else sum(widths)) / 2
            for run, width in zip(parts, widths, strict=True):
                self._set_font(run, size)
                pdf.set_xy(x, area.y + (index - len(lines) / 2) * step)
                pdf.cell(width or None, step, run.text)
                x += width

    def _fit(self, text: str, area: Area, size: float) -> tuple[float, list[str]]:
        """Returns the largest size at which a text fits, and its lines at that size."""
        words = line_breaks.words(text)
        widest = max((self._width(word.rstrip()) for word in words), default=0) or 1
        size = min(size, max(area.width / widest, _WHOLE_WORDS_ABOVE))
        while True:
            lines = self._wrap(words, area.width / size)
            room = max(1, int(area.height / (size * _LEADING) + _ROUNDING))
            if len(lines) <= room:
                return size, lines
            if size <= SMALLEST:
                return size, [*lines[: room - 1], lines[room - 1][:-2] + "…"]
            size = max(SMALLEST, size * 0.93)

    def _wrap(self, words: list[str], width: float) -> list[str]:
        lines, used, width = [""], 0.0, width + _ROUNDING
        for word in words:
            fits = self._width(word.rstrip()) <= width
            pieces = [word] if fits else line_breaks.letters(word)
            for piece in pieces:
                if used and used + self._width(piece.rstrip()) > width:
                    lines.append("")
                    used = 0.0
                lines[-1] += piece
                used += self._width(piece)
        return [line.strip() for line in lines if line.strip()]

    def _width(self, text: str) -> float:
        """Measures a text at a letter size of 1."""
        return sum(map(self._run_width, runs(text, is_right_to_left(text))))

    def _run_width(self, run: Run) -> float:
        if run not in self._widths:
            self._set_font(run, 10)
            self._widths[run] = self._pdf.get_string_width(run.text) / self._pdf.font_size
        return self._widths[run]

    def _set_font(self, run: Run, size: float) -> None:
        path = font_for(run.text)
        if path not in self._families:
            self._families[path] = f"font{len(self._families)}"
            self._pdf.add_font(self._families[path], fname=path)
        self._pdf.set_font(self._families[path], size=size * POINTS_PER_MM)
        shaped = path != SHIPPED or run.right_to_left
        self._pdf.set_text_shaping(shaped, direction="rtl" if run.right_to_left else "ltr")

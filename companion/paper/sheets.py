"""Pages with a title at the top and a ruler at the foot."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from fpdf import FPDF

from companion.core.maps import Point
from companion.core.palette import BLACK, WHITE
from companion.paper.lettering import Area, Lettering

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0
TOP = 22.0
FOOT = 24.0
"""The heights that the title and the ruler take, with the margin that printers cannot reach."""


class Sheets:
    def __init__(self, paper: str, title: str) -> None:
        self.width, self.height = PAPERS[paper]
        self.pdf = FPDF(unit="mm", format=PAPERS[paper])
        self.pdf.set_auto_page_break(False)
        self.pdf.set_title(title)
        self.pdf.set_creator("Tabletop Companion")
        self._title = title
        self._lettering = Lettering(self.pdf)
        for name in ("fpdf", "fontTools"):  # They remark on the inner tables of fonts.
            logging.getLogger(name).setLevel(logging.ERROR)

    def add_page(self, remark: str = "") -> None:
        self.pdf.add_page()
        title = f"{self._title}: {remark}" if remark else self._title
        self.write(title, Area(self.width / 2, MARGIN + 5, self.width - 2 * MARGIN, 10), 7)
        self._ruler(self.height - MARGIN - 4)

    def write(
        self, text: str, area: Area, size: float, colour: str = BLACK, left: bool = False
    ) -> None:
        self._lettering.write(text, area, size, colour, left)

    def note(self, text: str, top: float, height: float) -> None:
        """Writes small print across the page."""
        area = Area(self.width / 2, top + height / 2, self.width - 4 * MARGIN, height)
        self._lettering.write(text, area, 3.6, BLACK, left=True)

    def pen(self, fill: str = WHITE, line: float = 0.3, edge: str = BLACK) -> Literal["DF"]:
        """Sets the colours for the next shape, and returns the style that uses them."""
        self.pdf.set_fill_color(fill)
        self.pdf.set_draw_color(edge)
        self.pdf.set_line_width(line)
        return "DF"

    def polygon(self, points: Sequence[Point], fill: str, line: float = 0.3) -> None:
        self.pdf.polygon(points, style=self.pen(fill, line))

    def disc(self, x: float, y: float, radius: float, fill: str, line: float = 0.3) -> None:
        self.pdf.circle(x, y, radius, style=self.pen(fill, line))

    @contextmanager
    def turned(self, turns: float, x: float, y: float) -> Iterator[None]:
        """Turns whatever is drawn within it clockwise about a point."""
        with self.pdf.rotation(-360 * turns, x, y):
            yield

    def finish(self) -> bytes:
        return bytes(self.pdf.output())

    def _ruler(self, y: float) -> None:
        """Draws 10 cm and 3 inches, by which to check that the page was printed at true size."""
        left = MARGIN + 2
        self.pen(line=0.2)
        self.pdf.line(left, y, left + 100, y)
        for mm in range(0, 101, 5):
            self.pdf.line(left + mm, y, left + mm, y - (1.5 if mm % 10 else 3))
        for cm in range(11):
            self.write(str(cm), Area(left + cm * 10, y - 4.7, 6, 3), 2.5)
        for inch in range(4):
            self.pdf.line(left + inch * 25.4, y, left + inch * 25.4, y + 2.5)
            self.write(f"{inch} in", Area(left + inch * 25.4 + 3.5, y + 2.2, 6, 3), 2.5)
        advice = "This ruler is 10 cm long. If yours is not, print at 100% (actual size)."
        self._lettering.write(advice, Area(left + 143, y - 1, 74, 9), 3, BLACK, left=True)

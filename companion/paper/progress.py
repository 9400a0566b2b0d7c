"""A person's progress on one page, for a review meeting."""

from collections.abc import Callable, Sequence
from math import ceil

from companion.core.palette import BLACK, DAY, WHITE
from companion.core.progress.report import ProgressReport, Reporter, Trend
from companion.paper.lettering import Area
from companion.paper.sheets import Sheets

_LEFT = 18.0
_COLUMNS, _GAP = 3, 6.0
_CHART_HEIGHT = 41.0
_LINE = 5.2
_TEXT, _LETTERS_IN_A_LINE = 3.5, 102
_GREY, _RULE = "#555555", "#c8c8c8"
MOST_TIMINGS, MOST_REMARKS = 3, 4


def progress_pdf(name: str, report: ProgressReport, reporter: Reporter, paper: str) -> bytes:
    say = reporter.say
    page = _ReportPage(Sheets(paper, say("title_of", name=name)))
    page.text(say("title_of", name=name), size=7.5, height=11)
    page.text(report.span, colour=_GREY)
    page.section(say("in_short"), report.summary)
    page.heading(say("over_time"))
    page.charts(report.trends, report.periods)
    page.section(say("timings"), report.timings[-MOST_TIMINGS:])
    page.section(say("suggestions"), report.suggestions)
    page.heading(say("remarks"))
    remarks = [f"{line.title}: {line.remark}" for line in report.sessions if line.remark]
    page.remarks(remarks, report.remarks, lambda count: say("earlier_remarks", count=count))
    page.foot(say("how_counted"))
    return page.sheets.finish()


class _ReportPage:
    """Fills a page from the top down."""

    def __init__(self, sheets: Sheets) -> None:
        self.sheets = sheets
        sheets.pdf.add_page()
        self._width, self._y, self._foot = sheets.width - 2 * _LEFT, 14.0, sheets.height - 24

    def text(
        self, text: str, size: float = _TEXT, height: float = _LINE, colour: str = BLACK
    ) -> None:
        area = Area(_LEFT + self._width / 2, self._y + height / 2, self._width, height)
        self.sheets.write(text, area, size, colour, left=True)
        self._y += height

    def heading(self, title: str) -> None:
        self._y += 3
        self.text(title, size=4.6, height=7, colour=DAY["path"])

    def section(self, title: str, lines: Sequence[str]) -> None:
        if lines:
            self.heading(title)
        for line in lines:
            self.text(line)

    def _rule(self, left: float, y: float, width: float) -> None:
        self.sheets.pen(line=0.2, edge=_RULE)
        self.sheets.pdf.line(left, y, left + width, y)

    def charts(self, trends: Sequence[Trend], periods: Sequence[str]) -> None:
        width = (self._width - _GAP * (_COLUMNS - 1)) / _COLUMNS
        for index, trend in enumerate(trends):
            row, column = divmod(index, _COLUMNS)
            left, top = _LEFT + column * (width + _GAP), self._y + row * _CHART_HEIGHT
            self._chart(trend, periods, left, top, width)
        self._y += ceil(len(trends) / _COLUMNS) * _CHART_HEIGHT - 2

    def _chart(
        self, trend: Trend, periods: Sequence[str], left: float, top: float, width: float
    ) -> None:
        sheets, middle = self.sheets, left + width / 2
        sheets.write(trend.title, Area(middle, top + 2.5, width, 4.2), 3.2, left=True)
        sheets.write(trend.summary, Area(middle, top + 6.8, width, 4), 2.9, _GREY, left=True)
        left, width, ceiling, floor = left + 9, width - 9, top + 12, top + 33
        for y, label in ((ceiling, trend.top_label), (floor, "0")):
            self._rule(left, y, width)
            sheets.write(label, Area(left - 5, y, 8, 3), 2.4, _GREY, left=True)
        step = width / len(periods)
        points = [
            (left + (index + 0.5) * step, floor - (floor - ceiling) * value / trend.top)
            for index, value in enumerate(trend.values)
            if value is not None
        ]
        sheets.pen(WHITE, 0.45, DAY["path"])
        sheets.pdf.polyline(points)
        for x, y in points:
            sheets.pdf.circle(x, y, min(0.7, step / 3), sheets.pen(DAY["path"], 0.1, DAY["path"]))
        sheets.write(periods[0], Area(left + 10, floor + 3, 20, 3), 2.4, _GREY, left=True)
        if len(periods) > 1:
            sheets.write(periods[-1], Area(left + width - 7.5, floor + 3, 15, 3), 2.4, _GREY)

    def remarks(self, remarks: Sequence[str], total: int, earlier: Callable[[int], str]) -> None:
        """Writes the latest remarks that fit, counts the others, and rules the rest for a pen."""
        fitting: list[tuple[str, float]] = []
        room = self._foot - self._y
        if total > len(remarks[-1:]):
            room -= _LINE
        for remark in reversed(remarks[-MOST_REMARKS:]):
            height = _LINE + _TEXT * 1.2 * (len(remark) // _LETTERS_IN_A_LINE)
            if height > room and fitting:
                break
            fitting.insert(0, (remark, min(height, room)))
            room -= height
        for remark, height in fitting:
            self.text(remark, height=height)
        if total > len(fitting):
            self.text(earlier(total - len(fitting)), colour=_GREY)
        while self._y + 8 < self._foot:
            self._y += 8
            self._rule(_LEFT, self._y, self._width)

    def foot(self, text: str) -> None:
        self._y = self._foot + 1
        self.text(text, size=2.7, height=11, colour=_GREY)

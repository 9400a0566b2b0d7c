"""A person's progress in the words of a school report, as the page and the paper both show it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from math import ceil
from statistics import fmean
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from companion.core.progress.sessions import Figures, NotedSession, figures_of, periods_of
from companion.core.progress.suggestions import Suggestion, suggestions
from companion.core.settings import Timings

MOST_PERIODS = 40
"""A report covers this many weeks of play, which is a school year."""


class Trend(Struct, frozen=True):
    """A small chart, with a value for each period that has one."""

    title: str
    values: list[float | None]
    top: float
    top_label: str
    summary: str
    """The means of its first and its last quarter, in words."""


class SessionLine(Struct, frozen=True):
    id: str
    title: str
    figures: list[str]
    timings: str
    remark: str


class ProgressReport(Struct, frozen=True):
    span: str = ""
    summary: list[str] = []
    periods: list[str] = []
    trends: list[Trend] = []
    timings: list[str] = []
    """Each change of the timings, the latest last."""
    suggestions: list[str] = []
    sessions: list[SessionLine] = []
    remarks: int = 0
    """How many there are, with those on sessions that are too old for the report."""


class Reporter:
    """Writes in one language. `words` are the page's, by their keys."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = words

    def say(self, key: str, /, **values: object) -> str:
        shown = {n: self._number(v) if isinstance(v, float) else v for n, v in values.items()}
        return self._words[f"progress.{key}"].format(**shown)

    def _number(self, value: float) -> str:
        return f"{round(value, 1):g}".replace(".", self._words["progress.decimal"])

    def _day(self, day: date) -> str:
        month = self.say("months").split()[day.month - 1]
        return self.say("day", day=day.day, month=month, year=day.year)

    def _when(self, session: NotedSession) -> str:
        return self._day(session.day) if session.day else self.say("session", number=session.number)

    def report(self, sessions: Sequence[NotedSession], timings: Timings) -> ProgressReport:
        if not sessions:
            return ProgressReport()
        periods = periods_of(sessions)[-MOST_PERIODS:]
        shown = [session for period in periods for session in period]
        first, last = self._when(shown[0]), self._when(shown[-1])
        span = first if first == last else self.say("span", first=first, last=last)
        return ProgressReport(
            span=f"{span} · {self.say('sessions', count=len(shown))}",
            summary=list(self.sentences(figures_of(shown))),
            periods=[self._when(period[0]) for period in periods],
            trends=list(self._trends(periods)),
            timings=list(self._changes(shown)),
            suggestions=[self._suggestion(each) for each in suggestions(sessions, timings)],
            sessions=[self.line(session) for session in shown],
            remarks=len([session for session in sessions if session.remark_text]),
        )

    def sentences(self, figures: Figures) -> Iterator[str]:
        """Leaves out whatever there was no occasion for."""
        occasions = {
            "pressed": figures.invitations,
            "took": figures.median_seconds is not None,
            "strays": True,
            "scanned": figures.choices,
            "surprise": figures.surprise_presses,
            "timing": figures.timing_tries,
            "choice": figures.choice_tries,
        }
        return (self.say(key, **asdict(figures)) for key, arose in occasions.items() if arose)

    def line(self, session: NotedSession) -> SessionLine:
        title = self.say("session", number=session.number)
        if session.day:
            title += f" · {self._day(session.day)}"
        figures = list(self.sentences(figures_of([session])))
        timings = self.timings(session.timings[-1])
        return SessionLine(session.id, title, figures, timings, session.remark_text)

    def timings(self, timings: Mapping[str, Any]) -> str:
        mode = str(timings.get("mode", ""))
        parts = [self._words.get(f"progress.mode.{mode.replace('-', '_')}", mode)]
        keys = ["hold_seconds", "ignore_seconds"]
        if mode.endswith("scan") or mode == "dwell":
            keys.insert(0, "dwell_seconds" if mode == "dwell" else "scan_seconds")
        parts += [self.say(key, seconds=timings[key]) for key in keys if timings.get(key)]
        parts += [self.say(key) for key in ("play_only", "by_ear") if timings.get(key)]
        if timings.get("act_on") == "release":
            parts.append(self.say("on_release"))
        return ", ".join(parts)

    def _changes(self, sessions: Sequence[NotedSession]) -> Iterator[str]:
        before = ""
        for session in sessions:
            for timings in map(self.timings, session.timings):
                if timings != before:
                    yield self.say("since", when=self._when(session), timings=timings)
                before = timings

    def _suggestion(self, suggestion: Suggestion) -> str:
        return self.say(f"try_{suggestion.why}", **asdict(suggestion))

    def _trends(self, periods: Sequence[Sequence[NotedSession]]) -> Iterator[Trend]:
        figures = [figures_of(period) for period in periods]
        for name, (unit, measure) in _MEASURES.items():
            values = [measure(each) for each in figures]
            known = [float(value) for value in values if value is not None]
            if not known:
                continue
            top = 100.0 if unit == "percent" else float(max(2, ceil(max(known))))
            few = ceil(len(known) / 4)  # One good or bad day is not a trend.
            ends = fmean(known[:few]), fmean(known[-few:]), top
            first, last, most = (
                self.say(unit, value=round(end) if unit == "percent" else end) for end in ends
            )
            summary = self.say("from_to", first=first, last=last) if len(known) > 1 else last
            yield Trend(self.say(f"chart.{name}"), values, top, most, summary)


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole) if whole else None


def _for_ten_that_counted(count: int, figures: Figures) -> float | None:
    counted = figures.presses + figures.choices
    return 10 * count / counted if counted else None


_MEASURES: dict[str, tuple[str, Callable[[Figures], float | None]]] = {
    "pressed": ("percent", lambda f: _percent(f.presses, f.invitations)),
    "took": ("seconds", lambda f: f.median_seconds),
    "early": ("count", lambda f: _for_ten_that_counted(f.early_presses, f)),
    "ignored": ("count", lambda f: _for_ten_that_counted(f.ignored_presses, f)),
    "rounds": ("count", lambda f: f.scan_rounds),
    "practice": (
        "percent",
        lambda f: _percent(f.timing_right + f.choice_right, f.timing_tries + f.choice_tries),
    ),
}
"""Each chart's unit, and how its value is worked out."""

"""Adds a person's notes up, by session and by week."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from statistics import fmean, median
from typing import Any

from msgspec import Struct

from companion.core.progress.notes import (
    Chose,
    Dated,
    InForce,
    Invited,
    Note,
    PracticeGame,
    Practised,
    Remarked,
    Stray,
)

MOST_SINGLE_SESSIONS = 12
"""More sessions than this are shown by the week."""
UNDATED_IN_A_WEEK = 5
"""Sessions with no date are shown this many together, as a school week would have them."""


class NotedSession(Struct):
    id: str
    number: int = 0
    day: date | None = None
    seconds: float = 0.0
    """From its first note to its last."""
    invitations: int = 0
    presses: int = 0
    responses: list[float] = []
    """The seconds that each press took."""
    early: int = 0
    ignored: int = 0
    repeats: list[Stray] = []
    """Those early and ignored presses that closely followed another."""
    choices: list[Chose] = []
    practice: dict[PracticeGame, list[bool]] = {}
    timings: list[dict[str, Any]] = []
    """Those that were in force, the latest last."""
    remark: Remarked | None = None

    def take(self, note: Note) -> None:
        self.seconds = max(self.seconds, note.at)
        match note:
            case Invited():
                self.invitations += 1
                if note.pressed:
                    self.presses += 1
                if note.seconds is not None:
                    self.responses.append(note.seconds)
            case Stray():
                if note.why == "early":
                    self.early += 1
                else:
                    self.ignored += 1
                if note.gap is not None:
                    self.repeats.append(note)
            case Chose():
                self.choices.append(note)
            case Practised():
                self.practice.setdefault(note.game, []).append(note.right)
            case InForce():
                self.timings.append(note.timings)
            case Dated():
                with suppress(ValueError):
                    self.day = date.fromisoformat(note.day)
            case Remarked() if not self.remark or note.edition >= self.remark.edition:
                self.remark = note

    @property
    def remark_text(self) -> str:
        return self.remark.text if self.remark else ""


def sessions_of(notes: Iterable[Note]) -> list[NotedSession]:
    """The sessions, oldest first. One with no date stays after the one that was noted before it."""
    by_id: dict[str, NotedSession] = {}
    for note in notes:
        if note.session not in by_id:
            by_id[note.session] = NotedSession(note.session)
        by_id[note.session].take(note)
    days, day = {}, date.min
    for session in by_id.values():
        day = days[session.id] = session.day or day
    played = (session for session in by_id.values() if session.timings)
    sessions = sorted(played, key=lambda session: days[session.id])
    for number, session in enumerate(sessions, 1):
        session.number = number
    return sessions


class Figures(Struct, frozen=True):
    """What one or more sessions come to. A figure with nothing to go by is None."""

    invitations: int
    presses: int
    median_seconds: float | None
    early_presses: int
    ignored_presses: int
    choices: int
    late_choices: int
    scan_rounds: float | None
    """The mean number of rounds to a choice."""
    surprise_presses: int
    timing_tries: int
    timing_right: int
    choice_tries: int
    choice_right: int


def figures_of(sessions: Sequence[NotedSession]) -> Figures:
    def results(game: PracticeGame) -> list[bool]:
        return [right for session in sessions for right in session.practice.get(game, ())]

    responses = [seconds for session in sessions for seconds in session.responses]
    choices = [choice for session in sessions for choice in session.choices]
    return Figures(
        invitations=sum(session.invitations for session in sessions),
        presses=sum(session.presses for session in sessions),
        median_seconds=round(median(responses), 2) if responses else None,
        early_presses=sum(session.early for session in sessions),
        ignored_presses=sum(session.ignored for session in sessions),
        choices=len(choices),
        late_choices=[choice.late for choice in choices].count(True),
        scan_rounds=round(fmean([choice.rounds for choice in choices]), 2) if choices else None,
        surprise_presses=results("surprise").count(True),
        timing_tries=len(results("timing")),
        timing_right=results("timing").count(True),
        choice_tries=len(results("choice")),
        choice_right=results("choice").count(True),
    )


def periods_of(sessions: Sequence[NotedSession]) -> list[list[NotedSession]]:
    """Groups the sessions as a chart shows them: singly while they are few, and then by week."""
    if len(sessions) <= MOST_SINGLE_SESSIONS:
        return [[session] for session in sessions]
    periods: list[list[NotedSession]] = []
    for session in sessions:
        is_same_week = bool(periods) and _monday(periods[-1][0]) == _monday(session)
        if is_same_week and (session.day or len(periods[-1]) < UNDATED_IN_A_WEEK):
            periods[-1].append(session)
        else:
            periods.append([session])
    return periods


def _monday(session: NotedSession) -> date | None:
    return session.day - timedelta(days=session.day.weekday()) if session.day else None

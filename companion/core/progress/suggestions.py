"""Timings that may suit a person better, by their latest sessions."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.core.progress.sessions import NotedSession
from companion.core.settings import Timings

LATEST_SESSIONS = 5
FEWEST_PRESSES = 20
"""Nothing is suggested on fewer presses than this."""
FEWEST_LET_THROUGH = 5
"""A longer rest is suggested only once this many repeats have come after the present one."""
NOTABLE_SHARE = 0.2
MARGIN = 1.15
"""A suggested time is this much longer than nine presses in ten have needed."""
SCAN_STEPS = (1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20)
IGNORE_STEPS = (1, 1.5, 2, 3)
"""Both are times that the box's menu offers too."""


class Suggestion(Struct, frozen=True):
    why: Literal["late", "prompt", "repeats"]
    key: Literal["scan_seconds", "ignore_seconds"]
    seconds: float
    count: int
    """How many presses showed it."""
    out_of: int


def suggestions(sessions: Sequence[NotedSession], timings: Timings) -> list[Suggestion]:
    """Only sessions with today's timing count, so a suggestion ends once it is taken up."""

    def played_with(*keys: str) -> list[NotedSession]:
        return [
            session
            for session in sessions[-LATEST_SESSIONS:]
            if all(had.get(key) == getattr(timings, key) for had in session.timings for key in keys)
        ]

    found = (
        _for_the_scan(played_with("mode", "scan_seconds"), timings),
        _against_repeats(played_with("ignore_seconds"), timings),
    )
    return [suggestion for suggestion in found if suggestion]


def _for_the_scan(sessions: Sequence[NotedSession], timings: Timings) -> Suggestion | None:
    choices = [choice for session in sessions for choice in session.choices]
    needed = [choice.seconds for choice in choices if choice.seconds is not None]
    if len(needed) < FEWEST_PRESSES:
        return None
    late = [choice.late for choice in choices].count(True)
    enough = _enough_for(needed, SCAN_STEPS)
    if late >= NOTABLE_SHARE * len(needed):
        longer = [step for step in SCAN_STEPS if step >= enough and step > timings.scan_seconds]
        return Suggestion("late", "scan_seconds", longer[0], late, len(needed)) if longer else None
    # Presses that seem prompt may be for the choice before, which only practice can rule out.
    found = [right for session in sessions for right in session.practice.get("choice", ())]
    if found and all(found) and not late and enough <= timings.scan_seconds / 2:
        shorter = max(step for step in SCAN_STEPS if step < timings.scan_seconds)
        prompt = len([seconds for seconds in needed if seconds <= timings.scan_seconds / 2])
        return Suggestion("prompt", "scan_seconds", shorter, prompt, len(needed))
    return None


def _against_repeats(sessions: Sequence[NotedSession], timings: Timings) -> Suggestion | None:
    repeats = [repeat for session in sessions for repeat in session.repeats]
    meant = sum(session.presses + len(session.choices) for session in sessions)
    let_through = [repeat.gap for repeat in repeats if repeat.gap and repeat.why == "early"]
    is_a_habit = meant >= FEWEST_PRESSES and len(repeats) >= NOTABLE_SHARE * meant
    if not is_a_habit or len(let_through) < FEWEST_LET_THROUGH:
        return None
    enough = _enough_for(let_through, IGNORE_STEPS)
    if enough <= timings.ignore_seconds:
        return None
    return Suggestion("repeats", "ignore_seconds", enough, len(repeats), meant + len(repeats))


def _enough_for(times: Sequence[float], steps: Sequence[float]) -> float:
    most = sorted(times)[len(times) * 9 // 10] * MARGIN
    return next((step for step in steps if step >= most), steps[-1])

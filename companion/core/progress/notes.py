"""The kinds of note. Families store them, so a field may be added but never changed."""

from typing import Any, Literal

from msgspec import Struct

PracticeGame = Literal["surprise", "timing", "choice"]
SESSION_PAUSE_SECONDS = 30 * 60
"""A longer pause ends a session."""


class _Note(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="note"):
    session: str = ""
    """The session's id, which no other session on any box has."""
    at: float = 0.0
    """The seconds since the session's first note."""


class Invited(_Note, frozen=True, tag="invited"):
    """The box has waited for this person's press."""

    pressed: bool
    seconds: float | None = None
    """From the end of the first invitation to the press; 0 if the press did not wait for it."""


class Stray(_Note, frozen=True, tag="stray"):
    """A press came before the box had asked for it, or the person's timings ignored it."""

    why: Literal["early", "ignored"]
    gap: float | None = None
    """The seconds since the same switch was let go, if that was only just before."""


class Chose(_Note, frozen=True, tag="chose"):
    """The person has chosen from a list by scanning it."""

    rounds: int
    """The round of the scan in which they chose, from 1."""
    seconds: float | None = None
    """In an auto scan, from the end of the words of the choice that was meant to the press."""
    late: bool = False
    """Whether the scan had moved on from the choice that was meant."""


class Practised(_Note, frozen=True, tag="practised"):
    game: PracticeGame
    right: bool


class InForce(_Note, frozen=True, tag="timings"):
    """These timings hold from here on, by their keys in the settings."""

    timings: dict[str, Any]


class Dated(_Note, frozen=True, tag="dated"):
    """The session's day has become known."""

    day: str
    """As 2030-01-31."""


class Remarked(_Note, frozen=True, tag="remark"):
    """A grown-up has written this about the session. An empty text takes the remark away."""

    text: str
    edition: int
    """Of the remarks on one session, the highest edition holds."""


Note = Invited | Stray | Chose | Practised | InForce | Dated | Remarked

"""What the journal keeps."""

from typing import Any

from msgspec import Struct


class Odds(Struct, frozen=True):
    """A wheel as it was at the moment of a spin. A weight of 0 was off the wheel."""

    labels: tuple[str, ...]
    weights: tuple[int, ...]


class Record(Struct, frozen=True):
    """One thing that happened. Records of one game and way to play form one thread."""

    kind: str
    game: str = ""
    play: str = ""
    fields: dict[str, Any] = {}
    odds: Odds | None = None


class Draw(Struct, frozen=True):
    """A spin, as the audit sees it."""

    game: str
    odds: Odds
    sector: int


Thread = tuple[str, str]
"""A game, and a way to play it."""


class JournalEnd(Struct, frozen=True):
    """What the box needs of the journal in order to carry on."""

    threads: dict[Thread, list[Record]] = {}
    """Of each, the last match, or the last few records."""
    cut_off: Thread | None = None
    """What was being played when the last run lost its power, if it did."""
    lost: frozenset[Thread] = frozenset()
    """Refereed games that damage has taken. Each stays until it has a `LOSS_TOLD` or a match."""


LOSS_TOLD = "loss-told"
"""The kind of record that a referee stores once it has said that its game is lost."""
BROWSED = Record("browsed")
"""Stored the first time that a knob, an arrow key or a second switch is used."""

"""What the journal keeps."""

import zlib
from collections import Counter
from collections.abc import Iterable
from itertools import chain, count, zip_longest
from typing import Any, Literal

from msgspec import Struct

Takes = Literal["", "sector", "card"]
"""What a draw takes away until the round ends: nothing, its whole sector, or 1 of its weight."""
Span = tuple[int, int]
"""A run of sectors: the index of the first, and one past the last."""


def sector_ids(labels: Iterable[str], own_ids: Iterable[str] = ()) -> tuple[str, ...]:
    """Each sector's own id, or else one made from its label. No two are the same.

    Of two with one id, the second is a copy that was made by hand.
    """
    seen, ids = Counter[str](), dict[str, None]()
    for label, own in zip_longest(labels, own_ids):
        seen[label] += 1
        by_label = (
            f"{nth} {label}".encode(errors="backslashreplace") for nth in count(seen[label])
        )
        choices = chain([own], (f"{zlib.crc32(text):08x}" for text in by_label))
        ids[next(each for each in choices if each and each not in ids)] = None
    return tuple(ids)


class Odds(Struct, frozen=True, omit_defaults=True):
    """A wheel as it was at the moment of a spin. A weight of 0 was off the wheel."""

    labels: tuple[str, ...]
    weights: tuple[int, ...]
    spans: tuple[Span, ...] = ()
    """The sectors of each hand, if the hands are drawn one by one."""
    takes: Takes = ""
    ids: tuple[str, ...] = ()
    """Each sector's own id or "", if any has one."""

    @property
    def sector_ids(self) -> tuple[str, ...]:
        """What each sector is known by, whatever its label becomes."""
        return sector_ids(self.labels, self.ids)

    @property
    def draws(self) -> list[range]:
        """The sectors that each draw of one spin chooses among."""
        return [range(*span) for span in self.spans] or [range(len(self.labels))]


class Record(Struct, frozen=True):
    """One thing that happened. Records of one game and way to play form one chain."""

    kind: str
    game: str = ""
    play: str = ""
    fields: dict[str, Any] = {}
    odds: Odds | None = None


class Draw(Struct, frozen=True):
    """One hand of a spin, as the audit sees it."""

    game: str
    odds: Odds
    sector: int
    hand: int = 0
    """The hand's number, counted from 1, on a wheel with different dials; else 0."""
    by_box: bool = False
    shares: tuple[int, ...] = ()
    """How often each sector comes in a whole round, if the wheel has rounds."""


Chain = tuple[str, str]
"""A game, and a way to play it."""


class JournalEnd(Struct, frozen=True):
    """What the box needs of the journal in order to carry on."""

    chains: dict[Chain, list[Record]] = {}
    """The last match, or the last few records, of each chain. The latest chain comes last."""
    cut_off: Chain | None = None
    """What was being played when the last run lost its power, if it did."""
    lost: frozenset[Chain] = frozenset()
    """Refereed games that damage has taken. Each stays until it has a `LOSS_TOLD` or a match."""


LOSS_TOLD = "loss-told"
"""The kind of record that a referee stores once it has said that its game is lost."""
HINTED = "hinted"
NEW_GAME = "new-game"
"""The kind of record with which a game is given up, so that the next one begins afresh."""
BROWSED = Record("browsed")
"""The record that is stored when a knob, an arrow key or a second switch is first used."""


def odds_hinted(game: str) -> Record:
    """The record that is stored once the box has said that this game's wheel is a stand-in."""
    return Record(HINTED, play=f"{game}-odds")

"""What a family should know about one of their files. A reader returns these beside its value."""

from collections.abc import Mapping, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from companion.core.errors import BadInput, printable, quoted
from companion.core.phrases import Words, literal, say
from companion.core.wheel import Wheel

Reason = Literal[
    "column", "columns_left_out", "cut", "damaged", "encoding", "few_sectors", "font", "guessed",
    "kept", "left_out", "many_sectors", "memory", "mistake", "no_font", "not_a_list", "not_a_wheel",
    "odds", "password", "picture", "same_name", "sheet", "slow", "sound", "too_big", "unreadable",
]  # fmt: skip
"""Each has a short phrase, `file.REASON`, for the box's screen and voice."""

MOST_SPOKEN, MOST_WRITTEN = 2, 12
"""A notice names so many parts of a file: on the box, and in a terminal."""
_LONGEST_SPOKEN = 24

T = TypeVar("T")


class Notice(Struct, frozen=True):
    file: str
    """The file's name, which is also its wheel's id."""
    reason: Reason
    detail: Words
    """What follows the reason on the box: the font to install, or the place in the file."""
    message: str
    """The place and the fix in full, for a terminal."""
    meanwhile: str = ""
    """What the box does until the fault is mended, if it can use the file all the same."""
    is_fault: bool = True
    """False if the file may well be right, as when the box has only had to guess its encoding."""

    @property
    def advice(self) -> Words:
        """What is wrong or what to do, in the few words that fit on the box."""
        is_a_guess = self.reason == "encoding" and not self.is_fault
        guess = say("file.guessed_letters") if is_a_guess else ()
        return guess + say(f"file.{self.reason}") + self.detail

    @property
    def words(self) -> Words:
        return (literal(self.file), *self.advice)

    @property
    def log_line(self) -> str:
        return f"{self.message} Until then, {self.meanwhile}." if self.meanwhile else self.message


class Reading(NamedTuple, Generic[T]):
    """What a file was read as, and what was noticed on the way."""

    value: T
    notices: tuple[Notice, ...] = ()

    def faultless(self) -> "Reading[T]":
        """This reading. Raises BadInput for any fault, even one that the box can live with."""
        if faults := [notice.message for notice in self.notices if notice.is_fault]:
            raise BadInput("\n".join(faults))
        return self


class OwnWheels(Struct, frozen=True):
    """The family's wheels by id, and the notices of the files that need attention."""

    wheels: Mapping[str, Wheel]
    notices: tuple[Notice, ...]


def some_of(texts: Sequence[str]) -> str:
    """The first of a family's texts, in quotes, for a notice's message."""
    listed = ", ".join(map(quoted, texts[:MOST_WRITTEN]))
    more = len(texts) - MOST_WRITTEN
    return f"{listed} and {more} more" if more > 0 else listed


def a_few_of(texts: Sequence[str]) -> Words:
    """The first of a family's texts, for a notice's detail."""
    plain = (printable(" ".join(text.split())) for text in texts[:MOST_SPOKEN])
    spoken = tuple(literal(text[:_LONGEST_SPOKEN].rstrip()) for text in plain)
    return spoken + say("file.more") if len(texts) > MOST_SPOKEN else spoken

"""Why a family's file cannot be used as it is, in a few words for the box."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from companion.core.phrases import Words, literal, say
from companion.core.wheel import Wheel

Reason = Literal[
    "column", "damaged", "encoding", "few_sectors", "font", "many_sectors", "mistake", "no_font",
    "not_a_list", "not_a_wheel", "picture", "same_name", "sheet", "sound", "too_big", "unreadable",
]  # fmt: skip


class Notice(Struct, frozen=True):
    file: str
    """Its name, which is also its wheel's id."""
    reason: Reason
    detail: Words
    """The font to install, or the place in the file."""
    message: str
    """In full, for the log; empty if the log has it already."""

    @property
    def words(self) -> Words:
        return (literal(self.file), *say(f"file.{self.reason}"), *self.detail)


class OwnWheels(Struct, frozen=True):
    wheels: Mapping[str, Wheel]
    notices: tuple[Notice, ...]

"""What a wheel's file may hold: its keys, their limits, and how their values are read."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from companion.core.errors import BadInput, printable, quoted, suggestion
from companion.core.wheel import MOST_SECTORS
from companion.files.faults import Unusable

WHEEL_KEYS = ("name", "no_repeats", "deck", "hands", "throws", "sector", "hand", "id", "history")
SECTOR_KEYS = ("label", "weight", "colour", "picture", "sound", "say", "again", "id")
MOST_CARDS = 1000
MOST_THROWS = 10
MOST_LETTERS = 1000
MOST_WEIGHT = 10**9
_INVISIBLE = "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]"


def check_keys(
    table: Mapping[str, Any], known: tuple[str, ...], misplaced: tuple[str, ...], home: str
) -> None:
    """Refuses any other key. For one of the `misplaced`, the fix is to move it to its `home`."""
    for key in table:
        if key not in known:
            fix = f"Move it {home}." if key in misplaced else suggestion(key, known)
            raise BadInput(f"{quoted(key)} means nothing here. {fix}")


def check_sector_count(count: int, form: str) -> None:
    """Refuses too few or too many. `form` is what a sector looks like in this kind of file."""
    if not 2 <= count <= MOST_SECTORS:
        found = {0: "no sectors", 1: "only one sector"}.get(count, f"{count} sectors")
        raise Unusable(
            "few_sectors" if count < 2 else "many_sectors",
            f"it has {found}. A wheel needs 2 to {MOST_SECTORS}, each {form}.",
        )


def flag(table: Mapping[str, Any], key: str) -> bool:
    value = table.get(key, False)
    if not isinstance(value, bool):
        raise BadInput(f"{key} is {quoted(value)}. Write true or false, with no quotes.")
    return value


def as_typed(table: Mapping[str, Any], key: str) -> str:
    """The key's text letter for letter, as a file's name needs it; empty if it is missing."""
    value = table.get(key, "")
    if type(value) not in (str, int):  # A float would not come back as it was typed.
        raise BadInput(f"{key} is {quoted(value)}. Write it as text in quotes.")
    return str(value).strip()


def text(table: Mapping[str, Any], key: str) -> str:
    """The key's text as it is shown and spoken; empty if it is missing."""
    if key not in table:
        return ""
    shown = as_seen(as_typed(table, key))
    if len(shown) > MOST_LETTERS:
        raise BadInput(f"{key} has {len(shown)} letters. Shorten it to {MOST_LETTERS}.")
    if printable(shown) != shown:
        raise BadInput(f"{key} {quoted(shown)} holds a control character. Remove it.")
    return shown


def as_seen(typed: str) -> str:
    """The text without what cannot be seen, so that labels which look the same are the same."""
    if not typed.isascii():
        typed = unicodedata.normalize("NFC", re.sub(_INVISIBLE, "", typed))
    return " ".join(typed.split())


def weight(table: Mapping[str, Any]) -> int | Fraction:
    value = table.get("weight", 1)
    if type(value) is int and 0 <= value <= MOST_WEIGHT:
        return value
    typed = str(value).strip()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed):
        ways = f"{typed.replace(',', '')} or {typed.replace(',', '.')}"
        raise BadInput(f"weight {quoted(value)} can be read in two ways. Write {ways}.")
    # By way of its digits, 0.1 is a tenth and not the float beside it.
    if re.fullmatch(r"\+?\d{0,20}[.,]?\d{1,20}(e-0\d)?", typed):
        exact = Fraction(typed.replace(",", "."))
        if exact <= MOST_WEIGHT:
            return exact
    fix = f"Use a number from 0 to {MOST_WEIGHT}, as 2 or 1.5."
    raise BadInput(f"weight is {quoted(value)}. {fix}")

"""What a command or the settings may call a wheel, and what its file's name calls it."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

from companion import games
from companion.core import checks
from companion.core.errors import BadInput, printable

TABLE_ENDINGS = (".csv", ".tsv")
SHEET_ENDINGS = (".xlsx", ".xls", ".ods")
BOARD_ENDINGS = (".obf", ".obz")
WHEEL_ENDINGS = (".txt", ".toml", *TABLE_ENDINGS, *SHEET_ENDINGS, *BOARD_ENDINGS)
ENDINGS_IN_WORDS = f"{', '.join(WHEEL_ENDINGS[:-1])} or {WHEEL_ENDINGS[-1]}"


def wheel_name(value: Any, place: str) -> str:
    if isinstance(value, str) and value.strip().lower().endswith(WHEEL_ENDINGS):
        return value.strip()
    try:
        return checks.word(value, place, games.shipped_ids())
    except BadInput as error:
        raise BadInput(f"{error} Or name a wheel file that ends in {ENDINGS_IN_WORDS}.") from None


def name_of_file(path: PurePath) -> str:
    """The file's name without its ending, or both endings where Notepad has added `.txt`."""
    inner = PurePath(path.stem)
    return printable(inner.stem if inner.suffix.lower() in WHEEL_ENDINGS else path.stem)


def history_of(keys: Mapping[str, Any], path: Path) -> str:
    """What the journal calls the wheel in this file: the name that its file had first.

    While a file of that name lies beside it, this one is a copy, and has a history of its own.
    """
    first = keys.get("history")
    is_a_name = isinstance(first, str) and first.lower().endswith(WHEEL_ENDINGS)
    if is_a_name and not os.path.lexists(path.parent / str(first)):
        return printable(first)
    return printable(path.name)

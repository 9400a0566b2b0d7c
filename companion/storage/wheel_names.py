"""What a command or the settings may call a wheel, and what its file's name calls it."""

from pathlib import PurePath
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

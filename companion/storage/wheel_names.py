"""What a command or the settings may call a wheel."""

from typing import Any

from companion import games
from companion.core import checks
from companion.core.errors import BadInput

WHEEL_ENDINGS = (".txt", ".toml")


def wheel_name(value: Any, place: str) -> str:
    if isinstance(value, str) and value.strip().lower().endswith(WHEEL_ENDINGS):
        return value.strip()
    try:
        return checks.word(value, place, games.shipped_ids())
    except BadInput as error:
        raise BadInput(f"{error} Or name a wheel file that ends in .txt or .toml.") from None

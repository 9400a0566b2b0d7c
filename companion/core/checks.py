"""Checks for what people and programs write. Each error names the place and the fix.

A check takes a value and the name of its place, and returns the value or raises `BadInput`.
"""

from collections.abc import Collection, Mapping
from math import isfinite
from typing import Any

from companion.core.errors import BadInput, quoted, suggestion
from companion.core.moves import PLAYER_COUNTS
from companion.core.settings import COLOURS


def wrong(place: str, value: object, wanted: str) -> BadInput:
    """Returns the error for a value that is not what is wanted. None is a missing value."""
    if value is None:
        return BadInput(f"{place} is missing. Give {wanted}.")
    if isinstance(value, str) and "number from" in wanted:
        wanted += ", without quotes"
    return BadInput(f"{place} is {quoted(value)}. Give {wanted}.")


def table(value: Any, place: str, keys: Collection[str]) -> Mapping[str, Any]:
    """Checks for a table that has no keys but these. It need not have them all."""
    if not isinstance(value, dict):
        raise wrong(place, value, f"a table with the keys {', '.join(keys)}")
    for key in value:
        if key not in keys:
            raise BadInput(f"{place} has the unknown key {quoted(key)}. {suggestion(key, keys)}")
    return value


def items(value: Any, place: str, least: int, most: int, of: str) -> list[Any]:
    """Checks the length of a list. `of` is what the message calls its items."""
    count = str(least) if least == most else f"{least} to {most}"
    if not isinstance(value, list):
        raise wrong(place, value, f"a list of {count} {of}")
    if not least <= len(value) <= most:
        raise BadInput(f"{place} lists {len(value)}. Give {count} {of}.")
    return value


def whole(value: Any, place: str, least: int, most: int) -> int:
    exact = isinstance(value, int) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not exact or not least <= value <= most:
        raise wrong(place, value, f"a whole number from {least} to {most}")
    return int(value)


def number(value: Any, place: str, least: float, most: float) -> float:
    plain = isinstance(value, int | float) and not isinstance(value, bool)
    if not plain or not least <= value <= most or not isfinite(value):
        raise wrong(place, value, f"a number from {least:.9g} to {most:.9g}")
    return float(value)


def flag(value: Any, place: str) -> bool:
    if not isinstance(value, bool):
        raise wrong(place, value, "true or false, without quotes")
    return value


def word(value: Any, place: str, known: Collection[str]) -> str:
    """Checks for one of the known words, and returns it without capitals or stray spaces."""
    if not isinstance(value, str):
        raise wrong(place, value, f"one of: {', '.join(known)}")
    if (plain := value.strip().lower()) not in known:
        raise BadInput(f"{place} is {quoted(value)}. {suggestion(plain, known)}")
    return plain


def house_rules(value: Any, defaults: Mapping[str, bool]) -> dict[str, bool]:
    """Checks a table of house rules, and fills in the defaults."""
    given = table({} if value is None else value, "rules", defaults)
    return {**defaults, **{name: flag(on, f"rules.{name}") for name, on in given.items()}}


def players(
    position: Mapping[str, Any], keys: Collection[str]
) -> tuple[list[Mapping[str, Any]], tuple[str, ...], int]:
    """Returns a position's players, their colours, and whose turn it is.

    `keys` are those that a player may have besides `colour`.
    """
    least, most = PLAYER_COUNTS[0], PLAYER_COUNTS[-1]
    listed = items(position.get("players"), "position.players", least, most, "players")
    tables = [
        table(player, f"position.players[{index}]", ("colour", *keys))
        for index, player in enumerate(listed)
    ]
    colours = tuple(
        word(player.get("colour"), f"position.players[{index}].colour", COLOURS)
        for index, player in enumerate(tables)
    )
    distinct(colours, "position.players", "player a colour")
    return tables, colours, whole(position.get("turn"), "position.turn", 0, len(colours) - 1)


def distinct(values: Collection[Any], place: str, each: str) -> None:
    """Refuses a value that occurs twice. `each` completes "Give each ... of its own"."""
    seen = set()
    for value in values:
        if value in seen:
            raise BadInput(f"{place} has {quoted(value)} twice. Give each {each} of its own.")
        seen.add(value)

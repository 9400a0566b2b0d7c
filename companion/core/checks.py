"""Checks for what people and programs write. Each error names the place and the fix."""

from collections.abc import Collection, Mapping
from math import isfinite
from typing import Any

from companion.core.errors import BadInput, quoted, suggestion
from companion.core.moves import PLAYER_COUNTS
from companion.core.settings import COLOURS


def wrong(place: str, value: object, wanted: str) -> BadInput:
    if value is None:
        return BadInput(f"{place} is missing. Give {wanted}.")
    in_quotes = isinstance(value, str) and "number from" in wanted
    return BadInput(f"{place} is {quoted(value)}. Give {wanted}{', without quotes' * in_quotes}.")


def table(value: Any, place: str, keys: Collection[str]) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise wrong(place, value, f"a table with the keys {', '.join(keys)}")
    for key in value:
        if key not in keys:
            raise BadInput(f"{place} has the unknown key {quoted(key)}. {suggestion(key, keys)}")
    return value


def items(value: Any, place: str, least: int, most: int, of: str) -> list[Any]:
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
    if not isinstance(value, str):
        raise wrong(place, value, f"one of: {', '.join(known)}")
    if (plain := value.strip().lower()) not in known:
        raise BadInput(f"{place} is {quoted(value)}. {suggestion(plain, known)}")
    return plain


def house_rules(value: Any, defaults: Mapping[str, bool]) -> dict[str, bool]:
    given = table({} if value is None else value, "rules", defaults)
    return {**defaults, **{name: flag(on, f"rules.{name}") for name, on in given.items()}}


def players(
    position: Mapping[str, Any], keys: Collection[str]
) -> tuple[list[Mapping[str, Any]], tuple[str, ...], int]:
    """A position's players, their colours, and whose turn it is."""
    least, most = PLAYER_COUNTS[0], PLAYER_COUNTS[-1]
    listed = items(position.get("players"), "position.players", least, most, "players")
    found = [table(p, f"position.players[{i}]", ("colour", *keys)) for i, p in enumerate(listed)]
    colours = tuple(
        word(p.get("colour"), f"position.players[{i}].colour", COLOURS) for i, p in enumerate(found)
    )
    distinct(colours, "position.players", "player a colour")
    return found, colours, whole(position.get("turn"), "position.turn", 0, len(colours) - 1)


def distinct(values: Collection[Any], place: str, each: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise BadInput(f"{place} has {quoted(value)} twice. Give each {each} of its own.")
        seen.add(value)

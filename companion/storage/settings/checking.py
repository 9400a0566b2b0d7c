"""Turns the keys of a settings file into settings, or names every mistake in them."""

import re
from collections.abc import Callable, Mapping
from math import isnan
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Struct

from companion import games
from companion.core import checks
from companion.core.chance import Round
from companion.core.errors import BadInput, printable, quoted, suggestion
from companion.core.notices import Reading
from companion.core.settings import (
    COLOURS,
    MOST_SECTORS_OF_A_RESULT,
    PERSON_KEYS,
    SECTIONS,
    GameSettings,
    LayoutKind,
    Person,
    Role,
    Settings,
    Timings,
    WheelSettings,
)
from companion.core.wheel import Wheel
from companion.files.faults import notice_of
from companion.games.plain_wheels import PLAIN_WHEELS
from companion.shipped.words import languages
from companion.storage.wheel_names import WHEEL_ENDINGS, wheel_name

MOST_LETTERS = 40
_PLAIN_KEYS = ("play", "lock", "shutdown_minutes")
TOP_KEYS = (
    "game", "language", "players", "next_game", *_PLAIN_KEYS, *SECTIONS, "switches", "people",
    "wheels", *games.GAME_IDS,
)  # fmt: skip

_ReadValue = Callable[[str, Any, str], Any]
"""Checks one value, given its key, the value, and its place in the file for a message."""


def are_settings(document: Mapping[str, Any]) -> bool:
    return bool(document) and all(key in TOP_KEYS for key in document)


def check_settings(document: Mapping[str, Any], path: Path) -> Reading[Settings]:
    """The settings with these keys. Raises BadInput, with a line for each mistake.

    A switch timing that is out of range is only a notice, so that it locks no player out.
    """
    reader = _SettingsReader()
    settings = reader.read(document)
    if reader.faults:
        raise BadInput("\n".join(f"{path}: {fault}" for fault in reader.faults + reader.mended))
    notices = (notice_of(path, BadInput(fault), "the nearest is used") for fault in reader.mended)
    return Reading(settings, tuple(notices))


class _SettingsReader:
    """Gathers every fault, so that one reading of the messages mends the file."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.mended: list[str] = []

    def read(self, document: Mapping[str, Any]) -> Settings:
        found = self._table(document, "", TOP_KEYS, self._top_level)
        if "input" in found:
            found["input"], found["own_input"] = found["input"]
        of_games = {name: found.pop(name) for name in games.GAME_IDS if name in found}
        settings = Settings(**found, games=of_games)
        self._check_nothing_is_shared(settings)
        return settings

    def _table(
        self, table: Any, name: str, keys: tuple[str, ...], read: _ReadValue
    ) -> dict[str, Any]:
        """The good values of a table that may have these keys."""
        if not isinstance(table, dict):
            raise checks.wrong(name, table, f"a heading, [{name}], with keys below")
        found = {}
        for key, value in table.items():
            place = f"{name}.{key}" if name else key
            try:
                if key not in keys:
                    raise BadInput(f"{quoted(place)} is not a setting. {_hint(key, keys)}")
                found[key] = read(key, value, place)
            except BadInput as error:
                self.faults.append(str(error))
        return found

    def _open_table(self, table: Any, name: str, read: _ReadValue) -> dict[str, Any]:
        """The good values of a table whose keys the family chooses."""
        return self._table(table, name, tuple(table) if isinstance(table, dict) else (), read)

    def _top_level(self, key: str, value: Any, place: str) -> Any:
        if key in _PLAIN_KEYS:
            return self._value(Settings.__annotations__[key], value, place)
        if key in games.GAME_IDS:
            return self._game(key, value)
        match key:
            case "game":
                return wheel_name(value, place)
            case "language":
                return checks.word(value, place, languages())
            case "players":
                return _players(value, place)
            case "next_game":
                return _next_game(value, place)
            case "switches":
                return self._open_table(value, place, _learned_switch)
            case "people":
                return self._open_table(value, place, self._person)
            case "wheels":
                return self._open_table(value, place, self._wheel)
            case "input":
                return self._input(value, place)
        return SECTIONS[key](**self._section(SECTIONS[key], value, place))

    def _input(self, table: Any, name: str) -> tuple[Timings, dict[str, dict[str, Any]]]:
        """Everyone's timings, and the keys that each colour has of its own."""
        found = self._section(Timings, table, name, COLOURS)
        own = {colour: found.pop(colour) for colour in COLOURS if colour in found}
        if found.get("jack"):
            self.faults.append("input.jack belongs to a player. Put it under [input.red].")
        return Timings(**found), own

    def _section(
        self, kind: type[Struct], table: Any, name: str, players: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        """The fields of `kind`. Each of `players` may have a table with the same keys."""

        def read(key: str, value: Any, place: str) -> Any:
            if key in players:
                return self._section(kind, value, place)
            return self._value(kind.__annotations__[key], value, place)

        return self._table(table, name, (*kind.__struct_fields__, *players), read)

    def _person(self, who: str, table: Any, name: str) -> Person:
        if not re.fullmatch(r"[\w-]{1,40}", who):  # It is part of a recording's file name.
            raise BadInput(f"{quoted(name)} needs a short id of letters, digits or hyphens.")

        def read(key: str, value: Any, place: str) -> Any:
            if key == "colour" and value == "":
                return "none"
            kind = (Person if key in PERSON_KEYS else Timings).__annotations__[key]
            found = self._value(kind, value, place)
            if key == "name" and (len(found) > MOST_LETTERS or printable(found) != found):
                raise checks.wrong(place, value, f"a name of at most {MOST_LETTERS} letters")
            return found

        found = self._table(table, name, (*PERSON_KEYS, *Timings.__struct_fields__), read)
        own = {key: found.pop(key) for key in Timings.__struct_fields__ if key in found}
        return Person(**found, input=own)

    def _value(self, kind: Any, value: Any, place: str) -> Any:
        """The value, checked against the annotation that its field has in the settings."""
        if place.endswith(".loops") and str(value).strip().lower() == "endless":
            return 0
        if type(None) in get_args(kind):  # None is for a key that the file leaves out.
            kind = get_args(kind)[0]
        if get_origin(kind) is Annotated:
            return self._number(kind, value, place)
        if get_origin(kind) is Literal:
            allowed = {str(choice): choice for choice in get_args(kind)}
            return allowed[checks.word(str(value) if type(value) is int else value, place, allowed)]
        return checks.flag(value, place) if kind is bool else _text(value, place)

    def _number(self, kind: Any, value: Any, place: str) -> Any:
        number_type, limits = get_args(kind)
        check = checks.whole if number_type is int else checks.number
        try:
            return check(value, place, limits.ge, limits.le)
        except BadInput as error:
            is_timing = place.startswith(("input.", "people.")) and not place.endswith("jack")
            is_number = type(value) is int or (type(value) is float and not isnan(value))
            if not (is_timing and is_number):
                raise
            self.mended.append(str(error))
        # Fewer than no loops is nearest to one loop, not to the 0 that means endless.
        least = 1 if place.endswith(".loops") else limits.ge
        return number_type(max(least, min(limits.le, value)))

    def _game(self, name: str, table: Any) -> GameSettings:
        game = games.game(name)

        def read(key: str, value: Any, place: str) -> Any:
            if key == "layout":
                return self._value(LayoutKind, value, place)
            if key == "wheel":
                return self._counts(game.wheel, value, place)
            return _text(value, place) if key in game.layout_keys else checks.flag(value, place)

        keys = (*game.layout_keys, "layout", "wheel", *game.rules)
        found = self._table(table, name, keys, read)
        rules = {rule: found[rule] for rule in game.rules if rule in found}
        file = found.get(game.layout.key, "") if game.layout else ""
        return GameSettings(file, rules, found.get("wheel", {}), found.get("layout"))

    def _wheel(self, wheel_id: str, table: Any, name: str) -> WheelSettings:
        if isinstance(table, dict) and any(f".{key}" in WHEEL_ENDINGS for key in table):
            example = printable(f'[wheels."{wheel_id}.{next(iter(table))}"]')
            raise BadInput(f"{quoted(name)}: a file's name needs quotes, as in {example}.")
        wheel_name(wheel_id, name)

        def read(key: str, value: Any, place: str) -> Any:
            if key != "counts":
                return self._value(WheelSettings.__annotations__[key], value, place)
            if wheel_id in PLAIN_WHEELS:
                return self._counts(PLAIN_WHEELS[wheel_id](), value, place)
            is_game = wheel_id in games.GAME_IDS
            fix = f"Put them under [{wheel_id}.wheel]" if is_game else "Use weights in its file"
            raise BadInput(f"{place} is not for this wheel. {fix}.")

        return WheelSettings(**self._table(table, name, WheelSettings.__struct_fields__, read))

    def _counts(self, wheel: Wheel, table: Any, place: str) -> dict[str, int]:
        keys = tuple(sector.key for sector in wheel.sectors)
        counts = self._table(table, place, keys, _sector_count)
        if not Round(wheel.counted(counts).odds).has_a_choice:
            raise BadInput(f"{place} leaves too little to spin. Give two results a count.")
        return counts

    def _check_nothing_is_shared(self, settings: Settings) -> None:
        """Notes any pin, jack or colour that two keys claim."""
        parts = settings.pins.__struct_fields__
        pins = {f"pins.{part}": getattr(settings.pins, part) for part in parts}
        jacks = {".".join(key): jack for key, jack in settings.jacks.items()}
        people = settings.people.items()
        seats = {f"people.{who}.colour": p.colour for who, p in people if p.colour != "none"}
        for claims in (pins, jacks, seats):
            first_claim: dict[object, str] = {}
            for key, claimed in claims.items():
                other = first_claim.setdefault(claimed, key)
                if other != key:
                    self.faults.append(f"{other} and {key} are both {claimed}. Change one of them.")


def _hint(key: str, keys: tuple[str, ...]) -> str:
    if key in TOP_KEYS:
        return "It belongs at the top of the file, above every [heading]."
    home = next((name for name, kind in SECTIONS.items() if key in kind.__struct_fields__), None)
    return f"It belongs under [{home}]." if home else suggestion(key, keys)


def _players(value: Any, place: str) -> tuple[str, ...]:
    listed = checks.items(value, place, 2, len(COLOURS), "colours")
    players = tuple(checks.word(colour, place, COLOURS) for colour in listed)
    checks.distinct(players, place, "player a colour")
    return players


def _next_game(value: Any, place: str) -> tuple[tuple[str, str], ...]:
    seats = checks.items(value, place, 2, len(COLOURS), "players")
    pairs = [checks.items(seat, place, 2, 2, "texts, a colour and a person") for seat in seats]
    colours = _players([colour for colour, _ in pairs], place)
    return tuple(zip(colours, (_text(who, place) for _, who in pairs), strict=True))


def _text(value: Any, place: str) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise checks.wrong(place, value, "text in quotes")
    return value.strip()


def _sector_count(key: str, value: Any, place: str) -> int:
    return checks.whole(value, place, 0, MOST_SECTORS_OF_A_RESULT)


def _learned_switch(key: str, value: Any, place: str) -> str:
    if not key.startswith(("key:", "mouse:", "joy:")):
        fix = 'Write "key:f5", "mouse:right" or "joy:2".'
        raise BadInput(f"{quoted(place)} names no switch. {fix}")
    return checks.word(value, place, get_args(Role))

"""Reads and checks the settings file, and changes one key of it."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Struct

from companion import games
from companion.core import checks
from companion.core.chance import Round
from companion.core.errors import BadInput, printable, quoted, suggestion
from companion.core.settings import (
    COLOURS,
    MOST_SECTORS_OF_A_RESULT,
    PERSON_KEYS,
    SECTIONS,
    GameSettings,
    Key,
    LayoutKind,
    Person,
    Role,
    Settings,
    Timings,
    WheelSettings,
)
from companion.core.wheel import Wheel
from companion.files.writing import write_whole
from companion.games.plain_wheels import PLAIN_WHEELS
from companion.log import log
from companion.shipped.words import languages
from companion.storage.typed.text import parse_toml, read_toml
from companion.storage.typed.toml_edit import edited_toml, update_toml
from companion.storage.wheels.names import WHEEL_ENDINGS, wheel_name

_PLAIN_KEYS = ("play", "lock", "shutdown_minutes")
MOST_LETTERS = 40
TOP_KEYS = (
    "game",
    "language",
    "players",
    *_PLAIN_KEYS,
    *SECTIONS,
    "switches",
    "people",
    "wheels",
    *games.GAME_IDS,
)


def load_settings(path: Path, strict: bool = False) -> Settings:
    """A switch timing out of range becomes the nearest one that works, unless `strict`."""
    with suppress(OSError):
        if path.exists():
            return check_settings(read_toml(path), path, strict)
    return Settings()


def save_setting(path: Path, key: tuple[str, ...], value: Any) -> None:
    update_toml(path, {key: value})


def save_if_good(path: Path, changes: Mapping[Key, Any]) -> Settings:
    """All of them or, with BadInput, none."""
    text = edited_toml(path, changes)
    settings = check_settings(parse_toml(text), path, strict=False)
    write_whole(path, text.encode())
    return settings


def check_settings(document: Mapping[str, Any], path: Path, strict: bool) -> Settings:
    reader = _Reader()
    settings = reader.read(document)
    if faults := reader.faults + (reader.mended if strict else []):
        raise BadInput("\n".join(f"{path}: {fault}" for fault in faults))
    for fault in reader.mended:
        log.warning("%s: %s The nearest is used.", path, fault)
    return settings


class _Reader:
    """Gathers every fault, so that one reading of the messages mends the file."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.mended: list[str] = []

    def read(self, document: Mapping[str, Any]) -> Settings:
        found = self._each(document, "", TOP_KEYS, self._top)
        if "input" in found:
            found["input"], found["own_input"] = found["input"]
        of_games = {name: found.pop(name) for name in games.GAME_IDS if name in found}
        settings = Settings(**found, games=of_games)
        self._check_sharing(settings)
        return settings

    def _each(
        self, table: Any, prefix: str, keys: tuple[str, ...], read: Callable[[str, Any, str], Any]
    ) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise checks.wrong(prefix[:-1], table, f"a heading, [{prefix[:-1]}], with keys below")
        found = {}
        for key, value in table.items():
            try:
                if key not in keys:
                    raise BadInput(f"{quoted(prefix + key)} is not a setting. {_hint(key, keys)}")
                found[key] = read(key, value, prefix + key)
            except BadInput as error:
                self.faults.append(str(error))
        return found

    def _top(self, key: str, value: Any, place: str) -> Any:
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
                listed = checks.items(value, place, 2, len(COLOURS), "colours")
                players = tuple(checks.word(colour, place, COLOURS) for colour in listed)
                checks.distinct(players, place, "player a colour")
                return players
            case "switches":
                names = tuple(value) if isinstance(value, dict) else ()
                return self._each(value, "switches.", names, _learned_switch)
            case "people":
                ids = tuple(value) if isinstance(value, dict) else ()
                return self._each(value, "people.", ids, self._person)
            case "wheels":
                ids = tuple(value) if isinstance(value, dict) else ()
                return self._each(value, "wheels.", ids, self._wheel)
            case "input":
                found = self._section(Timings, value, place, COLOURS)
                own = {colour: found.pop(colour) for colour in COLOURS if colour in found}
                if found.get("jack"):
                    self.faults.append("input.jack belongs to a player. Put it under [input.red].")
                return Timings(**found), own
        return SECTIONS[key](**self._section(SECTIONS[key], value, place))

    def _section(
        self, kind: type[Struct], table: Any, name: str, players: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        def read(key: str, value: Any, place: str) -> Any:
            if key in players:
                return self._section(kind, value, place)
            return self._value(kind.__annotations__[key], value, place)

        return self._each(table, f"{name}.", (*kind.__struct_fields__, *players), read)

    def _person(self, who: str, table: Any, name: str) -> Person:
        if not re.fullmatch(r"[\w-]{1,40}", who):  # It is part of a recording's file name.
            raise BadInput(f"{quoted(name)} needs a short id of letters, digits or hyphens.")

        def read(key: str, value: Any, place: str) -> Any:
            kind = (Person if key in PERSON_KEYS else Timings).__annotations__[key]
            found = self._value(kind, "none" if (key, value) == ("colour", "") else value, place)
            if key == "name" and (len(found) > MOST_LETTERS or printable(found) != found):
                raise checks.wrong(place, value, f"a name of at most {MOST_LETTERS} letters")
            return found

        found = self._each(table, f"{name}.", (*PERSON_KEYS, *Timings.__struct_fields__), read)
        own = {key: found.pop(key) for key in Timings.__struct_fields__ if key in found}
        return Person(**found, input=own)

    def _value(self, kind: Any, value: Any, place: str) -> Any:
        if place.endswith(".loops") and str(value).strip().lower() == "endless":
            return 0
        if type(None) in get_args(kind):  # None is for a key that the file leaves out.
            kind = get_args(kind)[0]
        if get_origin(kind) is Annotated:
            plain, limits = get_args(kind)
            check = checks.whole if plain is int else checks.number
            try:
                return check(value, place, limits.ge, limits.le)
            except BadInput as error:
                timing = place.startswith(("input.", "people.")) and not place.endswith("jack")
                if not timing or type(value) not in (int, float) or value != value:
                    raise
                self.mended.append(str(error))
                # No loops at all is nearest to one loop, not to the 0 that means endless.
                return plain(max(limits.ge or int(plain is int), min(limits.le, value)))
        if get_origin(kind) is Literal:
            allowed = {str(choice): choice for choice in get_args(kind)}
            return allowed[checks.word(str(value) if type(value) is int else value, place, allowed)]
        return checks.flag(value, place) if kind is bool else _text(value, place)

    def _game(self, name: str, table: Any) -> GameSettings:
        game = games.game(name)
        file_key = (game.layout.key,) if game.layout else ()

        def read(key: str, value: Any, place: str) -> Any:
            if key == "layout":
                return self._value(LayoutKind, value, place)
            if key != "wheel":
                return (_text if key in file_key else checks.flag)(value, place)
            return self._counts(game.wheel, value, place)

        keys = (*file_key, "wheel", *game.rules, *["layout"] * bool(game.unmapped))
        found = self._each(table, f"{name}.", keys, read)
        rules = {name: found[name] for name in game.rules if name in found}
        file = next((found[key] for key in file_key if key in found), "")
        return GameSettings(file, rules, found.get("wheel", {}), found.get("layout"))

    def _wheel(self, wheel_id: str, table: Any, name: str) -> WheelSettings:
        if isinstance(table, dict) and any(f".{key}" in WHEEL_ENDINGS for key in table):
            quotes = f'[wheels."{wheel_id}.{next(iter(table))}"]'
            raise BadInput(
                f"{quoted(name)}: a file's name needs quotes, as in {printable(quotes)}."
            )
        wheel_name(wheel_id, name)
        matched = PLAIN_WHEELS[wheel_id]() if wheel_id in PLAIN_WHEELS else None

        def read(key: str, value: Any, place: str) -> Any:
            if key != "counts":
                return self._value(WheelSettings.__annotations__[key], value, place)
            if matched is None:
                fix = f"Put them under [{wheel_id}.wheel]" if wheel_id in games.GAME_IDS else ""
                raise BadInput(
                    f"{place} is not for this wheel. {fix or 'Use weights in its file'}."
                )
            return self._counts(matched, value, place)

        return WheelSettings(**self._each(table, f"{name}.", WheelSettings.__struct_fields__, read))

    def _counts(self, wheel: Wheel, table: Any, place: str) -> dict[str, int]:
        keys = tuple(sector.key for sector in wheel.sectors)
        counts = self._each(table, f"{place}.", keys, _sector_count)
        if not Round(wheel.counted(counts).odds).has_a_choice:
            raise BadInput(f"{place} leaves too little to spin. Give two results a count.")
        return counts

    def _check_sharing(self, settings: Settings) -> None:
        pins = {
            f"pins.{part}": getattr(settings.pins, part) for part in settings.pins.__struct_fields__
        }
        jacks = {".".join(key): jack for key, jack in settings.jacks.items()}
        people = settings.people.items()
        seats = {f"people.{who}.colour": p.colour for who, p in people if p.colour != "none"}
        for used in (pins, jacks, seats):
            first: dict[object, str] = {}
            for key, number in used.items():
                if (other := first.setdefault(number, key)) != key:
                    self.faults.append(f"{other} and {key} are both {number}. Change one of them.")


def _hint(key: str, keys: tuple[str, ...]) -> str:
    if key in TOP_KEYS:
        return "It belongs at the top of the file, above every [heading]."
    home = next((name for name, kind in SECTIONS.items() if key in kind.__struct_fields__), None)
    return f"It belongs under [{home}]." if home else suggestion(key, keys)


def _text(value: Any, place: str) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise checks.wrong(place, value, "text in quotes")
    return value.strip()


def _sector_count(key: str, value: Any, place: str) -> int:
    return checks.whole(value, place, 0, MOST_SECTORS_OF_A_RESULT)


def _learned_switch(key: str, value: Any, place: str) -> str:
    if not key.startswith(("key:", "mouse:", "joy:")):
        raise BadInput(
            f'{quoted(place)} names no switch. Write "key:f5", "mouse:right" or "joy:2".'
        )
    return checks.word(value, place, get_args(Role))

"""Turns a wheel's file of any kind into a document: the keys that it would have as TOML."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.convert.copies import converted, notices_of_copy, read_copy
from companion.convert.plain import Workbook
from companion.core.errors import BadInput
from companion.core.notices import Notice
from companion.core.wheel import MOST_SECTORS
from companion.files.faults import Unusable, first_bytes, naming, notice_of
from companion.storage.settings.checking import TOP_KEYS, are_settings
from companion.storage.typed.text import read_text
from companion.storage.typed.toml import parse_toml
from companion.storage.wheel_names import (
    BOARD_ENDINGS,
    ENDINGS_IN_WORDS,
    SHEET_ENDINGS,
    TABLE_ENDINGS,
)
from companion.storage.wheels.keys import WHEEL_KEYS, check_sector_count
from companion.storage.wheels.lists.delimited import table_rows
from companion.storage.wheels.lists.guesses import GuessedList
from companion.storage.wheels.lists.lines import filled_lines, guess_text
from companion.storage.wheels.lists.sheets import guess_workbook
from companion.storage.wheels.lists.tables import guess_table
from companion.storage.wheels.lists.telling import list_notices

Keys = dict[str, Any]

_WORKBOOK_STARTS = (b"PK", b"\xd0\xcf\x11\xe0")
_LISTS_SECTORS = r"(?im)^[ \t]*(?:\[\[ *(?:hand\.)?sectors? *\]\]|sectors? *= *\[)"


class WheelDocument(Struct, frozen=True):
    path: Path
    keys: Keys
    """Nothing has checked them yet."""
    notices: tuple[Notice, ...] = ()
    has_plain_media: bool = False
    """Its pictures and sounds are paths of converted copies, and not names to be looked for."""
    lists: Sequence[GuessedList] = ()
    """If the file is a list, its rows and the guess that gave the keys, then any other sheets."""


def read_document(path: Path, cache: Path | None) -> WheelDocument:
    with naming(path):
        if path.suffix.lower() in BOARD_ENDINGS:
            copy = converted("board", path, cache)
            notices = notices_of_copy(copy, path)
            return WheelDocument(path, _board_keys(copy), notices, has_plain_media=True)
        if _is_workbook(path):
            workbook = read_copy(converted("workbook", path, cache), Workbook)
            return _list_document(path, guess_workbook(workbook))
    text, notices = read_text(path, cache)
    with naming(path):
        document = _text_document(path, text)
    return replace(document, notices=document.notices + notices)


def _list_document(path: Path, lists: Sequence[GuessedList]) -> WheelDocument:
    return WheelDocument(path, {"sector": lists[0].sectors}, list_notices(path, lists), lists=lists)


def _is_workbook(path: Path) -> bool:
    """The ending is not enough, because school programs save tab-separated text as `.xls`."""
    has_ending = path.suffix.lower() in SHEET_ENDINGS
    return has_ending and first_bytes(path, 4).startswith(_WORKBOOK_STARTS)


def _board_keys(copy: Path) -> Keys:
    keys = read_copy(copy, Keys)
    for sector in keys["sector"]:
        for kind in ("picture", "sound"):
            if kind in sector:
                sector[kind] = str(copy.with_name(sector[kind]))
    return keys


def _text_document(path: Path, text: str) -> WheelDocument:
    ending = path.suffix.lower()
    if ending == ".txt" and not _is_meant_as_toml(path, text):
        return _txt_document(path, text)
    if ending in (".toml", ".txt"):
        return WheelDocument(path, parse_toml(text))
    if ending in TABLE_ENDINGS + SHEET_ENDINGS:
        return _list_document(path, [guess_table(table_rows(text))])
    raise Unusable("not_a_list", f"a wheel's file name must end in {ENDINGS_IN_WORDS}.")


def _is_meant_as_toml(path: Path, text: str) -> bool:
    """Whether a `.txt` file is TOML past doubt. Notepad adds that ending to any name."""
    if path.stem.lower().endswith(".toml") and _opens_with_key(text, r"\w+"):
        return True
    return bool(re.search(_LISTS_SECTORS, text))


def _opens_with_key(text: str, key: str) -> bool:
    """Whether the first thing after any remarks is a TOML key that matches this pattern."""
    if "=" not in text:
        return False
    remarks, value = r"(?:\s|#.*)*+", "[\"'\u201c\u201e\u2018[]|true|false|\\d"
    setting, heading = rf"(?:{key}) *= *(?:{value})", rf"\[(?:{key})[\w.]*\]{remarks}\S+ *="
    return bool(re.match(f"{remarks}(?:{setting}|{heading})", text, re.IGNORECASE))


def _txt_document(path: Path, text: str) -> WheelDocument:
    """A file that resembles TOML or a table, but makes no wheel as one, is a label a line."""
    try:
        return _as_toml_or_list(path, text)
    except BadInput as fault:
        lines = filled_lines(text)
        if not 2 <= len(lines) <= MOST_SECTORS:
            raise
        notice = notice_of(path, fault, "each line is a label")
        return WheelDocument(path, {"sector": lines}, (notice,))


def _as_toml_or_list(path: Path, text: str) -> WheelDocument:
    if _opens_with_key(text, "|".join((*WHEEL_KEYS, *TOP_KEYS))):
        keys = parse_toml(text)
        has_sectors = any(isinstance(keys.get(key), list) for key in ("sector", "hand"))
        if not (has_sectors or are_settings(keys)):
            raise BadInput("it begins like TOML, but has no sectors. Add a [[sector]] for each.")
        return WheelDocument(path, keys)
    guess = guess_text(text)
    if guess.fault:
        raise guess.fault
    document = _list_document(path, [guess])
    if (count := len(document.keys["sector"])) < 2 <= len(guess.rows):
        check_sector_count(count, "a row with a label")
    return document


def sector_tables(keys: Keys) -> list[Keys]:
    """The tables of all sectors, among keys that have not been checked and may hold anything."""
    hands = [keys, *_tables_in(keys.get("hand"))]
    return [sector for hand in hands for sector in _tables_in(hand.get("sector"))]


def _tables_in(value: object) -> list[Keys]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []

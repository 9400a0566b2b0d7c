"""From a file of any kind to its table of keys, as a TOML wheel would spell it."""

import re
from pathlib import Path
from typing import Any, Literal

import msgspec

from companion.files.faults import Unusable, naming, plain_file
from companion.storage.settings.file import TOP_KEYS
from companion.storage.typed.text import parse_toml, read_text
from companion.storage.wheels.lists.headings import heads_names, is_category
from companion.storage.wheels.names import (
    BOARD_ENDINGS,
    ENDINGS_IN_WORDS,
    SHEET_ENDINGS,
    TABLE_ENDINGS,
)

WHEEL_KEYS = ("name", "no_repeats", "deck", "hands", "throws", "sector", "hand")
INVISIBLE = "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]"
_SECTORS = r"(?im)^[ \t]*(?:\[\[ *(?:hand\.)?sectors? *\]\]|sectors? *= *\[)"


def read_document(path: Path, cache: Path | None) -> dict[str, Any]:
    """A `picture` or `sound` is a name to look for, or the `Path` of a copy that is ready."""
    ending = path.suffix.lower()
    if ending in BOARD_ENDINGS or (ending in SHEET_ENDINGS and not _is_text(path)):
        with naming(path):
            return _imported("board" if ending in BOARD_ENDINGS else "sheet", path, cache)
    text = read_text(path)
    with naming(path):
        if is_toml(path, text):
            return parse_toml(text)
        if ending in TABLE_ENDINGS + SHEET_ENDINGS:
            from companion.storage.wheels.lists.delimited import table_labels

            return {"sector": table_labels(text)}
        if ending == ".txt":
            return {"sector": _lines(text)}
        raise Unusable("not_a_list", f"a wheel's file name must end in {ENDINGS_IN_WORDS}.")


def read_as_lines(path: Path) -> dict[str, Any]:
    """A label a line, for a list that only resembles a table or TOML. TOML itself has none."""
    text = read_text(path)
    meant = path.stem.lower().endswith(".toml") or re.search(_SECTORS, text)
    return {"sector": [] if meant and is_toml(path, text) else _filled_lines(text)}


def is_toml(path: Path, text: str) -> bool:
    """Notepad adds .txt to whatever name it is given, so what such a file holds decides."""
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() == ".toml"
    if "=" not in text and "[" not in text:
        return False
    key = r"\w+" if path.stem.lower().endswith(".toml") else "|".join((*WHEEL_KEYS, *TOP_KEYS))
    value = "[\"'\u201c\u201e\u2018[]|true|false|\\d"
    if re.search(_SECTORS, text):
        return True
    opening = rf"(?:\s|#.*)*+(?:(?:{key}) *= *(?:{value})|\[(?:{key})[\w.]*\](?:\s|#.*)*+\S+ *=)"
    return bool(re.match(opening, text, re.IGNORECASE))


def _is_text(path: Path) -> bool:
    """School programs save tab-separated text as `.xls`."""
    with naming(path):
        plain_file(path)
        with path.open("rb") as file:
            return not file.read(4).startswith((b"PK", b"\xd0\xcf\x11\xe0"))


def _imported(kind: Literal["board", "sheet"], path: Path, cache: Path | None) -> dict[str, Any]:
    from companion.convert.copies import converted

    copy = converted(kind, path, cache)
    try:
        document = msgspec.json.decode(copy.read_bytes(), type=dict[str, Any])
    except msgspec.DecodeError:
        copy.unlink()
        raise Unusable("damaged", "its copy in the cache was damaged. Try again.") from None
    for sector in document["sector"]:
        for key in ("picture", "sound"):
            if key in sector:
                sector[key] = copy.with_name(sector[key])
    return document


def _filled_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if re.sub(INVISIBLE, "", line).strip()]


def _lines(text: str) -> list[str]:
    lines = _filled_lines(text)
    if "\t" in text or (re.search("(?i)name|nom", text) and re.search("[;|,]", text)):
        from companion.storage.wheels.lists.delimited import labels_if_table

        if (labels := labels_if_table(text)) is not None:
            return labels
    hashes = sum(line.lstrip().startswith("#") for line in lines)
    if len(lines) > 2 and hashes == 1 and re.match(r"\s*#+ ", lines[0]):
        del lines[0]
    if len(lines) > 2 and re.search("(?i)name|nom", lines[0]) and heads_names(lines[0]):
        return lines if any(map(is_category, lines)) else lines[1:]
    return lines


def sector_tables(document: dict[str, Any]) -> list[dict[str, Any]]:
    """Of a file that has not been checked, and may hold anything."""

    def tables(value: object) -> list[dict[str, Any]]:
        return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []

    return [
        s for hand in (document, *tables(document.get("hand"))) for s in tables(hand.get("sector"))
    ]

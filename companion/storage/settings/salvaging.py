"""Makes usable settings of a file with mistakes, for work that cannot wait until it is mended."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.core.errors import BadInput
from companion.core.settings import Key, Settings
from companion.storage.settings.checking import check_settings
from companion.storage.typed.text import read_text
from companion.storage.typed.toml import parse_toml
from companion.storage.typed.toml_edit import with_changes

_MOST_BAD_LINES = 50


class UsableSettings(Struct, frozen=True):
    text: str
    document: dict[str, Any]
    settings: Settings
    has_mistakes: bool = False
    """Whether the file has lines or keys that the text lacks."""


def usable_settings(path: Path, cache: Path | None) -> UsableSettings:
    try:
        typed = read_text(path, cache).value if path.exists() else ""
    except BadInput:
        return UsableSettings("", {}, Settings(), has_mistakes=True)
    text = _readable(typed)
    if bad_keys := list(_bad_keys(parse_toml(text), path)):
        text = with_changes(text, dict.fromkeys(bad_keys))
    document = parse_toml(text)
    return UsableSettings(text, document, check_settings(document, path).value, text != typed)


def _readable(typed: str) -> str:
    """The text with each line that is no TOML made into a remark."""
    lines = typed.split("\n")
    for _ in range(_MOST_BAD_LINES):
        try:
            parse_toml("\n".join(lines))
        except BadInput as fault:
            _set_aside(lines, int(re.findall(r"\d+", str(fault))[0]) - 1)
        else:
            return "\n".join(lines)
    return ""


def _set_aside(lines: list[str], bad: int) -> None:
    """Makes a remark of a line. A heading takes its keys along, or another table would get them."""
    said = [n for n in range(bad + 1) if lines[n].strip()[:1] not in ("", "#")]
    # A bracket that is left open is only noticed further on.
    left_open = [n for n in said if lines[n].count("[") > lines[n].count("]")]
    is_open = sum(lines[n].count("[") - lines[n].count("]") for n in said) > 0
    bad = (left_open if is_open else said or [bad])[-1]
    end = bad + 1
    if _is_heading(lines[bad]):
        end = next((n for n in range(end, len(lines)) if _is_heading(lines[n])), len(lines))
    lines[bad:end] = (f"# {line}" for line in lines[bad:end])


def _is_heading(line: str) -> bool:
    return line.lstrip().startswith("[")


def _bad_keys(document: dict[str, Any], path: Path) -> Iterator[Key]:
    """Yields the keys that the settings are good without, by adding one after another."""
    good: dict[str, Any] = {}

    def is_good(whole: dict[str, Any]) -> bool:
        try:
            check_settings(whole, path)
        except BadInput:
            return False
        return True

    def add(table: dict[str, Any], into: dict[str, Any], place: Key) -> Iterator[Key]:
        for key, value in table.items():
            into[key] = value
            if is_good(good):
                continue
            into[key] = {}
            if isinstance(value, dict) and is_good(good):
                yield from add(value, into[key], (*place, key))
            else:
                del into[key]
                yield (*place, key)

    if not is_good(document):
        yield from add(document, good, ())

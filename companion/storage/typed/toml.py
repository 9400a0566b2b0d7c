"""Reads TOML as people type it, and explains its mistakes in their words."""

import re
import tomllib
from pathlib import Path
from typing import Any

from companion.core.errors import BadInput, quoted
from companion.core.notices import Reading
from companion.files.faults import naming
from companion.storage.typed.text import read_text
from companion.storage.typed.toml_repair import tidy_toml

_SET_TWICE = "This is set twice; capitals make no difference. Remove one."
_FIXES = {
    "twice": _SET_TWICE,
    "overwrite": _SET_TWICE,
    "Duplicate": _SET_TWICE,
    "Invalid value": 'Write a number, true, false, or text in quotes, as in name = "Red".',
    "Expected '='": 'Write a name without spaces, then = and a value, as in name = "Red".',
    "Expected ']": "Write a heading as one word in brackets, as in [spin] or [[sector]].",
    "Unclosed": "Put commas between the items, and close the bracket.",
    "Expected newline": "Give each value a line of its own, and put text in quotes.",
    "Invalid statement": "Start the line with a name, a [heading], or # for a remark.",
}
"""What to tell the family, by a few words of the parser's complaint."""


def read_toml(path: Path, cache: Path | None) -> Reading[dict[str, Any]]:
    text, notices = read_text(path, cache)
    with naming(path):
        return Reading(parse_toml(text), notices)


def parse_toml(typed: str) -> dict[str, Any]:
    """The tables of this text, with their keys in lower case."""
    try:
        return tomllib.loads(tidy_toml(typed))
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), typed) from None


def _explained(complaint: str, typed: str) -> BadInput:
    lines = typed.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    fixes = (fix for sign, fix in _FIXES.items() if sign in complaint)
    fix = next(fixes, "Check that its quotes and brackets come in pairs.")
    return BadInput(f"line {number}: cannot read {quoted(lines[number - 1].strip())}. {fix}")

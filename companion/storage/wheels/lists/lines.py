"""Finds the labels in a list that has one to a line."""

import re

from companion.storage.wheels.keys import as_seen
from companion.storage.wheels.lists.headings import heads_names, is_category


def filled_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if as_seen(line)]


def without_heading(lines: list[str]) -> list[str]:
    """The lines without a first one such as "# Saturday" or "Name", if two or more are left."""
    hashes = [line for line in lines if line.lstrip().startswith("#")]
    if len(lines) > 2 and len(hashes) == 1 and re.match(r"\s*#+ ", lines[0]):
        lines = lines[1:]
    if len(lines) > 2 and _is_heading_of_names(lines[0]) and not any(map(is_category, lines)):
        return lines[1:]
    return lines


def _is_heading_of_names(line: str) -> bool:
    return bool(re.search("(?i)name|nom", line)) and heads_names(line)

"""Guesses which columns of a table make the labels, and which is a count."""

import re
from collections import Counter
from itertools import permutations

from companion.convert.plain import Row
from companion.storage.wheels.lists.guesses import is_a_count, weight_of
from companion.storage.wheels.lists.headings import heading

_SAMPLE_ROWS = 20
_NOT_WORDS = r"\S+@\S+|\d+\.?[ -]\w{3,9}\.?[ -]\d+|[\d.,]+e[-+]?\d+|true|false|n/a|nan|inf|#\S+"
_WAYS_TO_NAME = (
    ("first", "last"), ("first", "long"), ("first", "name"), ("name", "last"),
    ("name",), ("first",), ("last",), ("person",),
)  # fmt: skip
"""The best is first. Beside "Vorname", "Name" is the last name; beside "Surname", the first."""


def headed_as_names(head: Row, body: list[Row]) -> tuple[tuple[int, ...], bool]:
    """The columns of the name, and whether another was headed alike."""
    found: dict[str | None, list[int]] = {}
    for column, cell in head.cells.items():
        found.setdefault(heading(cell), []).append(column)
    kinds = next(way for way in _WAYS_TO_NAME if all(kind in found for kind in way))
    name = tuple(min(found[kind], key=lambda column: len(head.cells[column])) for kind in kinds)
    return _without_repeat(name, body), any(len(found[kind]) > 1 for kind in kinds)


def _without_repeat(name: tuple[int, ...], body: list[Row]) -> tuple[int, ...]:
    """The columns of names, or just one if it turns out to hold the other's part as well."""
    for part, whole in permutations(name, 2):
        if all(row.cells.get(part, "") in row.cells.get(whole, "") for row in body):
            return (whole,)
    return name


def headed_as_count(head: Row, kept: list[Row], name: tuple[int, ...]) -> int | None:
    """The first column that is headed as a count, and whose cells would make a wheel."""
    for column, cell in head.cells.items():
        if column in name or heading(cell) != "count":
            continue
        if all(is_a_count(row, column) for row in kept):
            on_the_wheel = [row for row in kept if re.search("[1-9]", weight_of(row, column))]
            if len(on_the_wheel) > 1 and any(column in row.cells for row in kept):
                return column
    return None


def with_words(rows: list[Row]) -> list[int]:
    """The columns that could hold names. If the table has only one, that does."""
    filled = cells_by_column(rows)
    return [column for column in filled if len(filled) == 1 or _mostly_words(filled[column])]


def likeliest_without_words(rows: list[Row], head: Row | None) -> list[int]:
    """The first column that neither numbers the rows nor is a count, or else the very first."""
    filled, titles = cells_by_column(rows), head.cells if head else {}
    others = [
        column
        for column, cells in filled.items()
        if not counts_from_one(cells) and heading(titles.get(column, "")) != "count"
    ]
    return (others or list(filled))[:1]


def cells_by_column(rows: list[Row]) -> dict[int, list[str]]:
    """The cells of each column, without the titles above, which may be in a column apart."""
    usual = usual_width(rows)
    first = next(index for index, row in enumerate(rows) if len(row.cells) >= usual)
    columns: dict[int, list[str]] = {}
    for row in rows[first:]:
        for column, cell in row.cells.items():
            columns.setdefault(column, []).append(cell)
    return dict(sorted(columns.items()))


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def is_words(cell: str) -> bool:
    """Whether it could be a name, and is not a number, a date, an address or a group's letter."""
    cell = cell[:100]
    wordy = re.search(r"[^\W\d_]{2}|[\u2600-\U0010ffff](?<!\d)", cell)
    return bool(wordy) and not re.fullmatch(_NOT_WORDS, cell, re.IGNORECASE)


def _mostly_words(cells: list[str]) -> bool:
    below = cells[1:_SAMPLE_ROWS] or cells  # The first may be a heading.
    return 2 * sum(map(is_words, below)) > len(below)


def counts_from_one(cells: list[str]) -> bool:
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"(\d{1,9})[.)]?", cell))]
    return len(numbers) >= max(2, len(cells) - 2) and numbers == list(range(1, len(numbers) + 1))

"""Splits text into a table, whichever separator and quotes it was saved with."""

import csv
import re
from io import StringIO
from itertools import islice

from companion.convert.plain import MOST_CELLS, Row, filled_rows, too_many_cells
from companion.core.errors import quoted
from companion.files.faults import Unusable
from companion.storage.wheels.lists.columns import HEADING_ROWS, heading_row, labels_in
from companion.storage.wheels.lists.headings import heading, heads_names

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_END = "\x1e"
"""Both are control characters, which the reader of text has refused."""
_SAMPLE_LETTERS = 20_000
_SAMPLE_ROWS = 100


def table_labels(text: str) -> list[str]:
    """The labels of a CSV file, which is a table whatever it holds."""
    text, separators = _without_excel_hint(text)
    return _labels(text, _separator(text, separators))


def labels_if_table(text: str) -> list[str] | None:
    """The labels of a `.txt` file if it is a table: by its tabs, or under a heading of names."""
    if "\t" not in text and not (re.search("(?i)name|nom", text) and re.search("[;|,]", text)):
        return None
    text, separators = _without_excel_hint(text)
    separator = _separator(text, separators)
    if separator != "\t" and not _has_names(_sample(text, separator)):
        separator = _separator(text, "\t")
    if separator == _NO_SEPARATOR:
        return None
    # "Owl<tab>Brown" and "Team<tab>1" are one label each.
    rows = _sample(text, separator)
    headed = heading_row(rows) or _has_another_heading(rows)
    may_be_lines = not headed and all(len(row.cells) < 3 for row in rows)
    try:
        labels = _labels(text, separator)
    except Unusable as error:
        if may_be_lines and error.reason != "too_big":
            return None
        raise
    return None if may_be_lines and len(set(labels)) < len(labels) else labels


def _has_another_heading(rows: list[Row]) -> bool:
    """Whether the first row has a word such as "Group" that the last row does not repeat."""
    if not rows:
        return False
    only_above = set(rows[0].cells.values()) - set(rows[-1].cells.values())
    return any(map(heading, only_above))


def _has_names(rows: list[Row]) -> bool:
    head = heading_row(rows)
    return bool(head and any(map(heads_names, head.cells.values())))


def _without_excel_hint(text: str) -> tuple[str, str]:
    hint = re.match(r'"?sep=([^\w"\n])"?[ ,;]*$', text, re.IGNORECASE | re.MULTILINE)
    return (text[hint.end() :], hint[1]) if hint else (text, _SEPARATORS)


def _separator(text: str, separators: str) -> str:
    """The separator that splits a heading of names and rows below it; else the commonest."""
    best, best_score = _NO_SEPARATOR, (False, 0.5)
    for separator in (separator for separator in separators if separator in text):
        table = _split(text[:_SAMPLE_LETTERS], separator, _SAMPLE_ROWS)
        rows = filled_rows(table)
        if head := heading_row(rows):
            rows = [row for row in rows if row.number >= head.number]
        if separator == "\t" and not head:  # Indenting makes no table.
            split = [len(row.cells) > 1 for row in rows]
        else:
            split = [len(table[row.number - 1]) > 1 for row in rows]
        if head and not (split[0] and (any(split[1:]) or len(split) == 1)):
            continue
        score = bool(head), split.count(True) / max(1, len(split))
        if score > best_score:
            best, best_score = separator, score
    return best


def _sample(text: str, separator: str) -> list[Row]:
    return filled_rows(_split(text[:_SAMPLE_LETTERS], separator, _SAMPLE_ROWS))


def _split(text: str, separator: str, most: int | None = None) -> list[list[str]]:
    # An apostrophe is a quote only where it opens and closes the text of every row.
    lines = [line for line in text[:_SAMPLE_LETTERS].split("\n")[:HEADING_ROWS] if line.strip()]
    single = '"' not in text and all(
        re.search(r"(?:^|[\t;|,]) *'[^']*' *(?:$|[\t;|,])", line) for line in lines[1:] or lines
    )
    reader = csv.reader(
        StringIO(text), delimiter=separator, quotechar="'" if single else '"', skipinitialspace=True
    )
    try:
        return list(islice(reader, most))
    except csv.Error:
        fault = f"line {reader.line_num}: a cell is far too long"
        raise Unusable("mistake", f"{fault}. Check that quotes come in pairs.") from None


def _labels(text: str, separator: str) -> list[str]:
    *table, last = _split(f"{text.rstrip()}\n{_END}", separator, MOST_CELLS + 1)
    rows = filled_rows(table)
    if len(table) == MOST_CELLS:
        raise too_many_cells()
    if last != [_END]:
        raise Unusable("mistake", f"row {len(table) + 1}: a quote is never closed. Add its twin.")
    if head := heading_row(rows):
        width = len(table[head.number - 1])
        for row in rows:
            if row.number > head.number and max(row.cells) >= width:
                raise Unusable(
                    "column",
                    f"row {row.number} has more cells than the heading. "
                    f"Put a cell that holds {quoted(separator)} in quotes, or head each column.",
                )
    return labels_in(rows)

"""Splits text into a table, whichever separator and quotes it was saved with."""

import csv
import re
from io import StringIO
from itertools import islice

from companion.convert.plain import MOST_CELLS, Row, filled_rows, too_many_cells
from companion.files.faults import Unusable
from companion.storage.wheels.lists.headings import heads_names
from companion.storage.wheels.lists.rows import HEADING_ROWS, heading_row

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_END = "\x1e"
"""Both are control characters, which the reader of text has refused."""
_SAMPLE_LETTERS = 20_000
_SAMPLE_ROWS = 100


def table_rows(text: str) -> list[Row]:
    """The rows of a CSV file, which is a table whatever it holds."""
    return split_rows(text, _separator(*_without_excel_hint(text)))


def separator_if_table(text: str) -> str:
    """The separator of a `.txt` file that has tabs, or a heading of names; else it is empty."""
    if "\t" not in text and not (re.search("(?i)name|nom", text) and re.search("[;|,]", text)):
        return ""
    text, separators = _without_excel_hint(text)
    separator = _separator(text, separators, may_head_be_short=False)
    if separator != "\t" and not _has_names(_sample(text, separator)):
        separator = _separator(text, "\t")
    return "" if separator == _NO_SEPARATOR else separator


def split_rows(text: str, separator: str) -> list[Row]:
    text, _ = _without_excel_hint(text)
    *table, last = _split(f"{text.rstrip()}\n{_END}", separator, MOST_CELLS + 1)
    rows = filled_rows(table)
    if len(table) == MOST_CELLS:
        raise too_many_cells()
    if last != [_END]:
        raise Unusable("mistake", f"row {len(table) + 1}: a quote is never closed. Add its twin.")
    return rows


def _has_names(rows: list[Row]) -> bool:
    head = heading_row(rows)
    return bool(head and any(map(heads_names, head.cells.values())))


def _without_excel_hint(text: str) -> tuple[str, str]:
    hint = re.match(r'"?sep=([^\w"\n])"?[ ,;]*$', text, re.IGNORECASE | re.MULTILINE)
    return (text[hint.end() :], hint[1]) if hint else (text, _SEPARATORS)


def _separator(text: str, separators: str, may_head_be_short: bool = True) -> str:
    """The separator that splits a heading of names and rows below it; else the commonest."""
    best, best_score = _NO_SEPARATOR, (False, 0.5)
    for separator in (separator for separator in separators if separator in text):
        rows = _sample(text, separator)
        if head := heading_row(rows):
            rows = [row for row in rows if row.number >= head.number]
        if separator == "\t" and not head:  # Indenting makes no table.
            split = [len(row.cells) > 1 for row in rows]
        else:
            split = [row.width > 1 for row in rows]
        splits_the_heading = bool(head) and split[0] and (any(split[1:]) or len(split) == 1)
        # Under a lone "Name", "Brown, Owl" is one cell and "Brown;Owl" is two.
        is_in_every_row = len(split) > 2 and all(split[1:]) and f"{separator} " not in text
        if head and not (splits_the_heading or (may_head_be_short and is_in_every_row)):
            continue
        score = splits_the_heading, split.count(True) / max(1, len(split))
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

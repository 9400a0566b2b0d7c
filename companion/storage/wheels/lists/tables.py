"""Guesses what a table holds, whether it came from text or from a spreadsheet."""

import re

from msgspec.structs import replace

from companion.convert.plain import Row
from companion.core.errors import quoted
from companion.files.faults import Unusable
from companion.storage.wheels.lists import columns
from companion.storage.wheels.lists.guesses import GuessedList, ListChoice, label_of, leaving_out
from companion.storage.wheels.lists.headings import (
    are_words_to_spell,
    heading,
    heads_names,
    is_category,
)
from companion.storage.wheels.lists.rows import (
    below_titles,
    doubtful,
    heading_row,
    other_heading_row,
    without_extras,
)

_SPREADSHEETS_ERROR = r"#(?:N/[AV]|NV|[A-Z/0]{3,8}[!?])"


def guess_table(rows: list[Row]) -> GuessedList:
    if head := heading_row(rows):
        return _under_a_heading_of_names(rows, head)
    if len(rows) < 2:  # A list written across is one written down.
        cells = [cell for row in rows for cell in row.cells.values()]
        down = [Row(number, {0: cell}) for number, cell in enumerate(cells, 1)]
        return GuessedList(down, ListChoice(name=(0,)))
    return _with_no_heading_of_names(rows)


def _under_a_heading_of_names(rows: list[Row], head: Row) -> GuessedList:
    body = [row for row in rows if row.number > head.number and row.cells != head.cells]
    name, is_guessed = columns.headed_as_names(head, body)
    overflowing = [row for row in body if max(row.cells) >= head.width]
    is_heading_short = len(overflowing) == len(body) and name == (head.width - 1,)
    if body and is_heading_short:  # "Name" stands above both parts of the name.
        beyond = [column for column in columns.with_words(body) if column >= head.width]
        name, is_guessed, overflowing = (*name, *beyond[:1]), True, []
    guess = _guess(rows, head, body, name, is_guessed)
    if overflowing:
        fault = f"row {overflowing[0].number} has more cells than the heading"
        fix = "Put quotes round a cell that holds the separator, or head each column."
        doubted = (*guess.doubted, *(row.number for row in overflowing))
        return replace(guess, doubted=doubted, fault=Unusable("column", f"{fault}. {fix}"))
    return replace(guess, heading=None) if _may_be_a_label(head, guess.labels) else guess


def _may_be_a_label(head: Row, labels: list[str]) -> bool:
    """Whether a heading could be one more item, as "Player" could above a single column."""
    first, *others = head.cells.values()
    if others:
        return False
    return (
        not heads_names(first) or any(map(is_category, labels)) or are_words_to_spell(first, labels)
    )


def _with_no_heading_of_names(rows: list[Row]) -> GuessedList:
    filled, wordy = columns.cells_by_column(rows), columns.with_words(rows)
    if len(wordy) != 1 and (head := other_heading_row(rows)):
        body = [row for row in rows if row.number > head.number]
        unknown = [column for column in wordy if not heading(head.cells.get(column, ""))]
        name = tuple(unknown or wordy or columns.likeliest_without_words(body, head))[:2]
        return _guess(rows, head, body, name, is_name_guessed=True)
    name = tuple(wordy or columns.likeliest_without_words(rows, None))[:2]
    body, is_first_doubted = below_titles(rows, name)
    above = [row for row in rows if row.number < body[0].number and len(row.cells) > 1]
    head = above[-1] if above and name[0] in above[-1].cells else None
    guess = _guess(rows, head, body, name, is_name_guessed=len(filled) > 1)
    if head and not any(map(heading, head.cells.values())):
        guess = replace(guess, heading=None)
    if is_first_doubted:
        return replace(guess, doubted=tuple(sorted({body[0].number, *guess.doubted})))
    return guess


def _guess(
    rows: list[Row], head: Row | None, body: list[Row], name: tuple[int, ...], is_name_guessed: bool
) -> GuessedList:
    kept = without_extras(body, name)
    count = columns.headed_as_count(head, kept, name) if head else None
    errors = [
        row
        for row in kept
        if any(re.fullmatch(_SPREADSHEETS_ERROR, row.cells.get(column, "")) for column in name)
    ]
    return GuessedList(
        rows,
        ListChoice(name, count, leaving_out(rows, kept)),
        head.number if head else None,
        tuple(sorted({row.number for row in (*doubtful(kept, name, count), *errors)})),
        is_name_guessed,
        _spreadsheets_error(errors[0], name) if errors else None,
    )


def _spreadsheets_error(row: Row, name: tuple[int, ...]) -> Unusable:
    fault = f"row {row.number}: {quoted(label_of(row, name))} is a spreadsheet's error, not a label"
    return Unusable("mistake", f"{fault}. Mend the formula, or type the label.")

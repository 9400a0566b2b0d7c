"""Finds the labels in a table, whether it came from text or from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, permutations

from companion.convert.plain import Row
from companion.core.errors import quoted
from companion.files.faults import Unusable
from companion.storage.wheels.lists.headings import heading, is_foot, is_title

HEADING_ROWS = 20
"""The heading may be this far down."""
_HEAD_IT = 'Put "Name" above the labels.'
_NOT_WORDS = r"\S+@\S+|\d+\.?[ -]\w{3,9}\.?[ -]\d+|[\d.,]+e[-+]?\d+|true|false|n/a|nan|inf|#\S+"


def labels_in(rows: list[Row]) -> list[str]:
    """The labels of a table.

    They are the column that is headed as names, or first and last name together. With no such
    heading, they are the only column of words.
    """
    if head := heading_row(rows):
        body = [row for row in rows if row.number > head.number and row.cells != head.cells]
        columns = _without_repeat(_name_columns(head), body)
    elif len(rows) == 1:  # A list written across.
        return list(rows[0].cells.values())
    elif rows:
        columns = [_only_column(rows)]
        body = _below_titles(rows, columns[0])
    else:
        return []
    while body and _is_foot_row(body[-1], body[0], columns):
        body.pop()
    return [label for row in body if (label := _label(row, columns))]


def heading_row(rows: list[Row]) -> Row | None:
    """The row that heads a column as names. Details above it may hold such a word too."""
    best, best_score = None, (0, 0)
    for index, row in enumerate(rows[:HEADING_ROWS]):
        kinds = [kind for cell in row.cells.values() if (kind := heading(cell))]
        score = len(kinds), len(row.cells)
        if set(kinds) - {"other"} and score > best_score and _may_head(rows, index, kinds):
            best, best_score = row, score
    return best


def _may_head(rows: list[Row], index: int, kinds: Sequence[str]) -> bool:
    """Whether this row can be the heading. Among rows like itself, "Name" is one more item."""
    row = rows[index]
    if len(kinds) > 1 or index == 0:
        return True
    above = rows[index - 1]
    set_apart = above.number < row.number - 1 or len(above.cells) < len(row.cells)
    return set_apart or all(_has_title(earlier) for earlier in rows[:index])


def _name_columns(head: Row) -> list[int]:
    found: dict[str | None, list[int]] = {}
    for column, cell in head.cells.items():
        found.setdefault(heading(cell), []).append(column)
    # Beside "Vorname", a plain "Name" is the last name; beside "Surname", the first.
    pairs = (("first", "last"), ("first", "name"), ("name", "last"))
    ways = (*pairs, ("name",), ("first",), ("last",), ("person",))
    kinds = next(way for way in ways if all(kind in found for kind in way))
    for kind in kinds:
        if len(found[kind]) > 1:
            both = " and ".join(quoted(head.cells[column]) for column in found[kind][:2])
            fault = f"row {head.number}: two columns are headed as names, {both}"
            raise Unusable("column", f"{fault}. Rename or delete one.")
    return [found[kind][0] for kind in kinds]


def _without_repeat(columns: list[int], body: list[Row]) -> list[int]:
    """The columns of names, or just one if it turns out to hold the other's part as well."""
    if len(columns) != 2:
        return columns
    for part, whole in permutations(columns):
        if all(row.cells.get(part, "") in row.cells.get(whole, "") for row in body):
            return [whole]
    return columns


def _only_column(rows: list[Row]) -> int:
    columns = _columns(rows)
    found = [column for column in columns if len(columns) == 1 or _mostly_words(columns[column])]
    if not found:
        raise _no_column()
    if len(found) > 1:
        both = " and ".join(quoted(columns[column][0]) for column in found[:2])
        fault = f"the labels could be in more than one column, as those with {both}"
        raise Unusable("column", f"{fault}. {_HEAD_IT}")
    return found[0]


def _no_column() -> Unusable:
    return Unusable("column", f"no column holds words. {_HEAD_IT}")


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    """The cells of each column, without the titles above, which may be in a column apart."""
    usual = _usual_width(rows)
    first = next(index for index, row in enumerate(rows) if len(row.cells) >= usual)
    columns: dict[int, list[str]] = {}
    for row in rows[first:]:
        for column, cell in row.cells.items():
            columns.setdefault(column, []).append(cell)
    return dict(sorted(columns.items()))


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _is_words(cell: str) -> bool:
    """Whether it could be a name, and is not a number, a date, an address or a group's letter."""
    cell = cell[:100]
    wordy = re.search(r"[^\W\d_]{2}|[\u2600-\U0010ffff](?<!\d)", cell)
    return bool(wordy) and not re.fullmatch(_NOT_WORDS, cell, re.IGNORECASE)


def _mostly_words(cells: list[str]) -> bool:
    below = cells[1:HEADING_ROWS] or cells  # The first may be a heading.
    return 2 * sum(map(_is_words, below)) > len(below)


def _counts_from_one(cells: list[str]) -> bool:
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"(\d{1,9})[.)]?", cell))]
    return len(numbers) >= max(2, len(cells) - 2) and numbers == list(range(1, len(numbers) + 1))


def _below_titles(rows: list[Row], labels: int) -> list[Row]:
    """The rows from the first label on, given the column that the labels are in.

    A row that may as well be a title as a label is refused, since either guess could be wrong.
    """
    columns = _columns(rows)
    others = [column for column in columns if column != labels and len(columns[column]) > 1]
    numbered = [column for column in others if _counts_from_one(columns[column])]
    for index, row in enumerate(rows[:HEADING_ROWS]):
        below, beside = rows[index + 1 :], [row.cells.get(column, "") for column in others]
        above_one = any(not row.cells.get(column, "")[:1].isdigit() for column in numbered)
        if above_one or any(map(heading, beside)) or _is_title_row(row, below, labels):
            continue
        headlike = beside and all(map(_is_words, beside))
        bare = beside and not any(beside) and all(len(later.cells) > 1 for later in below)
        if headlike or bare or (index == 0 and _stands_apart(row, below)):
            fault = f"row {row.number}: {quoted(row.cells[labels])} could be a heading or a label"
            raise Unusable("column", f"{fault}. {_HEAD_IT}")
        return rows[index:]
    raise _no_column()


def _is_title_row(row: Row, below: list[Row], labels: int) -> bool:
    """Whether the row differs from those below it in the way that a title does."""
    if labels not in row.cells:
        return True
    cell, later = row.cells[labels], [other.cells.get(labels, "") for other in below[:100]]
    if _has_title(row) and len(below) > 1 and not any(map(_has_title, below)):
        return True
    if _is_words(cell) and len(later) > 1 and all(other.isdigit() for other in later):
        return True
    dated = re.search(r"\w \d", cell) and not re.search(r"\d", "".join(later))
    return bool(dated) and _stands_apart(row, below)


def _has_title(row: Row) -> bool:
    return is_title(next(iter(row.cells.values())))


def _stands_apart(row: Row, below: list[Row]) -> bool:
    """Whether the row is a single cell above the table's only empty row."""
    gaps = [after.number - before.number > 1 for before, after in pairwise([row, *below])]
    return len(row.cells) == 1 and len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def _is_foot_row(row: Row, first: Row, columns: list[int]) -> bool:
    """Whether the row is a total or a page number, in a list that is not one of pages."""
    if not any(column in row.cells for column in columns):
        return True
    lead = next(iter(row.cells.values()))
    with_figures = len(first.cells) > 1 or re.search(r"\d", lead)  # "Sum" alone is a word.
    return bool(with_figures) and is_foot(lead) and not any(map(is_foot, first.cells.values()))


def _label(row: Row, columns: list[int]) -> str:
    parts = [row.cells[column] for column in columns if column in row.cells]
    for part in parts:
        if re.fullmatch(r"#(?:N/[AV]|NV|[A-Z/0]{3,8}[!?])", part):
            fault = f"row {row.number}: {quoted(part)} is a spreadsheet's error, not a label"
            raise Unusable("mistake", f"{fault}. Mend the formula, or type the label.")
    return " ".join(parts)

"""Guesses which rows of a table are its heading, titles and totals. One in doubt is kept."""

import re
from collections.abc import Sequence
from itertools import pairwise

from companion.convert.plain import Row
from companion.storage.wheels.lists.columns import (
    cells_by_column,
    counts_from_one,
    is_words,
    usual_width,
    with_words,
)
from companion.storage.wheels.lists.guesses import label_of
from companion.storage.wheels.lists.headings import (
    heading,
    is_foot,
    is_kind_of_list,
    is_no_pupil,
    is_relative,
    is_title,
)
from companion.storage.wheels.lists.markers import without_markers

HEADING_ROWS = 20
"""The heading may be this far down."""
_OF_NAMES = {"first", "last", "name", "person"}


def heading_row(rows: list[Row]) -> Row | None:
    """The row that heads a column as names. Details above it may hold such a word too."""
    best, best_score = None, (0, 0)
    for index, row in enumerate(rows[:HEADING_ROWS]):
        kinds = [kind for cell in row.cells.values() if (kind := heading(cell))]
        score = len(kinds), len(row.cells)
        if _OF_NAMES & set(kinds) and score > best_score and _may_head(rows, index, kinds):
            best, best_score = row, score
    return best


def _may_head(rows: list[Row], index: int, kinds: Sequence[str]) -> bool:
    """Whether this row can be the heading. Among rows like itself, "Name" is one more item."""
    row = rows[index]
    if len(kinds) > 1:
        return True
    if _is_one_of_a_family(row, rows[index + 1 :]):
        return False
    if index == 0:
        return True
    above = rows[index - 1]
    set_apart = above.number < row.number - 1 or len(above.cells) < len(row.cells)
    return set_apart or all(_has_title(earlier) for earlier in rows[:index])


def _is_one_of_a_family(row: Row, below: list[Row]) -> bool:
    """Whether it is "Child" above "Mum" and "Dad", with no other heading in words beside it."""
    words = [cell for cell in row.cells.values() if is_words(cell)]
    relatives = [other for other in below if is_relative(_lead(other))]
    return len(words) == 1 and is_relative(words[0]) and 2 * len(relatives) >= len(below) > 0


def other_heading_row(rows: list[Row]) -> Row | None:
    """The first row of several cells, if it is a heading though it names no column of names.

    One word such as "Kind" could be a surname. It takes two, or one above numbers or dates.
    """
    first = next((row for row in rows[:-1][:HEADING_ROWS] if len(row.cells) > 1), None)
    if not first:
        return None
    below = [row for row in rows if row.number > first.number]
    known = [
        [row.cells.get(column, "") for row in below]
        for column, cell in first.cells.items()
        if heading(cell) and all(row.cells.get(column) != cell for row in below)
    ]
    is_sure = len(known) > 1 or any(not any(map(is_words, cells)) for cells in known)
    return first if is_sure else None


def below_titles(rows: list[Row], name: Sequence[int]) -> tuple[list[Row], bool]:
    """The rows from the first label on, and whether that one might as well be a title."""
    columns, not_these = cells_by_column(rows), {*name, *with_words(rows)}
    others = [column for column in columns if column not in not_these and len(columns[column]) > 1]
    numbered = [column for column in others if counts_from_one(columns[column])]
    for index, row in enumerate(rows[:HEADING_ROWS]):
        below, beside = rows[index + 1 :], [row.cells.get(column, "") for column in others]
        above_one = any(not row.cells.get(column, "")[:1].isdigit() for column in numbered)
        if above_one or any(map(heading, beside)) or _is_title_row(row, below, name):
            continue
        headlike = bool(beside) and all(map(is_words, beside))
        titlelike = _is_only_title(row, below) or (index == 0 and _stands_apart(row, below))
        return rows[index:], headlike or titlelike
    return rows, True


def _is_title_row(row: Row, below: list[Row], name: Sequence[int]) -> bool:
    """Whether the row differs from those below it in the way that a title does."""
    label, later = label_of(row, name), [label_of(other, name) for other in below[:100]]
    if not label:
        return True
    if _is_only_title(row, below):
        return _stands_apart(row, below) or not _is_shaped_like(label, later)
    if is_words(label) and len(later) > 1 and all(other.isdigit() for other in later):
        return True
    dated = re.search(r"\w \d", label) and not re.search(r"\d", "".join(later))
    return bool(dated) and _stands_apart(row, below)


def _is_shaped_like(label: str, later: list[str]) -> bool:
    """Whether it is a full name among full names. List is a surname too, but Class is none."""
    if any(heading(word) or is_kind_of_list(word) for word in label.split()):
        return False
    labels = [each.split() for each in (label, *later)]
    are_names = all(word[0].isupper() for words in labels for word in words)
    return are_names and all(len(words) > 1 for words in labels) and not re.search(r"[\d:]", label)


def _is_only_title(row: Row, below: list[Row]) -> bool:
    return _has_title(row) and len(below) > 1 and not any(map(_has_title, below))


def _has_title(row: Row) -> bool:
    return is_title(_lead(row))


def _lead(row: Row) -> str:
    return next(iter(row.cells.values()))


def _stands_apart(row: Row, below: list[Row]) -> bool:
    """Whether the row is a single cell above the table's only empty row."""
    gaps = [after.number - before.number > 1 for before, after in pairwise([row, *below])]
    return len(row.cells) == 1 and len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def without_extras(body: list[Row], name: Sequence[int]) -> list[Row]:
    """The rows that have a label, without the totals at the foot and a gradebook's own rows."""
    kept = [row for row in body if (label := label_of(row, name)) and not is_no_pupil(label)]
    while kept and _is_foot_row(kept[-1], body[0], name):
        kept.pop()
    return kept


def _is_foot_row(row: Row, first: Row, name: Sequence[int]) -> bool:
    """Whether the row is a total or a page number, in a list that is not one of pages."""
    has_both_names = len(name) > 1 and all(row.cells.get(part, "").isalpha() for part in name)
    with_figures = len(first.cells) > 1 or re.search(r"\d", _lead(row))  # "Sum" alone is a word.
    if has_both_names or not with_figures:
        return False
    return is_foot(_lead(row)) and not any(map(is_foot, first.cells.values()))


def doubtful(kept: list[Row], name: Sequence[int], count: int | None) -> list[Row]:
    """The rows of a table that have far fewer cells than the rest, or that read as a total.

    So is one with only a part of the name, as "Points" and "Class average" have in a gradebook.
    """
    whole_names = [row for row in kept if all(column in row.cells for column in name)]
    partly_named = [row for row in kept if whole_names and not row.cells.keys() >= set(name)]
    usual = usual_width(kept) if kept else 0
    if usual <= len(name):
        return partly_named
    totals = [row for row in kept[1:] if is_foot(label_of(row, name))]
    may_be_empty = set() if count is None else {count}
    sparse = [row for row in kept if 2 * len(row.cells.keys() | may_be_empty) <= usual]
    return partly_named + sparse + totals


def doubtful_lines(lines: list[Row]) -> list[Row]:
    """The lines at either end of a plain list that a table would lose, as titles or a total."""
    if len(lines) < 3:
        return []
    doubted = [lines[0]] if _is_title_row(lines[0], lines[1:], (0,)) else []
    labels = [_lead(line) for line in lines]
    if without_markers(labels) == labels and without_markers(labels[1:]) != labels[1:]:
        doubted.append(lines[0])  # It alone has no bullet or number.
    if head := heading_row(lines[:HEADING_ROWS]):
        doubted.append(head)
    if sum(1 for part in re.split("[;,|]", _lead(lines[0])) if heading(part)) > 1:
        doubted.append(lines[0])
    return [*doubted, lines[-1]] if _is_foot_row(lines[-1], lines[0], (0,)) else doubted

"""Guesses what a `.txt` file or a pasted text holds: a label on each line, or else a table."""

import re

from companion.convert.plain import Row, filled_rows
from companion.files.faults import Unusable
from companion.storage.wheels.keys import as_seen
from companion.storage.wheels.lists.columns import with_words
from companion.storage.wheels.lists.delimited import separator_if_table, split_rows
from companion.storage.wheels.lists.guesses import GuessedList, ListChoice, label_of, leaving_out
from companion.storage.wheels.lists.headings import are_words_to_spell, heads_names, is_category
from companion.storage.wheels.lists.rows import doubtful_lines, heading_row, other_heading_row
from companion.storage.wheels.lists.tables import guess_table


def filled_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if as_seen(line)]


def guess_text(text: str) -> GuessedList:
    lines = [line if as_seen(line) else "" for line in text.split("\n")]
    separator = separator_if_table(text)
    if not separator:
        return _guess_lines(filled_rows([line] for line in lines))
    try:
        rows = split_rows(text, separator)
    except Unusable as fault:
        if separator != "\t" or fault.reason == "too_big":
            raise
    else:  # With tabs, a quote that is never closed is only a quote.
        guess = guess_table(rows)
        if heading_row(rows) or other_heading_row(rows) or _is_plainly_a_table(guess):
            return guess
    return _guess_lines(filled_rows(line.split("\t") for line in lines))


def _is_plainly_a_table(guess: GuessedList) -> bool:
    """Whether one column holds the labels. "Owl<tab>Brown" and "Team<tab>1" are one label each."""
    if len(with_words(guess.rows)) != 1 or guess.fault:
        return False
    if any(len(row.cells) > 2 for row in guess.rows):
        return True
    kept = (row.number for row in guess.rows if row.number not in guess.choice.left_out)
    labels = guess.labels
    return next(kept, None) not in guess.doubted and len(set(labels)) == len(labels)


def _guess_lines(rows: list[Row]) -> GuessedList:
    """Keeps each line whole, but for a first one such as "# Saturday" or "Name"."""
    name = tuple(sorted({column for row in rows for column in row.cells})) or (0,)
    kept, heading = [Row(row.number, {0: label_of(row, name)}) for row in rows], None
    lines = [row.cells[0] for row in kept]
    hashes = [line for line in lines if line.startswith("#")]
    if len(lines) > 2 and len(hashes) == 1 and re.match("#+ ", lines[0]):
        del kept[0], lines[0]
    has_heading = len(lines) > 2 and re.search("(?i)name|nom", lines[0]) and heads_names(lines[0])
    if has_heading and not any(map(is_category, lines)):
        first = kept.pop(0)
        heading = None if are_words_to_spell(lines[0], lines[1:]) else first.number
    choice = ListChoice(name, left_out=leaving_out(rows, kept))
    doubted = tuple(sorted({row.number for row in doubtful_lines(kept)}))
    return GuessedList(rows, choice, heading, doubted, is_name_guessed=len(name) > 1)

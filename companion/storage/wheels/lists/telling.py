"""Tells what was guessed in a list and what was left out, where no page can show it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.convert.plain import Row
from companion.core.errors import printable
from companion.core.notices import Notice, Reason, a_few_of, some_of
from companion.core.phrases import say
from companion.storage.wheels.lists.guesses import GuessedList, chosen_rows, is_a_count, label_of
from companion.storage.wheels.lists.headings import heading as kind_of_column

_FIX = 'If that is wrong, open it on the page, or keep only the labels, under "Name".'


class ListFinding(NamedTuple):
    reason: Reason
    sentence: str
    """How a terminal tells it, with braces where the parts go."""
    parts: Sequence[str]
    """The rows, columns or sheets, each by the family's own words in it."""


def list_notices(path: Path, lists: Sequence[GuessedList]) -> tuple[Notice, ...]:
    """One notice for the first of these lists, or none if it was read whole and past doubt."""
    findings = [finding for finding in _findings(lists[0], lists[1:]) if finding.parts]
    if not findings:
        return ()
    told = " ".join(each.sentence.format(some_of(each.parts)) for each in findings)
    message = f"{printable(path)}: {told[0].lower()}{told[1:]} {_FIX}"
    _, *detail = (
        clause for each in findings for clause in say(f"file.{each.reason}") + a_few_of(each.parts)
    )
    return (Notice(printable(path.name), findings[0].reason, tuple(detail), message, "", False),)


def _findings(guess: GuessedList, other_sheets: Sequence[GuessedList]) -> Iterator[ListFinding]:
    """All that there could be to tell, with what matters most first."""
    choice, kept = guess.choice, chosen_rows(guess.rows, guess.choice)
    heading = [row for row in guess.rows if row.number == guess.heading]

    def titles(columns: Sequence[int]) -> list[str]:
        """Each column by its heading, or else by its first cell."""
        cells = ([row.cells[c] for row in (*heading, *kept) if c in row.cells] for c in columns)
        return [each[0] for each in cells if each]

    def texts(numbers: Sequence[int]) -> list[str]:
        wanted = set(numbers) - {guess.heading}
        return [_text_of(row, choice.name) for row in guess.rows if row.number in wanted]

    counted = [] if choice.count is None else [choice.count]
    unused = {column for row in kept for column in row.cells} - {*choice.name, *counted}
    if guess.is_name_guessed:
        yield ListFinding("guessed", "The labels' columns are a guess: {}.", titles(choice.name))
    yield ListFinding("odds", "The column {} sets the odds.", titles(counted))
    spoilers = [row.number for row in _without_a_count(heading, kept, unused)]
    yield ListFinding("mistake", "The odds are equal, as these have no count: {}.", texts(spoilers))
    yield ListFinding("left_out", "Rows left out: {}.", texts(choice.left_out))
    yield ListFinding("kept", "Rows kept that may be no labels: {}.", texts(guess.doubted))
    yield ListFinding("columns_left_out", "Columns left out: {}.", titles(sorted(unused)))
    yield ListFinding("left_out", "Sheets left out: {}.", [each.sheet for each in other_sheets])


def _without_a_count(heading: list[Row], kept: list[Row], unused: set[int]) -> list[Row]:
    """The few rows with no number that keep a column of counts from setting the odds."""
    for column, title in (cell for row in heading for cell in row.cells.items()):
        if column in unused and kind_of_column(title) == "count":
            spoilers = [row for row in kept if not is_a_count(row, column)]
            if 2 * len(spoilers) < len(kept):
                return spoilers
    return []


def _text_of(row: Row, name: Sequence[int]) -> str:
    return label_of(row, name) or next(iter(row.cells.values()))

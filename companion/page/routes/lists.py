"""A pasted or imported list as the page shows it, for a parent to choose from its rows."""

import asyncio
from collections.abc import Sequence

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from companion.convert.plain import Row
from companion.page.server.refusals import Refused
from companion.page.server.site import Site, body
from companion.storage.typed.text import tidied
from companion.storage.wheels.lists.guesses import (
    GuessedList,
    ListChoice,
    chosen_rows,
    chosen_sectors,
    is_a_count,
    label_of,
)
from companion.storage.wheels.lists.lines import guess_text
from companion.storage.wheels.lists.markers import may_be_signs, without_markers

MOST_SHOWN_ROWS = 400
"""A list may be longer than a wheel, since a parent can leave rows out."""


class ListOutcome(Struct):
    """What a choice makes of a list."""

    sectors: dict[int, dict[str, str]]
    """The keys of each sector, by the number of its row."""
    has_markers: bool
    """Whether there are bullets or numbers to take off or put back."""
    not_counts: list[str]
    """The cells of the count's column that are no numbers."""


class ShownList(Struct):
    sheet: str
    rows: list[Row]
    choice: ListChoice
    outcome: ListOutcome
    doubted: Sequence[int]
    countable: list[int]
    """The columns that hold mostly numbers."""
    heading: int | None
    is_name_guessed: bool


class ChosenList(Struct, forbid_unknown_fields=True):
    rows: list[Row]
    choice: ListChoice


def shown_lists(lists: Sequence[GuessedList]) -> list[ShownList]:
    """The likeliest sheet, and those of the others that are short enough to choose from."""
    if lists and len(lists[0].rows) > MOST_SHOWN_ROWS:
        raise Refused(422, "file.many_sectors")
    return [_shown(guess) for guess in lists if len(guess.rows) <= MOST_SHOWN_ROWS]


def _shown(guess: GuessedList) -> ShownList:
    rows, choice = guess.rows, guess.choice
    kept = chosen_rows(rows, choice)
    countable = []
    for column in sorted({column for row in kept for column in row.cells}):
        filled = [row for row in kept if column in row.cells]
        if 2 * sum(1 for row in filled if is_a_count(row, column)) > len(filled):
            countable.append(column)
    outcome = _outcome(rows, choice)
    return ShownList(
        guess.sheet,
        rows,
        choice,
        outcome,
        guess.doubted,
        countable,
        guess.heading,
        guess.is_name_guessed,
    )


def _outcome(rows: list[Row], choice: ListChoice) -> ListOutcome:
    kept, count = chosen_rows(rows, choice), choice.count
    labels = [label_of(row, choice.name) for row in kept]
    return ListOutcome(
        dict(zip((row.number for row in kept), chosen_sectors(rows, choice), strict=True)),
        without_markers(labels) != labels,
        [] if count is None else [row.cells[count] for row in kept if not is_a_count(row, count)],
    )


async def pasted(site: Site, request: web.Request) -> ShownList:
    """Reads text as a `.txt` file is read, except that its bullets or numbers come off."""

    def read(text: str) -> ShownList:
        guess = guess_text(tidied(text))
        choice = replace(guess.choice, takes_markers_off=not may_be_signs(guess.labels))
        return shown_lists([replace(guess, choice=choice)])[0]

    return await asyncio.to_thread(read, await body(request, str))


async def chosen(site: Site, request: web.Request) -> ListOutcome:
    wanted = await body(request, ChosenList)
    if len(wanted.rows) > MOST_SHOWN_ROWS:
        raise Refused(422, "file.many_sectors")
    return await asyncio.to_thread(_outcome, wanted.rows, wanted.choice)

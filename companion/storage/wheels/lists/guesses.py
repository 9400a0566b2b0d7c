"""A list's rows with the box's guess at them, and the sectors that any choice makes of them."""

from collections.abc import Sequence

from msgspec import Struct

from companion.convert.plain import Row
from companion.core.errors import BadInput
from companion.files.faults import Unusable
from companion.storage.wheels.keys import weight
from companion.storage.wheels.lists.markers import without_markers


class ListChoice(Struct, frozen=True, forbid_unknown_fields=True):
    name: tuple[int, ...]
    """The columns that make a label, in the order in which they are joined."""
    count: int | None = None
    """The column that gives each label's weight."""
    left_out: tuple[int, ...] = ()
    """The numbers of the rows that make no sector."""
    takes_markers_off: bool = False
    """Whether the labels lose their bullets or numbers, if all have them."""


class GuessedList(Struct, frozen=True):
    rows: list[Row]
    choice: ListChoice
    heading: int | None = None
    """The number of the row that is sure to name the columns. It is one of those left out."""
    doubted: tuple[int, ...] = ()
    """The numbers of the rows that are kept, though they may be no labels."""
    is_name_guessed: bool = False
    """Whether other columns might as well have made the labels."""
    fault: Unusable | None = None
    """Why the guess is too poor to play until somebody has looked at it."""
    sheet: str = ""

    @property
    def sectors(self) -> list[dict[str, str]]:
        return chosen_sectors(self.rows, self.choice)

    @property
    def labels(self) -> list[str]:
        return [sector["label"] for sector in self.sectors]


def label_of(row: Row, name: Sequence[int]) -> str:
    if len(name) == 1:
        return row.cells.get(name[0], "")
    return " ".join(row.cells[column] for column in name if column in row.cells)


def weight_of(row: Row, count: int) -> str:
    """The weight as it was typed. A row that gives none counts once."""
    return row.cells.get(count, "1").removesuffix("%").strip()


def is_a_count(row: Row, column: int) -> bool:
    try:
        weight({"weight": weight_of(row, column)})
    except BadInput:
        return False
    return True


def chosen_rows(rows: Sequence[Row], choice: ListChoice) -> list[Row]:
    left_out = set(choice.left_out)
    return [row for row in rows if row.number not in left_out and label_of(row, choice.name)]


def chosen_sectors(rows: Sequence[Row], choice: ListChoice) -> list[dict[str, str]]:
    """The keys of a sector for each of the chosen rows."""
    chosen = chosen_rows(rows, choice)
    labels = [label_of(row, choice.name) for row in chosen]
    if choice.takes_markers_off:
        labels = without_markers(labels)
    sectors = [{"label": label} for label in labels]
    if choice.count is not None:
        for sector, row in zip(sectors, chosen, strict=True):
            sector["weight"] = weight_of(row, choice.count)
    return sectors


def leaving_out(rows: Sequence[Row], kept: Sequence[Row]) -> tuple[int, ...]:
    """The numbers of all the other rows."""
    numbers = {row.number for row in kept}
    return tuple(row.number for row in rows if row.number not in numbers)

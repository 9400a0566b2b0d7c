"""Finds the one list among the sheets of a workbook."""

import re

from msgspec.structs import replace

from companion.convert.plain import Workbook
from companion.core.errors import quoted
from companion.files.faults import Unusable
from companion.storage.wheels.lists.guesses import GuessedList
from companion.storage.wheels.lists.rows import heading_row
from companion.storage.wheels.lists.tables import guess_table

_NOTES = r"(?i)notes?|read ?me|info\w*|about|instructions?|notizen|hinweise?|anleitung|remarques?"


def guess_workbook(workbook: Workbook) -> list[GuessedList]:
    """A guess for each sheet. The likeliest is first, and has a fault if another is as likely."""
    lists = {name: replace(guess_table(rows), sheet=name) for name, rows in workbook.items()}
    if not lists:
        return [guess_table([])]
    likely = [lists[name] for name in _likeliest_sheets(workbook)]
    first, *rivals = [each for each in likely if len(each.labels) > 1] or likely[:1]
    fault = first.fault.within(f"sheet {quoted(first.sheet)}") if first.fault else None
    labels = sorted(first.labels)
    if rival := next((each for each in rivals if sorted(each.labels) != labels), None):
        clash = f"the sheets {quoted(first.sheet)} and {quoted(rival.sheet)} hold different lists"
        fault = Unusable(
            "sheet", f"{clash}. Hide all but one, or send it from the page, which asks."
        )
    return [replace(first, fault=fault), *(each for each in lists.values() if each is not first)]


def _likeliest_sheets(workbook: Workbook) -> list[str]:
    """Those that head a column as names; failing that, those that are not notes; else all."""
    headed = [name for name, rows in workbook.items() if heading_row(rows)]
    not_notes = [name for name in workbook if not re.fullmatch(_NOTES, name)]
    return headed or not_notes or list(workbook)

"""Finds the one list among the sheets of a workbook."""

import re

from companion.convert.plain import Workbook
from companion.core.errors import quoted
from companion.files.faults import Unusable
from companion.storage.wheels.lists.columns import heading_row, labels_in

_NOTES = r"(?i)notes?|read ?me|info\w*|about|instructions?|notizen|hinweise?|anleitung|remarques?"


def workbook_labels(workbook: Workbook) -> list[str]:
    """The labels of the likeliest sheets, which have to agree."""
    names = _likeliest_sheets(workbook)
    lists: dict[str, list[str]] = {}
    for name in names:
        try:
            labels = labels_in(workbook[name])
        except Unusable as error:
            raise error.within(f"sheet {quoted(name)}") from None
        if len(labels) > 1 or len(names) == 1:
            lists[name] = labels
    first = next(iter(lists), "")
    for name, labels in lists.items():
        if sorted(labels) != sorted(lists[first]):
            fault = f"the sheets {quoted(first)} and {quoted(name)} hold different lists"
            fix = "Hide all but one, or save each as a file of its own."
            raise Unusable("sheet", f"{fault}. {fix}")
    return lists.get(first, [])


def _likeliest_sheets(workbook: Workbook) -> list[str]:
    """Those that head a column as names; failing that, those that are not notes; else all."""
    headed = [name for name, rows in workbook.items() if heading_row(rows)]
    not_notes = [name for name in workbook if not re.fullmatch(_NOTES, name)]
    return headed or not_notes or list(workbook)

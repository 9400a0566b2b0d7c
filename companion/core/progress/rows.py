"""A row for each session, for programs and spreadsheets."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from companion.core.progress.sessions import Figures, NotedSession, figures_of
from companion.core.settings import Timings

COLUMNS = (
    "person", "session", "date", "minutes", *Figures.__struct_fields__,
    *Timings.__struct_fields__, "remark",
)  # fmt: skip


def row_of(name: str, session: NotedSession) -> dict[str, Any]:
    """The timings are those with which the session ended."""
    return {
        "person": name,
        "session": session.number,
        "date": session.day.isoformat() if session.day else None,
        "minutes": round(session.seconds / 60, 1),
        **asdict(figures_of([session])),
        **{key: session.timings[-1].get(key) for key in Timings.__struct_fields__},
        "remark": session.remark_text,
    }


def as_csv(name: str, sessions: Sequence[NotedSession], decimal: str) -> bytes:
    """Where a language writes 1,5 its spreadsheets expect semicolons between the cells."""

    def cell(value: object) -> object:
        if isinstance(value, float):
            return f"{value:g}".replace(".", decimal)
        return _as_text(value) if isinstance(value, str) else value

    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if decimal == "," else ",")
    writer.writerow(COLUMNS)
    writer.writerows(map(cell, row_of(name, session).values()) for session in sessions)
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def _as_text(text: str) -> str:
    """Keeps a spreadsheet from taking a name or a remark for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

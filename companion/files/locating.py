"""Finds the pictures and sounds that a wheel names, as the computer it was typed on would."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Literal

from companion.core.errors import printable, quoted
from companion.files.faults import Unusable

MediumKind = Literal["picture", "sound"]


def locate(name: str, folder: Path, kind: MediumKind) -> Path:
    """The path of the named file, whatever its letter case, slashes or Mac-style accents."""
    typed = Path(name.replace("\\", "/"))
    # A drive letter means another computer's disk: the file can only have been copied here.
    parts = (typed.name,) if re.match(r"[A-Za-z]:[\\/]", name) else typed.parts
    path = folder
    for part in parts:
        if os.path.lexists(path / part):
            path /= part
            continue
        present = _names_in(path)
        alike = [other for other in present if _folded(other) == _folded(part)]
        if len(alike) > 1:
            either = " or ".join(map(quoted, alike))
            raise Unusable(kind, f"{kind} {quoted(name)} could be {either}. Match the capitals.")
        if not alike:
            place = f"there is no {quoted(part)} in {printable(path)}"
            raise Unusable(kind, f"{kind} is missing: {place}. {_hint(part, present)}")
        path /= alike[0]
    return path


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _hint(name: str, present: list[str]) -> str:
    from difflib import get_close_matches  # Only a mistake needs it.

    by_folded = {_folded(other): other for other in present}
    close = get_close_matches(_folded(name[:100]), by_folded, n=1, cutoff=0.7)
    return f"Did you mean {quoted(by_folded[close[0]])}?" if close else "Copy it there."

"""The wheels in the family's folders, and a notice for each file that needs attention."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from companion.core.errors import BadInput, printable, quoted
from companion.core.wheel import Wheel
from companion.storage.faults import Reason, Unusable
from companion.storage.fonts import font_to_install
from companion.storage.wheel_files import read_wheel
from companion.storage.wheel_names import WHEEL_ENDINGS

_MISTAKEN_ENDINGS = (".rtf", ".doc", ".docx", ".odt", ".pages", ".numbers", ".xlsm", ".gsheet")
CAPTIONS: dict[Reason, str] = {
    "column": "Unclear which cells are the labels",
    "damaged": "The file is damaged",
    "encoding": "Save it as UTF-8",
    "few_sectors": "It needs two or more labels",
    "font": "Install the font",
    "many_sectors": "It has over 200 labels",
    "mistake": "It has a mistake",
    "not_a_list": "Save it as plain text or .xlsx",
    "not_a_wheel": "These are settings, not a wheel",
    "picture": "A picture is missing or unusable",
    "same_name": "Two files have this name",
    "sheet": "Keep only one sheet",
    "sound": "A sound is missing or unusable",
    "too_big": "The file is too big",
    "unreadable": "The file cannot be read",
}


class Notice(Struct, frozen=True):
    file: str
    """Its name, which is also its wheel's id."""
    reason: Reason
    detail: str
    """The font to install, or the place, as `line 3`, `row 3` or `sector 3`; else empty."""
    message: str
    """In full, for a terminal."""

    @property
    def caption(self) -> str:
        """In English, and short enough for the smallest colour screen."""
        words = CAPTIONS[self.reason]
        if self.reason == "font":
            return f"{words} {self.detail}" if self.detail else "No font has one of its letters"
        return f"{words} ({self.detail})" if self.detail else words


def find_wheels(
    folders: Iterable[Path], cache: Path | None, last_good: Mapping[str, Wheel] = {}
) -> tuple[list[Wheel], list[Notice]]:
    """The wheels that can be read or could before. One that only lacks a font is among them."""
    wheels, notices = [], []
    places: dict[str, Path] = {}
    for path in (path for folder in folders for path in _candidates(folder)):
        if path.name in places:  # The journal and the settings know a wheel by its file's name.
            clash = f"{printable(places[path.name])} has the same name. Rename one."
            notices.append(_notice(path, Unusable("same_name", clash).within(printable(path))))
            continue
        places[path.name] = path
        try:
            wheels.append(read_wheel(path, cache))
        except BadInput as fault:
            notices.append(_notice(path, fault))
            if kept := last_good.get(printable(path.name)):
                wheels.append(kept)
        else:
            notices += filter(None, [font_notice(wheels[-1])])
    return wheels, notices


def font_notice(wheel: Wheel) -> Notice | None:
    """If no installed font has a letter of the wheel's name, labels or spoken words."""
    spoken = (clause for sector in wheel.sectors for clause in sector.words)
    for words in (wheel.name, *(face.name for face in wheel.faces), *spoken):
        if not words.key and (font := font_to_install(words.arguments[0])) is not None:
            fault = f"{quoted(words.arguments[0])} has a letter that no installed font has"
            fix = f"Install {font}, or use a picture." if font else "Use a picture."
            return Notice(wheel.id, "font", font, f"{wheel.id}: {fault}. {fix}")
    return None


def _notice(path: Path, fault: BadInput) -> Notice:
    cause = str(fault).removeprefix(f"{printable(path)}: ")
    place = re.match(r'(?:sheet ".*?": )?((?:line|row|sector) \d+)', cause)
    reason = fault.reason if isinstance(fault, Unusable) else "mistake"
    return Notice(printable(path.name), reason, place[1] if place else "", str(fault))


def _candidates(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []
    shown = (path for path in paths if not path.name.startswith((".", "~$")))
    return [path for path in shown if path.suffix.lower() in WHEEL_ENDINGS + _MISTAKEN_ENDINGS]

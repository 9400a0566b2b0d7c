"""Lists the wheels in the family's folders, with a notice for each file that needs attention."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from companion.core.errors import BadInput, printable, quoted
from companion.core.notices import Notice, Reading
from companion.core.phrases import literal
from companion.core.wheel import Wheel
from companion.files.faults import Unusable, notice_of
from companion.storage.wheel_names import WHEEL_ENDINGS
from companion.storage.wheels.reading import read_wheel
from companion.text.fonts import font_to_install

_MISTAKEN_ENDINGS = (".rtf", ".doc", ".docx", ".odt", ".pages", ".numbers", ".xlsm", ".gsheet")
"""Such a file was probably meant as a wheel, so it is listed with the reason why it is none."""


def find_wheels(
    folders: Iterable[Path], cache: Path | None, last_good: Mapping[str, Wheel] = {}
) -> Reading[list[Wheel]]:
    """The wheels that can be read, and the last good version of any that no longer can."""
    wheels, notices = [], []
    places: dict[str, Path] = {}
    for path in (path for folder in folders for path in wheel_files_in(folder)):
        if path.name in places:  # The journal and the settings know a wheel by its file's name.
            clash = f"{printable(places[path.name])} has the same name. Rename one."
            notices.append(notice_of(path, Unusable("same_name", clash)))
            continue
        places[path.name] = path
        try:
            wheel, noticed = read_wheel(path, cache)
        except BadInput as fault:
            notices.append(notice_of(path, fault))
            if kept := last_good.get(printable(path.name)):
                wheels.append(kept)
        else:
            wheels.append(wheel)
            notices += noticed + font_notices(wheel)
    return Reading(wheels, tuple(notices))


def wheel_files_in(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []
    shown = (path for path in paths if not path.name.startswith((".", "~$")))
    return [path for path in shown if path.suffix.lower() in WHEEL_ENDINGS + _MISTAKEN_ENDINGS]


def font_notices(wheel: Wheel) -> tuple[Notice, ...]:
    """One notice if no installed font has a letter of the wheel's name, labels or spoken words."""
    spoken = (clause for sector in wheel.sectors for clause in sector.words)
    clauses = (wheel.name, *(face.name for face in wheel.faces), *spoken)
    for text in (clause.arguments[0] for clause in clauses if not clause.key):
        font = font_to_install(text)
        if font is not None:
            return (_font_notice(wheel, text, font),)
    return ()


def _font_notice(wheel: Wheel, text: str, font: str) -> Notice:
    lack = f"{wheel.id}: {quoted(text)} has a letter that no installed font has."
    if not font:
        return Notice(wheel.id, "no_font", (), f"{lack} Use a picture.", is_fault=False)
    message = f"{lack} Install {font}, or use a picture."
    return Notice(wheel.id, "font", (literal(font),), message, is_fault=False)

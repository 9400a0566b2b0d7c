"""The wheels in the family's folders, and a notice for each file that needs attention."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from companion.core.errors import BadInput, printable, quoted
from companion.core.notices import Notice
from companion.core.phrases import literal, say
from companion.core.wheel import Wheel
from companion.files.faults import Unusable
from companion.storage.typed.text import noting_overlooked
from companion.storage.wheels.building import read_wheel
from companion.storage.wheels.names import WHEEL_ENDINGS
from companion.text.fonts import font_to_install

_MISTAKEN_ENDINGS = (".rtf", ".doc", ".docx", ".odt", ".pages", ".numbers", ".xlsm", ".gsheet")


def find_wheels(
    folders: Iterable[Path], cache: Path | None, last_good: Mapping[str, Wheel] = {}
) -> tuple[list[Wheel], list[Notice]]:
    """The wheels that can be read or could before. One that only lacks a font is among them."""
    wheels, notices = [], []
    places: dict[str, Path] = {}
    for path in (path for folder in folders for path in candidates(folder)):
        if path.name in places:  # The journal and the settings know a wheel by its file's name.
            clash = f"{printable(places[path.name])} has the same name. Rename one."
            notices.append(_notice(path, Unusable("same_name", clash).within(printable(path))))
            continue
        places[path.name] = path
        try:
            with noting_overlooked() as overlooked:
                wheels.append(read_wheel(path, cache))
        except BadInput as fault:
            notices.append(_notice(path, fault))
            if kept := last_good.get(printable(path.name)):
                wheels.append(kept)
        else:
            notices += [replace(_notice(path, fault), message="") for fault in overlooked[:1]]
            notices += filter(None, [font_notice(wheels[-1])])
    return wheels, notices


def font_notice(wheel: Wheel) -> Notice | None:
    """If no installed font has a letter of the wheel's name, labels or spoken words."""
    spoken = (clause for sector in wheel.sectors for clause in sector.words)
    for words in (wheel.name, *(face.name for face in wheel.faces), *spoken):
        if not words.key and (font := font_to_install(words.arguments[0])) is not None:
            fault = f"{quoted(words.arguments[0])} has a letter that no installed font has"
            fix = f"Install {font}, or use a picture." if font else "Use a picture."
            detail = (literal(font),) if font else ()
            return Notice(
                wheel.id, "font" if font else "no_font", detail, f"{wheel.id}: {fault}. {fix}"
            )
    return None


def _notice(path: Path, fault: BadInput) -> Notice:
    cause = str(fault).removeprefix(f"{printable(path)}: ")
    place = re.match(r'(?:sheet ".*?": )?(?:hand \d+: )?(line|row|sector) (\d+)', cause)
    detail = say(f"file.{place[1]}") + say("number", place[2]) if place else ()
    reason = fault.reason if isinstance(fault, Unusable) else "mistake"
    return Notice(printable(path.name), reason, detail, str(fault))


def candidates(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []
    shown = (path for path in paths if not path.name.startswith((".", "~$")))
    return [path for path in shown if path.suffix.lower() in WHEEL_ENDINGS + _MISTAKEN_ENDINGS]

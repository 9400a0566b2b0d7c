"""A family's own wheels: a `.txt` file of labels, or a `.toml` file with more to say."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from math import lcm
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.core.errors import BadInput, printable, quoted, suggestion
from companion.core.phrases import literal
from companion.core.player_colours import PAINT
from companion.core.wheel import Face, Sector, Wheel
from companion.storage.named_files import checked_sound, locate
from companion.storage.text import read_text, read_toml

if TYPE_CHECKING:
    from fractions import Fraction

MOST_SECTORS = 200
MOST_LETTERS = 1000
_ENDINGS = (".txt", ".toml")
_MISTAKEN_ENDINGS = (".rtf", ".doc", ".docx", ".odt", ".pages", ".csv")
_WHEEL_KEYS = ("name", "no_repeats", "sector")
_SECTOR_KEYS = ("label", "weight", "colour", "picture", "sound", "say")
_INVISIBLE = "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]"


def find_wheels(
    folders: Iterable[Path], cache: Path | None, last_good: Mapping[str, Wheel] = {}
) -> tuple[list[Wheel], list[BadInput]]:
    """The wheels that can be read or could before, and what is wrong with each faulty file."""
    wheels, faults = [], []
    places: dict[str, Path] = {}
    for path in (path for folder in folders for path in _candidates(folder)):
        if path.name in places:  # The journal and the settings know a wheel by its file's name.
            clash = BadInput(f"{printable(places[path.name])} has the same name. Rename one.")
            faults.append(clash.within(printable(path)))
            continue
        places[path.name] = path
        try:
            wheels.append(read_wheel(path, cache))
        except BadInput as fault:
            faults.append(fault)
            if kept := last_good.get(printable(path.name)):
                wheels.append(kept)
    return wheels, faults


def _candidates(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []
    shown = (path for path in paths if not path.name.startswith((".", "~$")))
    return [path for path in shown if path.suffix.lower() in _ENDINGS + _MISTAKEN_ENDINGS]


def read_wheel(path: Path, cache: Path | None) -> Wheel:
    """`cache` is the folder for shrunken photos."""
    text = read_text(path)
    if path.suffix.lower() not in _ENDINGS:
        raise BadInput(f"{printable(path)}: a wheel's file name must end in .txt or .toml.")
    # Notepad adds .txt to whatever name it is given.
    if path.suffix.lower() == ".toml" or re.search(r"(?im)^[ \t]*\[\[ *sectors? *\]\]", text):
        document = read_toml(path)
    else:
        document = {"sector": [line for line in text.split("\n") if _spaced(line)]}
    try:
        return _wheel(document, path, cache)
    except BadInput as error:
        raise error.within(printable(path)) from None


def _wheel(document: Mapping[str, Any], path: Path, cache: Path | None) -> Wheel:
    _check_keys(document, _WHEEL_KEYS, _SECTOR_KEYS, "under a [[sector]] line")
    entries = document.get("sector", [])
    if not isinstance(entries, list):
        raise BadInput("start each sector with [[sector]], in double brackets.")
    if not 2 <= len(entries) <= MOST_SECTORS:
        found = {0: "no sectors", 1: "only one sector"}.get(len(entries), f"{len(entries)} sectors")
        form = "a [[sector]] with a label" if path.suffix.lower() == ".toml" else "a line"
        raise BadInput(f"it has {found}. A wheel needs 2 to {MOST_SECTORS}, each {form}.")
    no_repeats = document.get("no_repeats", False)
    if not isinstance(no_repeats, bool):
        raise BadInput(f"no_repeats is {quoted(no_repeats)}. Write true or false, with no quotes.")
    name = _text(document, "name") or printable(Path(path.stem).stem)
    faces, sectors, weights = [], [], []
    for index, entry in enumerate(entries):
        table = entry if isinstance(entry, dict) else {"label": entry}
        try:
            face, sector = _sector(table, path.absolute().parent, cache)
            weights.append(_weight(table.get("weight", 1)))
        except BadInput as error:
            raise error.within(f"sector {index + 1}") from None
        faces.append(face)
        sectors.append(replace(sector, faces=(index,)))
    if sum(weight > 0 for weight in weights) < 2:
        raise BadInput("fewer than two sectors can come up. Give two or more a weight above 0.")
    scale = lcm(*(weight.denominator for weight in weights))
    wheel = Wheel(printable(path.name), literal(name), "wheel", tuple(faces), tuple(sectors))
    return replace(wheel, no_repeats=no_repeats).weighted([int(w * scale) for w in weights])


def _sector(table: Mapping[str, Any], folder: Path, cache: Path | None) -> tuple[Face, Sector]:
    _check_keys(table, _SECTOR_KEYS, ("no_repeats",), "above the first [[sector]] line")
    label = _text(table, "label")
    if not label:
        raise BadInput('it has no label. Add a line such as label = "Red".')
    picture = sound = ""
    if name := _given(table, "picture"):
        from companion.storage.pictures import prepare_picture

        picture = str(prepare_picture(locate(name, folder, "picture"), cache))
    if name := _given(table, "sound"):
        sound = str(checked_sound(locate(name, folder, "sound")))
    words = (literal(_text(table, "say") or label),)
    face = Face(literal(label), picture, _colour(_text(table, "colour")))
    return face, Sector(label, (), words, sound_file=sound)


def _check_keys(
    table: Mapping[str, Any], known: tuple[str, ...], misplaced: tuple[str, ...], home: str
) -> None:
    for key in table:
        if key not in known:
            fix = f"Move it {home}." if key in misplaced else suggestion(key, known)
            raise BadInput(f"{quoted(key)} means nothing here. {fix}")


def _given(table: Mapping[str, Any], key: str) -> str:
    value = table.get(key, "")
    if type(value) not in (str, int):  # A float would not come back as it was typed.
        raise BadInput(f"{key} is {quoted(value)}. Write it as text in quotes.")
    return str(value).strip()


def _text(table: Mapping[str, Any], key: str) -> str:
    text = _spaced(_given(table, key))
    if len(text) > MOST_LETTERS:
        raise BadInput(f"{key} has {len(text)} letters. Shorten it to {MOST_LETTERS}.")
    if not text.isprintable() and printable(text) != text:
        raise BadInput(f"{key} {quoted(text)} holds a control character. Remove it.")
    return text


def _spaced(text: str) -> str:
    """Labels that look the same are the same."""
    return " ".join(unicodedata.normalize("NFC", re.sub(_INVISIBLE, "", text)).split())


def _weight(value: object) -> "int | Fraction":
    if type(value) is int and 0 <= value <= 10**9:
        return value
    from fractions import Fraction

    typed = str(value).strip()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed):
        ways = f"{typed.replace(',', '')} or {typed.replace(',', '.')}"
        raise BadInput(f"weight {quoted(value)} can be read in two ways. Write {ways}.")
    # By way of its digits, 0.1 is a tenth and not the float beside it.
    if re.fullmatch(r"\+?\d{0,20}[.,]?\d{1,20}(e-0\d)?", typed):
        weight = Fraction(typed.replace(",", "."))
        if weight <= 10**9:
            return weight
    raise BadInput(f"weight is {quoted(value)}. Use a number from 0 to 1000000000, as 2 or 1.5.")


def _colour(typed: str) -> str:
    name = typed.lower().replace(" ", "")
    if not name or name in PAINT:
        return PAINT.get(name, "")
    if digits := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", name):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    from PIL import ImageColor

    if name not in ImageColor.colormap:
        raise BadInput(f'colour is {quoted(typed)}. Write it as "#d62828", or as "red".')
    return "#" + bytes(ImageColor.getrgb(name)).hex()

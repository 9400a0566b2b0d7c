"""From a wheel file's table of keys to a wheel."""

import re
import unicodedata
from collections.abc import Mapping
from functools import reduce
from math import lcm
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace

from companion.core import checks
from companion.core.errors import BadInput, printable, quoted, suggestion
from companion.core.phrases import literal
from companion.core.player_colours import PAINT
from companion.core.wheel import MOST_HANDS, Face, Sector, Wheel
from companion.files.faults import Unusable, naming
from companion.storage.settings.file import TOP_KEYS
from companion.storage.typed.text import overlook
from companion.storage.wheels.documents import INVISIBLE, WHEEL_KEYS, read_as_lines, read_document
from companion.storage.wheels.names import name_of_file

if TYPE_CHECKING:
    from fractions import Fraction

MOST_SECTORS = 200
MOST_CARDS = 1000
MOST_THROWS = 10
MOST_LETTERS = 1000
_SECTOR_KEYS = ("label", "weight", "colour", "picture", "sound", "say", "again")
_OPENING_KEYS = ("no_repeats", "deck", "hands", "throws")
_COLOUR_NAMES = {
    name: colour
    for colour, names in {
        "red": "rot rouge", "yellow": "gelb jaune", "green": "grün vert", "blue": "blau bleu",
        "orange": "", "purple": "lila violet", "pink": "rosa rose", "white": "weiß blanc",
    }.items()
    for name in (colour, *names.split())
}  # fmt: skip
_SECTOR_FORMS = {
    ".toml": "a [[sector]] with a label", ".txt": "a line", ".obf": "a button", ".obz": "a button",
}  # fmt: skip


def read_wheel(path: Path, cache: Path | None) -> Wheel:
    """`cache` is the folder for converted copies."""
    try:
        return wheel_from(read_document(path, cache), path, cache)
    except BadInput as fault:
        if path.suffix.lower() != ".txt" or getattr(fault, "reason", "") == "not_a_wheel":
            raise
        try:
            wheel = wheel_from(read_as_lines(path), path, cache)
        except BadInput:
            raise fault from None
        overlook(fault, "each line is a label")
        return wheel


def wheel_from(document: Mapping[str, Any], path: Path, cache: Path | None) -> Wheel:
    with naming(path):
        return _wheel(document, path, cache)


def _wheel(document: Mapping[str, Any], path: Path, cache: Path | None) -> Wheel:
    if document and all(key in TOP_KEYS for key in document):
        fix = "Save them as settings.toml, beside the wheels folder."
        raise Unusable("not_a_wheel", f"these are settings, not a wheel. {fix}")
    _check_keys(document, WHEEL_KEYS, _SECTOR_KEYS, "under a [[sector]] line")
    deck, no_repeats = (_flag(document, key) for key in ("deck", "no_repeats"))
    if "hand" in document:
        wheel = _unlike_hands(document, path, cache, deck)
    else:
        hands = checks.whole(document.get("hands", 1), "hands", 1, MOST_HANDS)
        wheel = _one_hand(document.get("sector", []), path, cache, deck).with_hands(hands)
    return replace(
        wheel,
        name=literal(_text(document, "name") or name_of_file(path)),
        picture="deck" if deck else "wheel",
        takes="card" if deck else "sector" if no_repeats else "",
        throws=checks.whole(document.get("throws", 1), "throws", 1, MOST_THROWS),
    )


def _unlike_hands(document: Mapping[str, Any], path: Path, cache: Path | None, deck: bool) -> Wheel:
    tables = document["hand"]
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        fix = "For several of the same, write hands = 2."
        raise BadInput(f"start each hand with [[hand]], in double brackets. {fix}")
    if "sector" in document:
        raise BadInput("it has sectors outside its hands. Under [[hand]], write [[hand.sector]].")
    if not 1 <= len(tables) <= MOST_HANDS:
        raise BadInput(f"it has {len(tables)} hands. Give it 1 to {MOST_HANDS}.")
    if document.get("hands", len(tables)) != len(tables):
        raise BadInput("hands does not match the number of [[hand]] lines. Remove it.")
    hands = []
    for number, table in enumerate(tables, 1):
        try:
            _check_keys(table, ("sector",), WHEEL_KEYS, "above the first [[hand]] line")
            hands.append(_one_hand(table.get("sector", []), path, cache, deck))
        except BadInput as error:
            raise error.within(f"hand {number}") from None
    return reduce(Wheel.beside, hands)


def _one_hand(entries: object, path: Path, cache: Path | None, deck: bool) -> Wheel:
    if not isinstance(entries, list):
        raise BadInput("start each sector with [[sector]], in double brackets.")
    if not 2 <= len(entries) <= MOST_SECTORS:
        found = {0: "no sectors", 1: "only one sector"}.get(len(entries), f"{len(entries)} sectors")
        form = _SECTOR_FORMS.get(path.suffix.lower(), "a row with a label")
        raise Unusable(
            "few_sectors" if len(entries) < 2 else "many_sectors",
            f"it has {found}. A wheel needs 2 to {MOST_SECTORS}, each {form}.",
        )
    faces, sectors, weights = [], [], []
    for index, entry in enumerate(entries):
        table = entry if isinstance(entry, dict) else {"label": entry}
        try:
            face, sector = _sector(table, path.absolute().parent, cache)
            weights.append(_weight(table.get("weight", 1)))
            if deck and weights[-1].denominator > 1:
                raise BadInput("in a deck, a weight is a number of cards. Use a whole number.")
        except BadInput as error:
            raise error.within(f"sector {index + 1}") from None
        faces.append(face)
        sectors.append(replace(sector, faces=(index,)))
    if sum(weight > 0 for weight in weights) < 2:
        raise BadInput("fewer than two sectors can come up. Give two or more a weight above 0.")
    if deck and sum(weights) > MOST_CARDS:
        fix = f"Lower the weights, to {MOST_CARDS} cards in all."
        raise Unusable("too_big", f"the deck has {sum(weights)} cards. {fix}")
    scale = lcm(*(weight.denominator for weight in weights))
    wheel = Wheel(printable(path.name), literal(""), "", tuple(faces), tuple(sectors))
    return wheel.weighted([int(weight * scale) for weight in weights])


def _sector(table: Mapping[str, Any], folder: Path, cache: Path | None) -> tuple[Face, Sector]:
    _check_keys(table, _SECTOR_KEYS, _OPENING_KEYS, "above the first [[sector]] line")
    label = _text(table, "label")
    if not label:
        raise BadInput('it has no label. Add a line such as label = "Red".')
    picture, sound = (
        _medium(table, "picture", folder, cache),
        _medium(table, "sound", folder, cache),
    )
    words = (literal(_text(table, "say") or label),)
    face = Face(literal(label), picture, _colour(_text(table, "colour")) or colour_named_in(label))
    return face, Sector(label, (), words, sound_file=sound, again=_flag(table, "again"))


def _flag(table: Mapping[str, Any], key: str) -> bool:
    if not isinstance(value := table.get(key, False), bool):
        raise BadInput(f"{key} is {quoted(value)}. Write true or false, with no quotes.")
    return value


def colour_named_in(label: str) -> str:
    """So that "Left hand blue" does not come up on a green card."""
    named = {_COLOUR_NAMES[w] for w in re.findall(r"\w+", label.lower()) if w in _COLOUR_NAMES}
    return PAINT[named.pop()] if len(named) == 1 else ""


def _medium(
    table: Mapping[str, Any], key: Literal["picture", "sound"], folder: Path, cache: Path | None
) -> str:
    if isinstance(table.get(key), Path):
        return str(table[key])
    if not (name := _given(table, key)):
        return ""
    from companion.convert import media
    from companion.files.locating import locate

    path = locate(name, folder, key)
    prepare = media.prepare_picture if key == "picture" else media.prepare_sound
    try:
        return str(prepare(path, cache))
    except Unusable as error:
        fault = Unusable(key, str(error))
    if key == "sound" and media.looks_like_sound(path):
        overlook(fault, "the tune plays in its place")
    elif key == "picture" and media.looks_like_picture(path, fault):
        overlook(fault, "the label shows in its place")
    else:
        raise fault
    return ""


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
    return " ".join(unicodedata.normalize("NFC", re.sub(INVISIBLE, "", text)).split())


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

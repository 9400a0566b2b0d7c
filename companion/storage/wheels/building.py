"""Builds a wheel from a document's keys. It opens no file: media are still named as typed."""

from collections.abc import Mapping
from functools import reduce
from math import lcm
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.core import checks
from companion.core.errors import BadInput, printable
from companion.core.phrases import literal
from companion.core.records import Takes
from companion.core.wheel import MOST_HANDS, Face, Sector, Wheel
from companion.files.faults import Unusable, naming
from companion.storage.settings.checking import are_settings
from companion.storage.wheel_names import history_of, name_of_file
from companion.storage.wheels import keys
from companion.storage.wheels.colours import colour_named_in, typed_colour
from companion.storage.wheels.keys import MOST_CARDS, MOST_THROWS, SECTOR_KEYS, WHEEL_KEYS

_KEYS_ABOVE_THE_SECTORS = ("no_repeats", "deck", "hands", "throws")
_SECTOR_FORMS = {
    ".toml": "a [[sector]] with a label", ".txt": "a line", ".obf": "a button", ".obz": "a button",
}  # fmt: skip


def build_wheel(document: Mapping[str, Any], path: Path) -> Wheel:
    """The wheel with these keys. The path gives it its id, and its name if it has none."""
    with naming(path):
        if are_settings(document):
            fix = "Save them as settings.toml, beside the wheels folder."
            raise Unusable("not_a_wheel", f"these are settings, not a wheel. {fix}")
        keys.check_keys(document, WHEEL_KEYS, SECTOR_KEYS, "under a [[sector]] line")
        takes = _takes(document)
        is_deck = takes == "card"
        if "hand" in document:
            wheel = _with_a_dial_for_each_hand(document, path, is_deck)
        else:
            hands = checks.whole(document.get("hands", 1), "hands", 1, MOST_HANDS)
            wheel = _with_one_hand(document.get("sector", []), path, is_deck).with_hands(hands)
        history = history_of(document, path)
        return replace(
            wheel,
            name=literal(keys.text(document, "name") or name_of_file(path)),
            picture="deck" if is_deck else "wheel",
            takes=takes,
            throws=checks.whole(document.get("throws", 1), "throws", 1, MOST_THROWS),
            first_id="" if history == wheel.id else history,
        )


def _takes(document: Mapping[str, Any]) -> Takes:
    is_deck, no_repeats = keys.flag(document, "deck"), keys.flag(document, "no_repeats")
    if is_deck:
        return "card"
    return "sector" if no_repeats else ""


def _with_a_dial_for_each_hand(document: Mapping[str, Any], path: Path, is_deck: bool) -> Wheel:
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
            keys.check_keys(table, ("sector",), WHEEL_KEYS, "above the first [[hand]] line")
            hands.append(_with_one_hand(table.get("sector", []), path, is_deck))
        except BadInput as error:
            raise error.within(f"hand {number}") from None
    return reduce(Wheel.beside, hands)


def _with_one_hand(entries: object, path: Path, is_deck: bool) -> Wheel:
    if not isinstance(entries, list):
        raise BadInput("start each sector with [[sector]], in double brackets.")
    form = _SECTOR_FORMS.get(path.suffix.lower(), "a row with a label")
    keys.check_sector_count(len(entries), form)
    faces, sectors, weights = [], [], []
    for index, entry in enumerate(entries):
        table = entry if isinstance(entry, dict) else {"label": entry}
        try:
            face, sector = _face_and_sector(table, index)
            weight = keys.weight(table)
            if is_deck and weight.denominator > 1:
                raise BadInput("in a deck, a weight is a number of cards. Use a whole number.")
        except BadInput as error:
            raise error.within(f"sector {index + 1}") from None
        faces.append(face)
        sectors.append(sector)
        weights.append(weight)
    if len(weights) - weights.count(0) < 2:
        raise BadInput("fewer than two sectors can come up. Give two or more a weight above 0.")
    if is_deck and sum(weights) > MOST_CARDS:
        fix = f"Lower the weights, to {MOST_CARDS} cards in all."
        raise Unusable("too_big", f"the deck has {sum(weights)} cards. {fix}")
    wheel = Wheel(printable(path.name), literal(""), "", tuple(faces), tuple(sectors))
    scale = lcm(*(weight.denominator for weight in weights))
    return wheel.weighted([int(weight * scale) for weight in weights])


def _face_and_sector(table: Mapping[str, Any], index: int) -> tuple[Face, Sector]:
    keys.check_keys(table, SECTOR_KEYS, _KEYS_ABOVE_THE_SECTORS, "above the first [[sector]] line")
    label = keys.text(table, "label")
    if not label:
        raise BadInput('it has no label. Add a line such as label = "Red".')
    colour = typed_colour(keys.text(table, "colour")) or colour_named_in(label)
    face = Face(literal(label), keys.as_typed(table, "picture"), colour)
    sector = Sector(
        label,
        faces=(index,),
        words=(literal(keys.text(table, "say") or label),),
        sound_file=keys.as_typed(table, "sound"),
        again=keys.flag(table, "again"),
        id=keys.as_typed(table, "id"),
    )
    return face, sector

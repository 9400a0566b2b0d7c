"""Checks a file that a family has typed, telling its kind by its keys."""

import argparse
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion import games
from companion.core.errors import printable
from companion.core.notices import Notice, Reading
from companion.core.records import Takes
from companion.core.wheel import UNEQUAL_ROUND, Sector, Wheel
from companion.files.faults import log_notices
from companion.protocol.game import Layout
from companion.storage.folders import Folders, find_folders
from companion.storage.layouts import layout_in, layout_path, photo_in
from companion.storage.people import photo_notices, with_picture
from companion.storage.settings.checking import TOP_KEYS, check_settings
from companion.storage.typed.toml import read_toml
from companion.storage.wheel_names import WHEEL_ENDINGS
from companion.storage.wheels.documents import WheelDocument, read_document
from companion.storage.wheels.keys import WHEEL_KEYS
from companion.storage.wheels.listing import font_notices
from companion.storage.wheels.opening import open_wheel
from companion.storage.wheels.reading import wheel_from

LONGEST_VALUE_SHOWN = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def main(options: argparse.Namespace) -> int:
    path: Path = options.file
    folders = replace(find_folders(options.data, options.config), settings=path.absolute())
    verdict, notices = _check(path, folders).faultless()
    log_notices(notices)
    print(printable(f"{path}: {verdict}"))
    return 0


def _check(path: Path, folders: Folders) -> Reading[str]:
    """What the file is and holds, in words."""
    is_list = path.suffix.lower() in WHEEL_ENDINGS and path.suffix.lower() != ".toml"
    document = read_document(path, None) if is_list else WheelDocument(path, *read_toml(path, None))
    kind = _kind(document.keys)
    if kind == "wheel":
        wheel, notices = wheel_from(document, None)
        return Reading(_described(wheel), notices + font_notices(wheel))
    if kind != "settings":
        layout = _layouts()[kind]
        whole = _whole_layout(document.keys, layout, path)
        return Reading(f"a good {layout.key} for {kind}: {_listed(whole)}", document.notices)
    notices = document.notices + _check_settings_and_their_files(document.keys, path, folders)
    if is_list:
        fix = "For the box to find them, name the file settings.toml"
        return Reading(f"good settings, not a wheel. {fix}", notices)
    if not document.keys:
        return Reading("it is empty: good as settings, but not as a wheel or a board", notices)
    return Reading("good settings", notices)


def _check_settings_and_their_files(
    keys: dict[str, Any], path: Path, folders: Folders
) -> tuple[Notice, ...]:
    settings, notices = check_settings(keys, path)
    if settings.game:
        wheel, noticed = open_wheel(settings.game, folders, settings)
        notices += noticed + font_notices(wheel)
    for name, own in settings.games.items():
        if own.layout_file:
            file = layout_path(folders, own.layout_file)
            layout_keys, noticed = read_toml(file, None)
            _whole_layout(layout_keys, _layouts()[name], file)
            notices += noticed
    for who, person in settings.people.items():
        notices += photo_notices(who, with_picture(who, person, folders), folders)
    return notices


def _whole_layout(keys: dict[str, Any], layout: Layout[Any], path: Path) -> dict[str, Any]:
    """The layout with its gaps filled in. Its photo is checked too."""
    whole = layout.check(layout_in(keys, layout, path))
    photo_in(keys, path, None)
    return whole


def _described(wheel: Wheel) -> str:
    dials = [_described_dial(part.sectors, wheel.takes) for part in wheel.parts()]
    if len(dials) > 1:
        listed = "; ".join(f"hand {number} is a {dial}" for number, dial in enumerate(dials, 1))
        sentences = [f"a good wheel of {len(dials)} hands: {listed}"]
    else:
        sentences = [f"a good {dials[0]}"]
        if wheel.spans:
            sentences.append(f"It has {len(wheel.hands)} hands")
    if wheel.throws > 1:
        sentences.append(f"A turn has up to {wheel.throws} throws")
    if wheel.hides_its_weights:
        sentences.append(UNEQUAL_ROUND)
    return ". ".join(sentences)


def _described_dial(sectors: Sequence[Sector], takes: Takes) -> str:
    total = sum(sector.weight for sector in sectors)
    listed = ", ".join(_described_sector(sector, takes, total) for sector in sectors)
    if takes == "card":
        return f"deck of {total} cards: {listed}"
    if takes == "sector":
        return f"wheel of {len(sectors)} sectors, each once in a round: {listed}"
    return f"wheel of {len(sectors)} sectors: {listed}"


def _described_sector(sector: Sector, takes: Takes, total: int) -> str:
    words = [sector.label]
    if not takes:
        words.append(f"{sector.weight}/{total}")
    elif not sector.weight:
        words.append("(never)")
    elif takes == "card":
        words.append(f"x{sector.weight}")
    if sector.again:
        words.append("(again)")
    return " ".join(words)


def _layouts() -> dict[str, Layout[Any]]:
    return {name: layout for name in games.GAME_IDS if (layout := games.game(name).layout)}


def _kind(document: Mapping[str, Any]) -> str:
    """Whichever of "settings", "wheel" and the games' ids knows most of the file's keys."""
    known = {"settings": TOP_KEYS, "wheel": WHEEL_KEYS}
    known |= {name: tuple(layout.stand_in) for name, layout in _layouts().items()}
    keys = [key[:60] for key in document][:50]  # Comparing spellings is slow.
    return max(known, key=lambda kind: sum(_likeness(key, known[kind]) for key in keys))


def _likeness(key: str, known: tuple[str, ...]) -> float:
    if key in known:
        return 1
    return 0.5 if get_close_matches(key, known, n=1, cutoff=0.75) else 0


def _listed(layout: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{key} {len(part)} listed" if len(str(part)) > LONGEST_VALUE_SHOWN else f"{key} {part}"
        for key, part in layout.items()
    )

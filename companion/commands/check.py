"""Checks a file that a family has typed, telling its kind by its keys."""

import argparse
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion import games
from companion.core.errors import printable
from companion.core.records import Takes
from companion.core.wheel import UNEQUAL_ROUND, Sector, Wheel
from companion.log import log
from companion.protocol.game import Layout
from companion.storage.folders import Folders, find_folders
from companion.storage.layouts import layout_path, read_layout, read_photo
from companion.storage.people import with_picture
from companion.storage.settings.file import TOP_KEYS, check_settings
from companion.storage.typed.text import read_toml, strictly
from companion.storage.wheels.building import read_wheel, wheel_from
from companion.storage.wheels.documents import WHEEL_KEYS, read_document
from companion.storage.wheels.listing import font_notice
from companion.storage.wheels.names import WHEEL_ENDINGS
from companion.storage.wheels.opening import open_wheel


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def main(options: argparse.Namespace) -> int:
    path: Path = options.file
    folders = replace(find_folders(options.data, options.config), settings=path.absolute())
    with strictly():
        print(printable(f"{path}: {_check(path, folders)}"))
    return 0


def _check(path: Path, folders: Folders) -> str:
    is_list = path.suffix.lower() in WHEEL_ENDINGS and path.suffix.lower() != ".toml"
    document = read_document(path, None) if is_list else read_toml(path)
    kind = _kind(document)
    if kind == "wheel":
        wheel = wheel_from(document, path, None) if is_list else read_wheel(path, None)
        _warn_of_font(wheel)
        return _described(wheel)
    if kind != "settings":
        layout = _layouts()[kind]
        whole = layout.check(read_layout(layout, path))
        read_photo(path, None)
        return f"a good {layout.key} for {kind}: {_listed(whole)}"
    settings = check_settings(document, path, strict=True)
    if settings.game:
        _warn_of_font(open_wheel(settings.game, folders, settings))
    for name, own in settings.games.items():
        if own.layout_file:
            read_layout(_layouts()[name], file := layout_path(folders, own.layout_file))
            read_photo(file, None)
    for who, person in settings.people.items():
        with_picture(who, person, folders)
    if is_list:
        return "good settings, not a wheel. For the box to find them, name the file settings.toml"
    return (
        "good settings"
        if document
        else "it is empty: good as settings, but not as a wheel or a board"
    )


def _described(wheel: Wheel) -> str:
    hands = [_hand(part.sectors, wheel.takes) for part in wheel.parts()]
    if len(hands) > 1:
        listed = "; ".join(f"hand {n} is a {hand}" for n, hand in enumerate(hands, 1))
        text = f"a good wheel of {len(hands)} hands: {listed}"
    else:
        text = f"a good {hands[0]}" + f". It has {len(wheel.hands)} hands" * bool(wheel.spans)
    if wheel.throws > 1:
        text += f". A turn has up to {wheel.throws} throws"
    return text + f". {UNEQUAL_ROUND}" * wheel.hides_its_weights


def _hand(sectors: Sequence[Sector], takes: Takes) -> str:
    total = sum(sector.weight for sector in sectors)
    share = {"": " {}/" + str(total), "card": " x{}", "sector": ""}[takes]
    listed = ", ".join(
        s.label
        + (share.format(s.weight) if s.weight or not takes else " (never)")
        + " (again)" * s.again
        for s in sectors
    )
    if takes == "card":
        return f"deck of {total} cards: {listed}"
    return f"wheel of {len(sectors)} sectors{', each once in a round' * bool(takes)}: {listed}"


def _warn_of_font(wheel: Wheel) -> None:
    if notice := font_notice(wheel):
        log.warning("%s", notice.message)


def _layouts() -> dict[str, Layout[Any]]:
    return {name: layout for name in games.GAME_IDS if (layout := games.game(name).layout)}


def _kind(document: Mapping[str, Any]) -> str:
    """The kind that knows most of the keys; a misspelt key counts half."""
    known = {"settings": TOP_KEYS, "wheel": WHEEL_KEYS}
    known |= {name: tuple(layout.stand_in) for name, layout in _layouts().items()}
    keys = [key[:60] for key in document][:50]

    def likeness(kind: str) -> int:
        return sum(
            (k in known[kind]) + bool(get_close_matches(k, known[kind], 1, 0.75)) for k in keys
        )

    return max(known, key=likeness)


def _listed(layout: Mapping[str, Any]) -> str:
    long = {key: f"{len(part)} listed" for key, part in layout.items() if len(str(part)) > 200}
    return ", ".join(f"{key} {part}" for key, part in {**layout, **long}.items())

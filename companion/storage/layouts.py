"""Board and table files."""

import os
from pathlib import Path
from typing import Any

from companion.core import checks
from companion.core.errors import BadInput
from companion.core.maps import MAP_WIDTH, Photo, Point
from companion.core.moves import Document
from companion.files.faults import naming
from companion.files.writing import set_aside
from companion.protocol.game import Layout
from companion.storage.folders import Folders
from companion.storage.typed.text import read_toml
from companion.storage.typed.toml_edit import update_toml

PHOTO_KEYS = ("photo", "photo_frame")
MOST_ZOOM = 100
HEADING = "# Our own copy of the game, as the box was taught it. It can be edited and shared.\n"


def layout_path(folders: Folders, file: str) -> Path:
    """Beside the settings; else on the boot partition, where those may have come from."""
    beside, on_boot = folders.settings.parent / file, folders.boot / file
    return on_boot if not os.path.exists(beside) and os.path.exists(on_boot) else beside  # noqa: PTH110


def read_layout(layout: Layout[Any], path: Path) -> Document:
    """Checked, but with its gaps left open. Its photo is no matter of the game's."""
    document = {key: value for key, value in read_toml(path).items() if key not in PHOTO_KEYS}
    try:
        layout.check(document)
    except BadInput as error:
        raise error.within(path) from None
    return document


def read_photo(path: Path, cache: Path | None) -> dict[tuple[Point, ...], Photo]:
    """By the places that were marked on it, if that good layout file names one."""
    document = read_toml(path)
    if not (document.get("photo") and document.get("spots")):
        return {}
    from companion.convert.copies import converted
    from companion.files.locating import locate

    with naming(path):
        listed = checks.items(
            document.get("photo_frame", [0, 0, MAP_WIDTH, 1]), "photo_frame", 4, 4, "numbers"
        )
        left, top = (
            checks.number(each, "photo_frame", -MOST_ZOOM, MOST_ZOOM) for each in listed[:2]
        )
        width, height = (checks.number(each, "photo_frame", 0.01, MOST_ZOOM) for each in listed[2:])
        copy = converted("photo", locate(str(document["photo"]), path.parent, "picture"), cache)
    outline = tuple((float(x), float(y)) for x, y in document["spots"])
    return {outline: Photo(str(copy), (left, top, width, height))}


def save_layout(folders: Folders, file: str, taught: Document) -> None:
    source, path = layout_path(folders, file), folders.settings.parent / file
    changes: dict[tuple[str, ...], Any] = {(key,): value for key, value in taught.items()}
    try:
        if source != path:
            changes = {(key,): value for key, value in read_toml(source).items()} | changes
        update_toml(path, changes, HEADING)
    except BadInput:
        set_aside(path)
        update_toml(path, changes, HEADING)

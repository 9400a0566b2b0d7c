"""Reads and saves a family's board and table files."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.convert.copies import converted
from companion.core import checks
from companion.core.errors import BadInput
from companion.core.maps import MAP_WIDTH, Photo, Point
from companion.core.moves import Document
from companion.core.settings import Key
from companion.files.faults import naming
from companion.files.locating import locate
from companion.files.writing import set_aside
from companion.storage.folders import Folders
from companion.storage.typed.toml import read_toml
from companion.storage.typed.toml_edit import update_toml

if TYPE_CHECKING:
    from companion.protocol.game import Layout

PHOTO_KEYS = ("photo", "photo_frame", "photo_marks")
MOST_ZOOM = 100
HEADING = "# Our own copy of the game, as the box was taught it. It can be edited and shared.\n"


def layout_path(folders: Folders, file: str) -> Path:
    """Where a file that the settings name is: beside them, or else on the boot partition."""
    beside, on_boot = folders.settings.parent / file, folders.boot / file
    only_on_boot = os.path.exists(on_boot) and not os.path.exists(beside)  # noqa: PTH110
    return on_boot if only_on_boot else beside


def layout_in(document: Document, layout: "Layout[Any]", path: Path) -> Document:
    """The keys of this file that concern the game. They are checked, but no gap is filled in."""
    own = {key: value for key, value in document.items() if key not in PHOTO_KEYS}
    with naming(path):
        layout.check(own)
    return own


def photo_in(document: Document, path: Path, cache: Path | None) -> dict[tuple[Point, ...], Photo]:
    """The photo that a good layout file names, if any, by the places that were marked on it."""
    if not (document.get("photo") and document.get("spots")):
        return {}
    with naming(path):
        frame = _frame(document.get("photo_frame", [0, 0, MAP_WIDTH, 1]))
        copy = copy_of_photo(document, path, cache)
    outline = tuple((float(x), float(y)) for x, y in document["spots"])
    return {outline: Photo(str(copy), frame)}


def copy_of_photo(document: Document, path: Path, cache: Path | None) -> Path:
    return converted("photo", locate(str(document["photo"]), path.parent, "picture"), cache)


def _frame(value: Any) -> tuple[float, float, float, float]:
    listed = checks.items(value, "photo_frame", 4, 4, "numbers")
    left, top = (checks.number(each, "photo_frame", -MOST_ZOOM, MOST_ZOOM) for each in listed[:2])
    width, height = (checks.number(each, "photo_frame", 0.01, MOST_ZOOM) for each in listed[2:])
    return left, top, width, height


def save_layout(folders: Folders, file: str, taught: Document) -> None:
    """Writes what was taught beside the settings. A file that cannot be read is kept aside."""
    source, path = layout_path(folders, file), folders.settings.parent / file
    changes = _as_changes(taught)
    try:
        if source != path:
            changes = _as_changes(read_toml(source, folders.cache).value) | changes
        update_toml(path, changes, HEADING)
    except BadInput:
        set_aside(path)
        update_toml(path, changes, HEADING)


def _as_changes(document: Document) -> dict[Key, Any]:
    return {(key,): value for key, value in document.items()}

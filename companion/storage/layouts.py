"""Board and table files."""

import os
from pathlib import Path
from typing import Any

from companion.core.errors import BadInput
from companion.core.game import Document, Layout
from companion.storage.files import set_aside
from companion.storage.folders import Folders
from companion.storage.text import read_toml
from companion.storage.toml_edit import update_toml

HEADING = "# Our own copy of the game, as the box was taught it. It can be edited and shared.\n"


def layout_path(folders: Folders, file: str) -> Path:
    """Beside the settings; else on the boot partition, where those may have come from."""
    beside, on_boot = folders.settings.parent / file, folders.boot / file
    return on_boot if not os.path.exists(beside) and os.path.exists(on_boot) else beside  # noqa: PTH110


def read_layout(layout: Layout[Any], path: Path) -> Document:
    """Checked, but with its gaps left open."""
    document = read_toml(path)
    try:
        layout.check(document)
    except BadInput as error:
        raise error.within(path) from None
    return document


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

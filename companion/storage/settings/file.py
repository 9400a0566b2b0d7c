"""Reads the settings file, and changes keys of it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from companion.core.notices import Reading
from companion.core.settings import Key, Settings
from companion.files.faults import log_notices
from companion.storage.settings.checking import check_settings
from companion.storage.typed.toml import parse_toml, read_toml
from companion.storage.typed.toml_edit import edited_toml, save_toml, update_toml


def read_settings(path: Path, cache: Path | None = None) -> Reading[Settings]:
    """The settings in this file, or the defaults if there is none."""
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises if it may not look)
        return Reading(Settings())
    document, notices = read_toml(path, cache)
    settings, faults = check_settings(document, path)
    return Reading(settings, notices + faults)


def load_settings(path: Path, cache: Path | None = None) -> Settings:
    """The settings in this file, for a caller that has nowhere to put notices but the log."""
    settings, notices = read_settings(path, cache)
    log_notices(notices)
    return settings


def save_setting(path: Path, key: Key, value: Any) -> None:
    update_toml(path, {key: value})


def save_if_good(path: Path, changes: Mapping[Key, Any]) -> Settings:
    """Saves all the changes. If the settings would then have a mistake, it raises BadInput."""
    text = edited_toml(path, changes)
    settings = check_settings(parse_toml(text), path).value
    save_toml(path, text)
    return settings

"""What a restore takes its things from: an unpacked backup, or what another restore replaced."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.storage.backup.layout import JOURNAL, SETTINGS, WHERE_ELSE
from companion.storage.things.deleted import Deleted
from companion.storage.things.holdings import UnpackedHoldings
from companion.storage.things.thing import Thing


class RestoreSource(Struct, frozen=True):
    things: list[Thing]
    settings: Path | None
    journal: Path | None
    is_trusted: bool = False
    """Whether this box wrote it, so that it may name files anywhere."""
    undoes: Deleted | None = None
    """The restore that is taken back. Its things are known by this box's own ids and names."""


def from_backup(folder: Path, cache: Path) -> RestoreSource:
    elsewhere: dict[str, dict[str, str]] = {}
    with suppress(OSError, ValueError, RecursionError):
        listed = json.loads((folder / WHERE_ELSE).read_bytes())
        elsewhere = msgspec.convert(listed, dict[str, dict[str, str]])
    held = UnpackedHoldings(folder, cache, elsewhere)
    things = [*held.things.values(), *held.loose_files()]
    return RestoreSource(things, _if_there(folder / SETTINGS), _if_there(folder / JOURNAL))


def from_item(item: Deleted) -> RestoreSource:
    undoes = item if item.why == "restore" else None
    return RestoreSource(
        item.things, _if_there(item.settings), _if_there(item.journal), True, undoes
    )


def _if_there(path: Path) -> Path | None:
    return path if path.is_file() else None

"""What a wheel's or a board's file says about the thing: its name, its media and its labels."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.core.errors import BadInput
from companion.core.records import sector_ids
from companion.storage.things.thing import Thing, digest
from companion.storage.typed.toml import read_toml
from companion.storage.wheels.documents import Keys, read_document, sector_tables
from companion.storage.wheels.keys import as_seen

_MEDIA_KEYS = ("picture", "sound", "photo")
_NAMED_IN_TEXT = rf"""(?im)(?:{"|".join(_MEDIA_KEYS)}) *= *["']([^"'\n]+)"""


def keys_of(thing: Thing, cache: Path) -> Keys | None:
    """The keys of a thing's file if it is TOML that can be read. A list has none."""
    path = Path(thing.file)
    with suppress(BadInput, OSError):
        if thing.kind == "board" or (thing.kind == "wheel" and path.suffix.lower() == ".toml"):
            return read_toml(path, cache).value
        if thing.kind == "wheel" and path.suffix.lower() == ".txt" and b"=" in path.read_bytes():
            document = read_document(path, cache)
            return document.keys if sector_tables(document.keys) and not document.lists else None
    return None


def media_keys(keys: Keys) -> Iterator[tuple[Keys, str, str]]:
    """Yields each table that names a picture or a sound, with the key and that name."""
    for table in (keys, *sector_tables(keys)):
        for key in _MEDIA_KEYS:
            if name := str(table.get(key, "")).strip():
                yield table, key, name


def media_names(path: Path, keys: Keys | None) -> list[str]:
    """The media that a file names. One with a mistake still owns those that can be made out."""
    if keys is not None:
        return [name for _, _, name in media_keys(keys)]
    if path.suffix.lower() != ".toml":
        return []
    return re.findall(_NAMED_IN_TEXT, path.read_text(encoding="utf-8", errors="replace"))


def labels_of(wheel: Thing, cache: Path) -> dict[str, str]:
    """A wheel's labels by their sectors' ids, as far as its file can be read."""
    try:
        keys = read_document(Path(wheel.file), cache).keys
    except BadInput:
        return {}
    listed = keys.get("sector")
    bare = (
        [{"label": each} for each in listed if isinstance(each, str)]
        if isinstance(listed, list)
        else []
    )
    tables: list[Keys] = [*sector_tables(keys), *bare]
    labels = [as_seen(str(table.get("label", ""))) for table in tables]
    ids = sector_ids(labels, (str(table.get("id", "")).strip() for table in tables))
    return dict(zip(ids, labels, strict=True))


def is_unchanged(own: Thing, other: Thing, cache: Path) -> bool:
    """Whether `other` would add nothing to the box's own version, wherever its files lie."""
    return _essence(own, own, cache) == _essence(other, own, cache)


def _essence(thing: Thing, own: Thing, cache: Path) -> object:
    """What a thing says, with each file's digest in place of its name.

    A file that it names but does not bring is taken to be the one that `own` has.
    """
    media = own.media | thing.media
    keys = keys_of(thing, cache) if thing.file else dict(thing.table)
    if thing.kind == "recording" or keys is None:
        return {digest(path) for path in thing.paths}
    for table, key, name in list(media_keys(keys)):
        if name in media:
            table[key] = digest(Path(media[name].path))
        else:
            del table[key]
    return {key: value for key, value in keys.items() if key not in ("id", "history", "colour")}

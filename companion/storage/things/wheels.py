"""Saves, deletes and brings back wheels."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion import games
from companion.convert.copies import source_mark
from companion.core.settings import wheel_key
from companion.storage.journal.copying import games_in
from companion.storage.things.deleted import Deleted, items_in
from companion.storage.things.documents import is_unchanged, media_keys
from companion.storage.things.holdings import Holdings
from companion.storage.things.rearranging import Rearrangement, free_name, names_in_use
from companion.storage.things.requests import KeeperAnswer, SaveWheel
from companion.storage.things.thing import Owned, Thing, new_id

AFTER_A_DELETED_WHEEL = games.GAME_IDS[0]


def may_change(wheel: Thing, own: Holdings) -> bool:
    """Whether the box may change its file, which it may not on the boot partition."""
    return Path(wheel.file).parent == own.folders.wheels[0]


def _unused_name(wanted: str, own: Holdings) -> str:
    """A name that no wheel has had, so that a newcomer inherits no history and no settings."""
    taken = names_in_use(own, items_in(own.folders.deleted).values())
    taken |= {*map(wheel_key, games_in(own.folders.journal)), *own.settings.wheels}
    return free_name(wanted, taken)


def save_wheel(work: Rearrangement, request: SaveWheel, playing: str) -> KeeperAnswer:
    own = work.own
    same = [w for w in own.of_kind("wheel") if w.id == request.id]
    by_name = [wheel for wheel in same if wheel.key == request.file_name]
    old = next(iter(by_name or [wheel for wheel in same if wheel.has_own_id]), None)
    old = old if old and may_change(old, own) else None
    # Two lists with the same lines have one digest, which only one of them can keep as its id.
    is_shared = any(wheel != old for wheel in same) and not (old and old.has_own_id)
    wheel_id = new_id() if is_shared else request.id
    name = Path(request.file_name).with_suffix(".toml").name
    name = old.key if old and old.key.lower().endswith(".toml") else _unused_name(name, own)
    keys, media = request.keys, _media_of(request.keys, old)
    wheel = Thing("wheel", name, media=media, id=wheel_id, history=old.history if old else name)
    if old:
        work.take_out(old)
    work.put(wheel, keys)
    number, path = None, own.folders.wheels[0] / name
    if old and work.change.content_after(path) == Path(old.file).read_bytes():
        work.change.leave(path)
    elif old:
        number = work.keep(Deleted("replaced", [old]))
    table = (old.table if old else {}) | {"no_repeats": request.no_repeats}
    if old and old.key != name:
        _drop_settings(work, old)
        if playing == old.key:
            work.settings["game",] = name
    unchanged = old.table if old and old.key == name else {}
    work.set_table(("wheels", wheel_key(name)), unchanged, table)
    return KeeperAnswer(name, number)


def _media_of(keys: dict[str, Any], old: Thing | None) -> dict[str, Owned]:
    """The media that the keys name. For a copy of one that the wheel had, it keeps the original."""
    had = (
        {source_mark(Path(own.path)): (name, own) for name, own in old.media.items()} if old else {}
    )
    media = {}
    for table, key, copy in list(media_keys(keys)):
        name, owned = had.get(Path(copy).name.partition("-")[0], (copy, Owned(copy)))
        table[key], media[name] = name, owned
    return media


def _drop_settings(work: Rearrangement, wheel: Thing) -> None:
    if wheel_key(wheel.key) in work.own.usable.document.get("wheels", {}):
        work.settings["wheels", wheel_key(wheel.key)] = None


def delete_wheel(work: Rearrangement, wheel: Thing, playing: str) -> KeeperAnswer:
    work.take_out(wheel)
    _drop_settings(work, wheel)
    is_in_play = wheel.key == playing
    if is_in_play:
        work.settings["game",] = AFTER_A_DELETED_WHEEL
    elif Path(work.own.settings.game).name == wheel.key:  # A flag has overruled the file.
        work.settings["game",] = playing or None
    return KeeperAnswer(wheel.key, work.keep(Deleted("deleted", [wheel], was_in_play=is_in_play)))


def bring_back_wheel(work: Rearrangement, item: Deleted, playing: str) -> KeeperAnswer:
    """An earlier version of a wheel that is on the box comes back beside it, as one more wheel."""
    own, wheel = work.own, item.things[0]
    present = own.things.get(wheel.ref)
    if present and is_unchanged(present, wheel, own.cache):
        return KeeperAnswer(present.key)
    if present or wheel_key(wheel.key) in names_in_use(own, ()):
        name = _unused_name(wheel.key, own)
        wheel = replace(wheel, key=name, history=name, id=new_id())
    work.put(wheel)
    work.set_table(("wheels", wheel_key(wheel.key)), {}, wheel.table)
    if item.was_in_play and playing == AFTER_A_DELETED_WHEEL:
        work.settings["game",] = wheel.key
    return KeeperAnswer(wheel.key)

"""Finds what release 1.1 left with no owner, and puts it on the deleted list.

That release deleted a person or a wheel without their pictures and sounds, wrote its deleted list
in another form, and kept what a restore replaced where no phone could reach it.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import printable
from companion.storage.folders import NAME_OF
from companion.storage.journal.format import SIDE_FILES
from companion.storage.things import deleted
from companion.storage.things.deleted import Deleted
from companion.storage.things.erasing import copies_of_settings
from companion.storage.things.holdings import Holdings, UnpackedHoldings
from companion.storage.things.places import (
    KEPT_BY_1_1,
    MEDIA_FOLDERS,
    name_within,
    plain,
    stays_inside,
)
from companion.storage.things.rearranging import Rearrangement, free_name, names_in_use
from companion.storage.things.thing import Owned, Thing, has_content_name, person_id

NO_NAME = "?"
"""A portrait that is nobody's comes back as a person of this name."""
FOUND_WHEEL = "Found.toml"
"""Pictures and sounds that no wheel names come back as a wheel, where they can be seen."""


class _DeletedBy11(Struct):
    """An item of the deleted list, as release 1.1 described it."""

    label: str
    files: tuple[str, ...] = ()
    person: tuple[str, dict[str, Any]] | None = None

    def __post_init__(self) -> None:
        if not all(map(stays_inside, self.files)):
            raise ValueError("a file would lie outside the data folder")


_UNREADABLE = (OSError, ValueError, LookupError, RecursionError)


def ownerless_files(own: Holdings) -> set[Path]:
    """The files that the page once saved, and that no thing owns now.

    Settings with a mistake may hide an owner, and another settings file may be one.
    """
    if own.usable.has_mistakes:
        return set()
    folders, beside = own.folders, own.folders.settings.parent
    made_in = beside / "people", beside / "boards", folders.wheels[0] / MEDIA_FOLDERS["wheel"]
    made = {
        plain(path) for folder in made_in for path in folder.glob("*") if has_content_name(path)
    }
    owned = {plain(path) for thing in own.things.values() for path in thing.paths}
    found = {path: path.name for path in made - owned if path.is_file()}
    for recording in own.of_kind("recording"):
        if recording.owner not in own.things:
            found |= dict.fromkeys(map(plain, recording.paths), f"people.{recording.owner[1]}]")
    if not found:
        return set()
    not_others = {folders.settings, folders.data / "settings.from-boot.toml"}
    others = {*beside.glob("*.toml"), *folders.data.glob("*.toml")} - not_others
    texts = (
        path.read_bytes() for path in others - {*copies_of_settings(folders)} if path.is_file()
    )
    elsewhere = b"".join(texts).decode(errors="replace")
    return {path for path, mention in found.items() if mention not in elsewhere}


def take_over(own: Holdings) -> bool:
    """Gives everything of release 1.1 its place on the list. Returns whether there was any."""
    if own.usable.has_mistakes:
        return False
    ownerless, has_restored = ownerless_files(own), (own.folders.data / KEPT_BY_1_1).is_dir()
    if not (ownerless or has_restored or any(own.folders.deleted.glob("*/what.json"))):
        return False
    rearrangement = Rearrangement(own)
    claimed: set[Path] = set()

    def claim(item: Deleted) -> Deleted:
        """The item with the recorded names of its people, if those are not on the box."""
        keys = [f"{NAME_OF}{thing.key}" for thing in item.things if thing.kind == "person"]
        refs = {thing.ref for thing in item.things}
        names = [
            own.things.get(("recording", key)) for key in keys if ("recording", key) not in refs
        ]
        things = item.things + [n for n in names if n and n.owner not in own.things]
        claimed.update(plain(path) for thing in things for path in thing.paths)
        return replace(item, things=things)

    scratch = own.folders.cache / "taking-over"
    items = list(_items_of_1_1(own, scratch))
    for number, item in items:
        deleted.keep(rearrangement.change, own.folders, number, claim(item))
        for path in (own.folders.deleted / str(number)).glob("*"):
            if path.name == "what.json" or path.name.isdecimal():
                rearrangement.change.remove(path)
    if has_restored:
        _keep_what_a_restore_replaced(rearrangement, claim(_replaced_by_a_restore(own)))
    taken = names_in_use(
        own, [*deleted.items_in(own.folders.deleted).values(), *dict(items).values()]
    )
    for thing in _found(own, ownerless - claimed, scratch / free_name(FOUND_WHEEL, taken)):
        rearrangement.keep(claim(Deleted("found", [thing])))
    owned = {plain(p) for t in own.things.values() if t.owner in own.things for p in t.paths}
    for path in ownerless | {p for p in claimed - owned if name_within(p, own.folders.data)}:
        if not path.is_relative_to(own.folders.data / KEPT_BY_1_1):
            rearrangement.change.remove(path)
    had_any = bool(rearrangement.change)
    if scratch.exists():
        rearrangement.change.remove(scratch)
    rearrangement.commit()
    return had_any


def deleted_by_1_1(own: Holdings) -> Iterator[Thing]:
    """The people and wheels on that release's list, as far as can be told with no writing."""
    for path in own.folders.deleted.glob("*/what.json"):
        with suppress(*_UNREADABLE):
            told = msgspec.json.decode(path.read_bytes(), type=_DeletedBy11)
            if told.person:
                yield Thing("person", told.person[0], told.label)
            for file in map(Path, told.files):
                if file.parent.name == own.folders.wheels[0].name:
                    yield Thing("wheel", file.name, told.label, history=file.name)


def waits_to_be_taken_over(own: Holdings, number: int) -> bool:
    """Whether this is an item of that release which only a mistake in the settings holds up."""
    return own.usable.has_mistakes and (own.folders.deleted / str(number) / "what.json").exists()


def _items_of_1_1(own: Holdings, scratch: Path) -> Iterator[tuple[int, Deleted]]:
    for path in sorted(own.folders.deleted.glob("*/what.json")):
        with suppress(*_UNREADABLE):
            things = list(_things_of_1_1(own, path, scratch / path.parent.name))
            why: deleted.Why = "replaced" if things[0].ref in own.things else "deleted"
            yield int(path.parent.name), Deleted(why, things, path.stat().st_mtime)


def _things_of_1_1(own: Holdings, what: Path, scratch: Path) -> Iterator[Thing]:
    """Its files had no endings there, so each is first copied under its own name."""
    told = msgspec.json.decode(what.read_bytes(), type=_DeletedBy11)
    if told.person:
        who, table = told.person
        yield own.with_photo(Thing("person", who, table.get("name", ""), table))
    for number, name in enumerate(told.files):
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(what.with_name(str(number)).read_bytes())
    if told.files:
        for thing in _with_the_boxs_media(own, UnpackedHoldings(scratch, own.cache)):
            yield replace(thing, label=told.label) if thing.kind == "recording" else thing


def _with_the_boxs_media(own: Holdings, part: Holdings) -> Iterator[Thing]:
    """The things of a folder into which 1.1 moved files, but not the pictures that they name."""
    for thing in (*part.things.values(), *part.loose_files()):
        on_the_box = thing
        if thing.kind == "person":
            on_the_box = own.with_photo(thing)
        elif thing.kind in ("wheel", "board"):
            folder = own.folders.wheels[0] if thing.kind == "wheel" else own.folders.settings.parent
            on_the_box = own.described(thing, folder)
        yield replace(thing, media=on_the_box.media | thing.media)


def _replaced_by_a_restore(own: Holdings) -> Deleted:
    folder = own.folders.data / KEPT_BY_1_1

    def is_a_second_copy(thing: Thing) -> bool:
        """It would outlast the erasure of the first, which is on the box or goes to the list."""
        twin = own.folders.data / thing.key
        return thing.kind == "file" and has_content_name(twin) and twin.exists()

    kept = _with_the_boxs_media(own, UnpackedHoldings(folder, own.cache))
    things = [thing for thing in kept if not is_a_second_copy(thing)]
    return Deleted("found", things, folder.stat().st_mtime)


def _keep_what_a_restore_replaced(rearrangement: Rearrangement, item: Deleted) -> None:
    folders = rearrangement.folders
    old, new = folders.data / KEPT_BY_1_1, folders.deleted / str(rearrangement.keep(item))
    for name in ("settings.toml", "journal.sqlite", f"journal.sqlite{SIDE_FILES[0]}"):
        if (old / name).is_file():
            rearrangement.change.write(new / name, old / name)
    rearrangement.change.remove(old)


def _found(own: Holdings, paths: set[Path], wheel_file: Path) -> Iterator[Thing]:
    """Makes a person of each recorded name and each portrait, and one wheel of all the rest."""
    for recording in own.of_kind("recording"):
        if any(plain(path) in paths for path in recording.paths):
            yield Thing("person", recording.owner[1], table={"colour": "none"})
    portraits = {path for path in paths if path.parent.name == MEDIA_FOLDERS["person"]}
    for path in sorted(portraits):
        table = {"name": NO_NAME, "colour": "none", "photo": f"{path.parent.name}/{path.name}"}
        yield own.with_photo(Thing("person", person_id(path.name), table=table))
    others = sorted(path for path in paths - portraits if has_content_name(path))
    if others:
        yield _wheel_of(own, others, wheel_file)


def _wheel_of(own: Holdings, paths: list[Path], file: Path) -> Thing:
    media = {f"{MEDIA_FOLDERS['wheel']}/{path.name}": path for path in paths}
    sectors = [
        {"label": str(number), "sound" if name.endswith(".wav") else "picture": name}
        for number, name in enumerate(media, 1)
    ]
    if len(sectors) == 1:
        sectors.append({"label": "2"})
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(tomlkit.dumps({"sector": sectors}), encoding="utf-8")
    wheel = own.described(Thing("wheel", printable(file.name), file=str(file)), file.parent)
    return replace(wheel, media={name: Owned(str(path), name) for name, path in media.items()})

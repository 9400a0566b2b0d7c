"""Erases items of the deleted list for good, with every trace that the box has of them.

An item is first moved to a folder of its own, and leaves that last. So an erasure that is cut
off is finished later, and what is half erased can never be brought back.
"""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.convert.copies import copies_by_source, source_mark
from companion.core.errors import BadInput
from companion.files.changes import Change
from companion.files.writing import once_free, sync_folder
from companion.storage.folders import Folders
from companion.storage.journal.copying import entries_in, replace_journal, write_copy
from companion.storage.journal.format import Amend
from companion.storage.journal.opening import UnreadableJournal
from companion.storage.settings import appliance
from companion.storage.things import deleted
from companion.storage.things.deleted import Deleted, items_in
from companion.storage.things.holdings import Holdings
from companion.storage.things.thing import Ref, Thing, digest
from companion.storage.things.traces import Traces
from companion.storage.typed.text import read_text
from companion.storage.unfinished import ERASING, UNPACKED

FORM_SECONDS = 3600
"""An upload that is older than this is not waiting for a form to be saved."""
_ASKED_FOR, _PUSHED_OUT = "asked-for", "pushed-out"
_Likeness = tuple[Ref, str]
"""A photo or a recording, by its owner and its digest."""


def _at_once(_: Amend, replace_file: Callable[[], None]) -> None:
    replace_file()


class OtherHolders(Struct, frozen=True):
    """The parts of the box that hold traces of their own."""

    forget_speech: Callable[[Folders], None]
    """Deletes every clip of a name or a label."""
    rewrite_journal: Callable[[Amend, Callable[[], None]], None] = _at_once
    """Has the journal's writer stand back while its file is replaced, if there is a writer."""


def begin_erasing(folders: Folders, numbers: Iterable[int], *, is_asked_for: bool) -> None:
    folder = folders.data / ERASING / (_ASKED_FOR if is_asked_for else _PUSHED_OUT)
    for number in numbers:
        folder.mkdir(parents=True, exist_ok=True)
        once_free((folders.deleted / str(number)).rename, folder / str(number))
        for changed in (folder, folder.parent, folders.data, folders.deleted):
            sync_folder(changed)


def finish_erasing(folders: Folders, holders: OtherHolders) -> None:
    erasing = folders.data / ERASING
    if not erasing.exists():
        return
    own = Holdings(folders)
    asked_for = list(items_in(erasing / _ASKED_FOR).values())
    is_asked_for = (erasing / _ASKED_FOR).exists()  # Also of an item that cannot be read.
    items = [*asked_for, *items_in(erasing / _PUSHED_OUT).values()]
    owners, likenesses = _erased_everywhere(asked_for, own)
    _take_from_other_items(folders, set(), likenesses)
    waiting = list(items_in(folders.deleted).values())
    others = [thing for item in waiting for thing in item.things]
    gone = [thing for item in items for thing in item.things]
    gone += [thing for thing in others if thing.owner in owners]
    remaining = [*own.things.values(), *(thing for thing in others if thing.owner not in owners)]
    traces = Traces(gone, remaining, folders.cache)
    _make_room(erasing)
    _clear_cache(own, time.time() - (0 if is_asked_for else FORM_SECONDS))
    if traces:
        holders.rewrite_journal(
            traces.amend, partial(_amend_journal, folders, folders.journal, traces)
        )
        _amend_copies(folders, waiting, traces)
    _take_from_other_items(folders, owners, set())  # Only now: their labels were among the traces.
    if traces or is_asked_for:
        holders.forget_speech(folders)
    shutil.rmtree(erasing)
    sync_folder(folders.data)


def _make_room(erasing: Path) -> None:
    """Removes all but what says whose traces are to go: a new journal needs room on the card."""
    for path in list(erasing.glob("*/*/*")):
        if path.suffix != ".json":
            path.unlink()


def _erased_everywhere(asked_for: list[Deleted], own: Holdings) -> tuple[set[Ref], set[_Likeness]]:
    """What takes its earlier versions along, and the faces and voices of which every copy goes."""
    owners: set[Ref] = set()
    likenesses: set[_Likeness] = set()
    for item in asked_for:
        for thing in [] if item.is_a_whole_box else item.things:
            if item.why != "replaced" and thing.ref == thing.owner and thing.ref not in own.things:
                owners.add(thing.ref)
            elif thing.kind in ("photo", "recording"):
                likenesses |= _likenesses(thing)
    return owners, likenesses


def _take_from_other_items(folders: Folders, owners: set[Ref], likenesses: set[_Likeness]) -> None:
    if not (owners or likenesses):
        return
    change = Change(folders.data)
    for item in items_in(folders.deleted).values():
        things = list(_without(item.things, owners, likenesses))
        if things == item.things:
            continue
        if things or item.is_a_whole_box:
            still_held = {path for thing in things for path in thing.paths}
            for path in {path for thing in item.things for path in thing.paths} - still_held:
                change.remove(path)
            deleted.describe(change, replace(item, things=things))
        else:
            change.remove(Path(item.folder))
    change.commit()


def _likenesses(thing: Thing) -> set[_Likeness]:
    return {(thing.owner, digest(path)) for path in thing.paths if path.exists()}


def _without(things: list[Thing], owners: set[Ref], likenesses: set[_Likeness]) -> Iterator[Thing]:
    of_these = {owner for owner, _ in likenesses}
    for thing in things:
        if thing.owner in owners:
            continue
        if thing.owner not in of_these or likenesses.isdisjoint(_likenesses(thing)):
            yield thing
        elif thing.kind == "person":
            table = {key: value for key, value in thing.table.items() if key != "photo"}
            yield replace(thing, table=table, media={})


def _amend_journal(folders: Folders, path: Path, traces: Traces) -> None:
    """Replaces a journal that has any of the traces. One that cannot be read at all is removed."""
    change = Change(folders.data)
    try:
        if any(traces.amend(entry) != entry for entry in entries_in(path)):
            replace_journal(change, path, partial(write_copy, path, traces.amend, ()))
    except UnreadableJournal:
        replace_journal(change, path, None)
    change.commit()


def _amend_copies(folders: Folders, waiting: list[Deleted], traces: Traces) -> None:
    change = Change(folders.data)
    erased = {*(("person", who) for who in traces.people), *(("wheel", h) for h in traces.wheels)}
    for item in waiting:
        _amend_journal(folders, item.journal, traces)
        added = [ref for ref in item.added if _owner(ref) not in erased]
        shared = [ref for ref in item.shared if ref not in erased]
        if (added, shared) != (item.added, item.shared):
            deleted.describe(change, replace(item, added=added, shared=shared))
    for path in (*(item.settings for item in waiting), *copies_of_settings(folders)):
        _amend_settings(change, path, traces.out_of_settings, is_a_copy=True)
    _amend_settings(change, folders.settings, traces.without_remarks, is_a_copy=False)
    for path, content in appliance.sealed_copy_of_boot(folders).items():
        change.write(path, content)
    for path in leftovers(folders):
        change.remove(path)
    change.commit()


def _owner(ref: Ref) -> Ref:
    return Thing(*ref).owner


def _amend_settings(
    change: Change, path: Path, amend: Callable[[str], str], *, is_a_copy: bool
) -> None:
    if not path.exists():
        return
    try:
        text = read_text(path, None).value
        if (amended := amend(text)) != text:
            change.write(path, amended.encode())
    except BadInput:
        if is_a_copy:
            change.remove(path)


def copies_of_settings(folders: Folders) -> list[Path]:
    kept = [folders.data / f"settings.{which}.toml" for which in ("last-good", "replaced")]
    return [*kept, folders.settings.with_stem(f"{folders.settings.stem}.original")]


def leftovers(folders: Folders) -> list[Path]:
    """The damaged journals that repairs have kept, and the drafts that power cuts have left.

    What could be read of such a journal is in the box's own, and the rest cannot be searched.
    """
    beside = folders.settings.parent
    return [
        *folders.data.glob("journal*.damaged-*"),
        *folders.data.glob(".journal.sqlite.new*"),
        *folders.data.glob(".settings.*.new"),
        *folders.data.glob(".restore.new"),
        *beside.glob(f".{folders.settings.name}.*.new"),
        *(
            p
            for name in ("wheels", "people", "recordings")
            for p in (folders.data / name).rglob(".*.new")
        ),
    ]


def _clear_cache(own: Holdings, uploaded_before: float) -> None:
    """Keeps only the copies of what is on the box, so it need not know what was copied when."""
    folders = own.folders
    paths = (path for thing in own.things.values() for path in thing.paths)
    in_use = set(map(source_mark, (folders.settings, *paths)))
    copies = copies_by_source(folders.cache)
    for copy in (copy for mark in copies.keys() - in_use for copy in copies[mark]):
        with suppress(FileNotFoundError, IsADirectoryError):
            copy.unlink()
    for upload in (*folders.unsaved.glob("*"), *folders.data.glob(f"{UNPACKED}*")):
        with suppress(FileNotFoundError):
            if upload.stat().st_mtime > uploaded_before:
                continue
            if upload.is_dir():
                shutil.rmtree(upload)
            else:
                upload.unlink()

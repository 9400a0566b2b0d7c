"""Finds which of a backup's things the box has already, and free ids and names for the rest."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.core.settings import wheel_key
from companion.storage.backup.namesakes import PeopleOnRecord, id_here
from companion.storage.backup.sources import RestoreSource
from companion.storage.journal.copying import games_in
from companion.storage.progress.file import has_all_of
from companion.storage.things.deleted import Deleted
from companion.storage.things.documents import is_unchanged, keys_of
from companion.storage.things.holdings import Holdings
from companion.storage.things.people import as_name_of
from companion.storage.things.places import stays_inside
from companion.storage.things.rearranging import free_name, names_in_use
from companion.storage.things.thing import (
    Ref,
    Thing,
    digest,
    has_content_name,
    person_id,
)
from companion.storage.things.wheels import may_change
from companion.storage.wheel_names import name_of_file

_MADE_IN = ("people", "boards", "wheels/media")


class Arrival(Struct, frozen=True):
    """A thing of the backup's on its way into the box."""

    theirs: Thing
    thing: Thing
    """The same, under the id and the name that it has here."""
    own: Thing | None = None
    """The version that the box has."""
    is_unchanged: bool = False
    is_ownerless: bool = False
    """Release 1.1 put the files of what had been deleted in its backups. They go to the list."""


class Matcher:
    def __init__(self, own: Holdings, waiting: list[Deleted], source: RestoreSource) -> None:
        self._own, self._waiting, self._source = own, waiting, source
        here = [*own.things.values(), *(thing for item in waiting for thing in item.things)]
        self._own_people = PeopleOnRecord(here, own.folders.journal)
        self._their_people = PeopleOnRecord(source.things, source.journal)
        self._taken = names_in_use(own, waiting)
        self._matched: set[Ref] = set()

    def arrivals(self) -> list[Arrival]:
        people = [self._person(thing) for thing in self._of_kind("person")]
        ids = {each.theirs.key: each.thing.key for each in people}
        recordings = [self._recording(thing, ids) for thing in self._of_kind("recording")]
        notes = [each for thing in self._of_kind("notes") for each in self._notes(thing, ids)]
        boards = [self._board(thing) for thing in self._of_kind("board")]
        files = [self._file(thing) for thing in self._of_kind("file")]
        return [*people, *recordings, *notes, *self._wheels(), *boards, *files]

    def _of_kind(self, kind: str) -> list[Thing]:
        return [thing for thing in self._source.things if thing.kind == kind]

    def _arrival(self, theirs: Thing, thing: Thing, own: Thing | None) -> Arrival:
        return Arrival(theirs, thing, own, bool(own and is_unchanged(own, thing, self._own.cache)))

    def _person(self, theirs: Thing) -> Arrival:
        """One whose id is another person's here gets a new one, which is the same each time."""
        thing = theirs
        if not self._source.undoes:
            thing = replace(theirs, key=id_here(theirs.key, self._their_people, self._own_people))
        return self._arrival(theirs, thing, self._own.things.get(thing.ref))

    def _recording(self, theirs: Thing, ids: dict[str, str]) -> Arrival:
        kind, who = theirs.owner
        if kind != "person" or self._source.undoes or not self._source.settings:
            return self._arrival(theirs, theirs, self._own.things.get(theirs.ref))
        if who in ids:
            thing = as_name_of(ids[who], theirs)
            return self._arrival(theirs, thing, self._own.things.get(thing.ref))
        thing = theirs
        if theirs.owner in self._own.things or theirs.ref in self._own.things:
            thing = as_name_of(person_id(digest(next(theirs.paths))), theirs)
        return Arrival(theirs, thing, None, self._is_on_the_list(theirs), is_ownerless=True)

    def _notes(self, theirs: Thing, ids: dict[str, str]) -> Iterator[Arrival]:
        """Notes that come without their person are left out, since the id may be another's here."""
        if theirs.key in ids or self._source.undoes:
            thing = replace(theirs, key=ids.get(theirs.key, theirs.key))
            own = self._own.things.get(thing.ref)
            adds_nothing = bool(own and has_all_of(Path(own.file), Path(theirs.file)))
            yield Arrival(theirs, thing, own, adds_nothing)

    def _board(self, theirs: Thing) -> Arrival:
        arrival = self._arrival(theirs, theirs, self._own.board(theirs.key))
        if arrival.is_unchanged or self._source.is_trusted or stays_inside(theirs.key):
            return arrival
        thing = replace(theirs, key=f"our-{digest(Path(theirs.file))[:6]}.toml")
        return self._arrival(theirs, thing, self._own.board(thing.key))

    def _file(self, theirs: Thing) -> Arrival:
        """A loose file replaces none: beside another of its name, it gets a longer one."""
        wanted, content = Path(theirs.key), digest(Path(theirs.file))
        longer = wanted.with_stem(f"{wanted.stem[:60]}-{content[:6]}").as_posix()
        for name in (theirs.key, longer):
            places = self._own.folders.data / name, self._own.folders.boot / name
            is_here = any(path.is_file() and digest(path) == content for path in places)
            if is_here or not places[0].exists():
                break
        is_ownerless = has_content_name(wanted) and wanted.parent.as_posix() in _MADE_IN
        is_known = is_here or places[0].exists() or (is_ownerless and self._is_on_the_list(theirs))
        return Arrival(theirs, replace(theirs, key=name), None, is_known, is_ownerless)

    def _is_on_the_list(self, theirs: Thing) -> bool:
        """Whether files with no owner are on the deleted list already, with or without one."""
        return all(digest(path) in self._waiting_digests for path in theirs.paths)

    @cached_property
    def _waiting_digests(self) -> set[str]:
        found = (thing for item in self._waiting for thing in item.things)
        return set() if self._source.is_trusted else {digest(p) for t in found for p in t.paths}

    def _wheels(self) -> Iterator[Arrival]:
        by_id: dict[str, list[Thing]] = {}
        for wheel in self._own.of_kind("wheel"):
            by_id.setdefault(wheel.id, []).append(wheel)
        # Those that the box has by name go first, so that no copy takes their match.
        theirs = sorted(self._of_kind("wheel"), key=lambda wheel: wheel.ref not in self._own.things)
        for wheel in theirs:
            alike = sorted(by_id.get(wheel.id, ()), key=lambda own: own.ref != wheel.ref)
            if self._source.undoes and wheel.ref in self._own.things:
                alike = [self._own.things[wheel.ref]]
            own = next((own for own in alike if self._is_one_wheel(own, wheel)), None)
            arrival = self._arrival(wheel, self._named(wheel, own), own)
            self._matched.add(arrival.thing.ref)
            self._taken |= {wheel_key(arrival.thing.key), wheel_key(arrival.thing.history)}
            yield arrival

    def _is_one_wheel(self, own: Thing, theirs: Thing) -> bool:
        """With no id in either file, only all of their content and their names can say so."""
        if own.ref in self._matched:
            return False
        if own.has_own_id or theirs.has_own_id or self._source.undoes:
            return may_change(own, self._own) or is_unchanged(own, theirs, self._own.cache)
        names = {re.sub(r"( \d+)+(?=\.\w+$)", "", wheel_key(each.key)) for each in (own, theirs)}
        return len(names) == 1 and is_unchanged(own, theirs, self._own.cache)

    def _named(self, theirs: Thing, own: Thing | None) -> Thing:
        """The wheel with the file name and the history that it has or had here, or free ones."""
        known = own or self._deleted_version(theirs)
        if known and Path(known.key).suffix.lower() == Path(theirs.key).suffix.lower():
            return replace(theirs, key=known.key, history=known.history)
        if known and keys_of(theirs, self._own.cache) is None:  # A list goes by its name alone.
            return replace(theirs, key=known.history, history=known.history)
        if known:
            name = theirs.key if self._source.undoes else self._free(theirs.key)
            return replace(theirs, key=name, history=known.history)
        if self._taken.isdisjoint(map(wheel_key, (theirs.key, theirs.history))):
            return theirs
        name = self._free(theirs.key, for_another=True)
        has_a_name = "name" in (keys_of(theirs, self._own.cache) or {})
        label = theirs.label if has_a_name else name_of_file(Path(name))
        return replace(theirs, key=name, history=name, label=label)

    def _deleted_version(self, theirs: Thing) -> Thing | None:
        for wheel in self._deleted_by_id.get(theirs.id, ()):
            is_free = wheel.ref not in self._matched and wheel.ref not in self._own.things
            if is_free and wheel_key(wheel.key) not in self._on_the_box:
                return wheel
        return None

    @cached_property
    def _deleted_by_id(self) -> dict[str, list[Thing]]:
        found: dict[str, list[Thing]] = {}
        for wheel in (t for item in self._waiting for t in item.things if t.kind == "wheel"):
            found.setdefault(wheel.id, []).append(wheel)
        return found

    @cached_property
    def _on_the_box(self) -> set[str]:
        return names_in_use(self._own, ())

    @cached_property
    def _their_names(self) -> set[str]:
        names = {name for wheel in self._of_kind("wheel") for name in (wheel.key, wheel.history)}
        journals = filter(None, (self._source.journal, self._own.folders.journal))
        return set(map(wheel_key, names.union(*map(games_in, journals))))

    def _free(self, name: str, for_another: bool = False) -> str:
        if not for_another and wheel_key(name) not in self._on_the_box:
            return name
        return free_name(name, self._taken | self._their_names)

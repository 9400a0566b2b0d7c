"""The journal after a restore: the backup's, with the records of the wheels that stay."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.errors import BadInput
from companion.storage.journal.copying import entries_in, write_copy
from companion.storage.journal.format import Entry
from companion.storage.journal.reading import STOPPED
from companion.storage.things.traces import people_in, with_people

_NAMING = ("person", "people")
_Moment = tuple[float, str]
"""A record's time and kind, by which it is known again in a copy that has other names."""


class RestoredJournal(Struct, frozen=True):
    theirs: Path
    own: Path
    wheels: dict[str, str]
    """The name here of each of the backup's wheels, and of each that only its journal has."""
    people: dict[str, str]
    """The id here of each of the backup's people; "" for an id that is somebody else's here."""
    staying: set[str]
    """The wheels that only the box has."""

    def write(self, target: Path) -> None:
        merger = _Merger(self)
        write_copy(self.theirs, merger.amend, merger.rest(), target)

    def entries(self) -> Iterator[Entry]:
        merger = _Merger(self)
        return chain(map(merger.amend, entries_in(self.theirs)), merger.rest())

    def own_entries(self) -> Iterator[Entry]:
        with suppress(BadInput):  # One that cannot be read is kept as it is, for an undo.
            yield from entries_in(self.own)

    def is_unchanged(self) -> bool:
        """Whether the box has just these games already. Its own bookkeeping does not count."""
        journals = self.entries(), self.own_entries()
        pairs = zip_longest(*((entry for entry in each if entry.game) for each in journals))
        return all(
            new == old or (new and old and (new.time, new.record()) == (old.time, old.record()))
            for new, old in pairs
        )

    def spins_lost(self) -> int:
        own = {entry.time for entry in self.own_entries() if entry.kind == "spin"}
        own.difference_update(entry.time for entry in self.entries())
        return len(own)


class _Merger:
    """Where both journals have a record, the box's knows more: a backup names nothing deleted."""

    def __init__(self, journal: RestoredJournal) -> None:
        self._journal = journal
        self._staying: dict[int, Entry] = {}
        self._places: dict[_Moment, deque[int]] = {}
        self._named: dict[_Moment, dict[str, Any]] = {}
        for place, entry in enumerate(journal.own_entries()):
            if entry.game in journal.staying:
                self._staying[place] = entry
                self._places.setdefault((entry.time, entry.kind), deque()).append(place)
            elif _may_name_someone(entry):
                fields = entry.record().fields
                named = {key: value for key, value in fields.items() if key in _NAMING}
                self._named[entry.time, entry.kind] = named

    def amend(self, entry: Entry) -> Entry:
        moment, journal = (entry.time, entry.kind), self._journal
        if entry.game and (places := self._places.get(moment)):
            return self._staying.pop(places.popleft())
        entry = replace(entry, game=journal.wheels.get(entry.game, entry.game))
        if not (_may_name_someone(entry) or moment in self._named):
            return entry
        record = entry.record()
        amended = with_people(record, journal.people)
        if known := self._named.get(moment):
            as_known = replace(amended, fields=amended.fields | known)
            amended = as_known if len(people_in(as_known)) > len(people_in(amended)) else amended
        return entry if amended == record else Entry.of(amended, entry.time)

    def rest(self) -> Iterator[Entry]:
        """Yields the staying records that the backup has not had, once all of its are amended."""
        if self._staying:
            yield from self._staying.values()
            yield Entry.of(STOPPED)  # Else the box would take the last for a power cut.


def _may_name_someone(entry: Entry) -> bool:
    return any(key in entry.fields for key in _NAMING)

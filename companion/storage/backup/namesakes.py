"""Tells whether a backup's person is one that the box has under the same id.

An id that the page has made is one person's alone. One that was typed, or that release 1.1 made
from a name, is on many boxes: there it takes a spin, a face or a voice in common to be sure.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

from companion.core.errors import BadInput
from companion.storage.journal.copying import entries_in
from companion.storage.things.thing import Thing, digest, is_made_id, person_id
from companion.storage.things.traces import people_in


class PeopleOnRecord:
    """All that a box or a backup knows of its people, with their earlier photos and recordings."""

    def __init__(self, things: Iterable[Thing], journal: Path | None) -> None:
        self._journal = journal
        self.things: defaultdict[str, list[Thing]] = defaultdict(list)
        for thing in things:
            if thing.owner[0] == "person":
                self.things[thing.owner[1]].append(thing)

    def has(self, who: str) -> bool:
        return any(thing.kind == "person" for thing in self.things.get(who, ()))

    def names(self, who: str) -> set[str]:
        people = (thing for thing in self.things[who] if thing.kind == "person")
        return {str(person.table.get("name", "")).casefold() for person in people}

    def marks(self, who: str) -> list[set[object]]:
        """Their faces, their voices, and the moments of their spins."""
        faces, voices = (
            {
                digest(path)
                for thing in self.things[who]
                if thing.kind in kinds
                for path in thing.paths
            }
            for kinds in (("person", "photo"), ("recording",))
        )
        return [{*faces}, {*voices}, {*self._moments[who]}]

    @cached_property
    def _moments(self) -> defaultdict[str, set[float]]:
        moments: defaultdict[str, set[float]] = defaultdict(set)
        with suppress(BadInput):
            for entry in entries_in(self._journal) if self._journal else ():
                for who in people_in(entry.record()) if "person" in entry.fields else ():
                    moments[who].add(entry.time)
        return moments


def id_here(who: str, theirs: PeopleOnRecord, own: PeopleOnRecord) -> str:
    """The id that the backup's person has on this box, or a free one that is the same each time."""
    if is_made_id(who):
        return who
    taken = []
    for number in count():
        free = person_id(f"{who} {number}") if number else who
        if not own.has(free) and (number or not own.has(person_id(f"{who} 1"))):
            break
        if own.has(free):
            taken.append(free)
    if not taken:
        return who
    marks = theirs.marks(who)
    alike = []
    for other in taken:
        pairs = list(zip(marks, own.marks(other), strict=True))
        if any(one & another for one, another in pairs):
            return other
        if theirs.names(who) & own.names(other) and not any(map(all, pairs)):
            alike.append(other)
    return alike[-1] if alike else free

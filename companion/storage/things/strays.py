"""Finds the people and wheels that only past games still name, so that they can be erased.

A release before this one deleted them, or their file was removed by hand, or it lies elsewhere.
Nothing says that they are unwanted, so nothing erases them unasked.
"""

from pathlib import Path

from companion import games
from companion.storage.journal.copying import games_in, people_named_in
from companion.storage.things.deleted import items_in
from companion.storage.things.holdings import Holdings
from companion.storage.things.thing import Thing, is_made_id
from companion.storage.things.traces import ERASED_WHEEL
from companion.storage.wheel_names import name_of_file


def strays(own: Holdings, playing: str) -> list[Thing]:
    journal = own.folders.journal
    waiting = (thing for item in items_in(own.folders.deleted).values() for thing in item.things)
    known = {thing.ref for thing in (*own.things.values(), *waiting)}
    people = [
        Thing("person", who) for who in sorted(people_named_in(journal)) if not is_made_id(who)
    ]
    wheels = [
        Thing("wheel", name, name_of_file(Path(name)), history=name)
        for name in sorted(games_in(journal) - {"", playing, *games.shipped_ids()})
        if not name.startswith(ERASED_WHEEL)
    ]
    return [thing for thing in (*people, *wheels) if thing.ref not in known]

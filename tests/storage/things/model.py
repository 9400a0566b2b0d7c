"""What a box should hold, with no files: the plain model of the state machine's test."""

from copy import deepcopy
from dataclasses import dataclass, field, replace

MOST_KEPT = 50


@dataclass(frozen=True)
class Child:
    name: str
    photo: str | None = None


@dataclass(frozen=True)
class Words:
    name: str
    labels: tuple
    pictures: tuple = ()


@dataclass(frozen=True)
class Spun:
    number: int
    wheel: str | None
    """None once the wheel is erased."""
    who: str | None


@dataclass
class Item:
    why: str
    things: dict
    added: set = field(default_factory=set)
    shared: set = field(default_factory=set)
    spins: list | None = None


def owner(key):
    kind, name = key
    return ("person", name) if kind in ("photo", "voice") else key


class Model:
    """Each thing has a key: its kind (person, voice, photo or wheel), and its id."""

    def __init__(self):
        self.things, self.items, self.spins, self.last_number = {}, {}, [], 0

    def ids(self, kind):
        return [name for each, name in self.things if each == kind]

    def held(self):
        lists = self.things, *(item.things for item in self.items.values())
        return [pair for things in lists for pair in things.items()]

    def keep(self, item):
        self.last_number += 1
        self.items[self.last_number] = item

    def put(self, key, thing, why="replaced"):
        if self.things.get(key, thing) != thing:
            self.keep(Item(why, {key: self.things.pop(key)}))
        if thing:
            self.things[key] = thing

    def set_photo(self, who, photo):
        child = self.things["person", who]
        if child.photo:
            self.keep(Item("replaced", {("photo", who): child.photo}))
        self.things["person", who] = replace(child, photo=photo)

    def delete(self, key):
        owned = [each for each in sorted(self.things) if owner(each) == key]
        self.keep(Item("deleted", {each: self.things.pop(each) for each in owned}))

    def erase(self, number):
        item = self.items.pop(number)
        for key, thing in item.things.items() if item.why != "restore" else ():
            if item.why == "deleted" and owner(key) == key and key not in self.things:
                self._take_from_items(lambda each, _, key=key: owner(each) == key)
            elif key[0] in ("photo", "voice"):
                self._take_from_items(lambda _, other, thing=thing: other == thing, thing)
        self._unname()

    def _take_from_items(self, is_erased, photo=None):
        for number, item in list(self.items.items()):
            item.things = {
                key: replace(thing, photo=None) if getattr(thing, "photo", "") == photo else thing
                for key, thing in item.things.items()
                if not is_erased(key, thing)
            }
            if not item.things and item.why != "restore":
                del self.items[number]

    def push_out(self):
        def is_pushed_out(number, item):
            newer = [other.why for n, other in self.items.items() if n > number]
            counted = [why for why in newer if why != "replaced" or item.why == "replaced"]
            return len(counted) >= MOST_KEPT

        numbers = [number for number, item in self.items.items() if is_pushed_out(number, item)]
        for number in numbers:
            del self.items[number]
        self._unname()
        return len(numbers)

    def _unname(self):
        known = {key for key, _ in self.held()}
        self.spins = _unnamed(self.spins, known)
        for item in self.items.values():
            item.spins = item.spins and _unnamed(item.spins, known)
            item.added = {key for key in item.added if owner(key) in known}
            item.shared &= known

    def backup(self):
        return deepcopy(self.things), _unnamed(self.spins, set(self.things)) or None

    def restore(self, things, spins, undone=None):
        here = {*things, *(self.things.keys() - (undone.added if undone else set()))}
        for key in [key for key in things if owner(key) not in here]:
            self.keep(Item("replaced", {key: things.pop(key)}))
        added = {key for key in things if key not in self.things}
        replaced = {k: self.things[k] for k in things if self.things.get(k, things[k]) != things[k]}
        taken = undone.added if undone else set()
        removed = {
            k: v for k, v in self.things.items() if {k, owner(k)} & taken and k not in things
        }
        shared = {key for key in things if key[0] == "wheel"} | (undone.shared if undone else set())
        staying = {name for (kind, name), _ in self.held() if (kind, name) not in shared | taken}
        before = self.spins
        if spins is not None:
            self.spins = _merged(spins, before, staying)
        self.things = {k: v for k, v in self.things.items() if k not in removed} | things
        old_spins = before if before != self.spins else None
        return Item("restore", replaced | removed, added, shared, old_spins)


def _unnamed(spins, known):
    return [
        Spun(
            spin.number,
            spin.wheel if ("wheel", spin.wheel) in known else None,
            spin.who if ("person", spin.who) in known else None,
        )
        for spin in spins
    ]


def _merged(theirs, own, staying):
    """The backup's spins, and the box's own for the wheels that only it has."""
    carried = {spin.number: spin for spin in own if spin.wheel in staying}
    named = {spin.number: spin.who for spin in own}
    merged = [
        carried.pop(spin.number, None) or replace(spin, who=spin.who or named.get(spin.number))
        for spin in theirs
    ]
    return merged + list(carried.values())

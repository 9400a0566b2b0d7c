"""Does random things to two boxes, and after each compares the folder with the plain model.

For a long run: python -m tests.storage.things.machine STEPS [FIRST_SEED]
"""

import os
import re
import sys
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import count, cycle
from pathlib import Path
from random import Random
from unittest.mock import patch

from companion.core.seating import colour_of, seating_of
from companion.core.settings import COLOURS
from companion.storage.things.thing import digest, new_id
from companion.storage.typed import toml
from tests.storage.things.home import Home, files_of, keys_in
from tests.storage.things.model import Child, Model, Spun, Words, owner

WHEEL_NAMES = ("Spelling", "Sums", "Prizes")
"""So few that they are often used twice, on one box and on both."""
RUNS = (*[100] * 20, 300)
"""The steps of one run after another. Only a long one fills the deleted list."""
_SECRET = re.compile(rb"(?:name|face|voice|label)\d{4}z")
"""Of one length, so that part of one in an unused corner of the journal cannot pass for another."""


class Machine:
    def __init__(self, root, seed):
        self.chance, self._serial = Random(seed), count(1)
        self.boxes = [(Home(root / name), Model()) for name in ("one", "two")]
        self.backups, self.names, self.done = [], {}, Counter()
        self.actions = {
            self.add_person: 3, self.edit_person: 6, self.seat: 2, self.add_wheel: 2,
            self.add_list: 1, self.edit_wheel: 6, self.delete: 4, self.bring_back: 3,
            self.erase: self.chance.choice((0, 2, 4)), self.spin: 5, self.back_up: 1,
            self.restore: 1.5, self.undo: 1, self.restart: 1,
        }  # fmt: skip

    def run(self, steps):
        ids = Random(self.chance.random())
        with closing(self), patch("secrets.token_hex", lambda size: ids.randbytes(size).hex()):
            for _ in range(steps):
                side = self.chance.choices((0, 1), (3, 1))[0]
                self.home, self.model = self.boxes[side]
                while True:
                    (action,) = self.chance.choices(list(self.actions), list(self.actions.values()))
                    if action() is not False:
                        break
                self.done[action.__name__] += 1
                self.done["pushed out"] += self.model.push_out()
                self.check()
        return self.done

    def close(self):
        for home, _ in self.boxes:
            home.appender.close()

    def fresh(self, kind, share=1.0):
        return f"{kind}{next(self._serial):04}z" if self.chance.random() < share else None

    def any_of(self, kind):
        return self.chance.choice(sorted(self.model.ids(kind), key=self.names.get) or [None])

    def named(self, thing_id):
        """Ids are random, so the order in which they were made stands in for them."""
        self.names[thing_id] = len(self.names)
        return thing_id

    def add_person(self):
        name, photo, voice = self.fresh("name"), self.fresh("face", 0.6), self.fresh("voice", 0.6)
        colour = self.chance.choice(("none", *COLOURS[:4]))
        who = self.named(self.home.save_person(name, None, colour, photo, voice))
        self.model.things["person", who] = Child(name, photo)
        self.model.put(("voice", who), voice)

    def edit_person(self):
        if not (who := self.any_of("person")):
            return False
        child, part = (
            self.model.things["person", who],
            self.chance.choice(("name", "face", "voice")),
        )
        new = self.fresh(part, 1 if part == "name" else 0.7)
        if part == "name":
            self.home.save_person(new, who)
            self.model.things["person", who] = replace(child, name=new)
            self.model.put(("voice", who), None, "deleted")
        elif part == "face":
            self.home.save_person(child.name, who, photo=new or "")
            self.model.set_photo(who, new)
        else:
            self.home.save_person(child.name, who, voice=new or "")
            self.model.put(("voice", who), new, "replaced" if new else "deleted")
        return True

    def seat(self):
        if not (who := self.any_of("person")):
            return False
        before, colour = seating_of(self.home.settings), self.chance.choice(("none", *COLOURS[:5]))
        self.home.save_person(self.model.things["person", who].name, who, colour)
        after = seating_of(self.home.settings)
        assert colour_of(after, who) == colour
        assert {*before.values()} - {who, ""} <= {*after.values()} or len(before) == len(COLOURS)
        return True

    def words(self, keeping=()):
        labels = (*keeping, *(self.fresh("label") for _ in range(3 - len(keeping))))
        pictures = filter(None, (self.fresh("face", 0.4),))
        return Words(self.chance.choice(WHEEL_NAMES), labels, tuple(pictures))

    def add_wheel(self):
        words, wheel_id = self.words(), self.named(new_id())
        self.home.save_wheel(words.name, words.labels, words.pictures, wheel_id=wheel_id)
        self.model.things["wheel", wheel_id] = words

    def add_list(self):
        labels, name = self.words().labels, f"List {next(self._serial)}.txt"
        self.home.write({f"wheels/{name}": "\n".join(labels)})
        self.model.things["wheel", self.named(digest(self.home.data / "wheels" / name))] = Words(
            "", labels
        )

    def edit_wheel(self):
        if not (wheel_id := self.any_of("wheel")):
            return False
        old = self.model.things["wheel", wheel_id]
        new = self.words(old.labels[: self.chance.randrange(3)])
        new = replace(new, pictures=new.pictures or old.pictures)
        self.home.save_wheel(new.name, new.labels, new.pictures, self.files[wheel_id], wheel_id)
        self.model.put(("wheel", wheel_id), new)
        return True

    def delete(self):
        kind = self.chance.choice(("person", "wheel"))
        if not (name := self.any_of(kind)):
            return False
        self.home.delete(kind, self.files[name] if kind == "wheel" else name)
        self.model.delete((kind, name))
        return True

    def any_item(self, of_a_restore):
        items = self.model.items.items()
        return self.chance.choice(
            [n for n, i in items if (i.why == "restore") == of_a_restore] or [0]
        )

    def bring_back(self):
        if not (number := self.any_item(of_a_restore=False)):
            return False
        model, may_swap = self.model, self.chance.random() < 0.5
        things = model.items[number].things
        key, thing = next(iter(things.items()))
        (kind, name), present = key, model.things.get(key)
        if kind == "wheel" and present not in (None, thing) and not thing.name:
            return False  # A copy of a list has the same digest, which this model takes for its id.
        if kind == "photo":
            present = getattr(model.things.get(owner(key)), "photo", None)
        answer = self.home.bring_back(number, may_swap=may_swap)
        refusal = ""
        if kind == "person" and present:
            refusal = "is_back"
        elif kind in ("photo", "voice") and owner(key) not in model.things:
            refusal = "no_owner"
        elif kind in ("photo", "voice") and present and not may_swap:
            refusal = "taken"
        assert answer.refusal == refusal
        if refusal:
            return True
        del model.items[number]
        if kind == "photo":
            model.set_photo(name, thing)
        elif kind == "voice":
            model.put(key, None)
            model.things[key] = thing
        elif kind == "wheel" and present not in (None, thing):
            (copy,) = (each for each, file in self.files.items() if file == answer.key)
            model.things["wheel", self.named(copy)] = thing
        else:
            model.things |= things
        return True

    def erase(self):
        if not self.model.items:
            return False
        number = self.chance.choice(list(self.model.items))
        self.home.erase(number)
        self.model.erase(number)
        return True

    def spin(self):
        if not (wheel_id := self.any_of("wheel")):
            return False
        who = self.any_of("person")
        self.home.spin(self.files[wheel_id], who, self.chance.randrange)
        self.model.spins.append(Spun(next(self._serial), wheel_id, who))
        return True

    def back_up(self):
        backup = self.home.backup()
        assert _secrets_in(files_of(backup)) == _secrets_of(self.model.things.items())
        self.backups.append((backup, self.model.backup()))

    def restore(self):
        if not self.backups:
            return False
        backup, (things, spins) = self.chance.choice(self.backups)
        self.restored(self.home.restore(backup), self.model.restore(things, spins))
        if self.chance.random() < 0.3:
            assert self.home.restore(backup).changes_nothing
        return True

    def undo(self):
        if not (number := self.any_item(of_a_restore=True)):
            return False
        preview, undone = self.home.undo(number), self.model.items[number]
        item = self.model.restore(undone.things, undone.spins, undone)
        del self.model.items[number]
        self.restored(preview, item)
        return True

    def restored(self, preview, item):
        """The preview has to have said what the model says."""
        assert len(preview.added) == len(item.added)
        assert len(preview.replaced) + len(preview.removed) == len(item.things)
        assert preview.replaces_games or item.spins is None
        if not preview.changes_nothing:
            if preview.replaces_games and item.spins is None:  # Only labels have changed.
                item.spins = self.model.spins[:]
            self.model.keep(item)

    def restart(self):
        assert not self.home.restart().lost

    @property
    def files(self):
        found = {}
        for path in self.home.data.glob("wheels/*.*"):
            found[keys_in(path).get("id") or digest(path)] = path.name
        return found

    def check(self):
        home, model, files, found = self.home, self.model, self.files, {}
        settings = home.settings
        for who, person in settings.people.items():
            found["person", who] = Child(person.name, home.photo(who, settings))
            if voice := home.voice(who):
                found["voice", who] = voice
        for wheel_id, file in files.items():
            wheel = home.wheel(file)
            name = wheel.name.arguments[0] if file.endswith(".toml") else ""
            found["wheel", wheel_id] = Words(
                name, wheel.odds.labels, tuple(home.pictures(file, wheel))
            )
        assert found == model.things
        assert len(files) == len(home.wheel_files)
        assert {n: i.why for n, i in home.deleted.items()} == {
            n: i.why for n, i in model.items.items()
        }
        seating = seating_of(settings)
        assert all(p.colour == colour_of(seating, who) for who, p in settings.people.items())
        by_history = {home.history(file): wheel_id for wheel_id, file in files.items()}
        assert [(by_history.get(s.game), s.fields.get("person")) for s in home.spins] == [
            (spin.wheel if spin.wheel in files else None, spin.who) for spin in model.spins
        ]
        self.check_the_bytes()

    def check_the_bytes(self):
        """All that is held is there. Nothing else is, but the earlier names of who is held."""
        held, on_the_card = self.model.held(), _secrets_in(self.home.files())
        for (kind, who), thing in held:
            if kind == "person":
                self.names[thing.name] = who
        people = {owner(key)[1] for key, _ in held}
        earlier_names = {name for name in on_the_card if self.names.get(name) in people}
        wrong = (on_the_card ^ _secrets_of(held)) - earlier_names
        files = self.home.files() if wrong else {}
        assert not wrong, (
            wrong,
            [name for name in files if wrong & _secrets_in({"": files[name]})],
        )


def _secrets_in(files):
    return {each.decode() for content in files.values() for each in _SECRET.findall(content)}


def _secrets_of(things):
    return set(map(bytes.decode, _SECRET.findall(repr([thing for _, thing in things]).encode())))


def main(steps, first_seed=0):
    os.fsync = lambda _: None
    toml.tidy_toml = lru_cache(maxsize=512)(toml.tidy_toml)  # It is pure, and much of the time.
    done = Counter()
    for seed, length in enumerate(cycle(RUNS), first_seed):
        if steps <= 0:
            break
        print(f"seed {seed}: {steps} steps to go", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            done += Machine(Path(folder), seed).run(length)
        steps -= length
    print(dict(done))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

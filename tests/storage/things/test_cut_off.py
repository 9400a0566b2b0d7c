"""Stops each kind of change at every renaming and removal, as a power cut would.

`python -m tools.power_cuts` also loses what was not yet on the disk.
"""

import os
import shutil
from contextlib import suppress
from itertools import count

import pytest

from companion.storage.things.giving_away import order_erasing_everything
from companion.storage.things.requests import Tidy
from tests.storage.things.home import Home, backup_of
from tests.storage.things.release_1_1 import LEFT_BEHIND

BACKUP = backup_of(
    {"settings.toml": '[people.fox]\nname = "Fox"\njack = 1', "wheels/Sums.txt": "5\n6"}
)
CHANGES = {
    "a new photo": lambda home: home.save_person("Fox", "fox", photo="new-face", voice="new-voice"),
    "a list made a wheel": lambda home: home.save_wheel("Sums", "78", ["a-face"], "Sums.txt"),
    "deleting": lambda home: home.delete("person", "fox"),
    "bringing back": lambda home: home.bring_back(1),
    "erasing": lambda home: home.erase(1),
    "restoring": lambda home: home.restore(BACKUP),
    "erasing everything": lambda home: (order_erasing_everything(home.folders), home.restart()),
    "taking over from 1.1": lambda home: home.ask(Tidy()),
}


class PowerCut(BaseException):
    pass


def cut_off(change, home, steps, monkeypatch):
    """Lets so many steps happen and none after them. Returns whether the change came to its end."""
    taken = count()

    def failing(step):
        def maybe(*arguments, **more):
            if next(taken) >= steps:
                raise PowerCut
            return step(*arguments, **more)

        return maybe

    with monkeypatch.context() as patch, suppress(PowerCut):
        for name in ("rename", "replace", "unlink", "rmdir"):
            patch.setattr(os, name, failing(getattr(os, name)))
        change(home)
        return True
    return False


def after_a_start(home):
    """All that the box holds, but for hidden drafts and the times of day."""
    home.restart()
    unsteady = ("journal.sqlite", "item.json", "-wal", "-shm")
    files = {
        name: None if name.endswith(unsteady) else content
        for name, content in home.files().items()
        if not name.startswith((".change.new", ".unpacked", "cache/", "journal.sqlite"))
    }
    return files, [(spin.game, spin.fields) for spin in home.spins]


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_is_cut_off_is_whole_or_not_begun_at_the_next_start(
    home, tmp_path, monkeypatch, name
):
    home.write(LEFT_BEHIND)
    home.spin("Sums.txt", "tawny")
    if name != "taking over from 1.1":
        home.ask(Tidy())
    before, outcomes = after_a_start(home), []
    for steps in count():
        shutil.copytree(home.root, tmp_path / str(steps))
        box = Home(tmp_path / str(steps))
        has_ended = cut_off(CHANGES[name], box, steps, monkeypatch)
        outcomes.append(after_a_start(box))
        box.appender.close()
        if has_ended:
            break
    assert outcomes[-1] != before
    assert len(outcomes) > 5
    for outcome in outcomes:
        assert outcome == (outcomes[-1] if outcome != before else before)

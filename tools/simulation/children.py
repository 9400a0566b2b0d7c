"""Children with known habits, who play and practise on the real core with notes switched on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import tomlkit
from msgspec import Struct

from companion.core.progress.sessions import NotedSession
from companion.core.progress.suggestions import Suggestion, suggestions
from companion.protocol.effects import KeepNote, PlayTune
from companion.storage.folders import Folders
from companion.storage.progress.calendar import Calendar
from companion.storage.progress.file import read_sessions
from companion.storage.progress.notebook import Notebook
from tools.simulation.simulator import EventLine, Table

WHO, SWITCH = "owl", "jack1"
SESSIONS, SPINS = 10, 8
FIRST_DAY = 1_893_837_600
"""10:00 on 5 January 2030, in seconds."""
DAYS_APART = 3.5


class Habits(Struct, frozen=True):
    """The times are means, in the first session and in the tenth."""

    mode: str = "auto-scan"
    to_spin: tuple[float, float] = (2, 2)
    to_choose: tuple[float, float] = (1.2, 1.2)
    tremor: float = 0.0
    """The chance that a press is followed by another, up to 1.2 s later."""
    impatience: float = 0.0
    """The chance of a press before they are asked."""


HABITS = {
    "slow": Habits(to_spin=(12, 12), to_choose=(2.9, 2.9)),
    "tremulous": Habits("step-scan", tremor=0.5),
    "early": Habits(impatience=0.6),
    "improving": Habits(to_spin=(14, 3), to_choose=(3.2, 1)),
}


class Pupil:
    """Has a jack of their own, and takes turns with a sibling on the knob."""

    def __init__(self, habits: Habits, data: Path, seed: int = 1, **timings: float) -> None:
        self._habits, self._chance = habits, Random(seed)
        own = {"name": "Owl", "colour": "red", "notes": True, "jack": 1, "mode": habits.mode}
        settings: dict[str, Any] = {"game": "die", "play": "turns", "people": {WHO: own | timings}}
        settings["players"] = ["red", "yellow"]
        self.folders = Folders(data, data / "settings.toml")
        data.mkdir(parents=True, exist_ok=True)
        self.folders.settings.write_text(tomlkit.dumps(settings))
        self.table = Table(seed, **settings)
        self._notebook = Notebook(self.folders, Calendar(is_an_appliance=True))
        self._notebook.take_phones_time(FIRST_DAY, self.table.now)
        self._progress = 0.0
        self.responses: list[list[float]] = []
        """The seconds that they truly took to spin, in each session."""
        self.extra_presses = self.choices = self.wrong_choices = 0

    def play(self, sessions: int = SESSIONS) -> "Pupil":
        table = self.table
        for number in range(sessions):
            self._progress = min(1, number / (SESSIONS - 1))
            self.responses.append([])
            table.restart(interrupted=False)
            for _ in range(SPINS):
                self._take_turns()
            table.menu("settings", "switches", "timings", "red", "practice")
            for _ in range(2):
                self._practise()
            for effect in table.effects:
                if isinstance(effect, KeepNote):
                    self._notebook.keep(effect)
            table.effects.clear()
            table.reports.clear()
            table.now += DAYS_APART * 86400
        return self

    @property
    def sessions(self) -> list[NotedSession]:
        return read_sessions(self.folders.notes_of(WHO))

    def suggested(self, after: int = SESSIONS) -> list[Suggestion]:
        return suggestions(self.sessions[:after], self.table.settings.timings_of(WHO))

    def _until(self, condition: Callable[[], object]) -> None:
        if not self.table.wait(300, condition):
            raise TimeoutError(f"the box last reported {self.table.reports[-3:]}")

    def _gather(self, means: tuple[float, float]) -> float:
        """Waits until the box has finished asking, and then for as long as the child takes."""
        self._until(lambda: self.table.lamp and not self.table.box.telling)
        mean = means[0] + (means[1] - means[0]) * self._progress
        seconds = max(0.2, self._chance.gauss(mean, mean / 6))
        self.table.wait(seconds)
        return seconds

    def _press(self) -> None:
        self.table.tap(SWITCH)
        if self._chance.random() < self._habits.tremor:
            self.table.wait(self._chance.uniform(0.1, 1.2))
            self.table.tap(SWITCH)
            self.extra_presses += 1

    def _take_turns(self) -> None:
        table = self.table
        self.responses[-1].append(self._gather(self._habits.to_spin))
        self._press()
        self._until(lambda: table.last["turn"]["player"] != "red" and not table.box.telling)
        if self._chance.random() < self._habits.impatience:
            table.wait(2)
            table.tap(SWITCH)
            self.extra_presses += 1
        table.press("knob")

    def _practise(self) -> None:
        table = self.table
        table.choose("choice")
        table.browse_to("3")
        answered = table.last["choices"]
        table.tap("knob")
        while True:
            self._until(partial(self._is_another_list, answered))
            answered = table.last["choices"]
            if "surprise" in table.offered:
                return
            asked = [text for text in table.events("say", "text") if "find the" in text][-1]
            self._find(next(animal for animal in table.offered if animal in asked))

    def _is_another_list(self, answered: EventLine) -> bool:
        return self.table.last["choices"] is not answered

    def _find(self, wanted: str) -> None:
        table, before = self.table, len(self.table.effects)
        if self._habits.mode == "auto-scan":
            self._until(lambda: table.focused == wanted)
            self._gather(self._habits.to_choose)
            self._press()
        else:  # The first press takes up the first choice.
            for _ in range(table.offered.index(wanted) + 1):
                self._gather(self._habits.to_choose)
                self._press()
        self._until(lambda: PlayTune("choose") in table.effects[before:])
        self.choices += 1
        if table.focused != wanted:
            self.wrong_choices += 1


def wrong_shares(name: str, data: Path, seed: int = 1) -> tuple[float, float, list[Suggestion]]:
    """The share of wrong choices in ten sessions, and in ten with the timings that were suggested
    after the first three."""
    before = Pupil(HABITS[name], data / "before", seed).play()
    suggested = before.suggested(after=3)
    timings = {each.key: each.seconds for each in suggested}
    after = Pupil(HABITS[name], data / "after", seed, **timings).play()
    return before.wrong_choices / before.choices, after.wrong_choices / after.choices, suggested

"""What a refereed turn costs the table, in simulated time with the shipped clips.

`python -m tools.benchmark.pace TABLE PACE [LANGUAGE]` prints one game's transcript.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from random import Random
from typing import Any

from companion.audio import tunes
from companion.audio.clips import as_vorbis, shipped_clip
from companion.audio.narration import GAP, estimate, spoken_parts
from companion.core.phrases import Line
from companion.core.settings import COLOURS
from companion.protocol import effects
from tools.simulation.simulator import Table

REACTION_SECONDS, CLICK_SECONDS = 1.0, 0.25
PINEAPPLE_ODDS, TURNS_FOR_A_PINEAPPLE = 0.25, 18
"""How often the family finds a pineapple.

The odds are for a tile that is turned. The turns are for a free table, where the box is told of
nothing else.
"""
TABLES: dict[str, dict[str, Any]] = {
    "lotti": {"game": "lotti"},
    "picnic": {"game": "picnic"},
    "free": {"game": "picnic", "picnic": {"layout": "free"}},
}
TARGETS = {"lotti": (6.0, 1.1, 8), "picnic": (8.0, 1.5, 12), "free": (8.0, 1.5, 12)}
"""The most seconds, presses and words that a turn may take at the quick pace."""
WAYWARD_INPUTS = 0.6
NO_MOVES = ("other", "back", "no", "all-turned", "pineapple")


@cache
def _clip_seconds(line: Line) -> float:
    path = shipped_clip(line.text)
    clip = as_vorbis(path.read_bytes()) if line.language == "en" and path.exists() else None
    return clip.seconds if clip else estimate(line, 1)


def speaking_seconds(lines: tuple[Line, ...]) -> float:
    parts = spoken_parts(lines)
    return sum(map(_clip_seconds, parts)) + GAP * (len(parts) - 1)


class Family(Table):
    """Players who hear every word out, take a second to react, and move a piece at once."""

    def __init__(self, table: str, pace: str, seed: int, wayward: bool, language: str) -> None:
        self._tune_ends = 0.0
        self.clauses: list[str] = []
        self.presses = self.clicks = 0
        self._whim, self._wayward, self._free = Random(seed), wayward, table == "free"
        settings: dict[str, Any] = {
            "players": list(COLOURS[: 2 + seed % 3]),
            "referee": {"pace": pace},
        }
        super().__init__(seed, play="referee", language=language, **settings, **TABLES[table])

    def _carry_out(self, asked: list[effects.Effect]) -> None:
        for effect in asked:
            if isinstance(effect, effects.PlayTune) and effect.tune != "tick":
                self._tune_ends = self.now
                if effect.tune not in tunes.ANSWERS:
                    self._tune_ends += tunes.seconds(effect.tune)
        super()._carry_out(asked)

    def speech_ends(self, lines: tuple[Line, ...]) -> float:
        self.clauses += [line.text for line in lines]
        return max(self.now, self._tune_ends) + speaking_seconds(lines)

    def play(self) -> float:
        """Plays a game, and returns the seconds from its first turn until it is over."""
        while "turn" not in self.last:
            self.press()
        began, self.reports, self.clauses = self.now, [self.last["turn"]], []
        while not self._hear_out():
            self.wait(REACTION_SECONDS)
            self._browse()
            self.tap(seconds=0)
            self.presses += 1
        ended: float = self.last["over"]["t"]
        return ended - began

    def _hear_out(self) -> bool:
        """Waits until the box has finished speaking. Returns whether the game is over."""
        self.wait(600, lambda: "over" in self.last or (self.lamp and not self.box.telling))
        return "over" in self.last

    def _browse(self) -> None:
        """Turns the knob, the shorter way round, to the choice that the family wants."""
        waits_for = next(r for r in reversed(self.reports) if r["event"] in ("turn", "choices"))
        if waits_for["event"] == "turn" or (wanted := self._wanted()) == self.focused:
            return
        count = len(self.offered)
        clicks = (self.offered.index(wanted) - self.offered.index(self.focused)) % count
        for _ in range(min(clicks, count - clicks)):
            self.turn(1 if clicks <= count - clicks else -1)
            self.wait(CLICK_SECONDS)
            self.clicks += 1
        self._hear_out()

    def _wanted(self) -> str:
        chance, offered = self._whim, self.offered
        if "all-turned" in offered:
            return "pineapple" if chance.random() < 1 / TURNS_FOR_A_PINEAPPLE else self.focused
        if "pineapple" in offered and "pineapple" in self.focused:
            return "pineapple" if chance.random() < PINEAPPLE_ODDS else "no-pineapple"
        is_a_move = "other" in offered and not self._free
        if is_a_move and self._wayward and chance.random() < 0.5:
            return chance.choice([each for each in offered if each not in NO_MOVES])
        return self.focused


def measure(table: str, pace: str, games: int, wayward: bool = False) -> tuple[float, ...]:
    """Plays so many games, and returns the seconds, presses, words and inputs of a mean turn.

    The fifth figure is how many different clauses make up 80% of what a game says.
    """
    seconds = presses = words = inputs = turns = common = 0.0
    for seed in range(games):
        family = Family(table, pace, seed, wayward, "en")
        seconds += family.play()
        turns += len(family.events("spin"))
        presses, inputs = presses + family.presses, inputs + family.presses + family.clicks
        words += sum(len(clause.split()) for clause in family.clauses)
        shares = accumulate(count for _, count in Counter(family.clauses).most_common())
        common += 1 + len([share for share in shares if share < 0.8 * len(family.clauses)])
    return seconds / turns, presses / turns, words / turns, inputs / turns, common / games


def rows(games: int) -> Iterator[str]:
    for table, targets in TARGETS.items():
        seconds, presses, words, _, common = measure(table, "guided", games)
        figures = f"{seconds:.1f} s, {presses:.2f} presses, {words:.1f} words"
        yield f"| Guided turn, {table} | {figures}; {common:.0f} clauses are 80% | | | |"
        measured = measure(table, "quick", games)[:3]
        inputs = measure(table, "quick", games, wayward=True)[3]
        names = "seconds", "presses", "words", "inputs, if half the moves are random"
        limits = *targets, targets[1] + WAYWARD_INPUTS
        for name, figure, most in zip(names, (*measured, inputs), limits, strict=True):
            verdict = "met" if figure <= most else "MISSED"
            yield f"| Quick turn, {table}: {name} | {figure:.2f} | | | {most:g}: {verdict} |"


def main() -> None:
    table, pace = sys.argv[1:3]
    language = sys.argv[3] if len(sys.argv) > 3 else "en"
    family = Family(table, pace, seed=3, wayward=True, language=language)
    family.play()
    family.wait(60)
    for report in family.reports:
        if report["event"] in ("say", "spinning"):
            print(report.get("text", "\n*"), end=" | ")
    print()


if __name__ == "__main__":
    main()

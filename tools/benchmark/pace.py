"""What a refereed turn costs the table, in simulated time with the shipped clips.

The figures are means for two to four players, who hear every word out and take no time to move a
piece. At the quick pace, 30% of their moves are not the first one listed.

`python -m tools.benchmark.pace GAME map|none|half|guided [LANGUAGE]` prints a game's transcript.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from random import Random
from statistics import mean
from typing import Any

from companion.audio import tunes
from companion.audio.clips import as_vorbis, shipped_clip
from companion.audio.narration import GAP, estimate, spoken_parts
from companion.core.phrases import Line
from companion.core.settings import COLOURS
from companion.protocol import effects
from tools.simulation.family import REACTION_SECONDS, Family, Habits
from tools.simulation.simulator import Table

PINEAPPLE_ODDS = 0.25
"""How often a tile that is turned shows a pineapple."""
GUIDED = {
    "lotti": ("lotti", "mapped"),
    "picnic": ("picnic", "mapped"),
    "picnic with no map": ("picnic", "free"),
}
WITH_NO_MAP = {"lotti": (5.0, 5), "picnic": (6.0, 7)}
"""The most seconds and words that a quick turn may take."""
MOST_CLICKS = 2
TRANSCRIPTS = {"map": Habits(), "none": Habits(has_a_map=False), "half": Habits(tells_until=20)}


@cache
def _clip_seconds(line: Line) -> float:
    path = shipped_clip(line.text)
    clip = as_vorbis(path.read_bytes()) if line.language == "en" and path.exists() else None
    return clip.seconds if clip else estimate(line, 1)


def speaking_seconds(lines: tuple[Line, ...]) -> float:
    parts = spoken_parts(lines)
    return sum(map(_clip_seconds, parts)) + GAP * (len(parts) - 1)


class Timed(Table):
    """A box whose words and tunes take as long as the real ones."""

    _tune_ends = 0.0
    clauses: tuple[str, ...] = ()

    def _carry_out(self, asked: list[effects.Effect]) -> None:
        for effect in asked:
            if isinstance(effect, effects.PlayTune) and effect.tune != "tick":
                self._tune_ends = self.now
                if effect.tune not in tunes.ANSWERS:
                    self._tune_ends += tunes.seconds(effect.tune)
        super()._carry_out(asked)

    def speech_ends(self, lines: tuple[Line, ...]) -> float:
        self.clauses += tuple(line.text for line in lines)
        return max(self.now, self._tune_ends) + speaking_seconds(lines)

    @property
    def words(self) -> int:
        return sum(len(clause.split()) for clause in self.clauses)


class QuickFamily(Timed, Family):
    pass


class GuidedFamily(Timed):
    """Players who hear every word out, take a second to react, and take the suggested move."""

    def __init__(self, game: str, layout: str, seed: int, language: str = "en") -> None:
        self.presses, self._chance = 0, Random(seed)
        settings: dict[str, Any] = {
            "players": list(COLOURS[: 2 + seed % 3]),
            "referee": {"pace": "guided"},
            game: {"layout": layout},
        }
        super().__init__(seed, game=game, play="referee", language=language, **settings)
        while "turn" not in self.last:
            self.press()

    def play(self) -> None:
        while not self._hear_out():
            self.wait(REACTION_SECONDS)
            turns_a_tile = self.scene.place and self.focused == "no-pineapple"
            if turns_a_tile and self._chance.random() < PINEAPPLE_ODDS:
                self.browse_to("pineapple")
                self._hear_out()
            self.tap(seconds=0)
            self.presses += 1

    def _hear_out(self) -> bool:
        """Waits until the box has finished speaking. Returns whether the game is over."""
        self.wait(600, lambda: "over" in self.last or (self.lamp and not self.box.telling))
        return "over" in self.last


def cost(families: Iterator[QuickFamily | GuidedFamily]) -> dict[str, float]:
    """Has each family play a game, and returns what a mean turn took.

    `common` is how many different clauses make up 80% of what a game says.
    """
    total: dict[str, float] = dict.fromkeys(("seconds", "words", "presses", "clicks", "taps"), 0)
    turns, common = 0, []
    for family in families:
        began, family.clauses = family.now, ()
        family.play()
        turns += len(family.events("spin"))
        total["seconds"] += family.now - began
        for name in ("words", "presses", "clicks", "taps"):
            total[name] += getattr(family, name, 0)
        shares = accumulate(count for _, count in Counter(family.clauses).most_common())
        common.append(1 + len([share for share in shares if share < 0.8 * len(family.clauses)]))
    return {name: each / turns for name, each in total.items()} | {"common": mean(common)}


def quick_cost(game: str, games: int, habits: Habits) -> dict[str, float]:
    return cost(QuickFamily(game, seed, habits) for seed in range(games))


def _row(measure: str, figure: float, most: float) -> str:
    verdict = "met" if round(figure, 2) <= most else "MISSED"
    return f"| Quick turn, {measure} | {figure:.2f} | | | {most:g}: {verdict} |"


def rows(games: int) -> Iterator[str]:
    for name, (game, layout) in GUIDED.items():
        turn = cost(GuidedFamily(game, layout, seed) for seed in range(games // 2))
        figures = (
            f"{turn['seconds']:.1f} s, {turn['presses']:.2f} presses, {turn['words']:.1f} words"
        )
        yield f"| Guided turn, {name} | {figures}; {turn['common']:.0f} clauses are 80% | | | |"
    for game, (seconds, words) in WITH_NO_MAP.items():
        turn = quick_cost(game, games, Habits(has_a_map=False))
        for name, most in (("presses", 1), ("seconds", seconds), ("words", words)):
            yield _row(f"{game}, no map: {name}", turn[name], most)
        turn = quick_cost(game, games, Habits())
        yield _row(f"{game}, told by knob: presses", turn["presses"], 1)
        yield _row(f"{game}, told by knob: clicks", turn["clicks"], MOST_CLICKS)
        yield f"| Quick turn, {game}, told by knob | {turn['seconds']:.1f} s | | | |"
        turn = quick_cost(game, games, Habits(taps=True))
        yield _row(f"{game}, told by tapping: presses", turn["presses"], 1)
        yield _row(f"{game}, told by tapping: taps", turn["taps"], 1)


def main() -> None:
    game, way = sys.argv[1:3]
    language = sys.argv[3] if len(sys.argv) > 3 else "en"
    family: QuickFamily | GuidedFamily
    if way == "guided":
        family = GuidedFamily(game, "mapped", 3, language)
    else:
        family = QuickFamily(game, 3, TRANSCRIPTS[way], language)
    family.play()
    if isinstance(family, QuickFamily):
        family.finish()
    family.wait(60)
    for report in family.reports:
        if report["event"] in ("say", "spinning"):
            print(report.get("text", "\n*"), end=" | ")
    print()


if __name__ == "__main__":
    main()

"""Mashes every input at random, on a fake clock, in every mode and language.

    python -m tools.mash [--hours 24] [--seed 1]

It fails on a crash, a dead end, a stuck scan or a loop that would never sleep.
"""

import argparse
from collections import Counter
from itertools import product
from random import Random
from typing import Any, get_args

from companion.core.aims import Aim, Drag, Rest, Tap, TapOnMap
from companion.core.events import Pointed, SoundHealth, Unplugged
from companion.core.pairing import PageRole
from companion.core.scene import Map, Piece
from companion.core.settings import LayoutKind, Mode, Pace, WayName
from companion.displays.drawing_kit import Look
from companion.displays.framebuffer import Geometry
from companion.displays.painter import Painter
from companion.engine.gestures import USUAL_ROLES
from companion.games import GAME_IDS
from companion.storage.words import languages
from tools.simulator import Table

SWITCHES = (*USUAL_ROLES, "key:f5", *["button", "knob"] * 8)
SIZES = ((320, 240), (240, 240), (128, 64))
MOST_STEPS_AT_ONE_MOMENT = 200
OTHER_KINDS = ("five-dice", "colour-cards", "hands-and-feet")
"""Kept dice, a deck, and unlike hands."""


class Masher:
    def __init__(self, seed: int, game: str, play: str, mode: str, language: str) -> None:
        self._random = Random(seed)
        self._size = self._random.choice(SIZES)
        self._painter: Painter | None = None
        self._moment, self._steps = 0.0, 0
        self.seen: Counter[str] = Counter()
        settings: dict[str, Any] = {
            "input": {"mode": mode},
            "referee": {"pace": self._random.choice(get_args(Pace))},
            "picnic": {"layout": self._random.choice(get_args(LayoutKind))},
        }
        self.table = Table(seed, False, game=game, play=play, language=language, **settings)
        self.table.on_change = self._check_progress

    def mash(self, seconds: float) -> None:
        table = self.table
        end = table.now + seconds
        while table.now < end:
            self._act()
            table.wait(self._random.choice((0, 0.01, 0.1, 0.6, 0.6, 0.6, 1, 3, 6)))
            if self._random.random() < 0.1:
                self._paint()
            if self._random.random() < 0.005:
                self._check_way_out()
            self.seen.update(report["event"] for report in table.reports)
            table.reports.clear()
            table.effects.clear()

    def _act(self) -> None:
        table, chance = self.table, self._random
        roll = chance.random()
        if roll < 0.16:
            self._point()
        elif roll < 0.66:
            table.tap(chance.choice(SWITCHES), chance.choice((0.01, 0.05, 0.05, 0.2, 1.2)))
        elif roll < 0.95:
            table.turn(chance.choice((-30, -3, -1, -1, 1, 1, 1, 2, 4)))
        elif roll < 0.98:
            table.edge(chance.choice(SWITCHES), chance.random() < 0.5, "pico")
        elif roll < 0.99:
            table.send(chance.choice((Unplugged("pico"), SoundHealth(chance.random() < 0.5))))
        elif roll < 0.995:
            table.disk_seconds = chance.choice((0, 0, 0, 0.5, 5))
        elif roll < 0.997:
            seconds = chance.choice((0.0, 1.0, 2.0))
            changed = table.snapshot.changed(("spin", "seconds"), seconds)
            table.reload(changed.changed(("spin", "no_repeats"), chance.random() < 0.5))
        else:
            self._check_resume()

    def _point(self) -> None:
        """At anything on the screen or off it, and now and then a question too late."""
        chance, view = self._random, self.table.box.view()
        target, place = chance.randrange(-1, len(view.offer.targets) + 1), chance.randrange(-1, 26)
        spots = view.scene.body.spots if isinstance(view.scene.body, Map) else ()
        shown = [Piece(spot.thing, spot.place) for spot in spots if spot.thing]
        piece = chance.choice((*shown, Piece("plank", place), Piece("", place)))
        aims: tuple[Aim, ...] = (
            Tap(target),
            Rest(target),
            TapOnMap(piece.place, piece.thing),
            Drag(piece, chance.randrange(-1, 26)),
        )
        question = view.offer.question - (chance.random() < 0.1)
        self.table.send(Pointed(question, chance.choice(aims), chance.choice(get_args(PageRole))))

    def _check_progress(self) -> None:
        self._steps = self._steps + 1 if self.table.now == self._moment else 0
        self._moment = self.table.now
        assert self._steps < MOST_STEPS_AT_ONE_MOMENT, "the loop would never sleep"

    def _paint(self) -> None:
        look = Look.of(self.table.settings)
        if not self._painter or self._painter.look != look:
            self._painter = Painter(self._size, look, Geometry(*self._size).mono)
        self._painter.paint(self.table.scene)

    def _check_way_out(self) -> None:
        """Left alone, the box gets ready; a scan then moves on; and the knob is answered."""
        table = self.table
        table.send(Unplugged("pico"))
        table.settle()
        table.heard()
        if table.scene.timer is not None:
            before = len(table.reports)
            assert table.wait(30, lambda: len(table.reports) > before), "the scan is stuck"
        table.wait(10)
        table.settle()
        before = len(table.effects)
        table.tap("knob")
        assert len(table.effects) > before, "a dead end"

    def _check_resume(self) -> None:
        table = self.table
        table.wait(2)
        settings = table.settings
        playing = settings.play == "referee" and table.scene.player and table.last.get("position")
        position = table.position if playing and settings.game in GAME_IDS else None
        table.restart()
        resumed = table.events("position", "position")[-1:] if "position" in table.last else []
        assert not (position and resumed) or resumed == [position], "the plug lost a move"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=24, help="for each mode and language")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    starts = [*product(GAME_IDS, get_args(WayName)), *product(OTHER_KINDS, ("spinner", "turns"))]
    seeds = Random(options.seed)
    for mode, language in product(get_args(Mode), languages()):
        seen: Counter[str] = Counter()
        # The mashing soon changes the settings, so it begins afresh every simulated quarter hour.
        for quarter in range(round(options.hours * 4)):
            game, play = starts[quarter % len(starts)]
            masher = Masher(seeds.randrange(2**32), game, play, mode, language)
            masher.mash(900)
            seen += masher.seen
        print(mode, language, dict(seen), flush=True)


if __name__ == "__main__":
    main()

"""Mashes every input at random, on a fake clock, at each pace and in each mode.

    python -m tools.simulation.mash [--hours 168] [--seed 1] [--cores N]

It fails on a crash, a dead end, a stuck scan, a loop that would never sleep, or a spin that is
lost or bought. Half of the refereed games have a camera. Of what is counted, "camera ..." is what
that did, and "... move seen" is a move that the box took from it.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice, product
from random import Random
from typing import Any, get_args

from companion.core.maps import Map, Piece
from companion.core.settings import Key, LayoutKind, Mode, Pace, Strength
from companion.displays.framebuffer import Geometry
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.painter import Painter
from companion.engine.gestures import USUAL_ROLES
from companion.games import GAME_IDS
from companion.protocol.aims import Aim, Drag, Rest, Tap, TapOnMap
from companion.protocol.device_events import Pointed, SoundHealth, Unplugged
from companion.protocol.effects import Store
from companion.protocol.pairing import PageRole
from companion.shipped.words import languages
from tools.simulation.mashed_camera import MashedCamera, with_a_camera
from tools.simulation.simulator import Table
from tools.simulation.spin_account import SpinAccount, label_of

SWITCHES = (*USUAL_ROLES, "key:f5", *["button", "knob"] * 8)
SIZES = ((320, 240), (240, 240), (128, 64))
MOST_STEPS_AT_ONE_MOMENT = 200
LAYOUTS: tuple[LayoutKind, ...] = ("mapped", "mapped", "free")
OTHER_KINDS = ("five-dice", "colour-cards", "hands-and-feet")
"""Wheels with kept dice, with a deck, and with two different dials."""

RELOADED: dict[Key, tuple[Any, ...]] = {
    ("spin", "seconds"): (0.0, 1.0, 2.0),
    ("spin", "no_repeats"): (True, False),
    ("lock",): (True, False, False),
    ("players",): (("red", "yellow"), ("blue", "red", "yellow")),
    ("input", "red", "by_ear"): (True, False),
    ("input", "scan_seconds"): (0.5, 2.0),
    ("lotti", "may_pass"): (True, False),
    ("picnic", "advanced"): (True, False),
}
"""The settings that a reload may change, and the values that it may give them."""
STARTS = [
    *product(GAME_IDS, ("referee",) * 3, (True, False)),  # Only there does the pace matter.
    *product((*GAME_IDS, *OTHER_KINDS), ("spinner", "turns"), (False,)),
]
"""The game and the way to play that each run begins with, and whether it has a camera."""
CAMERAS_SHARE = 0.4
"""Where there is a camera, this share of all that happens is its doing."""


class Masher:
    """One box, mashed at random. Its arguments are enough to repeat a run."""

    def __init__(
        self, seed: int, game: str, play: str, pace: str, mode: str, has_a_camera: bool = False
    ) -> None:
        self._random = Random(seed)
        self._size = self._random.choice(SIZES)
        self._painter: Painter | None = None
        self._moment, self._steps = 0.0, 0
        self.seen: Counter[str] = Counter()
        settings: dict[str, Any] = {
            "input": {"mode": mode},
            "referee": {"pace": pace},
            **{name: {"layout": self._random.choice(LAYOUTS)} for name in GAME_IDS},
        }
        if self._random.random() < 0.3:
            strength = self._random.choice(get_args(Strength))
            settings["people"] = {"robot": {"colour": "yellow", "strength": strength}}
        language, knob_seen = self._random.choice(languages()), self._random.random() < 0.5
        self.table = Table(seed, knob_seen, game=game, play=play, language=language, **settings)
        self._camera: MashedCamera | None = None
        if has_a_camera:
            self.table.restart(interrupted=False, files=with_a_camera(self.table.snapshot))
            self._camera = MashedCamera(self.table, self._random, self._unplayed, self.seen)
        self._account, self._followed = SpinAccount(), len(self.table.effects)
        self.table.on_change = self._check_change

    def mash(self, seconds: float) -> None:
        table = self.table
        end = table.now + seconds
        while table.now < end:
            if self._camera and self._random.random() < CAMERAS_SHARE:
                self._camera.act()
            else:
                self._act()
            table.wait(self._random.choice((0, 0.01, 0.1, 0.6, 0.6, 0.6, 1, 3, 6)))
            if self._random.random() < 0.1:
                self._paint()
            if self._random.random() < 0.005:
                self._check_way_out()
            self.seen.update(report["event"] for report in table.reports)
            table.reports.clear()
            table.effects.clear()
            self._followed = 0

    def _unplayed(self) -> str:
        return self._account.to_be_played((self.table.settings.game, "referee"))

    def _act(self) -> None:
        """Does one thing at random: mostly a press, a turn or a tap, and now and then a mishap."""
        table, chance = self.table, self._random
        roll = chance.random()
        if roll < 0.0015:
            self._pull_the_plug()
        elif roll < 0.16:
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
            key, values = chance.choice(list(RELOADED.items()))
            table.reload(table.snapshot.changed(key, chance.choice(values)))
        else:
            self._check_resume()

    def _point(self) -> None:
        """Points at anything on the screen or off it, and now and then a question too late."""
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
        question = view.offer.question
        if chance.random() < 0.1:
            question -= 1
        self.table.send(Pointed(question, chance.choice(aims), chance.choice(get_args(PageRole))))

    def _check_change(self) -> None:
        """Checks that the new effects lose no spin and buy none, and that time moves on."""
        settings = self.table.settings
        for effect in self.table.effects[self._followed :]:
            self._account.follow(effect, (settings.game, settings.play))
            if isinstance(effect, Store) and effect.record.fields.get("source") == "seen":
                self.seen[f"{effect.record.game} move seen"] += 1
        self._followed = len(self.table.effects)
        self._steps = self._steps + 1 if self.table.now == self._moment else 0
        self._moment = self.table.now
        assert self._steps < MOST_STEPS_AT_ONE_MOMENT, "the loop would never sleep"

    def _paint(self) -> None:
        look = Look.of(self.table.settings)
        if not self._painter or self._painter.look != look:
            self._painter = Painter(self._size, look, Geometry(*self._size).mono)
        self._painter.paint(self.table.scene)

    def _check_way_out(self) -> None:
        """Checks that the box gets ready if left alone, a scan moves on, and the knob is
        answered."""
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

    def _pull_the_plug(self) -> None:
        """Restarts the box, and checks that a spin which was under way comes back."""
        table, owed = self.table, self._account.plug_pulled()
        table.restart()
        if self._camera:
            self._camera.plug_pulled()
        if owed:
            self.seen["plug in mid-spin"] += 1
            assert label_of(table.last.get("spin", {}).get("result", "")) == owed, "a spin was lost"

    def _check_resume(self) -> None:
        """Restarts the box, and checks that a refereed game comes back at the same position."""
        table = self.table
        table.wait(2)
        settings = table.settings
        playing = settings.play == "referee" and table.scene.player and table.last.get("position")
        position = table.position if playing and settings.game in GAME_IDS else None
        if position and not table.lamp:  # A step may be on the disk, and not yet shown.
            last = table.journal[-1]
            position = None if last.kind == "undo" else last.fields.get("position", position)
        self._pull_the_plug()
        resumed = table.events("position", "position")[-1:] if "position" in table.last else []
        if position and resumed:
            assert resumed == [position], "the plug lost a move"


def mash_for(hours: float, seed: int, pace: str, mode: str) -> Counter[str]:
    """Mashes at one pace and in one mode, and counts each kind of event and the failures."""
    seeds, seen = Random(f"{seed} {pace} {mode}"), Counter[str]()
    # The mashing soon changes the settings, so it begins afresh every simulated quarter hour.
    for game, play, has_a_camera in islice(cycle(STARTS), round(hours * 4)):
        arguments = seeds.randrange(2**32), game, play, pace, mode, has_a_camera
        masher = Masher(*arguments)
        try:
            masher.mash(900)
        except Exception as error:
            print(f"Masher{arguments}.mash(900) fails: {error!r}", flush=True)
            seen["FAILED"] += 1
        seen += masher.seen
        seen["runs with a camera" if has_a_camera else "runs with none"] += 1
    return seen


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=168, help="for each pace and mode")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cores", type=int, help="default: all")
    options = parser.parse_args()
    paces, modes = zip(*product(get_args(Pace), get_args(Mode)), strict=True)
    total = Counter[str]()
    with ProcessPoolExecutor(options.cores) as pool:
        counts = pool.map(partial(mash_for, options.hours, options.seed), paces, modes)
        for pace, mode, seen in zip(paces, modes, counts, strict=True):
            print(pace, mode, dict(seen), flush=True)
            total += seen
    print("In all", dict(total))
    return 1 if "FAILED" in total else 0


if __name__ == "__main__":
    sys.exit(main())

"""How well a camera follows rendered races, and what that costs."""

import json
import os
import subprocess
import sys
import time
import tty
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from typing import Any, NamedTuple

import cv2
import numpy as np

from companion.games.lotti.looks import LOOKS, piles
from companion.games.lotti.position import Race, winners
from companion.games.lotti.rules import moves
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.looks import Watches
from companion.sight.pictures import Pixels, decode, grey
from companion.sight.watcher import AnyEye, Frame, Watcher
from tools.benchmark.subjects import ENVIRONMENT, Bench, figure, started
from tools.films import module
from tools.films.games import any_move, eye_at, filmed_turns
from tools.films.scoring import outcomes, photo_outcomes
from tools.films.stage import Stage
from tools.films.table import HELD_OUT, TUNED_ON, FilmedTable

TURNS = 65
"""So many are played at each table."""
AT_ONCE = "[spin]\nseconds = 0\n[input]\nignore_seconds = 0\n"
Results = Counter[tuple[str, str]]


def _results(tables: Sequence[int], share: float) -> Results:
    results = Results()
    for seed in tables[: max(1, round(len(tables) * share))]:
        turns = list(filmed_turns(seed, TURNS))
        results.update((kind, how) for _, kind, how in outcomes(turns))
        results.update(("photo", how) for how in photo_outcomes(turns))
    return results


def _shares(results: Results) -> Iterator[tuple[str, int, int, float]]:
    """Yields each measure, with its count, its total and its target."""

    def count(kinds: str, *hows: str) -> int:
        return sum(
            n
            for (kind, how), n in results.items()
            if kind in kinds.split() and (not hows or how in hows)
        )

    legal = count("legal")
    yield "legal moves followed with no question", count("legal", "followed"), legal, 0.98
    yield "a wrong move taken", count("legal illegal hand", "wrong"), count("legal illegal"), 0.002
    yield "a legal move objected to", count("legal hand", "read", "misread"), legal, 0.002
    yield "illegal moves noticed", count("illegal", "read", "misread"), count("illegal"), 0.9
    yield "caught up after five unseen turns", count("unseen", "read"), count("unseen"), 0.95


def rate_row(measure: str, count: int, total: int, target: float) -> str:
    """A line of the table. A target under a half is a limit."""
    rate, is_a_limit = count / max(1, total), target < 0.5
    met = rate <= target if is_a_limit else rate >= target
    verdict = f"{target:.1%}{' or less' if is_a_limit else ''}: {'met' if met else 'MISSED'}"
    return f"| {measure} | {rate:.2%} | {count} of {total} | | {verdict} |"


def following(share: float) -> Iterator[str]:
    held_out = _results(HELD_OUT, share)
    of_all = held_out + _results(TUNED_ON, share)
    for tables, results in (("all", of_all), ("never tuned on", held_out)):
        for measure, count, total, target in _shares(results):
            yield rate_row(f"Camera, {tables}: {measure}", count, total, target)
        first, later, misread = (results["photo", how] for how in ("first", "later", "misread"))
        total = first + later + misread
        for measure, count in (("at once", first), ("at once or after a no", first + later)):
            figures = f"{count / total:.2%} | {count} of {total}"
            yield f"| Camera, {tables}: one photo is right {measure} | {figures} | | |"


def _timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def _find_afresh(of_the_photo: Any, jpeg: bytes) -> None:
    """The baseline: it decodes a picture and finds the board with ORB, and does no more."""
    corners, descriptions = of_the_photo
    found, described = cv2.ORB.create(1500).detectAndCompute(grey(decode(jpeg)), None)
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(descriptions, described, k=2)
    good = [best for best, second in pairs if best.distance < 0.8 * second.distance]
    origins: Pixels = np.array([corners[match.queryIdx].pt for match in good])
    targets: Pixels = np.array([found[match.trainIdx].pt for match in good])
    cv2.findHomography(origins, targets, cv2.USAC_MAGSAC, 3.0)


class PictureCosts:
    """The milliseconds for a still JPEG, a changed one, and the baseline.

    A changed one includes the weighing of the moves, and the jogs that come now and then.
    """

    def __init__(self) -> None:
        self._still, self._changed, self._afresh = (list[float]() for _ in range(3))

    def begin(self, eye: AnyEye, onlooker: Watches[Any], photo: bytes) -> None:
        self._watcher, self._onlooker, self._turn = Watcher(eye), onlooker, 0
        self._of_the_photo = cv2.ORB.create(1500).detectAndCompute(grey(decode(photo)), None)

    def see(self, jpegs: Sequence[bytes], expected: Sequence[Any]) -> None:
        """Watches the pictures of one turn. The first turn at a table is not counted."""
        for number, jpeg in enumerate(jpegs):
            began = time.process_time()
            frame = Frame(10 * self._turn + number / 4, partial(decode, jpeg))
            if (sighting := self._watcher.see(frame)) and sighting.state == "clear":
                self._onlooker.notice(sighting)
                self._onlooker.judge(expected)
            if self._turn:
                costs = self._changed if sighting else self._still
                costs.append(1000 * (time.process_time() - began))
        self._afresh.append(_timed(partial(_find_afresh, self._of_the_photo, jpegs[0])))
        self._turn += 1

    def means(self) -> tuple[float, float, float]:
        return mean(self._still), mean(self._changed), mean(self._afresh)


def processor_times(tables: int) -> tuple[float, float, float]:
    costs = PictureCosts()
    for seed in range(tables):
        table, chance = FilmedTable(seed), Random(seed)
        race = table.opening()
        costs.begin(eye_at(table, race), Onlooker(LOOKS, race), table.photo)
        for _ in range(12):
            spin, before = chance.choice("23"), race
            race = any_move(before, spin, chance)
            expected = [before, *(move.after for move in moves(before, spin))]
            table.let_time_pass()
            scene = table.scene(race)
            costs.see([table.shoot(scene) for _ in range(6)], expected)
    return costs.means()


def staged(bench: Bench, settings: str = AT_ONCE) -> tuple[Stage, Path]:
    """Returns a table under a stand-in for a Pi's camera, and its data folder."""
    data = bench.data()
    stage = Stage(data)
    (data / "settings.toml").write_text(stage.settings + settings)
    plug_in(bench, stage.picture)
    return stage, data


def plug_in(bench: Bench, picture: Path) -> None:
    module.plug_in(bench.folder, picture)
    ENVIRONMENT["PATH"] = f"{bench.folder}{os.pathsep}{os.environ['PATH']}"


class WatchingBox(NamedTuple):
    pid: int
    events: Iterator[dict[str, Any]]
    pico: int

    def until(self, *names: str) -> dict[str, Any]:
        return next(event for event in self.events if event["event"] in names)

    def press(self, switch: str = "button") -> None:
        os.write(self.pico, f"DOWN {switch}\nUP {switch}\n".encode())

    def sights_peak(self) -> float:
        """In MB."""
        return figure(_sight_of(self.pid), "status", "VmHWM") * 1024 / 1e6


@contextmanager
def watching(bench: Bench, data: Path, game: str) -> Iterator[WatchingBox]:
    """Runs the real process under a stand-in for a Pi's camera, as far as its first spin."""
    pico, port = os.openpty()
    tty.setraw(port)
    flags = "--camera", "pi", "--serial", os.ttyname(port)
    with started(bench.box(data, game, *flags)) as (pid, events, _):
        box = WatchingBox(pid, events, pico)
        os.read(pico, 100)
        os.write(pico, b"HELLO companion 1\n")
        box.until("serial")
        box.press()
        box.until("turn")
        box.press()
        yield box
    os.close(pico)
    os.close(port)


def answer_and_memory(bench: Bench, turns: int) -> tuple[float, float]:
    """Plays under the real process. Returns the 95th percentile of the seconds from the hand's
    leaving to the move's event, and the peak of sight's memory in MB."""
    (stage, data), waits = staged(bench), []
    with watching(bench, data, "lotti") as box:
        for _ in range(turns):
            after = _short_of_winning(stage.race, box.until("spin")["result"])
            if piles(after) != piles(stage.race):
                stage.show(stage.race, hand_over=8)
                time.sleep(1)
                stage.show(after)
                left = time.monotonic()
                waits.append(box.until("position")["t"] - left)
                box.until("turn")
            stage.race = after
            box.press()
        return quantiles(waits, n=20, method="inclusive")[-1], box.sights_peak()


def probed_in_play(
    bench: Bench, timings: str, presses: int, flags: Sequence[str]
) -> dict[str, list[Any]]:
    """Returns `probe.py`'s log of a quick game, in which the table makes each move in good time."""
    stage, data = staged(bench, f'{timings}[referee]\npace = "quick"\n')
    command = [sys.executable, "-m", "tools.benchmark.probe", "box", str(presses), "2.5"]
    command += bench.run(data, "lotti", "--events", *flags)
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as probe:
        assert probe.stdout
        for line in map(json.loads, probe.stdout):
            if line.get("event") == "spin":
                stage.show(_short_of_winning(stage.race, line["result"]))
    log: dict[str, list[Any]] = line
    return log


def _short_of_winning(race: Race, spin: str) -> Race:
    """Makes the worst move, so that the game goes on. If that would win, nothing moves."""
    after = moves(race, spin)[-1].after
    return race.next_turn() if winners(after) else after


def _sight_of(box: int) -> int:
    lists = Path(f"/proc/{box}/task").glob("*/children")
    children = (int(child) for each in lists for child in each.read_text().split())
    return next(
        c for c in children if b"companion.sight" in Path(f"/proc/{c}/cmdline").read_bytes()
    )

"""How well a camera follows rendered races, and what that costs."""

import json
import os
import subprocess
import sys
import time
import tty
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from typing import Any

import cv2
import numpy as np

from companion.games.lotti.looks import LOOKS, piles
from companion.games.lotti.position import Race, winners
from companion.games.lotti.rules import moves
from companion.games.seeing.onlooker import Onlooker
from companion.sight.pictures import Pixels, decode, grey
from companion.sight.watcher import Frame, Watcher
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


def following(share: float) -> Iterator[str]:
    held_out = _results(HELD_OUT, share)
    of_all = held_out + _results(TUNED_ON, share)
    for tables, results in (("all", of_all), ("never tuned on", held_out)):
        for measure, count, total, target in _shares(results):
            rate, is_a_limit = count / max(1, total), target < 0.5
            met = rate <= target if is_a_limit else rate >= target
            verdict = (
                f"{target:.1%}{' or less' if is_a_limit else ''}: {'met' if met else 'MISSED'}"
            )
            yield f"| Camera, {tables}: {measure} | {rate:.2%} | {count} of {total} | | {verdict} |"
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


def processor_times(tables: int) -> tuple[float, float, float]:
    """Returns the mean milliseconds for a still JPEG, a changed one, and the baseline.

    A changed one includes the weighing of the moves, and the jogs that come now and then.
    """
    still, changed, afresh = (list[float]() for _ in range(3))
    for seed in range(tables):
        table, chance = FilmedTable(seed), Random(seed)
        race = table.opening()
        watcher, onlooker = Watcher(eye_at(table, race)), Onlooker(LOOKS, race)
        of_the_photo = cv2.ORB.create(1500).detectAndCompute(grey(decode(table.photo)), None)

        for turn in range(12):
            spin, before = chance.choice("23"), race
            race = any_move(before, spin, chance)
            expected = [before, *(move.after for move in moves(before, spin))]
            table.let_time_pass()
            scene = table.scene(race)
            jpegs = [table.shoot(scene) for _ in range(6)]
            for number, jpeg in enumerate(jpegs):
                began = time.process_time()
                sighting = watcher.see(Frame(10 * turn + number / 4, partial(decode, jpeg)))
                if sighting and sighting.state == "clear":
                    onlooker.notice(sighting)
                    onlooker.judge(expected)
                if turn:
                    (changed if sighting else still).append(1000 * (time.process_time() - began))
            afresh.append(_timed(partial(_find_afresh, of_the_photo, jpegs[0])))
    return mean(still), mean(changed), mean(afresh)


def staged(bench: Bench, settings: str = AT_ONCE) -> tuple[Stage, Path]:
    """Returns a table under a stand-in for a Pi's camera, and its data folder."""
    data = bench.data()
    stage = Stage(data)
    (data / "settings.toml").write_text(stage.settings + settings)
    module.plug_in(bench.folder, stage.picture)
    ENVIRONMENT["PATH"] = f"{bench.folder}{os.pathsep}{os.environ['PATH']}"
    return stage, data


def answer_and_memory(bench: Bench, turns: int) -> tuple[float, float]:
    """Plays under the real process. Returns the 95th percentile of the seconds from the hand's
    leaving to the move's event, and the peak of sight's memory in MB."""
    (stage, data), (pico, port), waits = staged(bench), os.openpty(), []
    tty.setraw(port)
    flags = "--camera", "pi", "--serial", os.ttyname(port)
    with started(bench.box(data, "lotti", *flags)) as (pid, events, _):

        def until(*names: str) -> dict[str, Any]:
            return next(event for event in events if event["event"] in names)

        os.read(pico, 100)
        os.write(pico, b"HELLO companion 1\n")
        until("serial")
        os.write(pico, b"DOWN button\nUP button\n")
        until("turn")
        os.write(pico, b"DOWN button\nUP button\n")
        for _ in range(turns):
            after = _short_of_winning(stage.race, until("spin")["result"])
            if piles(after) != piles(stage.race):
                stage.show(stage.race, hand_over=8)
                time.sleep(1)
                stage.show(after)
                left = time.monotonic()
                waits.append(until("position")["t"] - left)
                until("turn")
            stage.race = after
            os.write(pico, b"DOWN button\nUP button\n")
        peak = figure(_sight_of(pid), "status", "VmHWM") * 1024 / 1e6
    os.close(pico)
    os.close(port)
    return quantiles(waits, n=20, method="inclusive")[-1], peak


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

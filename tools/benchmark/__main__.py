"""Measures the box beside a baseline, in one run. docs/performance.md has the figures.

python -m tools.benchmark [--quick] [PART ...]
"""

import argparse
import compileall
import tempfile
import time
import timeit
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from typing import Any

from companion.games import game
from companion.games.picnic.documents import STAND_IN, read_layout
from companion.games.picnic.position import UNKNOWN, Outing, Rules
from companion.games.picnic.table import KINDS
from companion.inputs.debounce import PRESS_SECONDS
from tools.benchmark import page as the_page
from tools.benchmark import picnic_sight
from tools.benchmark import sight as the_sight
from tools.benchmark.growth import JOBS, least_times, peak
from tools.benchmark.opponent import longest_thought
from tools.benchmark.opponent import rows as opponent_rows
from tools.benchmark.pace import rows as pace_rows
from tools.benchmark.photos import figures as photo_figures
from tools.benchmark.progress import opening_seconds, suggestion_rows
from tools.benchmark.subjects import (
    Bench,
    cpu_seconds,
    figure,
    probed,
    referee_memory,
    started,
)
from tools.benchmark.truth import rows as truth_rows

TableLines = Iterator[str]
START_TARGET, MEMORY_TARGET, PRESS_TARGET = 1.7, 1.7, 0.17
"""The most that each may be, as a multiple of the baseline's figure."""
IDLE_SECONDS = 10
GREETING_SECONDS = 10
"""Until it has said its first words the box is not idle, and writes clips to a file in memory."""
SPIN_SECONDS = 1.7
"""For this long after a press, the arrow is turning."""
BRIEF = "[spin]\nseconds = 0.1\n[input]\nignore_seconds = 0.1\n"


def _digits(figure: float) -> str:
    return f"{figure:.3g}" if figure < 999 else f"{figure:,.0f}"


def row(measure: str, box: float, baseline: float, unit: str, most: float | None = None) -> str:
    """A line of the table, which sets the box against a baseline. `most` is the target ratio."""
    ratio = box / baseline
    verdict = "" if most is None else f"{most:g}x: {'met' if ratio <= most else 'MISSED'}"
    figures = " | ".join(f"{_digits(each)} {unit}" for each in (box, baseline))
    return f"| {measure} | {figures} | {ratio:.2f}x | {verdict} |"


def _latencies(log: dict[str, list[Any]]) -> list[float]:
    """The milliseconds from each pin going low to the first frame after the first sound."""
    frames = [frame[0] for frame in log["frames"]]
    sounds = (log["sounds"][bisect_left(log["sounds"], press)] for press in log["presses"])
    written = (frames[bisect_left(frames, sound)] for sound in sounds)
    return [1000 * (end - press) for end, press in zip(written, log["presses"], strict=True)]


def _worst(latencies: list[float]) -> float:
    """The 99th percentile."""
    return quantiles(latencies, n=100, method="inclusive")[-1]


def press(bench: Bench, share: float) -> TableLines:
    presses = round(200 * share)
    baseline = _latencies(probed("baseline", presses, 0.1, [str(bench.panel)]))
    for subject, apart, name in (("box", 0.3, "Press"), ("slow-disk", 0.7, "Press, slow disk")):
        from_pin = _latencies(probed(subject, presses, apart, bench.run(bench.data(BRIEF))))
        box = [latency - 1000 * PRESS_SECONDS for latency in from_pin]
        yield row(f"{name}: median", median(box), median(baseline), "ms", 0.1)
        yield row(f"{name}: 99th percentile", _worst(box), _worst(baseline), "ms", 0.25)
        if subject == "box":
            usual = median(from_pin), median(baseline)
            yield row("Press: median, debounce included", *usual, "ms", PRESS_TARGET)


def start(bench: Bench, share: float) -> TableLines:
    subjects = (
        bench.baseline,
        bench.box(bench.data()),
        bench.box(bench.data(spins=100_000)),
        bench.box(bench.family(50, 8)),
        bench.box(bench.family(500, 80)),
        *(bench.box(bench.undone(n), "picnic", "--play", "referee") for n in (0, 5000)),
    )
    times: list[list[float]] = [[] for _ in subjects]
    for _ in range(round(30 * share)):  # In turn, so that a busy moment slows them all.
        for arguments, taken in zip(subjects, times, strict=True):
            with started(arguments) as (_, _, seconds):
                taken.append(seconds * 1000)
    baseline, fresh, full, family, crowd, resumed, undone = map(median, times)
    yield row("Start to `ready`", fresh, baseline, "ms", START_TARGET)
    yield row("Start, 100,000 spins in the journal", full, baseline, "ms", START_TARGET)
    yield row("Start, 50 wheels and 8 people", family, baseline, "ms", START_TARGET)
    yield row("Start, ten times as many, against that", crowd, family, "ms", 10)
    yield row("Resuming with 5,000 undos, against none", undone, resumed, "ms", 1.5)


def _idling(bench: Bench, arguments: list[str], seconds: float) -> tuple[float, int, bool]:
    """Leaves a program alone. Returns its CPU in percent, its bytes written, and if it drew."""
    with started(arguments) as (pid, _, _):
        time.sleep(GREETING_SECONDS)
        cpu, written, frame = cpu_seconds(pid), figure(pid, "io", "wchar"), bench.panel.read_bytes()
        time.sleep(seconds)
        percent = 100 * (cpu_seconds(pid) - cpu) / seconds
        return percent, figure(pid, "io", "wchar") - written, bench.panel.read_bytes() != frame


def idle(bench: Bench, share: float) -> TableLines:
    baseline, _, _ = _idling(bench, bench.baseline, IDLE_SECONDS * share)
    box, written, drew = _idling(bench, bench.box(bench.data()), IDLE_SECONDS * share)
    yield row("Idle CPU", box, baseline, "%", 0.33)
    verdict = "MISSED" if written or drew else "met"
    yield f"| Written while idle | {written} bytes | | | none, and no frame: {verdict} |"


def memory(bench: Bench, share: float) -> TableLines:
    with started(bench.baseline) as (pid, _, _):
        time.sleep(2)
        baseline = figure(pid, "status", "VmHWM") / 1024
    turns = round(10_000 * share**2)
    flat = 1.02 if share == 1 else None  # A quick run ends while the caches are still filling.
    for name in ("lotti", "picnic"):
        most, early, late = (kib / 1024 for kib in referee_memory(bench, name, turns))
        yield row(f"Peak memory, {name} referee", most, baseline, "MiB", MEMORY_TARGET)
        yield row(f"Memory at turn {turns:,} against {turns // 10:,}", late, early, "MiB", flat)


def _spin_frames(log: dict[str, list[Any]]) -> tuple[float, float]:
    """The mean CPU time in ms and the mean rows written, for the frames of a spin."""
    steps = [
        (1000 * (cpu - earlier[1]), rows)
        for earlier, (at, cpu, rows) in pairwise(log["frames"])
        if any(press < at < press + SPIN_SECONDS for press in log["presses"])
    ]
    return mean(cpu for cpu, _ in steps), mean(rows for _, rows in steps)


@cache
def _baseline_frame(bench: Bench) -> float:
    return _spin_frames(probed("baseline", 5, 2, [str(bench.panel)]))[0]


def frames(bench: Bench, share: float) -> TableLines:
    for name in ("lotti", "picnic"):
        cpu, rows = _spin_frames(
            probed("box", round(12 * share), 2.7, bench.run(bench.data(), name))
        )
        yield row(f"CPU for a frame, {name}", cpu, _baseline_frame(bench), "ms", 1.25)
        yield row(f"Rows written in a frame, {name}", rows, 240, "rows", 0.5)


def moves(bench: Bench, share: float) -> TableLines:
    rules, chance = game("picnic"), Random(1)
    colours, rings, worst = ("red", "yellow", "green", "blue"), STAND_IN["tiles"], 0.0
    for _ in range(round(2000 * share)):
        kinds, tiles = ("picnic", *chance.sample(KINDS * 4, 16)), chance.sample(range(1, 17), 8)
        listed = [{**tile, "kind": k} for tile, k in zip(rings, kinds, strict=True)]
        table = read_layout({"tiles": listed, "string": chance.choice((2.85, 4, 6))})
        pairs = tuple(zip(tiles[::2], tiles[1::2], strict=True))
        counters = ((), *[(UNKNOWN,)] * 8, *[(UNKNOWN, UNKNOWN)] * 8)
        outing = Outing(colours, 0, ((),) * 4, Rules(True), table, pairs, counters, ())
        listing = partial(rules.moves, outing, chance.choice(rules.wheel.odds.labels))
        worst = max(worst, min(timeit.repeat(listing, number=1, repeat=3)))
    yield row("Listing the worst Picnic position", worst * 1000, _baseline_frame(bench), "ms", 5)


def growth(bench: Bench, share: float) -> TableLines:
    for title, (job, size) in JOBS.items():
        usual, large = job(bench, size), job(bench, 10 * size)
        measure = title.format(f"{10 * size:,} against {size:,}")
        long, short = least_times(large, usual)
        yield row(f"{measure}: time", long, short, "ms", 10)
        yield row(f"{measure}: memory", peak(large), peak(usual), "KiB", 10)


def pace(bench: Bench, share: float) -> TableLines:
    return pace_rows(round(200 * share))


def truth(bench: Bench, share: float) -> TableLines:
    return truth_rows(round(200 * share))


def opponent(bench: Bench, share: float) -> TableLines:
    for name in ("lotti", "picnic"):
        thought = 1000 * longest_thought(name, round(20 * share))
        yield row(f"`sharp`'s longest thought, {name}", thought, _baseline_frame(bench), "ms", 10)
    yield from opponent_rows(round(2000 * share))


def limit(measure: str, figure: float, unit: str, most: float) -> str:
    """A line of the table for a figure that has a limit of its own, and no baseline."""
    verdict = "met" if figure <= most else "MISSED"
    return f"| {measure} | {figure:.3g} {unit} | | | {most:g} {unit}: {verdict} |"


def progress(bench: Bench, share: float) -> TableLines:
    year, decade = opening_seconds()
    yield limit("Opening a school year's progress notes", year, "s", 1)
    yield limit("Opening ten years' notes", decade, "s", 10)
    yield row("Ten years' notes against one", 1000 * decade, 1000 * year, "ms", 10)
    medians = []
    for notes in ("true", "false"):
        data = bench.data(f'{BRIEF}[people.owl]\ncolour = "red"\nnotes = {notes}\n')
        medians.append(median(_latencies(probed("box", round(100 * share), 0.3, bench.run(data)))))
        if notes == "true":
            _idling(bench, bench.box(data), 3)  # The first start makes the clip of their name.
            _, written, _ = _idling(bench, bench.box(data), IDLE_SECONDS * share)
            yield limit("Written while idle, with notes on", written, "bytes", 0)
    yield row("Press with notes on, against off", medians[0], medians[1], "ms", 1.1)
    yield from suggestion_rows()


def page(bench: Bench, share: float) -> TableLines:
    first_view, tap = the_page.in_a_browser(bench, round(200 * share))
    yield limit("Page: the first view", first_view, "KB", 100)
    yield limit("Page: a tap is answered, 95th percentile", tap, "ms", 50)
    most, wakes = the_page.server(bench)
    yield limit("Page: the server's peak, with four devices", most, "MB", 65)
    yield limit("Page: its wakes in 10 idle seconds", wakes, "wakes", 0)
    presses = round(100 * share)

    def pressed(beside: Any) -> float:
        arguments = bench.run(bench.data(BRIEF), "lotti", "--events", *the_page.PAGE)
        return median(_latencies(probed("box", presses, 0.3, arguments, beside)))

    baseline = median(_latencies(probed("baseline", presses, 0.1, [str(bench.panel)])))
    usual = pressed(partial(the_page.watched, count=1))
    yield row("Press with the page open, debounce included", usual, baseline, "ms", PRESS_TARGET)
    debounce = 1000 * PRESS_SECONDS
    busy = pressed(the_page.uploading) - debounce
    yield row("Press during an upload, against usual", busy, usual - debounce, "ms", 2)
    for name in ("lotti", "picnic"):
        alone, four = (the_page.game_seconds(bench, name, n, round(20 * share)) for n in (0, 4))
        yield row(
            f"The box's processor time, four devices against none, {name}", four, alone, "s", 1.25
        )


def photos(bench: Bench, share: float) -> TableLines:
    return (limit(*each) for each in photo_figures(bench, share))


def following(bench: Bench, share: float) -> TableLines:
    return the_sight.following(share)


def _camera_costs(title: str, times: tuple[float, ...], wait: float, most: float) -> TableLines:
    still, changed, afresh = times
    yield row(f"{title}: a still picture, against ORB afresh", still, afresh, "ms", 0.1)
    yield row(f"{title}: a changed picture, against ORB afresh", changed, afresh, "ms", 1)
    yield limit(f"{title}: the hand leaves, to the answer, 95th percentile", wait, "s", 1.5)
    yield limit(f"{title}: sight's peak", most, "MB", 120)


def picnic(bench: Bench, share: float) -> TableLines:
    return picnic_sight.rows(share)


def picnic_camera(bench: Bench, share: float) -> TableLines:
    times = picnic_sight.processor_times(round(10 * share))
    return _camera_costs("Picnic", times, *picnic_sight.answer_and_memory(bench, 30))


def camera(bench: Bench, share: float) -> TableLines:
    times = the_sight.processor_times(round(10 * share))
    yield from _camera_costs("Camera", times, *the_sight.answer_and_memory(bench, 30))

    def pressed(*flags: str) -> float:
        log = the_sight.probed_in_play(bench, BRIEF, round(100 * share), flags)
        return median(_latencies(log)) - 1000 * PRESS_SECONDS

    yield row("Press with a camera, against none", pressed("--camera", "pi"), pressed(), "ms", 1.25)


_IN_ORDER = (
    press, start, idle, memory, frames, moves, growth, pace, truth, opponent, page, photos,
    following, camera, picnic, picnic_camera, progress,
)  # fmt: skip
PARTS = {part.__name__: part for part in _IN_ORDER}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--quick", action="store_true", help="fewer samples")
    options = parser.parse_args()
    for folder in ("companion", "tools"):  # As an install does.
        compileall.compile_dir(folder, quiet=1)
    print("| Measure | Box | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in options.parts or PARTS:
            for line in PARTS[name](bench, 0.2 if options.quick else 1):
                print(line, flush=True)


if __name__ == "__main__":
    main()

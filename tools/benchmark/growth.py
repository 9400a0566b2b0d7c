"""Jobs to run at a usual size and at ten times that. Given a size, each returns its work."""

import os
import tracemalloc
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from timeit import timeit

from companion import commands
from companion.core.snapshot import Snapshot
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.painter import Painter
from companion.files.archives import Archive
from companion.storage.backup import backups
from companion.storage.backup.restoring import finish_restoring
from companion.storage.folders import Folders, find_folders
from companion.storage.snapshot import load
from companion.storage.wheels.reading import read_wheel
from tools.benchmark.subjects import Bench
from tools.simulation.simulator import Table

Work = Callable[[], object]
PHOTO_BYTES = 200_000


def _folders(data: Path) -> Folders:
    return find_folders(str(data), None)


def _choosing(data: Path, item: str) -> Work:
    """Reads every file, and opens that list of the menu."""

    def work() -> None:
        table = Table()
        files = load(_folders(data), Snapshot(unsaved={("game",): "die"}), every_wheel=True)
        table.restart(files=files)
        table.menu(item)

    return work


def wheels(bench: Bench, size: int) -> Work:
    return _choosing(bench.family(size, 0), "game")


def people(bench: Bench, size: int) -> Work:
    return _choosing(bench.family(0, size), "players")


def sectors(bench: Bench, size: int) -> Work:
    path = bench.data() / "ours.txt"
    path.write_text("\n".join(f"Item {n}" for n in range(size)))

    def work() -> None:
        table = Table(
            wheels=[read_wheel(path, None).value], game=path.name, spin={"no_repeats": True}
        )
        painter = Painter((320, 240), Look.of(table.settings), mono=False)
        for _ in range(5):
            painter.paint(table.box.upcoming() or table.scene)
            table.press()
            painter.paint(table.scene)

    return work


def _command(name: str, data: Path) -> Work:
    def work() -> None:
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
            assert commands.main([name, "--data", str(data)]) == 0

    return work


def history(bench: Bench, size: int) -> Work:
    return _command("history", bench.data(spins=size))


def audit(bench: Bench, size: int) -> Work:
    return _command("audit", bench.data(spins=size))


def backup(bench: Bench, size: int) -> Work:
    data, chance = bench.data(spins=200 * size), Random(1)
    for n in range(size):
        (data / f"{n}.png").write_bytes(chance.randbytes(PHOTO_BYTES))

    def work() -> None:
        path, other = bench.data() / "out" / "backup.zip", _folders(bench.data())
        path.parent.mkdir()
        backups.write(_folders(data), path)
        with path.open("rb") as file:
            backups.make_ready(Archive(file), other)
        finish_restoring(other)

    return work


JOBS = {
    "Listing {} wheels": (wheels, 50),
    "Listing {} people": (people, 8),
    "Reading, painting and spinning {} sectors": (sectors, 20),
    "`history` of {} spins": (history, 10_000),
    "`audit` of {} spins": (audit, 10_000),
    "Saving and restoring {} photos, with a journal": (backup, 50),
}


def least_times(*works: Work) -> list[float]:
    """In ms. They take turns, so that a busy moment slows them all."""
    rounds = [[timeit(work, number=1) for work in works] for _ in range(7)]
    return [1000 * min(times) for times in zip(*rounds, strict=True)]


def peak(work: Work) -> float:
    """Of Python's own allocations, in KiB."""
    tracemalloc.start()
    work()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 1024

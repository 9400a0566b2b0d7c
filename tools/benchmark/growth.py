"""Jobs to run at a usual size and at ten times that. Given a size, each returns its work."""

import os
import tracemalloc
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from random import Random
from timeit import timeit

from companion import commands
from companion.audio.forgetting import forget_typed_speech
from companion.core.snapshot import Snapshot
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.painter import Painter
from companion.storage.backup.restoring import check_restore, order_restore
from companion.storage.backup.saving import Backup
from companion.storage.backup.unpacking import unpack
from companion.storage.finishing import finish_work
from companion.storage.folders import Folders, find_folders
from companion.storage.snapshot import load
from companion.storage.things.erasing import OtherHolders
from companion.storage.things.keeper import Keeper
from companion.storage.things.requests import BringBack, DeleteThing, EraseItem, SavePerson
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
        _save_and_restore(bench, _folders(data))

    return work


def _save_and_restore(bench: Bench, folders: Folders) -> None:
    path, other = bench.data() / "backup.zip", _folders(bench.family(0, 2))
    with path.open("wb") as file:
        Backup(folders).write(file)
    order_restore(other, unpack(path, other))
    finish_work(other, forget_typed_speech)
    check_restore(other)


def _with_things(bench: Bench, size: int) -> Folders:
    """A box with so many people and as many wheels, each with a picture, and 100 spins for each."""
    people = (f'[people.p{n}]\nname = "{n}"\nphoto = "{n}.png"\n' for n in range(size))
    data = bench.data("".join(people), spins=100 * size)
    (data / "wheels").mkdir()
    for n in range(size):
        for folder in (data, data / "wheels"):
            (folder / f"{n}.png").write_text(f"{folder.name} {n}")
        sectors = (f'[[sector]]\nlabel = "{k}"\npicture = "{n}.png"\n' for k in range(6))
        (data / "wheels" / f"{n}.toml").write_text("".join(sectors))
    return _folders(data)


def keeping(bench: Bench, size: int) -> Work:
    keeper = Keeper(_with_things(bench, size), OtherHolders(forget_typed_speech))

    def work() -> None:
        keeper.carry_out(BringBack(keeper.carry_out(DeleteThing("wheel", "0.toml")).number or 0))
        keeper.carry_out(SavePerson("owl", {"name": "Owl"}))
        keeper.carry_out(EraseItem(keeper.carry_out(DeleteThing("person", "owl")).number or 0))

    return work


def moving(bench: Bench, size: int) -> Work:
    return partial(_save_and_restore, bench, _with_things(bench, size))


JOBS = {
    "Listing {} wheels": (wheels, 50),
    "Listing {} people": (people, 8),
    "Reading, painting and spinning {} sectors": (sectors, 20),
    "`history` of {} spins": (history, 10_000),
    "`audit` of {} spins": (audit, 10_000),
    "Saving and restoring {} photos, with a journal": (backup, 50),
    "Saving and restoring {} people, and as many wheels": (moving, 10),
    "Adding, deleting, bringing back and erasing among {} of each": (keeping, 10),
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

"""Starts the box or the baseline as a real process, and reads its use of the machine."""

import json
import os
import subprocess
import sys
import tempfile
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any, get_args

from companion.core.records import Record
from companion.core.settings import Animal
from companion.games import game
from companion.games.match import resume
from companion.storage.journal.reading import STOPPED
from companion.storage.journal.writer import Appender
from tools.simulation.simulator import Table

ENVIRONMENT = {
    **os.environ,
    "GPIOZERO_PIN_FACTORY": "mock",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_VIDEODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "DISPLAY": "unused",  # So that the box leaves this machine's keyboard alone.
}
MAPPED = {"layout": "mapped"}
WITH_A_MAP = '[picnic]\nlayout = "mapped"\n'


class Bench:
    """A scratch folder with a panel, and data folders as they are wanted."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.panel = folder, folder / "panel"
        self.panel.write_bytes(bytes(320 * 240 * 2))
        self.baseline = ["-m", "tools.benchmark.baseline", str(self.panel)]

    def data(self, settings: str = "", spins: int = 0) -> Path:
        """Makes a data folder with these settings, and a journal of so many spins."""
        data = Path(tempfile.mkdtemp(dir=self.folder))
        (data / "settings.toml").write_text(f'language = "en"\n{settings}')
        wheel = game("lotti").wheel
        drawn = ({"result": wheel.sectors[n % 5].label, "sector": n % 5} for n in range(spins))
        odds, journal = wheel.odds, Appender(data / "journal.sqlite")
        journal.append([*(Record("spin", "lotti", "spinner", f, odds) for f in drawn), STOPPED])
        journal.close()
        return data

    def family(self, wheels: int, people: int) -> Path:
        """Makes a data folder with so many wheels and people."""
        faces = cycle(get_args(Animal))
        data = self.data("".join(f'[people.p{n}]\nface = "{next(faces)}"\n' for n in range(people)))
        (data / "wheels").mkdir()
        for n in range(wheels):
            (data / "wheels" / f"{n}.txt").write_text("\n".join(f"Item {k}" for k in range(20)))
        return data

    def undone(self, undos: int) -> Path:
        """Makes a data folder with a game of Picnic, in which a move was undone so many times."""
        table = Table(game="picnic", play="referee", players=["red", "yellow"], picnic=MAPPED)
        while not table.events("spin"):
            table.press()
        records = [record for record in table.journal if record.game == "picnic"]
        match = resume(game("picnic"), records)
        assert match
        after = match.game.moves(match.position, match.spin)[0].after
        for _ in range(undos):
            records += match.moved(after, "told"), match.undone()
        data = self.data()
        with closing(Appender(data / "journal.sqlite")) as journal:
            journal.append([*records, STOPPED])
        return data

    def run(self, data: Path, wheel: str = "lotti", *flags: str) -> list[str]:
        """The arguments of `companion` that run the box on the panel."""
        return ["run", "--game", wheel, "--data", str(data), "--display", str(self.panel), *flags]

    def box(self, data: Path, wheel: str = "lotti", *flags: str) -> list[str]:
        """The arguments of Python that run the box on the panel, with its events."""
        return ["-m", "companion", *self.run(data, wheel, "--events", *flags)]


@contextmanager
def started(arguments: list[str]) -> Iterator[tuple[int, Iterator[dict[str, Any]], float]]:
    """Starts a program, and gives its id, its events and the seconds that it took to be ready."""
    began = time.monotonic()
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            events = map(json.loads, process.stdout)
            assert next(events)["event"] == "ready"
            yield process.pid, events, time.monotonic() - began
        finally:
            process.kill()


def probed(
    subject: str,
    presses: int,
    apart: float,
    arguments: list[str],
    beside: Callable[[str], AbstractContextManager[object]] | None = None,
) -> dict[str, list[Any]]:
    """Runs a subject under `probe.py`, and returns its log of presses, sounds and frames.

    `beside` is given the page's link, and holds for as long as the presses go on.
    """
    command = [sys.executable, "-m", "tools.benchmark.probe", subject, str(presses), str(apart)]
    with (
        subprocess.Popen([*command, *arguments], env=ENVIRONMENT, stdout=subprocess.PIPE) as probe,
        ExitStack() as stack,
    ):
        assert probe.stdout
        for line in map(json.loads, probe.stdout):
            if beside and line.get("event") == "page":
                stack.enter_context(beside(line["url"]))
    log: dict[str, list[Any]] = line
    return log


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def figure(pid: int, file: str, name: str) -> int:
    """Reads a named number from one of a process's files in /proc."""
    lines = Path(f"/proc/{pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


def referee_memory(bench: Bench, wheel: str, turns: int) -> tuple[int, int, int]:
    """Plays so many turns, and returns the box's memory in KiB.

    The figures are its peak, and what is resident after a tenth of the turns and after all.
    """
    pico, port = os.openpty()
    tty.setraw(port)
    four = 'players = ["red", "yellow", "green", "blue"]\n'
    data = bench.data(f"{four}[spin]\nseconds = 0\n[input]\nignore_seconds = 0\n{WITH_A_MAP}")
    flags = "--play", "referee", "--serial", os.ttyname(port)
    arguments = [
        "-m",
        "tools.benchmark.without_pin_log",
        *bench.run(data, wheel, "--events", *flags),
    ]
    with started(arguments) as (pid, events, _):
        os.read(pico, 100)
        os.write(pico, b"HELLO companion 1\n")
        os.set_blocking(pico, False)
        played, early = 0, 0
        for event in events:
            if event["event"] == "spin":
                played += 1
            if played == turns // 10:
                early = figure(pid, "status", "VmRSS")
            if played == turns:
                break
            if event["event"] in ("turn", "choices"):
                os.write(pico, b"DOWN knob\nUP knob\n")
                _drain(pico)
        result = figure(pid, "status", "VmHWM"), early, figure(pid, "status", "VmRSS")
    os.close(pico)
    os.close(port)
    return result


def _drain(descriptor: int) -> None:
    try:
        os.read(descriptor, 4096)
    except BlockingIOError:
        return

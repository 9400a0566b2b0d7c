"""Flips one bit of a journal at a time, and checks what the commands and the box make of it.

    python -m tools.measure.flipped_bits [--flips 5000] [--seed 1] [--no-log] [--data DIR [--seal]]

For each bit it runs `history`, `audit` and doctor's check, starts, stores more spins and starts
again. Half the bits are at the start of a page, and each counts under its worst loss. It exits 1 if
any has an outcome that docs/journal.md rules out. A TMPDIR in memory makes it quicker.
"""

import argparse
import io
import logging
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager, closing, redirect_stdout, suppress
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from companion import games
from companion.commands import audit, history
from companion.core.errors import BadInput
from companion.core.records import LOSS_TOLD, Chain, JournalEnd, Odds, Record
from companion.doctor.files import check_journal
from companion.doctor.findings import Checkup
from companion.games.match import resume
from companion.storage.folders import find_folders
from companion.storage.journal.reading import is_refereed, read_records
from companion.storage.journal.writer import Appender
from tools.simulation.simulator import Table

JOURNAL = "journal.sqlite"
PAGE_BYTES = 4096
PAGE_START_BYTES = 120
"""The start of a page holds its header and the places of its rows."""
Files = dict[str, bytes]
Flip = tuple[str, int]
"""The name of a file, and the number of a bit in it."""
Records = dict[int, tuple[float, Record]]
"""Records with their times, by `seq`."""

NOTHING_LOST = "nothing lost"
REBUILT = "nothing lost, after a rebuild"
RECORDS_LOST = "old records said to be lost"
GAME_LOST = "a game said to be lost"
ALL_LOST = "every record said to be lost"
ALLOWED = (NOTHING_LOST, REBUILT, RECORDS_LOST, GAME_LOST, ALL_LOST)

PLAYED_AT, FLIPPED_AT = 1.8e9, 1.9e9
"""What the clock says while the journal is written, and after the flip."""
NEW_WHEEL = Odds(("a", "b"), (1, 2))
MORE_SPINS = [Record("spin", "ab", "spinner", {"result": "b", "sector": 1}, NEW_WHEEL)] * 40
"""These are enough to fill a page, so that SQLite has to rearrange the damaged one."""


class BrokenPromise(Exception):
    """A flip has had an outcome that is ruled out, which the message names."""


def played() -> list[Record]:
    """Returns the records of a finished race, a die, a picnic that was left, and today's race."""
    records = []
    for game, play, presses in (
        ("lotti", "referee", 3000),
        ("die", "turns", 60),
        ("picnic", "referee", 14),
        ("lotti", "referee", 45),
    ):
        table = Table(presses, game=game, play=play, players=["red", "blue"])
        for _ in range(presses):
            if not table.events("over"):
                table.press()
        records += table.journal[1:]
    return records


def _steady_clock(start: float) -> AbstractContextManager[object]:
    """Makes runs repeatable: the time changes a checksum, whose length moves every later byte."""
    return patch("time.time", count(start, 0.75).__next__)


def files_after_a_cut(records: list[Record], folder: Path) -> Files:
    """Stores the records, and returns the journal and log that an unplugged box would leave.

    Any journal that is already in the folder is sealed first.
    """
    with closing(Appender(folder / JOURNAL)) as appender, _steady_clock(PLAYED_AT):
        appender.read_end()
        finish(appender)
        for record in records:
            appender.append([record])
        return files_in(folder)


def files_in(folder: Path) -> Files:
    paths = (folder / JOURNAL, folder / f"{JOURNAL}-wal")
    return {path.name: path.read_bytes() for path in paths if path.exists()}


def finish(appender: Appender) -> None:
    """Does all the work that a box does while nobody plays."""
    while appender.has_work:
        appender.work()


def flips(files: Files, number: int, seed: int) -> list[Flip]:
    """Chooses bits. Most of a journal is text or empty, so half are where its pages begin."""
    chance, chosen = Random(seed), []
    for n in range(number):
        name = chance.choice([JOURNAL] * 4 + list(files))
        place = chance.randrange(len(files[name]))
        if n % 2 == 1:
            page = place // PAGE_BYTES * PAGE_BYTES
            place = page + int(chance.random() ** 3 * PAGE_START_BYTES)
        place = min(place, len(files[name]) - 1)
        chosen.append((name, place * 8 + chance.randrange(8)))
    return chosen


class Sweep:
    """Knows what the undamaged files say, and compares each damaged copy with that."""

    def __init__(self, files: Files, folder: Path) -> None:
        self._files, self._folder, self._path = files, folder, folder / JOURNAL
        self._put(files)
        self._records = self._readable_records()
        chains = Appender(self._path).read_end().chains
        self._matches = {chain: end for chain, end in chains.items() if is_refereed(chain)}

    def _put(self, files: Files) -> None:
        self._folder.mkdir(exist_ok=True)
        for path in self._folder.iterdir():
            path.unlink()
        for name, content in files.items():
            (self._folder / name).write_bytes(content)

    def outcomes(self, chosen: Iterable[Flip]) -> dict[Flip, str]:
        return {flip: self.outcome(flip) for flip in chosen}

    def outcome(self, flip: Flip) -> str:
        """Returns one of `ALLOWED`, or what went wrong."""
        name, bit = flip
        content = bytearray(self._files[name])
        content[bit // 8] ^= 1 << bit % 8
        self._put({**self._files, name: bytes(content)})
        try:
            with _steady_clock(FLIPPED_AT):
                outcome = self._judge()
        except BrokenPromise as broken:
            return str(broken)
        except Exception as error:
            return f"crashed ({type(error).__name__})"
        if name != JOURNAL and outcome != NOTHING_LOST:
            return "the log held more than a copy"
        return outcome

    def _judge(self) -> str:
        damaged_file = self._folder / "second-name"
        damaged_file.hardlink_to(self._path)
        self._run_the_commands()
        readable = self._true_records()
        lost = self._play_on()
        self._check_that_damage_has_not_spread(readable)
        set_aside = list(self._folder.glob("journal.damaged-*.sqlite"))
        if not any(damaged_file.samefile(path) for path in (self._path, *set_aside)):
            raise BrokenPromise("did not keep the damaged file")
        if not readable:
            return ALL_LOST
        if lost:
            return GAME_LOST
        if readable != self._records:
            return RECORDS_LOST
        return REBUILT if set_aside else NOTHING_LOST

    def _run_the_commands(self) -> None:
        options = argparse.Namespace(data=str(self._folder), config=None, json=False)
        for command in (history, audit):
            with suppress(BadInput), redirect_stdout(io.StringIO()):
                command.main(options)

    def _readable_records(self) -> Records:
        try:
            return {seq: (when, record) for seq, when, record in read_records(self._path)}
        except BadInput:
            return {}

    def _true_records(self) -> Records:
        """Returns what can be read, once it is known to be true, and any loss to be reported."""
        found = self._readable_records()
        if any(self._records.get(seq) != found[seq] for seq in found):
            raise BrokenPromise("reported an altered record")
        findings = check_journal(Checkup(find_folders(str(self._folder), None), None, False))
        if all(f.verdict != "MEND" for f in findings) and len(found) < len(self._records):
            raise BrokenPromise("doctor missed lost records")
        return found

    def _play_on(self) -> set[Chain]:
        """Starts, adds to each game, spins and starts again. Returns the games said to be lost."""
        with closing(Appender(self._path)) as appender:
            lost = self._lost(appender.read_end(), self._matches)
            notes = {
                chain: Record(LOSS_TOLD if chain in lost else "note", *chain)
                for chain in self._matches
            }
            if not (appender.append(list(notes.values())) and appender.append(MORE_SPINS)):
                raise BrokenPromise("stopped saving")
            finish(appender)
        resumed = {
            chain: [*match, notes[chain]]
            for chain, match in self._matches.items()
            if chain not in lost
        }
        end = Appender(self._path).read_end()
        if self._lost(end, resumed) or end.lost & lost:
            raise BrokenPromise("said lost at the next start")
        return lost

    def _check_that_damage_has_not_spread(self, readable: Records) -> None:
        now = self._readable_records()
        latest = [record for _, record in now.values()][-len(MORE_SPINS) :]
        if latest != MORE_SPINS or any(now.get(seq) != readable[seq] for seq in readable):
            raise BrokenPromise("lost more records as play went on")

    def _lost(self, end: JournalEnd, matches: dict[Chain, list[Record]]) -> set[Chain]:
        """Returns the matches that the box would call lost. Every other one has to be as it was."""
        lost = set()
        for chain, true in matches.items():
            game, found = games.game(chain[0]), end.chains.get(chain, [])
            match, wanted = resume(game, found), resume(game, true)
            assert wanted
            if chain in end.lost or (found and not match):
                lost.add(chain)
            elif not match and not wanted.winners:
                raise BrokenPromise("lost a game in silence")
            elif match and (match.position, match.spin) != (wanted.position, wanted.spin):
                raise BrokenPromise("resumed at another position")
        return lost


def _files_to_flip(options: argparse.Namespace, folder: Path) -> Files:
    if not options.data:
        files = files_after_a_cut(played(), folder)
    elif options.seal:
        for name, content in files_in(options.data).items():
            (folder / name).write_bytes(content)
        files = files_after_a_cut([], folder)
    else:
        files = files_in(options.data)
    return {JOURNAL: files[JOURNAL]} if options.no_log else files


def _report(found: dict[Flip, str]) -> None:
    """Prints how often each outcome came up, and a few bits for any that is ruled out."""
    for outcome, times in Counter(found.values()).most_common():
        examples = []
        if outcome not in ALLOWED:
            examples = [flip for flip in found if found[flip] == outcome][:5]
        print(f"{times:7}  {outcome}", *(f"{name}:{bit // 8}.{bit % 8}" for name, bit in examples))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, help="a stopped box's folder; it is only read. Else a game is played")
    add("--seal", action="store_true", help="upgrade the copy of that journal first")
    add("--no-log", action="store_true", help="as after a clean stop: the log has no copies")
    add("--flips", type=int, default=5000)
    add("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.data and not (options.data / JOURNAL).exists():
        parser.error(f"{options.data} has no {JOURNAL}")
    logging.disable()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = _files_to_flip(options, folder)
        found = Sweep(files, folder / "copy").outcomes(flips(files, options.flips, options.seed))
    print(f"{len(found)} different bits of {sum(map(len, files.values()))} bytes")
    _report(found)
    return 0 if set(found.values()) <= set(ALLOWED) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Flips one bit of a journal at a time, and checks what the commands and the box make of it.

Exits 1 if any flip has an outcome that docs/journal.md rules out.
"""

import argparse
import io
import logging
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, redirect_stdout, suppress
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
from companion.storage.journal.format import PAGE_BYTES
from companion.storage.journal.reading import read_records
from companion.storage.journal.writer import Appender
from tools.simulation.simulator import Table

JOURNAL = "journal.sqlite"
Files = dict[str, bytes]
Flip = tuple[str, int]
"""A file, and a bit of it."""
ALLOWED = ("resumed", "resumed after a rebuild", "said lost")
NEW_WHEEL = Odds(("a", "b"), (1, 2))
MORE_SPINS = [Record("spin", "ab", "spinner", {"result": "b", "sector": 1}, NEW_WHEEL)] * 40
"""Enough to fill a page, so that SQLite has to rearrange the damaged one."""


class Wrong(Exception):
    pass


def played() -> list[Record]:
    """A finished race, spins of a die, a picnic that was left, and today's race."""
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
    """The time changes a checksum, and its length moves every later byte of the file."""
    return patch("time.time", count(start, 0.75).__next__)


def files_after_a_cut(records: list[Record], folder: Path) -> Files:
    """With the log that a box leaves when it is unplugged. Any journal there is sealed first."""
    appender = Appender(folder / JOURNAL)
    with _steady_clock(1.8e9):
        appender.read_end()
        finish(appender)
        for record in records:
            appender.append([record])
    files = files_in(folder)
    appender.close()
    return files


def files_in(folder: Path) -> Files:
    paths = (folder / JOURNAL, folder / f"{JOURNAL}-wal")
    return {path.name: path.read_bytes() for path in paths if path.exists()}


def finish(appender: Appender) -> None:
    while appender.has_work:
        appender.work()


def flips(files: Files, number: int, seed: int) -> list[Flip]:
    """Most of a journal is text or empty, so half of them aim at where its pages begin."""
    chance, chosen = Random(seed), []
    for n in range(number):
        name = chance.choice([JOURNAL] * 4 + list(files))
        place = chance.randrange(len(files[name]))
        if n % 2:
            place = place // PAGE_BYTES * PAGE_BYTES + int(chance.random() ** 3 * 120)
        chosen.append((name, min(place, len(files[name]) - 1) * 8 + chance.randrange(8)))
    return chosen


def _cells(content: bytes) -> Iterator[tuple[int, range]]:
    """The row id and the bytes of each cell of each table, as SQLite's file format has them."""

    def number(at: int) -> tuple[int, int]:
        value = 0
        while content[at] & 0x80:
            value, at = value << 7 | content[at] & 0x7F, at + 1
        return value << 7 | content[at], at + 1

    for page in range(PAGE_BYTES, len(content), PAGE_BYTES):
        if content[page] == 13:
            for n in range(int.from_bytes(content[page + 3 : page + 5])):
                start = page + int.from_bytes(content[page + 8 + 2 * n : page + 10 + 2 * n])
                size, at = number(start)
                row, at = number(at)
                yield row, range(start, at + size)


class Sweep:
    """Knows what the undamaged files say, and compares each damaged copy with that."""

    def __init__(self, files: Files, folder: Path) -> None:
        self._files, self._folder, self._path = files, folder, folder / JOURNAL
        self._put(files)
        self._records = {seq: (when, record) for seq, when, record in read_records(self._path)}
        chains = Appender(self._path).read_end().chains
        self._matches = {t: end for t, end in chains.items() if t[1] == "referee"}
        self._cells = list(_cells(files[JOURNAL]))

    def _put(self, files: Files) -> None:
        self._folder.mkdir(exist_ok=True)
        for path in self._folder.iterdir():
            path.unlink()
        for name, content in files.items():
            (self._folder / name).write_bytes(content)

    def outcome(self, flip: Flip) -> str:
        name, bit = flip
        content = bytearray(self._files[name])
        content[bit // 8] ^= 1 << bit % 8
        self._put({**self._files, name: bytes(content)})
        try:
            with _steady_clock(1.9e9):
                return self._judge(flip)
        except Wrong as wrong:
            return str(wrong)
        except Exception as error:
            return f"crashed ({type(error).__name__})"

    def _judge(self, flip: Flip) -> str:
        self._run_the_commands()
        readable = self._true_records()
        appender = Appender(self._path)
        lost = self._lost(appender.read_end(), self._matches)
        if any(not self._may_cost(flip, chain) for chain in lost):
            raise Wrong("lost a game to unrelated damage")
        # Play goes on, in every game that could be resumed.
        notes = [Record(LOSS_TOLD if t in lost else "note", *t) for t in self._matches]
        saved = [appender.append(records) for records in (notes, MORE_SPINS)]
        finish(appender)
        appender.close()
        if not all(saved):
            raise Wrong("stopped saving")
        longer = {(n.game, n.play): n for n in notes if n.kind == "note"}
        matches = {chain: [*self._matches[chain], note] for chain, note in longer.items()}
        end = Appender(self._path).read_end()
        if self._lost(end, matches) or end.lost & lost:
            raise Wrong("said lost at the next start")
        now = [record for _, _, record in read_records(self._path)]
        if now[-len(MORE_SPINS) :] != MORE_SPINS or len(now) < readable + len(MORE_SPINS):
            raise Wrong("lost more records as play went on")
        rebuilt = any(self._folder.glob("journal.damaged-*.sqlite"))
        if rebuilt and not lost and self._is_in_a_record(flip):
            raise Wrong("rebuilt the journal for one record")
        return "said lost" if lost else "resumed after a rebuild" if rebuilt else "resumed"

    def _run_the_commands(self) -> None:
        options = argparse.Namespace(data=str(self._folder), config=None, json=False)
        for command in (history, audit):
            with suppress(BadInput), redirect_stdout(io.StringIO()):
                command.main(options)

    def _true_records(self) -> int:
        found = []
        with suppress(BadInput):
            found = list(read_records(self._path))
        if any(self._records.get(seq) != (when, record) for seq, when, record in found):
            raise Wrong("reported an altered record")
        findings = check_journal(Checkup(find_folders(str(self._folder), None), None, False))
        if all(f.verdict != "MEND" for f in findings) and len(found) < len(self._records):
            raise Wrong("doctor missed lost records")
        return len(found)

    def _lost(self, end: JournalEnd, matches: dict[Chain, list[Record]]) -> set[Chain]:
        lost = set()
        for chain, true in matches.items():
            game, found = games.game(chain[0]), end.chains.get(chain, [])
            match, wanted = resume(game, found), resume(game, true)
            assert wanted
            if chain in end.lost or (found and not match):
                lost.add(chain)
            elif not match and not wanted.winners:
                raise Wrong("lost a game in silence")
            elif match and (match.position, match.spin) != (wanted.position, wanted.spin):
                raise Wrong("resumed at another position")
        return lost

    def _may_cost(self, flip: Flip, chain: Chain) -> bool:
        """Only a bit of the match's own records, or of the page structure that leads to them."""
        name, place = flip[0], flip[1] // 8
        seqs = [seq for seq, (_, r) in self._records.items() if (r.game, r.play) == chain]
        own = set(seqs[-len(self._matches[chain]) :])
        page = [(row, at) for row, at in self._cells if at[0] // PAGE_BYTES == place // PAGE_BYTES]
        hit = [row for row, at in page if place in at] or [row for row, _ in page]
        leads_to_pages = self._files[JOURNAL][place // PAGE_BYTES * PAGE_BYTES :][:1] == b"\5"
        return name == JOURNAL and (leads_to_pages or not own.isdisjoint(hit))

    def _is_in_a_record(self, flip: Flip) -> bool:
        cells = (cell for cell in self._cells if flip[0] == JOURNAL and flip[1] // 8 in cell[1])
        return any(
            self._records[row][1].kind.encode() in self._files[JOURNAL][at.start : at.start + 40]
            for row, at in cells
        )

    def outcomes(self, chosen: Iterable[Flip]) -> dict[Flip, str]:
        return {flip: self.outcome(flip) for flip in chosen}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, help="a stopped box's folder; it is only read. Else a game is played")
    add("--seal", action="store_true", help="upgrade the copy of that journal first")
    add("--no-log", action="store_true", help="as after a clean stop: the log has no copies")
    add("--flips", type=int, default=5000)
    add("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = files_in(options.data) if options.data else files_after_a_cut(played(), folder)
        if JOURNAL not in files:
            parser.error(f"{options.data} has no {JOURNAL}")
        if options.data and options.seal:
            for file, content in files.items():
                (folder / file).write_bytes(content)
            files = files_after_a_cut([], folder)
        if options.no_log:
            files = {JOURNAL: files[JOURNAL]}
        found = Sweep(files, folder / "copy").outcomes(flips(files, options.flips, options.seed))
    print(f"{len(found)} different bits of {sum(map(len, files.values()))} bytes")
    for outcome, times in Counter(found.values()).most_common():
        some = [f"{name}:{bit // 8}.{bit % 8}" for (name, bit), o in found.items() if o == outcome]
        print(f"{times:7}  {outcome}", *([] if outcome in ALLOWED else some[:5]))
    return 0 if set(found.values()) <= set(ALLOWED) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Records the block writes of real play once, then checks the card at many points of that log.

    python -m tools.power_cuts record OUT --kernel bzImage --system debian/ --released old/
    python -m tools.power_cuts check OUT [--cuts 1000] [--seed 1]

`record` plays the real process under qemu-system-x86_64, with its data on an ext4 disk behind
`blklogwrites`. The kernel needs devtmpfs, tmpfs, pseudo-terminals, a serial console, ext4,
virtio-blk and 9p over virtio built in. The system is a folder from `debootstrap --include=python3`,
with this Python's version. `--released` is a checkout of commit 762d29d, which writes version 1.

`check` needs e2fsprogs, and mounts nothing. It replays the log up to a cut, where the writes since
the last flush are all dropped, or each 4 KiB block of them at random. After ext4 has recovered,
every spin and position that was shown must be in the journal, every file must be a whole version
no older than its last finished save, a change of several files must be whole or not begun, and
nothing erased may be back. It exits 1 otherwise.

That assumes a card which honours a flush and writes a block whole. A cheap one may do neither.
"""

import argparse
import logging
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import zip_longest
from pathlib import Path
from random import Random

from tools.power_cuts.block_log import Card, Step, Write, read_log
from tools.power_cuts.checking import faults, recover
from tools.power_cuts.marks import Mark
from tools.power_cuts.recording import record
from tools.power_cuts.scenarios import SCENARIOS

SHARES_KEPT = (0.0, 0.5)
"""How much of what was not flushed survives a cut: nothing, or a random half."""
Cut = tuple[int, float]
"""The index of the last step before the cut, and one of `SHARES_KEPT`."""


def choose_cuts(steps: list[Step], count: int, chance: Random) -> set[Cut]:
    """Chooses cuts at random. The scenarios take turns, so that a short one is not crowded out."""
    possible: list[list[Cut]] = []
    begun = False
    for index, step in enumerate(steps):
        if isinstance(step, dict) and step["kind"] in ("scenario", "begin"):
            begun = step["kind"] == "begin"
            if begun:
                possible.append([])
        if begun:
            # A flush leaves nothing in the cache, and a mark adds nothing to it.
            shares = SHARES_KEPT if isinstance(step, Write) else SHARES_KEPT[:1]
            possible[-1] += [(index, share) for share in shares]
    for cuts in possible:
        chance.shuffle(cuts)
    in_turns = [cut for turn in zip_longest(*possible) for cut in turn if cut]
    return set(in_turns[:count])


def _finished_steps(recording: Path) -> list[Step]:
    steps = list(read_log((recording / "writes.log").read_bytes()))
    if {"kind": "finished"} not in steps:
        raise ValueError("the play did not finish: see console.txt there")
    return steps


def check(recording: Path, count: int, seed: int) -> int:
    """Checks the card after each of `count` cuts, and returns the exit status."""
    steps = _finished_steps(recording)
    chance, card = Random(seed), Card((recording / "blank.img").read_bytes())
    cuts = choose_cuts(steps, count, chance)
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    marks: list[Mark] = []
    for index, step in enumerate(steps):
        if not isinstance(step, dict):
            card.carry_out(step)
        elif step["kind"] == "scenario":
            marks = [step]
        else:
            marks.append(step)
        for share in SHARES_KEPT:
            if (index, share) in cuts:
                found = _harm_done(card.after_a_cut(chance, share), marks, _next_save(steps, index))
                counts = outcomes[marks[0]["name"]]
                counts["cuts"] += 1
                if found:
                    counts.update(["harmful", *found])
    return _report(outcomes)


def _harm_done(image: bytearray, marks: list[Mark], coming: dict[str, str]) -> list[str]:
    """Recovers the scenario's data folder from an image of the card, and returns its faults."""
    scenario = marks[0]["name"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "card.img").write_bytes(image)
        found = [] if recover(folder / "card.img", scenario, folder) else ["ext4 is damaged"]
        return [*found, *faults(folder / scenario, marks, coming)]


def _next_save(steps: list[Step], cut: int) -> dict[str, str]:
    """Returns the files as the next save leaves them: the page's process marks none of its own."""
    marks = (step for step in steps[cut + 1 :] if isinstance(step, dict))
    ends = (mark for mark in marks if mark["kind"] in ("saved", "scenario", "finished"))
    files: dict[str, str] = next(ends, {}).get("files", {})
    return files


def _report(outcomes: dict[str, Counter[str]]) -> int:
    total = sum(outcomes.values(), Counter[str]())
    for name, counts in (*outcomes.items(), ("all", total)):
        kinds = [f"{fault}: {n}" for fault, n in counts.items() if fault not in ("cuts", "harmful")]
        print(f"{name:14}{counts['cuts']:6} cuts{counts['harmful']:6} harmful", *kinds, sep="; ")
    return 1 if total["harmful"] or not total["cuts"] else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("record").add_argument
    add("folder", type=Path, help="where the recording goes")
    add("--kernel", type=Path, required=True, help="an x86-64 Linux image")
    add("--system", type=Path, required=True, help="a folder with Debian and python3")
    add("--released", type=Path, required=True, help="a checkout that writes format 1")
    add("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    add("--without-fsync", choices=("journal", "files", "folders"), default="")
    add = commands.add_parser("check").add_argument
    add("folder", type=Path, help="a recording")
    add("--cuts", type=int, default=1000)
    add("--seed", type=int, default=1)
    given = parser.parse_args()
    logging.disable()
    try:
        if given.command == "check":
            return check(given.folder, given.cuts, given.seed)
        paths = given.kernel, given.system, given.released
        record(given.folder, *paths, given.only, given.without_fsync)
        _finished_steps(given.folder)
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        parser.exit(2, f"{given.folder}: {error}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())

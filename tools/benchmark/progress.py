"""Progress notes: how fast they open, and what their suggestions do for simulated children."""

import timeit
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from companion.commands.progress import reporter_in
from companion.core.progress.notes import Dated, Note
from companion.core.settings import Timings
from companion.storage.progress.file import append, read_sessions
from tools.simulation.children import HABITS, WHO, Pupil, wrong_shares

SCHOOL_YEAR = 400
"""Two sessions on each of 200 days."""


def opening_seconds() -> tuple[float, float]:
    """The time to read a school year's notes and make their report, and the same for ten years."""
    with TemporaryDirectory() as folder:
        pupil = Pupil(HABITS["tremulous"], Path(folder)).play(1)
        lines = pupil.folders.notes_of(WHO).read_bytes().splitlines()
        notes = list(map(msgspec.json.Decoder(Note).decode, lines))
        year, decade = Path(folder, "year.jsonl"), Path(folder, "decade.jsonl")
        for path, count in ((year, SCHOOL_YEAR), (decade, 10 * SCHOOL_YEAR)):
            for number in range(count):
                day = date(2030, 1, 1) + timedelta(days=number * 365 // SCHOOL_YEAR)
                session = [*notes, Dated(day.isoformat())]
                append(path, [replace(n, session=f"{number:010}") for n in session], sync=False)
        return _least_seconds(year), _least_seconds(decade)


def _least_seconds(path: Path) -> float:
    report = reporter_in("en").report
    return min(timeit.repeat(lambda: report(read_sessions(path), Timings()), number=1, repeat=3))


def suggestion_rows() -> Iterator[str]:
    for name in HABITS:
        with TemporaryDirectory() as folder:
            before, after, suggested = wrong_shares(name, Path(folder))
        timings = ", ".join(f"{each.key} = {each.seconds:g}" for each in suggested) or "nothing"
        ratio = f"{after / before:.2f}x" if before else ""
        verdict = "met" if after <= before / 2 else "MISSED"
        if not before and not after:
            verdict = "none to halve"
        measure = f"Wrong choices, {name} child, with {timings} suggested"
        yield f"| {measure} | {after:.0%} | {before:.0%} | {ratio} | 0.5x: {verdict} |"

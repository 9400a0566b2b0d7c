"""`companion audit`: whether the wheels have been fair, in a parent's words."""

import argparse
import textwrap
import unicodedata
from collections.abc import Iterator
from math import ceil, sqrt

from companion.core.errors import printable
from companion.core.fairness import Audit, ResultCount, chance_of_three_in_a_row, judge
from companion.core.records import Draw
from companion.storage.folders import find_folders
from companion.storage.journal.reading import read_draws

_BAR = 36
_LABEL = 24
_GAME_SPINS = 40
_VERDICTS = {
    "too-few": "Too few spins to tell yet. Short games look lopsided on any wheel; keep playing.",
    "fair": "It looks fair. The gaps between the counts are the size that luck makes.",
    "suspect": "Something is wrong: this wheel does not look fair. "
    "Luck alone would do this to fewer than 1 in 200 fair wheels.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It needs only the journal."""


def main(options: argparse.Namespace) -> int:
    boxes: list[Draw] = []

    def every_draw() -> Iterator[Draw]:
        for draw in read_draws(find_folders(options.data, options.config).journal):
            boxes.extend([draw] * draw.by_box)
            yield draw

    audits = judge(every_draw())
    own = {(audit.game, audit.hand): audit for audit in judge(boxes)}
    if not audits:
        print("There are no spins yet, so too few to tell. Play a few games, then ask again.")
    for audit in audits:
        print("\n".join(report(audit)), end="\n\n")
        if box := own.get((audit.game, audit.hand)):
            print("\n".join(_beside_the_people(box, audit)), end="\n\n")
    print("Each spin is judged by its wheel as it was then. Test spins (--seed) are left out.")
    return 0


def report(audit: Audit) -> Iterator[str]:
    hand = f", hand {audit.hand}" * bool(audit.hand)
    yield f"{printable(audit.game)}{hand}: {_times(audit.spins, 'spin')}"
    yield from textwrap.wrap(_VERDICTS[audit.verdict], 88)
    yield ""
    yield from _chart(audit.rows)
    yield ""
    yield from textwrap.wrap(_advice(audit), 88)


def _beside_the_people(box: Audit, everyone: Audit) -> Iterator[str]:
    theirs, counts = everyone.spins - box.spins, {row.label: row.count for row in box.rows}
    yield f"The box's own {_times(box.spins, 'spin')}, beside the people's {theirs}:"
    yield from textwrap.wrap(_VERDICTS[box.verdict], 88)
    heading, *labels = _labels(everyone.rows)
    yield f"  {heading}  the box   people  expected"
    for label, row in zip(labels, everyone.rows, strict=True):
        own = counts.get(row.label, 0)
        shares = own / box.spins, (row.count - own) / max(1, theirs), row.expected / everyone.spins
        yield "  {}  {:7.0%}  {:7.0%}  {:8.0%}".format(label, *shares)


def _labels(rows: tuple[ResultCount, ...]) -> list[str]:
    """All of one width, after a blank one for the heading."""
    labels = ["", *(_shortened(printable(row.label)) for row in rows)]
    width = max(map(_columns, labels))
    return [label + " " * (width - _columns(label)) for label in labels]


def _chart(rows: tuple[ResultCount, ...]) -> Iterator[str]:
    heading, *labels = _labels(rows)
    scale = _BAR / max(max(row.count, row.expected) for row in rows)
    yield f"  {heading}  came up  expected  (| marks what was expected)"
    for label, row in zip(labels, rows, strict=True):
        bar, mark = ("#" * ceil(row.count * scale - 0.5)).ljust(_BAR), round(row.expected * scale)
        numbers = f"{row.count:7}  {row.expected:8.1f}"
        yield f"  {label}  {numbers}  {bar[:mark]}|{bar[mark:]}".rstrip()


def _advice(audit: Audit) -> str:
    chances = [row.expected / audit.spins for row in audit.rows]
    if audit.verdict == "suspect":
        row = max(
            audit.rows, key=lambda row: abs(row.count - row.expected) / sqrt(row.expected + 0.1)
        )
        return (
            f'The furthest out is "{_shortened(printable(row.label))}": '
            f"{_times(row.count, 'time')}, where about {row.expected:.0f} would be usual. "
            "If this lasts for a few more games, please report it, with `companion history`."
        )
    spread = ceil(2 * sqrt(audit.spins * max(p * (1 - p) for p in chances)))
    streaks = chance_of_three_in_a_row(chances, _GAME_SPINS)
    share = "over 99%" if streaks > 0.99 else "under 1%" if streaks < 0.01 else f"{streaks:.0%}"
    return (
        f"By luck, a count is often up to {spread} away from what was expected, and now and then "
        f"more. Streaks are normal too: where repeats are allowed, a fair wheel like this gives "
        f"the same result three times in a row in {share} of {_GAME_SPINS}-spin games. "
        f"The longest streak here is {audit.longest_streak}."
    )


def _times(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _shortened(label: str) -> str:
    """Both ends stay, because long labels often differ only at one of them."""
    return label if len(label) <= _LABEL else f"{label[: _LABEL - 11]}...{label[-8:]}"


def _columns(text: str) -> int:
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)

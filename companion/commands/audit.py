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

_BAR_WIDTH = 36
_LABEL_WIDTH = 24
_LINE_WIDTH = 88
_GAME_SPINS = 40
_VERDICTS = {
    "too-few": "Too few spins to tell yet. Short games look lopsided on any wheel; keep playing.",
    "fair": "It looks fair. The gaps between the counts are the size that luck makes.",
    "suspect": "Something is wrong: this wheel does not look fair. "
    "Luck alone would do this to fewer than 1 in 200 fair wheels.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds none: the audit needs only the journal."""


def main(options: argparse.Namespace) -> int:
    draws_by_box: list[Draw] = []

    def every_draw() -> Iterator[Draw]:
        for draw in read_draws(find_folders(options.data, options.config).journal):
            if draw.by_box:
                draws_by_box.append(draw)
            yield draw

    audits = judge(every_draw())
    own = {(audit.game, audit.hand): audit for audit in judge(draws_by_box)}
    if not audits:
        print("There are no spins yet, so too few to tell. Play a few games, then ask again.")
    for audit in audits:
        print("\n".join(report(audit)), end="\n\n")
        if box := own.get((audit.game, audit.hand)):
            print("\n".join(_beside_the_people(box, audit)), end="\n\n")
    print("Each spin is judged by its wheel as it was then. Test spins (--seed) are left out.")
    return 0


def report(audit: Audit) -> Iterator[str]:
    hand = f", hand {audit.hand}" if audit.hand else ""
    yield f"{printable(audit.game)}{hand}: {_times(audit.spins, 'spin')}"
    yield from textwrap.wrap(_VERDICTS[audit.verdict], _LINE_WIDTH)
    yield ""
    yield from _chart(audit.rows)
    yield ""
    advice = _furthest_out(audit) if audit.verdict == "suspect" else _what_luck_does(audit)
    yield from textwrap.wrap(advice, _LINE_WIDTH)


def _beside_the_people(box: Audit, everyone: Audit) -> Iterator[str]:
    """The lines that set the box's own spins beside those of the people."""
    theirs = everyone.spins - box.spins
    counts = {row.label: row.count for row in box.rows}
    yield f"The box's own {_times(box.spins, 'spin')}, beside the people's {theirs}:"
    yield from textwrap.wrap(_VERDICTS[box.verdict], _LINE_WIDTH)
    heading, *labels = _labels(everyone.rows)
    yield f"  {heading}  the box   people  expected"
    for label, row in zip(labels, everyone.rows, strict=True):
        own = counts.get(row.label, 0)
        shares = own / box.spins, (row.count - own) / max(1, theirs), row.expected / everyone.spins
        yield "  {}  {:7.0%}  {:7.0%}  {:8.0%}".format(label, *shares)


def _labels(rows: tuple[ResultCount, ...]) -> list[str]:
    """The rows' labels, padded to one width, after a blank one for the heading."""
    labels = ["", *(_shortened(printable(row.label)) for row in rows)]
    width = max(map(_columns, labels))
    return [label + " " * (width - _columns(label)) for label in labels]


def _chart(rows: tuple[ResultCount, ...]) -> Iterator[str]:
    heading, *labels = _labels(rows)
    scale = _BAR_WIDTH / max(max(row.count, row.due) for row in rows)
    yield f"  {heading}  came up  expected  (| marks what was expected)"
    for label, row in zip(labels, rows, strict=True):
        bar = ("#" * ceil(row.count * scale - 0.5)).ljust(_BAR_WIDTH)
        mark = round(row.due * scale)
        numbers = f"{row.count:7}  {row.due:8.1f}"
        yield f"  {label}  {numbers}  {bar[:mark]}|{bar[mark:]}".rstrip()


def _furthest_out(audit: Audit) -> str:
    row = max(audit.rows, key=lambda row: abs(row.count - row.expected) / sqrt(row.expected + 0.1))
    return (
        f'The furthest out is "{_shortened(printable(row.label))}": '
        f"{_times(row.count, 'time')}, where about {row.expected:.0f} would be usual. "
        "If this lasts for a few more games, please report it, with `companion history`."
    )


def _what_luck_does(audit: Audit) -> str:
    chances = [row.expected / audit.spins for row in audit.rows]
    spread = ceil(2 * sqrt(audit.spins * max(p * (1 - p) for p in chances)))
    share = _percentage(chance_of_three_in_a_row(chances, _GAME_SPINS))
    return (
        f"By luck, a count is often up to {spread} away from what was expected, and now and then "
        f"more. Streaks are normal too: where repeats are allowed, a fair wheel like this gives "
        f"the same result three times in a row in {share} of {_GAME_SPINS}-spin games. "
        f"The longest streak here is {audit.longest_streak}."
    )


def _percentage(share: float) -> str:
    """A share in words that never round it to "always" or "never"."""
    if share > 0.99:
        return "over 99%"
    if share < 0.01:
        return "under 1%"
    return f"{share:.0%}"


def _times(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _shortened(label: str) -> str:
    """Cuts the middle out of a long label, since such labels often differ only at one end."""
    return label if len(label) <= _LABEL_WIDTH else f"{label[: _LABEL_WIDTH - 11]}...{label[-8:]}"


def _columns(text: str) -> int:
    """How many columns of a terminal a text takes."""
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)

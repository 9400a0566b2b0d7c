"""What the box and the commands read from the journal."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from companion import games
from companion.core.chance import draws_of
from companion.core.records import BROWSED, LOSS_TOLD, Chain, Draw, JournalEnd, Record
from companion.log import log
from companion.storage.journal.format import Entry
from companion.storage.journal.opening import reading
from companion.storage.journal.rows import NEARBY, Rows

STOPPED = Record("stopped")
"""The last record of a run that was not cut off."""
LOST = "lost"
"""The kind of record that stands in for a match which cannot be read, until the table is told."""
RECENT_SPINS = 2


class Ends(Struct, frozen=True):
    chains: dict[Chain, list[Entry]] = {}
    cut_off: Chain | None = None
    needs_work: bool = False
    """There is something to write even if nobody plays."""

    def for_the_box(self) -> JournalEnd:
        lost = frozenset(chain for chain, end in self.chains.items() if end[0].kind == LOST)
        whole = {chain: end for chain, end in self.chains.items() if chain not in lost}
        records = {chain: _decoded(end) for chain, end in whole.items()}
        return JournalEnd(records, self.cut_off, lost)


def _decoded(entries: list[Entry]) -> list[Record]:
    """A child can undo the same few moves thousands of times, so each is decoded once."""
    known: dict[tuple[str, str, str | None], Record] = {}
    return [
        known.get(key := (entry.kind, entry.fields, entry.odds))
        or known.setdefault(key, entry.record())
        for entry in entries
    ]


def read_ends(path: Path) -> Ends:
    """Reads only the ends of the chains, so it does not slow as the journal grows."""
    with reading(path) as opened:
        if opened is None:
            return Ends()
        rows, summary = opened.rows, opened.summary
        chains = sorted(summary.chains(), key=summary.head)
        ends = {t: end for t in chains if (end := end_of(t, rows, summary.head(t)))}
        needs_work = opened.needs_rebuilding or summary.unsealed > 0
        return Ends(ends, _cut_off(rows, summary.last), needs_work)


def unknown_ends() -> Ends:
    """Of a journal that cannot be read at all: any game may have been under way."""
    chains = [(game, "referee") for game in games.GAME_IDS]
    return Ends({chain: _loss(chain) for chain in chains}, needs_work=True)


def end_of(chain: Chain, rows: Rows, head: int) -> list[Entry]:
    """A referee's last match, or its loss; else the last few records."""
    backwards = (row.entry for row in rows.backwards(chain, head))
    if chain[1] != "referee":
        return _recent(backwards)
    entries = []
    for entry in backwards:
        if entry.kind == LOSS_TOLD:
            return []
        entries.append(entry)
        if entry.kind in ("match", LOST):
            return entries[::-1]
    # A game that had been won, and not taken up again, is no loss.
    latest = next((entry.kind for entry in entries if entry.kind in ("over", "undo", "fix")), "")
    return [] if not head or latest == "over" else _loss(chain)


def _recent(backwards: Iterator[Entry]) -> list[Entry]:
    """Back to the spin before last. A record that has odds holds all of its round."""
    entries: list[Entry] = []
    for entry in islice(backwards, NEARBY):
        entries.append(entry)
        if sum(each.kind == "spin" for each in entries) == RECENT_SPINS:
            break
    return entries[::-1]


def _loss(chain: Chain) -> list[Entry]:
    return [Entry.of(Record(LOST, *chain))]


def _cut_off(rows: Rows, last: int) -> Chain | None:
    for seq in range(last, max(0, last - NEARBY), -1):
        row = rows.row(seq)
        if row is None or row.entry.kind == STOPPED.kind:
            break
        if row.entry.kind not in (BROWSED.kind, LOST):
            return row.entry.chain
    return None


def read_records(
    path: Path, complain: Callable[[str], None] = log.warning
) -> Iterator[tuple[int, float, Record]]:
    """Each with its place in the order, and the time of day. Damaged ones are left out."""
    with reading(path) as opened:
        if opened is None:
            return
        lost = last = opened.summary.last
        for row in opened.rows.between(1, last):
            lost -= 1
            if row.entry.kind not in (LOST, LOSS_TOLD):  # The game may never have been played.
                yield row.seq, row.entry.time, row.entry.record()
        if lost:
            complain(f"{path} is damaged: {lost} old records are lost, of {last}")
        if opened.needs_rebuilding:
            complain(f"{path} is damaged, but can be read: the box rebuilds it at its next start")


def read_draws(path: Path) -> Iterator[Draw]:
    """The spins that chance decided, which leaves out those of tests."""
    for _, _, record in read_records(path):
        yield from draws_of(record)

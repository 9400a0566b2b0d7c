"""What the box and the commands read from the journal."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from companion import games
from companion.core.chance import draws_of
from companion.core.records import BROWSED, HINTED, LOSS_TOLD, Chain, Draw, JournalEnd, Record
from companion.log import log
from companion.storage.journal.format import Entry
from companion.storage.journal.opening import reading
from companion.storage.journal.rows import RowReader

STOPPED = Record("stopped")
"""The last record of a run that was not cut off."""
LOST = "lost"
"""The kind of record that stands in for a match which cannot be read, until the table is told."""
RECENT_SPINS = 2
MOST_RECENT_RECORDS = 256
"""How far back the start looks for those spins, and for what was being played."""


class ChainEnds(Struct, frozen=True):
    """The last entries of each chain, which are all that the start reads."""

    chains: dict[Chain, list[Entry]] = {}
    cut_off: Chain | None = None

    def for_the_box(self) -> JournalEnd:
        lost = frozenset(chain for chain, end in self.chains.items() if end[0].kind == LOST)
        records = {chain: _decoded(end) for chain, end in self.chains.items() if chain not in lost}
        return JournalEnd(records, self.cut_off, lost)


def _decoded(entries: list[Entry]) -> list[Record]:
    """Decodes entries that are alike only once: a child can undo a move thousands of times."""
    known: dict[tuple[str, str, str | None], Record] = {}
    records = []
    for entry in entries:
        key = entry.kind, entry.fields, entry.odds
        if key not in known:
            known[key] = entry.record()
        records.append(known[key])
    return records


def read_ends(path: Path) -> ChainEnds:
    """Reads only the ends of the chains, so it does not slow as the journal grows."""
    with reading(path) as opened:
        if opened is None:
            return ChainEnds()
        rows, summary = opened.rows, opened.summary
        ends = {}
        for chain in sorted(summary.chains(), key=summary.head):
            if end := end_of(chain, rows, summary.head(chain)):
                ends[chain] = end
        if not opened.heads_are_certain:
            ends |= every_game_lost()
        return ChainEnds(ends, _cut_off(rows, summary.last))


def every_game_lost() -> dict[Chain, list[Entry]]:
    """Returns a loss for each refereed game, for when damage hides which were under way."""
    chains = [(game, "referee") for game in games.GAME_IDS]
    return {chain: _loss(chain) for chain in chains}


def is_refereed(chain: Chain) -> bool:
    _, play = chain
    return play == "referee"


def end_of(chain: Chain, rows: RowReader, head: int) -> list[Entry]:
    """Returns a referee's last match or its loss, or the last few entries of any other chain."""
    backwards = (row.entry for row in rows.backwards(chain, head))
    if not is_refereed(chain):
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
    """Returns the entries from the spin before last on. One with odds holds all of its round."""
    entries: list[Entry] = []
    for entry in islice(backwards, MOST_RECENT_RECORDS):
        entries.append(entry)
        if sum(each.kind == "spin" for each in entries) == RECENT_SPINS:
            break
    return entries[::-1]


def _loss(chain: Chain) -> list[Entry]:
    return [Entry.of(Record(LOST, *chain))]


def _cut_off(rows: RowReader, last: int) -> Chain | None:
    """Returns the chain that was being played if the last run did not stop cleanly."""
    for seq in range(last, max(0, last - MOST_RECENT_RECORDS), -1):
        row = rows.row(seq)
        if row is None or row.entry.kind == STOPPED.kind:
            break
        if row.entry.kind not in (BROWSED.kind, HINTED, LOST):
            return row.entry.chain
    return None


def read_records(
    path: Path, complain: Callable[[str], None] = log.warning
) -> Iterator[tuple[int, float, Record]]:
    """Yields each record with its `seq` and time. It skips damaged ones, and then complains."""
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
    """Yields the draws that chance decided, which leaves out those of seeded tests."""
    for _, _, record in read_records(path):
        yield from draws_of(record)

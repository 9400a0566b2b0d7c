"""Finds rows in a journal that may be damaged anywhere, and hands out only those that are true."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import islice
from operator import methodcaller
from typing import Any

import msgspec

from companion import games
from companion.core.records import Chain
from companion.storage.journal.format import ERRORS, Entry, Row, Summary, is_damage

PAGE_ROWS = 128
"""About as many of the shortest rows as fit on a page."""
NEARBY = 2 * PAGE_ROWS
MOST_RECORDS = 10**7
"""A `seq` beyond this is itself damage."""
Columns = tuple[Any, ...]


class _PastDamage(AbstractContextManager[None]):
    """Ends its block at the first damage. A disk that cannot be read at all still raises."""

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        return isinstance(error, ERRORS) and is_damage(error)


_past_damage = _PastDamage()


class Rows:
    """Every query is short, so a slow reader never keeps the box from emptying SQLite's log.

    It remembers some of what it has read, so make a new one after a write.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        # Else one bad letter would end a query, and cost the rows after it.
        database.text_factory = methodcaller("decode", "utf-8", "surrogateescape")
        self._select_wheel = lru_cache(maxsize=64)(self._select)
        self._walk_from = lru_cache(maxsize=1)(self._from)

    def _select(self, query: str, *values: object) -> list[Columns]:
        """As much as can be read."""
        found: list[Columns] = []
        with _past_damage:
            found.extend(self._database.execute(query, values))
        return found

    def _from(self, seq: int, count: int) -> list[Columns]:
        # With no upper bound, which one wrong `seq` could reach too early.
        return self._select("SELECT * FROM records WHERE seq >= ? ORDER BY seq LIMIT ?", seq, count)

    def _checked(self, columns: Columns) -> Row | None:
        seq, time, kind, game, play, fields, wheel, *seal = columns
        previous, checksum = seal or (None, None)  # Version 1 has neither column.
        for odds in (None,) if wheel is None else self._copies_of_odds(wheel):
            entry = Entry(time, kind, game, play, fields, odds)
            with _past_damage:
                if checksum == entry.checksum(seq, previous or 0) and previous is not None:
                    return Row(seq, entry, previous)
                if previous is None and checksum is None:
                    from companion.storage.journal.version_1 import is_plausible

                    if is_plausible(entry):
                        return Row(seq, entry, None)
        return None

    def _copies_of_odds(self, wheel: object) -> Iterator[Any]:
        """Years of spins can share one wheel. If its row is damaged, its index has a copy."""
        for where in ("WHERE id = ?", "INDEXED BY sqlite_autoindex_wheels_1 WHERE +id = ?"):
            yield from (
                odds for (odds,) in self._select_wheel(f"SELECT odds FROM wheels {where}", wheel)
            )

    def _candidates(self, seq: int) -> Iterator[Columns]:
        yield from self._select("SELECT * FROM records WHERE seq = ?", seq)
        # A neighbour's wrong `seq` misleads SQLite's search, but not a walk from an earlier page.
        walk = self._walk_from((seq // NEARBY - 1) * NEARBY, 3 * NEARBY)
        yield from (columns for columns in walk if columns[0] == seq)

    def row(self, seq: int) -> Row | None:
        return next(filter(None, map(self._checked, self._candidates(seq))), None)

    def between(self, first: int, last: int) -> Iterator[Row]:
        for start in range(first, last + 1, NEARBY):
            count = min(NEARBY, last + 1 - start)
            read = {columns[0]: columns for columns in self._from(start, count)}
            for seq in range(start, start + count):
                if row := (seq in read and self._checked(read[seq])) or self.row(seq):
                    yield row

    def backwards(self, chain: Chain, seq: int) -> Iterator[Row]:
        """Until the chain begins, or a record is missing."""
        read: dict[int, Columns] = {}
        while seq:
            if seq not in read:  # Few at first: of most chains, only the end is wanted.
                count = min(NEARBY, 4 * len(read) + 4)
                read = {columns[0]: columns for columns in self._from(seq + 1 - count, count)}
            row = (seq in read and self._checked(read[seq])) or self.row(seq)
            if not row or row.entry.chain != chain:
                return
            yield row
            seq = self.previous(row)

    def previous(self, row: Row) -> int:
        if row.previous is not None:
            return row.previous
        # The index may be damaged, so the table has the last word on the rows nearby.
        query = (
            "SELECT seq FROM records {} WHERE game = ? AND play = ? AND seq > ? AND seq < ?"
            " ORDER BY seq DESC LIMIT 1"
        )
        found = 0
        for how, least in (("INDEXED BY threads", 0), ("NOT INDEXED", row.seq - NEARBY)):
            values = *row.entry.chain, max(found, least), row.seq
            for (seq,) in self._select(query.format(how), *values):
                found = seq if seq in range(found, row.seq) else found
        return found

    def stored_summary(self) -> Summary | None:
        for content, checksum in self._select("SELECT content, checksum FROM summary"):
            with _past_damage:
                if zlib.crc32(content.encode()) == checksum:
                    return msgspec.json.decode(content, type=Summary)
        return None

    def summary(self) -> Summary:
        return self.stored_summary() or self._worked_out_summary()

    def _worked_out_summary(self) -> Summary:
        """From the index and from the last rows, so that either can be damaged."""
        recent = self._select("SELECT * FROM records ORDER BY seq DESC LIMIT ?", NEARBY)
        numbers = sorted(row.seq for row in islice(filter(None, map(self._checked, recent)), 3))
        # One wrong `seq` can be the highest, but cannot raise the second highest.
        top = min(numbers[-1], numbers[-2:][0] + 1) if numbers else MOST_RECORDS
        summary = Summary(last=top if 0 < top < MOST_RECORDS else 0)
        refereed = [(game, "referee") for game in games.GAME_IDS]
        for game, play, seq in self._indexed_heads():
            if isinstance(seq, int) and 0 < seq <= min(top + NEARBY, MOST_RECORDS):
                row = self.row(seq)
                # A match keeps a head that cannot be read, so that its loss is noticed.
                if (game, play) in refereed or (row and row.entry.chain == (game, play)):
                    summary.include((game, play), seq)
                summary.last = max(summary.last, min(seq, top + 1))
        for columns in recent:
            newer = columns[0] in range(summary.head(columns[3:5]) + 1, summary.last + 1)
            if newer and (row := self._checked(columns)):
                summary.include(row.entry.chain, row.seq)
        summary.unsealed = summary.last
        return summary

    def _indexed_heads(self) -> list[Columns]:
        query = (
            "SELECT game, play, seq FROM records INDEXED BY threads WHERE {}"
            " ORDER BY game DESC, play DESC, seq DESC LIMIT 1"
        )
        execute = self._database.execute
        with _past_damage:
            heads: list[Columns] = []
            head = execute(query.format("TRUE")).fetchone()
            while head:
                if heads and head[:2] >= heads[-1][:2]:
                    raise ValueError("the index is out of order")
                heads.append(head)
                # Two seeks: asked as one comparison of pairs, SQLite would walk the whole chain.
                head = (
                    execute(query.format("game = ? AND play < ?"), head[:2]).fetchone()
                    or execute(query.format("game < ?"), head[:1]).fetchone()
                )
            return heads
        return self._select("SELECT game, play, max(seq) FROM records NOT INDEXED GROUP BY 1, 2")

"""Reads a journal that may be damaged anywhere, and hands out only the rows that are true."""

import sqlite3
import zlib
from collections.abc import Iterator
from functools import lru_cache
from operator import methodcaller
from typing import Any

import msgspec

from companion.core.records import Chain
from companion.storage.journal import version_1
from companion.storage.journal.format import ERRORS, Entry, JournalRow, Summary, is_damage

ROWS_AT_ONCE = 256
"""Queries are short, so that a slow reader never keeps the box from emptying SQLite's log."""
Columns = tuple[Any, ...]


class RowReader:
    """Finds rows by their `seq`. It remembers the wheels, so make a new one after a write."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        # Else one bad letter would end a query, and cost the rows after it.
        database.text_factory = methodcaller("decode", "utf-8", "surrogateescape")
        self._odds_of = lru_cache(maxsize=64)(self._read_odds)

    def _select(self, query: str, *values: object) -> Iterator[Columns]:
        """Yields results up to the first damage. A disk that cannot be read at all still raises."""
        try:
            yield from self._database.execute(query, values)
        except ERRORS as error:
            if not is_damage(error):
                raise

    def _read_odds(self, wheel: int) -> Any:
        found = list(self._select("SELECT odds FROM wheels WHERE id = ?", wheel))
        return found[0][0] if found else None

    def _verified(self, columns: Columns) -> JournalRow | None:
        """Returns the row if its checksum is right, or if it is unsealed and plausible."""
        try:
            seq, time, kind, game, play, fields, wheel, *seal = columns
            previous, checksum = seal or (None, None)  # Version 1 has neither column.
            odds = None if wheel is None else self._odds_of(wheel)
            entry = Entry(time, kind, game, play, fields, odds)
            right_checksum = entry.checksum(seq, previous or 0)  # It raises at any wrong type.
            if previous is None:
                is_true = checksum is None and version_1.is_plausible(entry)
            else:
                is_true = checksum == right_checksum
        except ERRORS as error:
            if not is_damage(error):
                raise
            return None
        return JournalRow(seq, entry, previous) if is_true else None

    def _true_rows(self, clauses: str, *values: object) -> Iterator[JournalRow]:
        for columns in self._select(f"SELECT * FROM records {clauses}", *values):
            if row := self._verified(columns):
                yield row

    def _read_ahead(self, first: int, count: int) -> dict[int, Columns]:
        # With no upper bound, which one wrong `seq` could reach too early.
        query = "SELECT * FROM records WHERE seq >= ? ORDER BY seq LIMIT ?"
        return {columns[0]: columns for columns in self._select(query, first, count)}

    def _row_from(self, read: dict[int, Columns], seq: int) -> JournalRow | None:
        """Takes the row from those read ahead, or asks for it alone if damage ended that query."""
        if seq in read and (row := self._verified(read[seq])):
            return row
        return self.row(seq)

    def row(self, seq: int) -> JournalRow | None:
        found = list(self._true_rows("WHERE seq = ?", seq))
        return found[0] if found else None

    def between(self, first: int, last: int) -> Iterator[JournalRow]:
        """Yields the true rows from `first` to `last`, both included."""
        for start in range(first, last + 1, ROWS_AT_ONCE):
            count = min(ROWS_AT_ONCE, last + 1 - start)
            read = self._read_ahead(start, count)
            for seq in range(start, start + count):
                if row := self._row_from(read, seq):
                    yield row

    def backwards(self, chain: Chain, seq: int) -> Iterator[JournalRow]:
        """Yields a chain's rows from `seq` back to its first, or until one is missing."""
        read: dict[int, Columns] = {}
        while seq:
            if seq not in read:  # Few at first: of most chains, only the end is wanted.
                count = min(ROWS_AT_ONCE, 4 * len(read) + 4)
                read = self._read_ahead(seq + 1 - count, count)
            row = self._row_from(read, seq)
            if not row or row.entry.chain != chain:
                return
            yield row
            seq = self.previous(row)

    def previous(self, row: JournalRow) -> int:
        """Returns the `seq` before this row in its chain, or 0 if it is the first."""
        if row.previous is None:
            return version_1.previous(self._select, row)
        return row.previous

    def summary(self, version: int) -> Summary | None:
        """Returns where the chains end without reading them, or None if damage prevents that."""
        try:
            if version == 1:
                return version_1.summary(self._database)
            query = "SELECT content, checksum FROM summary"
            ((content, checksum),) = self._database.execute(query).fetchall()
            if zlib.crc32(content.encode()) == checksum:
                return msgspec.json.decode(content, type=Summary)
        except ERRORS as error:
            if not is_damage(error):
                raise
        return None

    def scanned_summary(self) -> Summary:
        """Works a summary out from every row. It reads from both ends, to get round a bad page."""
        summary = Summary()
        for order in ("ORDER BY seq", "ORDER BY seq DESC"):
            for row in self._true_rows(order):
                # Version 1 left no gaps, so an unsealed row that follows none has a wrong `seq`.
                if row.previous is not None or row.seq == 1 or self.row(row.seq - 1):
                    summary.include(row.entry.chain, row.seq)
        return summary

    def people(self) -> set[str]:
        query = "SELECT DISTINCT json_extract(fields, '$.person') FROM records"
        found = self._select(f"{query} WHERE fields LIKE '%person%' AND json_valid(fields)")
        return {who for (who,) in found if isinstance(who, str)}

    def are_whole(self) -> bool:
        """Whether SQLite finds no fault with the table of records, and every row in it is true."""
        verdict = list(self._select("PRAGMA integrity_check(records)"))
        true_rows = sum(1 for _ in self._true_rows(""))
        all_rows = list(self._select("SELECT count(*) FROM records"))
        return verdict == [("ok",)] and all_rows == [(true_rows,)]

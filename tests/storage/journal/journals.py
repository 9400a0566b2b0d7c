"""Writes, reads and spoils journals for the tests."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from companion.core.records import Odds, Record
from companion.storage.journal import reading as journal
from companion.storage.journal.writer import Appender

SPIN = Record("spin", "die", "spinner", {"result": "b", "sector": 1}, Odds(("a", "b"), (1, 2)))
LOTTI, PICNIC = ("lotti", "referee"), ("picnic", "referee")


def write(path, records):
    with closing(Appender(path)) as appender:
        return appender.append(records)


def stored(path):
    return [record for _, _, record in journal.read_records(path)]


def open_end(path):
    return Appender(path).read_end()


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def released(folder, older_spins=0):
    """Makes the journal that release 1.0 wrote. Never change the dump: add one for a new format."""
    path = folder / "journal.sqlite"
    change(path, (Path(__file__).parent / "journal-1.sql").read_text())
    if older_spins:
        change(
            path,
            f"""
            UPDATE records SET seq = seq + {older_spins};
            WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < {older_spins})
            INSERT INTO records SELECT i, time, kind, game, 'spinner', fields, wheel
            FROM n, records WHERE seq = 20 + {older_spins};
            """,
        )
    return path


@contextmanager
def counting_steps():
    """Gives a list that grows with each instruction of SQLite: a measure that needs no clock."""
    steps, connect = [], sqlite3.connect

    def counting(name, **more):
        database = connect(name, **more)
        if name != ":memory:":
            database.set_progress_handler(lambda: steps.append(1), 1)
        return database

    with patch.object(sqlite3, "connect", counting):
        yield steps


def steps_of_a_start_and_a_spin(path):
    """Counts SQLite's work for both, but not for the check that comes in the quiet between them."""
    with counting_steps() as steps, closing(Appender(path)) as appender:
        appender.read_end()
        of_the_start = len(steps)
        appender.work()
        steps.clear()
        assert appender.append([SPIN])
        return of_the_start + len(steps)

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from companion import games
from companion.core.errors import BadInput
from companion.core.match import resume
from companion.core.records import BROWSED, Odds, Record
from companion.storage import journal
from companion.storage.journal_writer import Appender, open_end
from tests.play.matches import play_to_the_end, race

SPIN = Record("spin", "die", "spinner", {"result": "b", "sector": 1}, Odds(("a", "b"), (1, 2)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a #1 folder?" / "journal.sqlite"


def write(path, records):
    appender = Appender(path)
    saved = appender.append(records)
    appender.close()
    return saved


def stored(path):
    return [record for _, _, record in journal.read_records(path)]


@pytest.fixture(scope="module")
def a_game():
    table = race(red=(12, 14), yellow=(10, 11))
    table.spin("2")
    table.press()
    table.menu("undo")
    play_to_the_end(table)
    return table.journal


def test_records_come_back_as_they_were_stored(path, a_game):
    assert write(path, a_game)
    assert stored(path) == a_game


def test_only_the_end_of_each_thread_is_read_at_the_start(path, a_game):
    write(path, [*a_game, *[SPIN] * 500, *a_game[1:4]])
    memory = open_end(path)
    assert memory.threads["lotti", "referee"] == a_game[1:4]
    assert memory.threads["die", "spinner"] == [SPIN] * 2
    assert memory.cut_off == ("lotti", "referee")
    write(path, [journal.STOPPED])
    assert not open_end(path).cut_off


def test_the_work_of_starting_does_not_grow_with_the_journal(path, monkeypatch):
    steps, connect = [], sqlite3.connect

    def counting(*arguments, **more):
        database = connect(*arguments, **more)
        database.set_progress_handler(lambda: steps.append(1), 1)
        return database

    work = []
    for spins in (10, 5000):
        write(path, [SPIN] * spins)
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            steps.clear()
            open_end(path)
        work.append(len(steps))
    assert work[0] == work[1] > 0


def failing(nth, after_it_happened):
    """A connection whose nth statement fails, as on a full disk."""
    statements, connect = count(1), sqlite3.connect

    class Failing(sqlite3.Connection):
        failed = False

        def execute(self, *arguments):
            if next(statements) != nth:
                return super().execute(*arguments)
            if after_it_happened:
                super().execute(*arguments)
            Failing.failed, error = True, sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error

    return Failing, lambda *arguments, **more: connect(*arguments, factory=Failing, **more)


@pytest.mark.parametrize("after_it_happened", [False, True])
def test_whichever_write_of_a_game_fails_the_journal_has_no_gap_and_catches_up(
    tmp_path, monkeypatch, a_game, after_it_happened
):
    for nth in count(1):
        path = tmp_path / f"{nth}.sqlite"
        kind, connect = failing(nth, after_it_happened)
        appender = Appender(path)
        for sent, record in enumerate(a_game, start=1):
            with monkeypatch.context() as patch:
                patch.setattr(sqlite3, "connect", connect)
                safe = appender.append([record])
            if not safe:
                assert stored(path) in (a_game[: sent - 1], a_game[:sent])
        assert appender.append([journal.STOPPED]) or appender.append([])
        appender.close()
        assert stored(path) == [*a_game, journal.STOPPED]
        if not kind.failed:
            break
    assert nth > 3 * len(a_game)


def test_every_beginning_of_a_game_resumes(a_game):
    match = [record for record in a_game if record.play == "referee"]
    assert all(resume(games.game("lotti"), match[:n]) for n in range(1, len(match) + 1))


def test_a_commit_is_synced_to_the_disk(path):
    appender = Appender(path)
    appender.append([SPIN])
    pragmas = [
        appender._database.execute(f"PRAGMA {p}").fetchone()[0]
        for p in ("journal_mode", "synchronous")
    ]
    appender.close()
    assert pragmas == ["wal", 2]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET fields = '{'",
        "UPDATE records SET fields = '{\"sector\": 9}'",
        "DROP TABLE wheels",
        "PRAGMA user_version = 0",
    ],
)
def test_a_journal_that_makes_no_sense_is_set_aside_each_time_under_a_new_name(path, damage):
    for number in (1, 2):
        write(path, [SPIN])
        database = sqlite3.connect(path)
        database.executescript(damage)
        database.close()
        damaged = path.read_bytes()
        assert open_end(path).threads == {}
        assert path.with_name(f"journal.damaged-{number}.sqlite").read_bytes() == damaged


def test_a_journal_from_a_newer_version_is_left_alone(path):
    write(path, [SPIN])
    database = sqlite3.connect(path)
    database.execute(f"PRAGMA user_version = {journal.VERSION + 1}")
    database.close()
    before = path.read_bytes()
    assert (open_end(path).threads, write(path, [SPIN])) == ({}, False)
    assert path.read_bytes() == before
    with pytest.raises(BadInput, match="newer version"):
        stored(path)


def test_what_version_1_stored_still_opens_whole(tmp_path):
    """The dump is as the first release wrote it. Never change it: add one for a new format."""
    threads = open_end(released(tmp_path)).threads
    lotti, picnic = (resume(games.game(g), threads[g, "referee"]) for g in ("lotti", "picnic"))
    assert (lotti.position.rabbits, lotti.spin, lotti.owed) == (((0, 0), (0, 0)), "2", ["3"])
    assert (picnic.position.food, picnic.winners) == ((("carrot",), ()), ("red",))
    assert [draw.game for draw in journal.read_draws(tmp_path / "journal.sqlite")] == [
        "lotti", "lotti", "picnic", "die",
    ]  # fmt: skip


def test_one_bad_page_of_old_records_costs_only_those_and_is_reported(path, caplog):
    write(path, [SPIN] * 1500)
    content = bytearray(path.read_bytes())
    page = content.index(b'{"result"', len(content) // 3) // 4096 * 4096
    content[page : page + 4096] = bytes(4096)
    path.write_bytes(content)
    readable = stored(path)
    assert 1400 < len(readable) < 1500
    assert f"{1500 - len(readable)} of its 1500 records cannot be read" in caplog.text
    assert open_end(path).threads["die", "spinner"] == [SPIN] * 2


def test_a_damaged_log_is_set_aside_too(path, caplog):
    write(path, [SPIN])
    Path(f"{path}-wal").write_bytes(b"rubbish" * 1000)
    assert open_end(path).threads["die", "spinner"] == [SPIN]
    (kept,) = path.parent.glob("*damaged*")
    assert (kept.read_bytes(), kept.name in caplog.text) == (b"rubbish" * 1000, True)


def test_a_journal_that_is_deleted_under_the_running_box_begins_again(path):
    appender = Appender(path)
    appender.append([SPIN] * 3)
    shutil.rmtree(path.parent)
    assert appender.append([SPIN])
    appender.close()
    assert stored(path) == [SPIN]


def released(tmp_path):
    path = tmp_path / "journal.sqlite"
    change(path, (Path(__file__).parent / "journal-1.sql").read_text())
    return path


def change(path, script):
    database = sqlite3.connect(path)
    database.executescript(script)
    database.close()


def test_version_1_is_migrated_by_the_first_write_and_its_match_goes_on(tmp_path):
    path = released(tmp_path)
    before = list(journal.read_records(path))
    match = resume(games.game("lotti"), open_end(path).threads["lotti", "referee"])
    move = match.moved(match.game.moves(match.position, match.spin)[0].after)
    assert write(path, [move])
    assert list(journal.read_records(path))[:-1] == before
    again = resume(games.game("lotti"), open_end(path).threads["lotti", "referee"])
    assert (again.position, again.owed) == (match.position, ["3"])


def test_a_migration_that_fails_half_way_leaves_version_1_whole(tmp_path, monkeypatch):
    path = released(tmp_path)
    before = stored(path)
    half = journal.MIGRATIONS[1].replace("checksum INTEGER", "previous INTEGER")
    with monkeypatch.context() as patch, closing(sqlite3.connect(path)) as database:
        patch.setattr(journal, "MIGRATIONS", ("", half))
        with pytest.raises(sqlite3.OperationalError):
            journal.migrate(database, 1)
    assert write(path, [SPIN])
    assert stored(path) == [*before, SPIN]


@pytest.mark.parametrize(
    "alteration",
    [
        "UPDATE records SET fields = replace(fields, '1', '0') WHERE seq = 2",
        "UPDATE records SET time = time + 1 WHERE seq = 2",
        "UPDATE records SET checksum = NULL WHERE seq = 2",
    ],
)
def test_an_altered_record_is_not_reported(path, alteration):
    write(path, [SPIN] * 3)
    change(path, alteration)
    assert [seq for seq, _, _ in journal.read_records(path)] == [1, 3]


def test_a_match_with_a_record_missing_is_not_resumed(path, a_game):
    write(path, a_game)
    change(path, "DELETE FROM records WHERE kind = 'undo'")
    assert ("lotti", "referee") not in open_end(path).threads


def test_browsing_after_a_clean_stop_is_no_spin_that_was_cut_off(path):
    write(path, [SPIN, journal.STOPPED, BROWSED])
    assert open_end(path).cut_off is None

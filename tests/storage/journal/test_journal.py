import os
import shutil
import sqlite3
import struct
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from companion import games
from companion.core.errors import BadInput
from companion.core.records import BROWSED, LOSS_TOLD, Record
from companion.games.match import resume
from companion.storage.journal import reading as journal
from companion.storage.journal.format import VERSION
from companion.storage.journal.writer import Appender
from tests.flows.matches import play_to_the_end, race
from tests.storage.journal.journals import (
    LOTTI,
    PICNIC,
    SPIN,
    change,
    open_end,
    steps_of_a_start_and_a_spin,
    stored,
    write,
)

IS_LAST = "seq = (SELECT max(seq) FROM records)"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a #1 folder?" / "journal.sqlite"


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


def test_only_the_end_of_each_chain_is_read_at_the_start(path, a_game):
    write(path, [*a_game, *[SPIN] * 500, *a_game[1:4]])
    memory = open_end(path)
    assert memory.chains["lotti", "referee"] == a_game[1:4]
    assert memory.chains["die", "spinner"] == [SPIN] * 2
    assert memory.cut_off == ("lotti", "referee")
    write(path, [journal.STOPPED])
    assert not open_end(path).cut_off


def test_the_work_of_starting_and_of_a_spin_does_not_grow_with_the_journal(path):
    work = []
    for spins in (300, 5000):
        write(path, [SPIN] * spins)
        work.append(steps_of_a_start_and_a_spin(path))
    assert 0 < work[1] < 1.1 * work[0]


def failing(nth, after_it_happened):
    """Returns a class of connection whose nth statement meets a full disk, and its `connect`."""
    statements, connect = count(1), sqlite3.connect

    class Failing(sqlite3.Connection):
        failed = False

        def execute(self, *arguments):
            if next(statements) != nth:
                return super().execute(*arguments)
            if after_it_happened:
                with suppress(sqlite3.Error):
                    super().execute(*arguments)
            Failing.failed, error = True, sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error

    return Failing, lambda *arguments, **more: connect(*arguments, factory=Failing, **more)


@pytest.mark.parametrize("after_it_happened", [False, True])
def test_whichever_write_of_a_game_fails_the_journal_has_no_gap_and_catches_up(
    tmp_path, monkeypatch, a_game, after_it_happened
):
    a_game = a_game[:6]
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
        appender._file._database.execute(f"PRAGMA {p}").fetchone()[0]
        for p in ("journal_mode", "synchronous")
    ]
    appender.close()
    assert pragmas == ["wal", 2]


def test_a_journal_that_makes_no_sense_is_set_aside_each_time_under_a_new_name(path):
    for number in (1, 2):
        write(path, [SPIN])
        change(path, "DROP TABLE records")
        assert open_end(path).chains == {}
        assert write(path, [SPIN] * 2)
        assert stored(path) == [SPIN] * 2
        assert path.with_name(f"journal.damaged-{number}.sqlite").exists()


@pytest.mark.parametrize(
    "upgrade",
    [f"CREATE TABLE more (a); PRAGMA user_version = {VERSION + 1}", "PRAGMA user_version = 99"],
)
def test_a_journal_from_a_newer_version_is_left_alone(path, upgrade):
    write(path, [SPIN])
    change(path, upgrade)
    before = path.read_bytes()
    assert (open_end(path).chains, write(path, [SPIN])) == ({}, False)
    assert path.read_bytes() == before
    with pytest.raises(BadInput, match="newer version"):
        stored(path)


def test_one_bad_page_of_old_records_costs_only_those_and_is_reported(path, caplog):
    write(path, [SPIN] * 1500)
    content = bytearray(path.read_bytes())
    page = content.index(b'{"result"', len(content) // 3) // 4096 * 4096
    content[page : page + 4096] = bytes(4096)
    path.write_bytes(content)
    readable = stored(path)
    assert 1400 < len(readable) < 1500
    assert f"{1500 - len(readable)} old records are lost, of 1500" in caplog.text
    assert open_end(path).chains["die", "spinner"] == [SPIN] * 2


def test_a_damaged_log_is_set_aside_too(path, caplog):
    write(path, [SPIN])
    Path(f"{path}-wal").write_bytes(b"rubbish" * 1000)
    assert open_end(path).chains["die", "spinner"] == [SPIN]
    (kept,) = path.parent.glob("*damaged*")
    assert (kept.read_bytes(), kept.name in caplog.text) == (b"rubbish" * 1000, True)


def emptied(path, _):
    path.write_bytes(b"")


def deleted(path, _):
    path.unlink()


def folder_deleted(path, _):
    shutil.rmtree(path.parent)


def filled_with_rubbish(path, _):
    path.write_bytes(b"rubbish" * 5000)


def renamed_over(path, other):
    other.replace(path)


def copied_over(path, other):
    shutil.copyfile(other, path)
    os.utime(path, (1, 1))  # A test can be quicker than the file system's clock.


def log_deleted(path, _):
    Path(f"{path}-wal").unlink()


@pytest.mark.parametrize("after_a_restart", [False, True])
@pytest.mark.parametrize(
    "mishap",
    [emptied, deleted, folder_deleted, filled_with_rubbish, renamed_over, copied_over, log_deleted],
)
def test_the_match_goes_on_in_whatever_journal_the_running_box_finds(
    path, tmp_path, a_game, mishap, after_a_restart
):
    other = tmp_path / "other.sqlite"
    write(other, [SPIN, *a_game[1:3]])
    appender = Appender(path)
    appender.append(a_game[:5])
    if after_a_restart:
        appender.close()
        appender = Appender(path)
        appender.read_end()
        Path(f"{path}-wal").touch()
    mishap(path, other)
    assert appender.append(a_game[5:7])
    end = open_end(path)
    appender.close()
    assert (end.chains[LOTTI], end.lost) == (a_game[1:7], set())
    assert (SPIN in stored(path)) == (mishap in (renamed_over, copied_over))


def test_an_earlier_copy_put_back_under_the_running_box_gets_no_spin_twice(path, tmp_path, a_game):
    appender = Appender(path)
    appender.append(a_game[:4])
    shutil.copyfile(path, tmp_path / "copy")
    appender.append(a_game[4:6])
    renamed_over(path, tmp_path / "copy")
    appender.append(a_game[6:])
    appender.close()
    assert stored(path) == a_game


def test_a_journal_emptied_just_before_a_power_cut_is_a_loss(path, tmp_path, a_game):
    appender = Appender(path)
    appender.append(a_game[:5])
    emptied(path, None)
    after_the_cut = shutil.copytree(path.parent, tmp_path / "cut") / path.name
    appender.close()
    assert LOTTI in open_end(after_the_cut).lost


def test_a_folder_that_cannot_be_made_again_is_not_saving_until_it_can(path, a_game):
    appender = Appender(path)
    appender.append(a_game[:5])
    folder_deleted(path, None)
    path.parent.touch()
    assert not appender.append(a_game[5:6])
    path.parent.unlink()
    assert appender.append(a_game[6:7])
    appender.close()
    assert stored(path) == a_game[1:7]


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


def one_run(path, records=()):
    appender = Appender(path)
    end = appender.read_end()
    assert appender.append(list(records))
    appender.close()
    return end


@pytest.mark.parametrize("ending", [LOSS_TOLD, "match"])
@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        ("DELETE FROM records WHERE kind = 'undo'", {LOTTI}),
        (f"DELETE FROM records WHERE {IS_LAST}", {LOTTI}),
        ("UPDATE records SET game = 'lottk' WHERE kind = 'match'", {LOTTI}),
        ("DROP TABLE records", {LOTTI}),
        ("DROP TABLE records; DROP TABLE summary", {LOTTI, PICNIC}),
        # With no summary, nothing says in which game the damaged record was the last.
        (f"DELETE FROM summary; UPDATE records SET time = 0 WHERE {IS_LAST}", {LOTTI, PICNIC}),
    ],
)
def test_a_loss_is_kept_until_it_is_told_or_a_new_match_begins(path, a_game, damage, lost, ending):
    write(path, a_game[:-1])
    change(path, damage)
    for records in ([], [SPIN], [Record(ending, *LOTTI)]):
        end = one_run(path, records)
        assert (end.lost, LOTTI in end.chains) == (lost, False)
    assert one_run(path).lost == lost - {LOTTI}


def test_damage_to_a_match_that_was_won_is_no_loss(path, a_game):
    write(path, [*a_game, Record("applause", *LOTTI)])
    change(path, "DELETE FROM records WHERE kind = 'undo'")
    assert (open_end(path).lost, LOTTI in open_end(path).chains) == (set(), False)


def test_kinds_and_fields_of_a_later_release_are_kept(path, a_game):
    novelty = Record("teams", *LOTTI, {"teams": [["red"], ["blue"]]})
    write(path, [*a_game[:4], novelty])
    assert open_end(path).chains[LOTTI] == [*a_game[1:4], novelty]


def test_a_damaged_wheel_costs_its_old_spins_but_no_new_one(path, caplog):
    write(path, [SPIN] * 3)
    path.write_bytes(path.read_bytes().replace(b'"weights":[1,2]', b'"weights":[1,3]', 1))
    assert write(path, [SPIN])
    assert stored(path) == [SPIN]
    assert "3 old records are lost, of 4" in caplog.text
    assert path.with_name("journal.damaged-1.sqlite").exists()


def test_a_page_that_offers_its_rows_as_free_space_is_kept_and_not_written_to(path):
    write(path, [SPIN] * 20)
    content = bytearray(path.read_bytes())
    page = content.index(b'{"result"') // 4096 * 4096
    content[page + 5 : page + 7] = (4000).to_bytes(2)  # Where the page says that its rows begin.
    path.write_bytes(content)
    assert write(path, [SPIN])
    assert stored(path) == [SPIN] * 21
    assert path.with_name("journal.damaged-1.sqlite").read_bytes() == content


def test_a_journal_that_may_not_be_written_to_is_not_taken_for_damaged(path, monkeypatch):
    write(path, [SPIN])
    connect = sqlite3.connect

    def read_only(name, **more):
        if name == path:
            return connect(f"{path.as_uri()}?mode=ro", uri=True, **more)
        return connect(name, **more)

    with monkeypatch.context() as patch:  # The tests may run as root, who can write anywhere.
        patch.setattr(sqlite3, "connect", read_only)
        patch.setattr(os, "access", lambda *_: False)
        assert not write(path, [SPIN])
    assert (stored(path), list(path.parent.glob("*damaged*"))) == ([SPIN], [])


@pytest.mark.parametrize(
    "damage",
    [
        "PRAGMA user_version = 0",
        f"PRAGMA user_version = {VERSION ^ 1}",
        "UPDATE summary SET content = replace(content, '5', '4')",
        "DROP TABLE summary",
        "ALTER TABLE records RENAME COLUMN time TO tile",
    ],
)
def test_a_journal_with_damage_outside_its_records_is_rebuilt_whole(path, a_game, damage, caplog):
    write(path, a_game[:5])
    change(path, damage)
    assert stored(path) == a_game[:5]
    assert "the box rebuilds it" in caplog.text
    assert one_run(path, a_game[5:]).chains[LOTTI] == a_game[1:5]
    caplog.clear()
    assert (stored(path), caplog.text) == (a_game, "")


def test_a_cut_between_the_renamings_of_a_rebuild_loses_nothing(path, a_game, monkeypatch):
    write(path, a_game[:5])
    change(path, "PRAGMA user_version = 0")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("companion.files.writing.sync_folder", cut_the_power)
        write(path, [])
    assert not path.exists()
    assert open_end(path).chains[LOTTI] == a_game[1:5]


def test_a_cut_while_the_journal_is_first_made_is_no_loss(path):
    path.parent.mkdir()
    change(path, "PRAGMA journal_mode = WAL")
    roll_back_to_nothing = bytes.fromhex("d9d505f920a163d7") + struct.pack(
        ">5I", 0, 0, 0, 512, 4096
    )
    Path(f"{path}-journal").write_bytes(roll_back_to_nothing.ljust(512, b"\0"))
    assert not one_run(path, [SPIN]).lost
    assert stored(path) == [SPIN]


def cut_the_power(_):
    raise KeyboardInterrupt


def test_a_slow_reader_does_not_keep_records_in_the_log_alone(path, tmp_path):
    appender = Appender(path)
    appender.append([SPIN] * 600)
    reader = journal.read_records(path)
    next(reader)
    appender.append([SPIN])
    shutil.copyfile(path, tmp_path / "without-its-log")
    reader.close()
    appender.close()
    assert len(stored(tmp_path / "without-its-log")) == 601


def test_browsing_after_a_clean_stop_is_no_spin_that_was_cut_off(path):
    write(path, [SPIN, journal.STOPPED, BROWSED])
    assert open_end(path).cut_off is None

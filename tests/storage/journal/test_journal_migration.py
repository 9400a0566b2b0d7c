import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from companion import games
from companion.games.match import resume
from companion.storage.journal import reading as journal
from companion.storage.journal.format import MIGRATIONS
from companion.storage.journal.writer import Appender
from tests.process.running import Running
from tests.storage.journal.journals import (
    LOTTI,
    SPIN,
    change,
    open_end,
    released,
    steps_of_a_start_and_a_spin,
    stored,
    write,
)
from tools.measure.flipped_bits import finish


def seal(path):
    with closing(Appender(path)) as appender:
        appender.read_end()
        finish(appender)


def unsealed(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM records WHERE checksum IS NULL").fetchone()[0]


def test_there_is_one_step_from_the_released_version():
    assert len(MIGRATIONS) == 2


@pytest.mark.parametrize("sealed", [False, True])
def test_what_version_1_stored_still_opens_whole(tmp_path, sealed):
    path = released(tmp_path)
    if sealed:
        seal(path)
    chains = open_end(path).chains
    lotti, picnic = (resume(games.game(g), chains[g, "referee"]) for g in ("lotti", "picnic"))
    assert (lotti.position.rabbits, lotti.spin, lotti.owed) == (((0, 0), (0, 0)), "2", ["3"])
    assert (picnic.position.food, picnic.winners) == ((("carrot",), ()), ("red",))
    assert [draw.game for draw in journal.read_draws(path)] == ["lotti", "lotti", "picnic", "die"]
    assert len(stored(path)) == 23


def test_version_1_is_migrated_by_the_first_write_and_its_match_goes_on(tmp_path):
    path = released(tmp_path)
    before = list(journal.read_records(path))
    match = resume(games.game("lotti"), open_end(path).chains[LOTTI])
    move = match.moved(match.game.moves(match.position, match.spin)[0].after, "told")
    assert write(path, [move])
    assert list(journal.read_records(path))[:-1] == before
    again = resume(games.game("lotti"), open_end(path).chains[LOTTI])
    assert (again.position, again.owed) == (match.position, ["3"])


def test_neither_the_start_nor_a_spin_waits_for_the_old_rows(tmp_path_factory):
    def work(older_spins):
        return steps_of_a_start_and_a_spin(released(tmp_path_factory.mktemp("old"), older_spins))

    assert 0 < work(20_000) < 1.1 * work(1000)


def test_the_real_box_seals_the_old_rows_though_nobody_plays(tmp_path):
    path = released(tmp_path)
    with Running(tmp_path, "--game", "die"):
        pass
    assert unsealed(path) == 0
    change(path, "UPDATE records SET time = time + 1 WHERE seq = 5")
    assert (len(stored(path)), open_end(path).lost) == (22, {LOTTI})


def test_an_upgrade_that_is_killed_at_any_step_loses_nothing_and_is_finished_later(
    tmp_path, monkeypatch
):
    path, numbers, connect = released(tmp_path, older_spins=600), count(), sqlite3.connect
    before, end = list(journal.read_records(path)), open_end(path)

    def copy_before_a_commit(statement):
        if statement.strip().startswith(("ALTER", "CREATE", "BEGIN", "COMMIT")):
            folder = tmp_path / f"cut-{next(numbers)}"
            folder.mkdir()
            for file in tmp_path.glob("journal.sqlite*"):
                shutil.copy(file, folder)

    def watched(name, **more):
        database = connect(name, **more)
        database.set_trace_callback(copy_before_a_commit)
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", watched)
        seal(path)
    cuts = list(tmp_path.glob("cut-*/journal.sqlite"))
    assert len(cuts) > 10
    for cut in cuts:
        assert (list(journal.read_records(cut)), open_end(cut)) == (before, end)
        seal(cut)
        assert (list(journal.read_records(cut)), open_end(cut), unsealed(cut)) == (before, end, 0)


@pytest.mark.parametrize("beginning_of_page", [b"\x0d", b"\x0a"], ids=["table", "index"])
def test_an_old_damaged_page_costs_neither_the_game_nor_other_pages(tmp_path, beginning_of_page):
    path = released(tmp_path, older_spins=2000)
    end, content = open_end(path), bytearray(path.read_bytes())
    pages = [at for at in range(0, len(content), 4096) if content.startswith(beginning_of_page, at)]
    page = pages[len(pages) // 2]
    content[page : page + 4096] = bytes(4096)
    path.write_bytes(content)
    readable = stored(path)
    assert len(readable) > 1950
    seal(path)
    assert (open_end(path), stored(path)) == (end, readable)
    assert write(path, [SPIN])
    assert (tmp_path / "journal.damaged-1.sqlite").read_bytes() == content
    change(path, "UPDATE records SET time = time + 1 WHERE seq = 1")  # Sealing got past the damage.
    assert stored(path) == [*readable[1:], SPIN]


@pytest.mark.parametrize(
    ("content", "altered"),
    [(b"lottireferee\x0e", b"lottireferee\x0d"), (b"lottireferee\x0e", b"lottirefered\x0e")],
    ids=["another seq", "another chain"],
)
def test_an_old_index_that_hides_a_games_last_record_is_not_believed(tmp_path, content, altered):
    path = released(tmp_path)
    assert path.read_bytes().count(content) == 1
    path.write_bytes(path.read_bytes().replace(content, altered))
    assert LOTTI in open_end(path).lost
    seal(path)
    assert (LOTTI in open_end(path).lost, len(stored(path))) == (True, 23)


@pytest.mark.parametrize(
    "alteration",
    [
        "time = 1e300 WHERE seq = 22",
        "kind = 'ovdr' WHERE seq = 22",
        "fields = replace(fields, 'winners', 'winnerr') WHERE seq = 22",
        "fields = replace(fields, '3', '2') WHERE seq = 20",
        "wheel = 1 WHERE seq = 20",
    ],
)
def test_an_old_row_that_version_1_cannot_have_written_is_never_reported(tmp_path, alteration):
    path = released(tmp_path)
    change(path, f"UPDATE records SET {alteration}")
    assert len(stored(path)) == 22
    seal(path)
    assert len(stored(path)) == 22

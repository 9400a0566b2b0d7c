import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.process.running import QUICK, Running
from tests.storage.journal.journals import open_end

REFEREE = "--game", "lotti", "--play", "referee", "--seed", 7


@pytest.mark.parametrize(
    "mishap",
    [shutil.rmtree, lambda data: (data / "journal.sqlite").write_bytes(b"")],
    ids=["folder deleted", "journal emptied"],
)
def test_the_real_box_resumes_a_match_whose_journal_went_while_it_ran(tmp_path, mishap):
    data = tmp_path / "data"
    with Running(data, *REFEREE, settings=f'players = ["red", "blue"]\n{QUICK}') as box:
        for turn in range(6):
            box.play(box.press, until="position")
            if turn == 3:
                mishap(data)
    assert not open_end(data / "journal.sqlite").lost
    with Running(data, *REFEREE) as resumed:
        assert resumed.next("position")["position"] == box.all("position", "position")[-1]


def test_the_real_box_says_once_that_a_damaged_match_is_lost(tmp_path):
    with Running(tmp_path, *REFEREE, settings=f'players = ["red", "blue"]\n{QUICK}') as box:
        box.play(box.press, until="position")
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database, database:
        database.execute("UPDATE records SET time = time + 1 WHERE kind = 'match'")
    apologies = []
    for _ in range(2):
        with Running(tmp_path, *REFEREE) as box:
            assert box.next("choices", "position")["event"] == "choices"
        apologies.append(sum("could not remember" in text for text in box.all("say", "text")))
    assert apologies == [1, 0]

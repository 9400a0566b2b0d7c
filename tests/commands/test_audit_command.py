import pytest

from companion.commands import main
from companion.core.records import Odds, Record
from companion.storage.journal.writer import Appender

PETS = Odds(("cat", "\x1b[2Jdog", "兔子"), (2, 1, 1))


@pytest.fixture
def audit(tmp_path, capsys):
    def run(sectors, **fields):
        journal = Appender(tmp_path / "journal.sqlite")
        spins = ({"sector": sector, **fields} for sector in sectors)
        assert journal.append([Record("spin", "pets.txt", "spinner", s, PETS) for s in spins])
        journal.close()
        assert main(["audit", "--data", str(tmp_path)]) == 0
        return capsys.readouterr().out

    return run


def test_a_fair_journal_gets_a_chart_and_a_word_on_streaks(audit):
    said = audit([0, 1, 0, 2] * 70 + [0] * 8)
    assert "pets.txt: 288 spins\nIt looks fair." in said
    assert f"  cat             148     144.0  {'#' * 35}|#\n" in said
    assert f"  \\x1b[2Jdog       70      72.0  {'#' * 17} |\n" in said
    assert "  兔子             70" in said
    assert "The longest streak here is 8." in " ".join(said.split())


def test_a_loaded_journal_names_the_result_that_stands_out(audit):
    said = audit([2] * 12)
    assert "does not look fair" in said
    assert '"兔子": 12 times, where about 3' in said


def test_a_few_spins_are_too_few(audit):
    assert "1 spin\nToo few spins to tell" in audit([1])


def test_test_spins_are_left_out(audit):
    assert "no spins yet" in audit([2] * 50, seeded=True)

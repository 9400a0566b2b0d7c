"""A sample of `python -m tools.measure.flipped_bits`."""

import pytest

from companion.storage.journal.format import PAGE_BYTES, Entry
from tests.storage.journal.journals import released
from tools.measure.flipped_bits import (
    ALLOWED,
    JOURNAL,
    Sweep,
    files_after_a_cut,
    files_in,
    flips,
    played,
)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return files_after_a_cut(played(), tmp_path_factory.mktemp("played"))


def wrong(outcomes, allowed=ALLOWED):
    return {flip: outcome for flip, outcome in outcomes.items() if outcome not in allowed}


@pytest.mark.parametrize("with_log", [False, True])
def test_a_flipped_bit_leaves_the_game_as_it_was_or_said_to_be_lost(files, tmp_path, with_log):
    files = files if with_log else {JOURNAL: files[JOURNAL]}
    outcomes = Sweep(files, tmp_path).outcomes(flips(files, 70, seed=1))
    assert not wrong(outcomes)
    assert set(outcomes.values()) == set(ALLOWED)


def test_no_bit_that_sqlite_trusts_costs_a_game(files, tmp_path):
    schema = files[JOURNAL].index(b"CREATE TABLE records")
    places = {
        "page size": (16, 4),
        "write version": (18, 0),
        "reserved bytes": (20, 5),
        "page count": (31, 3),
        "auto-vacuum": (55, 2),
        "user_version": (63, 0),
        "root page": (schema - 1, 3),
        "text that is no UTF-8": (schema + 3, 7),
        "rows of the summary": (5 * PAGE_BYTES + 4, 4),
        "start of free space": (3 * PAGE_BYTES + 6, 4),
    }
    chosen = [(JOURNAL, place * 8 + bit) for place, bit in places.values()]
    assert not wrong(Sweep({JOURNAL: files[JOURNAL]}, tmp_path).outcomes(chosen), ALLOWED[:2])
    chosen += [(f"{JOURNAL}-wal", place * 8) for place in (0, 16, 32, 500)]
    assert not wrong(Sweep(files, tmp_path).outcomes(chosen), ALLOWED[:2])


def test_no_bit_that_describes_an_old_record_costs_more_than_that_record(files, tmp_path):
    texts = files[JOURNAL].rindex(b"spindieturns")
    chosen = [(JOURNAL, bit) for bit in range((texts - 21) * 8, texts * 8, 5)]
    assert not wrong(Sweep(files, tmp_path).outcomes(chosen), ["resumed"])


def test_a_sealed_journal_of_version_1_is_as_safe(tmp_path):
    released(tmp_path)
    files = files_after_a_cut([], tmp_path)
    assert not wrong(Sweep(files, tmp_path / "copy").outcomes(flips(files, 50, seed=2)))


def test_before_sealing_only_a_plausible_alteration_can_pass(tmp_path):
    files = files_in(released(tmp_path).parent)
    outcomes = Sweep(files, tmp_path / "copy").outcomes(flips(files, 50, seed=3))
    assert not wrong(outcomes, (*ALLOWED, "reported an altered record"))


def test_the_sweep_notices_a_journal_without_checksums(tmp_path, monkeypatch):
    monkeypatch.setattr(Entry, "checksum", lambda *_: 0)
    released(tmp_path)
    files = files_after_a_cut([], tmp_path)
    outcomes = map(Sweep(files, tmp_path / "copy").outcome, flips(files, 500, seed=2))
    assert "reported an altered record" in outcomes

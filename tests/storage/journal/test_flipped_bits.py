"""Runs a sample of `python -m tools.measure.flipped_bits`."""

import pytest

from companion.storage.journal.file import JournalFile
from companion.storage.journal.format import Entry
from tests.storage.journal.journals import released
from tools.measure.flipped_bits import (
    ALL_LOST,
    ALLOWED,
    GAME_LOST,
    JOURNAL,
    NOTHING_LOST,
    PAGE_BYTES,
    REBUILT,
    RECORDS_LOST,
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
    assert set(outcomes.values()) >= {NOTHING_LOST, REBUILT, RECORDS_LOST, GAME_LOST}


def outcomes_without_the_log(files, folder, bits):
    sweep = Sweep({JOURNAL: files[JOURNAL]}, folder)
    return {name: sweep.outcome((JOURNAL, place * 8 + bit)) for name, (place, bit) in bits.items()}


def test_a_bit_that_leaves_every_record_readable_costs_only_a_rebuild(files, tmp_path):
    bits = {
        "write version": (18, 0),
        "auto-vacuum": (55, 2),
        "user_version": (63, 0),
        "the index's definition": (files[JOURNAL].index(b"CREATE INDEX") + 3, 7),
        "rows of the summary": (5 * PAGE_BYTES + 4, 4),
        "start of free space": (3 * PAGE_BYTES + 6, 4),
    }
    assert not wrong(outcomes_without_the_log(files, tmp_path, bits), [REBUILT])


def test_a_bit_that_hides_the_records_from_sqlite_is_owned_up_to(files, tmp_path):
    definition = files[JOURNAL].index(b"CREATE TABLE records")
    bits = {
        "page size": (16, 4),
        "reserved bytes": (20, 5),
        "page count": (31, 4),
        "root page": (definition - 1, 3),
        "the table's definition": (definition + 3, 7),
    }
    outcomes = outcomes_without_the_log(files, tmp_path, bits)
    assert not wrong(outcomes)
    assert outcomes["page size"] == outcomes["the table's definition"] == ALL_LOST


def test_no_bit_of_the_log_costs_anything(files, tmp_path):
    chosen = [(f"{JOURNAL}-wal", place * 8) for place in (0, 16, 32, 500)]
    assert not wrong(Sweep(files, tmp_path).outcomes(chosen), [NOTHING_LOST])


def test_no_bit_that_describes_an_old_record_costs_a_game(files, tmp_path):
    texts = files[JOURNAL].rindex(b"spindieturns")
    chosen = [(JOURNAL, bit) for bit in range((texts - 21) * 8, texts * 8, 5)]
    assert not wrong(Sweep(files, tmp_path).outcomes(chosen), [NOTHING_LOST, RECORDS_LOST])


def test_a_sealed_journal_of_version_1_is_as_safe(tmp_path):
    released(tmp_path)
    files = files_after_a_cut([], tmp_path)
    assert not wrong(Sweep(files, tmp_path / "copy").outcomes(flips(files, 50, seed=2)))


def test_before_sealing_only_a_plausible_alteration_can_pass(tmp_path):
    files = files_in(released(tmp_path).parent)
    outcomes = Sweep(files, tmp_path / "copy").outcomes(flips(files, 50, seed=3))
    assert not wrong(outcomes, (*ALLOWED, "reported an altered record"))


def test_the_sweep_notices_a_journal_that_writes_to_damaged_pages(files, tmp_path, monkeypatch):
    monkeypatch.setattr(JournalFile, "_check_pages", lambda _: None)
    last_page = files[JOURNAL].rindex(b"movelottireferee") // PAGE_BYTES * PAGE_BYTES
    where_rows_begin = range((last_page + 5) * 8, (last_page + 7) * 8)
    sweep = Sweep({JOURNAL: files[JOURNAL]}, tmp_path)
    outcomes = (sweep.outcome((JOURNAL, bit)) for bit in where_rows_begin)
    assert any(outcome not in ALLOWED for outcome in outcomes)


def test_the_sweep_notices_a_journal_without_checksums(tmp_path, monkeypatch):
    monkeypatch.setattr(Entry, "checksum", lambda *_: 0)
    released(tmp_path)
    files = files_after_a_cut([], tmp_path)
    outcomes = map(Sweep(files, tmp_path / "copy").outcome, flips(files, 500, seed=2))
    assert "reported an altered record" in outcomes

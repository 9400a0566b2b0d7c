"""Tests the parts of `python -m tools.power_cuts` that need no virtual machine."""

from random import Random

import pytest

from tests.storage.journal.journals import SPIN, write
from tools.power_cuts.block_log import BLOCK_BYTES, Card, Flush, Write
from tools.power_cuts.checking import faults
from tools.power_cuts.marks import fingerprint

OLD, NEW = b'language = "en"\n', b'language = "de"\n'
MARKS = [
    {"kind": "saved", "files": {"settings.toml": fingerprint(OLD)}},
    {"kind": "spin", "shown": "b"},
    {"kind": "whole", "path": "/srv/data/settings.toml", "content": fingerprint(NEW)},
]


def test_only_a_flush_makes_a_write_safe():
    card = Card(bytes(40 * BLOCK_BYTES))
    card.carry_out(Write(0, b"a" * 40 * BLOCK_BYTES))
    assert set(card.after_a_cut(Random(1), share_kept=0)) == {0}
    assert set(card.after_a_cut(Random(1), share_kept=0.5)) == {0, ord("a")}
    card.carry_out(Flush())
    assert set(card.after_a_cut(Random(1), share_kept=0)) == {ord("a")}


@pytest.mark.parametrize(
    ("settings", "later_marks", "found"),
    [
        (OLD, [], []),
        (NEW, [], []),
        (b"", [], ["a file is half written"]),
        (
            OLD,
            [{"kind": "saved", "files": {"settings.toml": fingerprint(NEW)}}],
            ["a saved change is lost"],
        ),
        (NEW, [{"kind": "changing"}], ["a change is half made"]),
        (NEW, [{"kind": "erased", "words": ["language"]}], ["what was erased has come back"]),
        (NEW, [{"kind": "spin", "shown": "b"}], ["a shown spin is lost"]),
        (NEW, [{"kind": "position", "shown": {"turn": 1}}], ["a shown position is lost"]),
    ],
)
def test_each_kind_of_harm_is_noticed(tmp_path, settings, later_marks, found):
    data = tmp_path / "data"
    write(data / "journal.sqlite", [SPIN])
    (data / "settings.toml").write_bytes(settings)
    assert list(faults(data, [*MARKS, *later_marks])) == found

"""Pasted text goes through the reader of files. Only its bullets and numbers are treated apart."""

import pytest

from companion.storage.wheels.lists.markers import without_markers
from companion.storage.wheels.reading import read_wheel


def test_pasted_cells_are_read_as_the_same_file_is(parent, tmp_path):
    for text, meant in {
        "First name\tLast name\r\nOwl\tBrown\r\nFox\tRed\r\n": ["Owl Brown", "Fox Red"],
        "# Saturday\nSwim\n\nZoo": ["Swim", "Zoo"],
        "- 1 point\n- 2 points": ["- 1 point", "- 2 points"],
        "1.\tSwim\n2.\tZoo": ["Swim", "Zoo"],
        'Name\tNote\nOwl\t"Two\nlines"\nFox\t': ["Owl", "Fox"],
    }.items():
        sectors = parent.ask("POST", "lists/pasted", text)["outcome"]["sectors"].values()
        (tmp_path / "a.txt").write_text(text, newline="")
        assert [sector["label"] for sector in sectors] == meant
        assert list(read_wheel(tmp_path / "a.txt", None).value.odds.labels) == meant
    assert parent.refusal("POST", "lists/pasted", "Owl\n" * 401) == (422, "file.many_sectors")


@pytest.mark.parametrize(
    "lines",
    [
        "\uf0b7 Swim|\uf0b7 3 hops",
        "1. Swim|2. 3 hops", "1) Swim|2)3 hops", "(7) Swim|(9) 3 hops", "1. Swim|1. 3 hops",
        "- Swim|- 3 hops", "• Swim|◦3 hops", "- [ ] Swim|- [x] 3 hops", "a) Swim|b) 3 hops",
    ],
)  # fmt: skip
def test_markers_come_off_a_list_that_has_them_throughout(lines):
    assert without_markers(lines.split("|")) == ["Swim", "3 hops"]


@pytest.mark.parametrize(
    "lines",
    [
        "10 - 5|11 - 4 = ?", "- 3 points|+ 2 spaces", "1. Swim|Zoo", "1.5 points|2.5 points",
        "-2|-3", "A. Fox|B. Owl", "1. Mai|2. Mai", "3. Advent|1. Ostertag", "1: 2|2: 4", "- Swim",
    ],
)  # fmt: skip
def test_what_only_resembles_a_marker_stays(lines):
    assert without_markers(lines.split("|")) == lines.split("|")

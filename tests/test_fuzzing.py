"""What the fuzzer has found, and its targets on their good examples."""

import pytest

from companion.core.errors import BadInput
from companion.files.archives import Archive
from companion.storage.backup.unpacking import unpack
from companion.storage.folders import Folders
from tools.fuzz import targets
from tools.fuzz.examples import EXAMPLES
from tools.fuzz.targets import PART, TARGETS, zipped


@pytest.mark.parametrize("name", ["lists", "settings", "boards", "open_boards", "archives"])
def test_the_examples_get_past_their_parser_and_into_a_box(tmp_path, monkeypatch, name):
    boxes, build = [], targets.Table
    monkeypatch.setattr(targets, "Table", lambda **given: boxes.append(given) or build(**given))
    for number, example in enumerate(EXAMPLES[name]):
        (folder := tmp_path / str(number)).mkdir()
        boxes.clear()
        TARGETS[name](example, folder)
        assert boxes, example


@pytest.mark.parametrize("example", EXAMPLES["socket"], ids=["browser", "page", "form"])
def test_each_line_of_a_socket_example_gets_past_its_decoder(tmp_path, monkeypatch, example):
    taken, hear, spin = [], targets._hear, targets._spin
    monkeypatch.setattr(targets, "_hear", lambda *given: taken.append(hear(*given)))
    monkeypatch.setattr(targets, "_spin", lambda wheel: taken.append(spin(wheel)))
    targets.socket(example, tmp_path)
    assert len(taken) == sum(line != b"{}" for line in example.split(b"\n"))


@pytest.mark.parametrize(
    "names", [["x" * 300], ["a", "a/b"], ["a/b", "a"], ["a", "a/b/c"], ["a/" * 1500 + "b"]]
)
def test_a_backup_with_a_name_that_no_file_can_have_is_refused(tmp_path, names):
    parts = [b"companion-backup", b"1\n", *(p for name in names for p in (name.encode(), b"x"))]
    (path := tmp_path / "backup.zip").write_bytes(zipped(PART.join(parts)))
    with pytest.raises(BadInput, match="cannot be a file here"):
        unpack(path, Folders(tmp_path, tmp_path / "settings.toml"))
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("value", [0x00, 0x08, 0x40, 0x96, 0xFF])
def test_an_archive_with_any_one_wrong_byte_is_read_or_refused_in_words(tmp_path, value):
    good, refused = zipped(PART.join((b"\x96.toml", b"sector = [1, 2]"))), 0
    for at in range(len(good)):
        (path := tmp_path / "ours.zip").write_bytes(good[:at] + bytes([value]) + good[at + 1 :])
        try:
            with path.open("rb") as file:
                archive = Archive(file)
                assert [archive.read(name, 1) for name in archive.sizes] in (
                    [b"sector = [1, 2]"],
                    [],
                )
        except BadInput:
            refused += 1
    assert refused > 20

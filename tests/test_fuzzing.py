"""What the fuzzer has found, and its targets on their good examples."""

import os

import msgspec
import pytest
from msgspec.structs import replace

from companion.camera import messages
from companion.core.errors import BadInput
from companion.core.sighting import lost
from companion.files.archives import Archive
from companion.page.link.messages import FromPage
from companion.storage.backup.unpacking import unpack
from companion.storage.folders import Folders
from companion.storage.unfinished import has_work
from tools.fuzz import targets
from tools.fuzz.examples import EXAMPLES
from tools.fuzz.fence import changed_paths
from tools.fuzz.parts import PART, zipped
from tools.fuzz.seeing import watching
from tools.fuzz.targets import TARGETS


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


@pytest.mark.parametrize(
    "name",
    [
        "forms",
        "notes",
        "deleted",
        "changes",
        "backups",
        "marks",
        "devices",
        "from_sight",
        "to_sight",
        "look",
    ],
)
def test_each_example_is_taken(tmp_path, name):
    for number, example in enumerate(EXAMPLES[name]):
        (folder := tmp_path / str(number)).mkdir()
        assert TARGETS[name](example, folder), example


def test_the_fence_knows_which_paths_a_call_would_change(tmp_path):
    inside, beside = tmp_path / "in", tmp_path / "in" / ".." / "out"
    assert changed_paths("os.rename", (inside, beside, -1, -1)) == [inside, tmp_path / "out"]
    assert changed_paths("open", (inside, "w", os.O_WRONLY)) == [inside]
    assert changed_paths("open", (inside, "r", os.O_RDONLY)) == []


NESTED = b"[" * 100_000
DAMAGED = [
    ("deleted", b"1.5"),
    ("deleted", b'{"label": "Fox", "person": ["fox", []]}'),
    ("deleted", b'{"label": "Old", "files": ["../../../wheels/old.toml"]}'),
    ("deleted", b'{"why": "deleted", "things": []}'),
    ("deleted", b'{"why": "deleted", "things": ' + NESTED),
    ("deleted", b'{"why": "deleted", "things": [{"kind": "photo", "key": "owl"}]}'),
    ("deleted", b'{"why": "restore", "things": [{"kind": "wheel", "key": "old.toml"}]}'),
    ("devices", b'{"never_in_clear": {"0\xe1": "table"}}'),
    ("devices", b'{"other": ' + NESTED),
    ("devices", b'{"address": {"host": "127.0.0.!", "port": 80}, "on_own_wifi": false}'),
    ("devices", b'{"address": {"host": "127.0.0.1", "port": 80800}, "on_own_wifi": false}'),
    ("to_sight", EXAMPLES["to_sight"][1].replace(b"0.4", b"1e308")),
]


@pytest.mark.parametrize(("name", "data"), DAMAGED, ids=range(len(DAMAGED)))
def test_what_is_damaged_is_passed_over_and_spoils_nothing_else(tmp_path, name, data):
    assert TARGETS[name](data, tmp_path) is False
    assert not (tmp_path / "wheels").exists()


@pytest.mark.parametrize(
    "steps",
    [
        b"",
        b'[["wheels/ours.toml", fal',
        b"[[null, true]]",
        b'[[".", false]]',
        b'[["\\ud800", false]]',
    ],
)
def test_a_pending_change_that_is_damaged_is_given_up_and_the_box_starts(tmp_path, caplog, steps):
    TARGETS["changes"](steps, tmp_path)
    assert not has_work(Folders(tmp_path / "data", tmp_path / "settings.toml"))
    assert (tmp_path / "data" / "wheels" / "ours.toml").exists()
    assert "is given up" in caplog.text


@pytest.mark.parametrize(
    "line",
    [
        b'{"type": "Edit", "ticket": 1, "changes": [[[], 1]]}',
        b'{"type": "PhonesTime", "local_seconds": 1e308}',
    ],
)
def test_the_box_takes_no_edit_with_no_key_and_no_time_that_has_no_date(line):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(line, type=FromPage)


def test_a_sighting_that_cannot_be_of_the_watched_board_counts_as_a_broken_picture():
    boards = [watching(game)[1].board for game in ("lotti", "picnic")]
    lines = (example.split(b"\n")[1].replace(b"DUTY", b"{}") for example in EXAMPLES["from_sight"])
    race, outing = (msgspec.json.decode(line, type=messages.Noticed).sighting for line in lines)
    assert list(map(messages.checked, (race, outing), boards)) == [race, outing]
    behind_nothing = replace(race.places[0], behind=(99,))
    for sighting in (
        None,
        replace(race, places=race.places[1:]),
        replace(race, places=(behind_nothing, *race.places[1:])),
        replace(outing, tiles=outing.tiles[1:]),
        replace(outing, tiles=(outing.tiles[1], *outing.tiles[1:])),
        replace(outing, state="covered"),
    ):
        assert [messages.checked(sighting, board) for board in boards] == [lost("broken")] * 2

"""What a backup holds and leaves out, and what restoring one may do."""

import zipfile
from io import BytesIO

import pytest

from companion.storage.backup import restoring
from companion.storage.folders import Folders
from tests.page import boards
from tests.page.served import SETTINGS, backup_of, draft, photo, recording, until


def test_a_backup_holds_all_that_the_family_made_and_nothing_else(box, parent, tmp_path):
    box.press()
    box.next("spin")
    picture = parent.ask("POST", "uploads/picture", photo())
    parent.ask("POST", "people", {"name": "Owl", "photo": picture})
    parent.ask(
        "PUT", "voice/spin.press", parent.ask("POST", "uploads/sound", recording())["medium"]
    )
    replaced = parent.ask("POST", "wheels", draft("A", "B"))
    parent.ask("POST", "wheels", draft("A", "B", "C", **replaced))
    boards.mark(parent, "lotti")
    for name in ("voices/fetched.onnx", "before-restore/settings.toml"):
        (box.data / name).parent.mkdir()
        (box.data / name).write_text("x")
    (tmp_path / "elsewhere.txt").write_text("A\nB")
    (box.data / "link.txt").symlink_to(tmp_path / "elsewhere.txt")
    on_the_card = box.files()
    assert {"paired-devices.json", "deleted/1/what.json"} <= set(on_the_card)

    backup = zipfile.ZipFile(BytesIO(parent.send("GET", "/api/backup").body))
    (face,) = (name for name in on_the_card if name.startswith("people/"))
    (board,) = (name for name in on_the_card if name.startswith("boards/"))
    made = {
        "settings.toml",
        face,
        "recordings/en/spin.press.wav",
        "wheels/Ours.toml",
        "our-lotti-board-marked.toml",
        board,
    }
    assert set(backup.namelist()) == {*made, "journal.sqlite", "companion-backup"}
    assert {name: backup.read(name) for name in made} == {name: on_the_card[name] for name in made}


def test_a_restore_pairs_and_forgets_no_device_and_keeps_what_it_replaces(box, parent):
    before, settings = box.files(), SETTINGS.replace("die", "yes-no")
    parent.ask(
        "POST", "backup", backup_of({"settings.toml": settings, "paired-devices.json": "{}"})
    )
    until(lambda: len(box.all("ready", "t")) == 2)
    assert box.files() == {
        "settings.toml": settings.encode(),
        "before-restore/settings.toml": before["settings.toml"],
        "paired-devices.json": before["paired-devices.json"],
    }


def test_a_backup_that_unpacks_to_over_500_mb_is_refused(parent):
    """Its list of files only claims that size, so the test need not pack so much."""
    content = BytesIO(backup_of({}))
    with zipfile.ZipFile(content, "a") as archive:
        for name in ("one", "two"):
            archive.writestr(name, "x")
            archive.getinfo(name).file_size = 250 * 2**20
    assert parent.refusal("POST", "backup", content.getvalue()) == (422, "file.too_big")


def test_a_backup_that_is_wrong_changes_nothing(box, parent, tmp_path):
    before = box.files()
    for files in (
        {"../outside.txt": "x"},
        {"wheels\\..\\..\\outside.txt": "x"},
        {f"{tmp_path}/outside.txt": "x"},
        {"wheels/a.txt": "A\nB", "settings.toml": "language = 3"},
        {"wheels/a.txt": "A\nB", "journal.sqlite": "not a journal"},
        {"companion-backup": "2\n"},
    ):
        assert parent.refusal("POST", "backup", backup_of(files))[0] == 422
    assert parent.refusal("POST", "backup", photo())[0] == 422
    assert (box.files(), list(tmp_path.iterdir())) == (before, [box.data])


@pytest.mark.parametrize("moves", range(7))
def test_a_restore_that_is_cut_off_is_finished_at_the_next_start(tmp_path, monkeypatch, moves):
    folders = Folders(tmp_path, tmp_path / "settings.toml")
    names = "journal.sqlite", "settings.toml", "wheels/a.txt"
    for name in (*names, "journal.sqlite-wal"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("old")
    for name in names:
        (tmp_path / restoring.READY / name).parent.mkdir(exist_ok=True)
        (tmp_path / restoring.READY / name).write_text("new")
    move, left = restoring._move, iter(range(moves))

    def move_until_cut_off(source, target):
        next(left)
        move(source, target)

    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(restoring, "_move", move_until_cut_off)
        restoring.finish_restoring(folders)
    restoring.finish_restoring(folders)
    found = {
        str(p.relative_to(tmp_path)): p.read_text() for p in tmp_path.rglob("*") if p.is_file()
    }
    kept = {f"{restoring.REPLACED}/{name}": "old" for name in (*names, "journal.sqlite-wal")}
    assert found == dict.fromkeys(names, "new") | kept

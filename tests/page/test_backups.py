"""Backups on the real process. tests/storage/things has what a restore makes of each thing."""

import errno
import os

from tests.page import boards
from tests.page.served import SETTINGS, Served, draft, photo, recording, until
from tests.process.running import Running, companion, history
from tests.storage.things.home import backup_of, files_of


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
    (box.data / "voices").mkdir()
    (box.data / "voices/fetched.onnx").write_text("x")
    (tmp_path / "elsewhere.txt").write_text("A\nB")
    (box.data / "link.txt").symlink_to(tmp_path / "elsewhere.txt")
    on_the_card = box.files()
    assert {"paired-devices.json", "deleted/1/item.json"} <= set(on_the_card)

    backup = files_of(parent.send("GET", "/api/backup").body)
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
    assert set(backup) == {*made, "journal.sqlite", "companion-backup"}
    assert {name: backup[name] for name in made} == {name: on_the_card[name] for name in made}


def test_no_backup_holds_a_picture_file_that_is_or_was_the_camera(tmp_path):
    data, saved = tmp_path / "data", tmp_path / "backup.zip"
    data.mkdir()
    for name in ("room.jpg", "hall.jpg", "drawing.jpg"):
        (data / name).write_bytes(photo())
    (data / "settings.toml").write_text(f'{SETTINGS}[camera]\nsource = "room.jpg"')
    assert companion("backup", saved, "--data", data).returncode == 0
    assert "room.jpg" not in files_of(saved.read_bytes())
    for picture in ("room.jpg", "hall.jpg"):
        (data / "settings.toml").write_text(f'{SETTINGS}[camera]\nsource = "{picture}"')
        with Running(data, settings=None):
            pass
    with Served(data, settings=None) as box:
        box.client("parent").ask("POST", "camera", {"kind": "off"})
        names = files_of(box.client("parent").send("GET", "/api/backup").body)
    assert [name for name in names if name.endswith(".jpg")] == ["drawing.jpg"]


def test_a_restore_pairs_and_forgets_no_device(box, parent):
    before, settings = box.files(), SETTINGS.replace("die", "yes-no")
    parent.ask(
        "POST", "backup", backup_of({"settings.toml": settings, "paired-devices.json": "{}"})
    )
    after = box.files()
    assert after["settings.toml"] == settings.encode()
    assert after["paired-devices.json"] == before["paired-devices.json"]


def test_what_is_no_backup_is_refused_and_changes_nothing(box, parent):
    picture = parent.ask("POST", "uploads/picture", photo())
    rows = [{"label": "A", "picture": picture}, {"label": "B"}]
    parent.ask("POST", "wheels", {"name": "Ours", "parts": [rows]})
    before, export = box.files(), parent.send("GET", "/api/wheel/Ours.toml/export").body
    for content, reason in (
        (export, "is_a_wheel"),
        (photo(), "not_a_backup"),
        (backup_of({"wheels/a.txt": "A\nB"})[:-30], "file.damaged"),
    ):
        assert parent.refusal("POST", "backup/look", content) == (422, reason)
    assert box.files() == before


def test_the_commands_move_a_box_whether_the_new_one_runs_or_not(box, parent, tmp_path):
    parent.ask("POST", "people", {"name": "Owl"})
    parent.ask("POST", "wheels", draft("A", "B"))
    box.press()
    box.next("spin")
    file = tmp_path / "ours.zip"
    assert companion("backup", file, "--data", box.data).returncode == 0

    flags = "--data", tmp_path / "stopped", "--config", tmp_path / "box.toml"
    first, second = (companion("restore", file, *flags) for _ in range(2))
    assert first.stdout.splitlines()[:2] == [
        'Added: person "Owl", wheel "Ours"',
        "Replaced: the settings, the past games",
    ]
    assert (second.returncode, "Nothing has changed" in second.stdout) == (0, True)
    assert "Owl" in (tmp_path / "box.toml").read_text()
    assert history(tmp_path / "stopped") == history(box.data)

    with Served(tmp_path / "running") as running:
        assert companion("restore", file, "--data", running.data).returncode == 0
        until(lambda: len(running.all("ready", "t")) == 2)
        its_parent = running.client("parent")
        until(lambda: its_parent.ask("GET", "people")["people"])


def test_the_commands_say_what_is_wrong(tmp_path):
    (tmp_path / "Ours.toml").write_text("name = 1")
    for words, complaint in (
        (("restore", tmp_path / "none.zip"), "no such file"),
        (("restore", tmp_path / "Ours.toml"), "it is a wheel"),
        (("backup", tmp_path / "Ours.toml"), "is no backup"),
        (("backup", tmp_path / "none/b.zip"), os.strerror(errno.ENOENT)),
    ):
        done = companion(*words, "--data", tmp_path)
        assert (done.returncode, complaint in done.stderr) == (2, True)

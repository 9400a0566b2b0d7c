"""Checks the order of writing, syncing and renaming, on which surviving a power cut depends."""

import os
from pathlib import Path

import pytest

from companion.files.changes import Change
from companion.files.writing import set_aside, write_whole
from companion.storage.backup.restoring import order_restore
from companion.storage.backup.unpacking import unpack
from companion.storage.folders import Folders
from tests.storage.things.home import backup_of


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Lists each renaming by its new name, and each fsync with what it has put on the disk.

    That is a file's content as the system has it at that moment, or the names in a folder.
    """
    seen = []
    fsync = os.fsync

    def watched_fsync(descriptor):
        status = os.fstat(descriptor)
        paths = (tmp_path, *tmp_path.rglob("*"))
        path = next(path for path in paths if os.path.samestat(path.stat(), status))
        if path.is_dir():
            seen.append(("sync folder", sorted(inner.name for inner in path.iterdir())))
        else:
            seen.append(("sync file", path.read_bytes()))
        fsync(descriptor)

    def watched(rename):
        def renaming(source, target):
            rename(source, target)
            seen.append(("rename", Path(target).name))

        return renaming

    monkeypatch.setattr(os, "fsync", watched_fsync)
    monkeypatch.setattr(os, "rename", watched(os.rename))
    monkeypatch.setattr(os, "replace", watched(os.replace))
    return seen


def test_a_file_is_on_the_disk_before_it_takes_its_name_and_its_name_after(tmp_path, steps):
    (tmp_path / "a.toml").write_bytes(b"old")
    write_whole(tmp_path / "a.toml", b"new")
    assert steps == [("sync file", b"new"), ("rename", "a.toml"), ("sync folder", ["a.toml"])]


def test_a_file_that_cannot_be_synced_does_not_replace_the_old_one(tmp_path, monkeypatch):
    def fail(_):
        raise OSError("the card has gone")

    (tmp_path / "a.toml").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="the card has gone"):
        write_whole(tmp_path / "a.toml", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a.toml": b"old"}


def test_a_file_is_set_aside_after_its_side_files_and_then_the_folder_is_synced(tmp_path, steps):
    for name in ("a.db", "a.db-wal"):
        (tmp_path / name).touch()
    set_aside(tmp_path / "a.db", ("-wal", "-shm"))
    assert steps == [
        ("rename", "a.damaged-1.db-wal"),
        ("rename", "a.damaged-1.db"),
        ("sync folder", ["a.damaged-1.db", "a.damaged-1.db-wal"]),
    ]


def test_all_of_a_backup_is_on_the_disk_before_it_is_ordered(tmp_path, steps):
    (path := tmp_path / "in").write_bytes(backup_of({"settings.toml": "s", "wheels/a.txt": "a"}))
    folders = Folders(tmp_path, tmp_path / "settings.toml")
    order_restore(folders, unpack(path, folders))
    assert steps == [
        ("sync file", b"a"),
        ("sync file", b"s"),
        ("sync folder", ["settings.toml", "wheels"]),
        ("sync folder", ["a.txt"]),
        ("rename", ".restore"),
        ("sync folder", [".restore", "in"]),
    ]


def test_a_change_is_on_the_disk_before_it_begins_and_done_before_it_is_forgotten(tmp_path, steps):
    (tmp_path / "old").write_bytes(b"old")
    change = Change(tmp_path)
    change.write(tmp_path / "inner/kept", tmp_path / "old")
    change.write(tmp_path / "new", b"new")
    change.remove(tmp_path / "old")
    change.commit()
    assert steps == [
        ("sync file", b"old"),
        ("sync file", b"new"),
        ("sync file", b'[["inner/kept", true], ["new", true], ["old", false]]'),
        ("sync folder", ["0", "1", "steps.json"]),
        ("rename", ".change"),
        ("sync folder", [".change", "old"]),
        ("rename", "kept"),
        ("rename", "new"),
        ("sync folder", ["kept"]),
        ("sync folder", [".change", "inner", "new"]),
        ("sync folder", ["inner", "new"]),
    ]

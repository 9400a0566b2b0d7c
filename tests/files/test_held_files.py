"""Windows refuses to replace a file for as long as another process has it open."""

import errno
from pathlib import Path

import pytest

from companion.files import writing
from companion.files.changes import Change
from companion.files.writing import write_whole

IN_USE = 32


def as_a_change(path, content):
    change = Change(path.parent)
    change.write(path, content)
    change.commit()


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "HELD_SECONDS", 0)
    path = tmp_path / "settings.toml"
    path.write_bytes(b"old")
    return path


def refuse(monkeypatch, times, winerror):
    """Has the next renamings fail."""
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "refused")] * times
    refusals[0].winerror = winerror

    def refusing(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", refusing)


@pytest.mark.parametrize("write", [write_whole, as_a_change])
def test_a_reader_is_waited_for(file, monkeypatch, write):
    refuse(monkeypatch, 3, IN_USE)
    write(file, b"new")
    assert file.read_bytes() == b"new"


@pytest.mark.parametrize(("times", "winerror"), [(writing.HELD_TRIES, IN_USE), (1, None)])
def test_a_reader_that_stays_or_another_refusal_is_an_error(file, monkeypatch, times, winerror):
    refuse(monkeypatch, times, winerror)
    with pytest.raises(PermissionError):
        write_whole(file, b"new")
    assert [path.read_bytes() for path in file.parent.iterdir()] == [b"old"]

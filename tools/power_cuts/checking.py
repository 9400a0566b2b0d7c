"""Checks what must be true of a data folder after a power cut."""

import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path

from companion import games
from companion.audio.forgetting import forget_typed_speech
from companion.core.errors import BadInput
from companion.core.records import Record
from companion.games.match import resume
from companion.storage.finishing import finish_work
from companion.storage.folders import find_folders
from companion.storage.journal.reading import STOPPED, read_records
from companion.storage.journal.writer import Appender
from companion.storage.settings.file import read_settings
from tools.power_cuts.marks import Mark, family_files


def recover(image: Path, name: str, into: Path) -> bool:
    """Copies a folder out of the image, and returns whether its file system is sound.

    First it replays ext4's journal, as mounting would.
    """

    def run(*words: str | Path) -> int:
        return subprocess.run([*words, image], capture_output=True).returncode

    run("e2fsck", "-p", "-E", "journal_only")
    run("debugfs", "-R", f'rdump /{name} "{into}"')
    return run("e2fsck", "-fn") == 0


def faults(data: Path, marks: list[Mark], coming: Mapping[str, str] = {}) -> Iterator[str]:
    """Yields each harm that a cut has done to the folder.

    `marks` are those of its scenario up to the cut, and `coming` has the files at the next save.
    """
    folders = find_folders(str(data), None)
    finish_work(folders, forget_typed_speech)
    yield from _file_faults(data, marks, coming)
    yield from _settings_faults(data)
    erased = [word.encode() for mark in marks if mark["kind"] == "erased" for word in mark["words"]]
    contents = [path.read_bytes() for path in data.rglob("*") if path.is_file()]
    if any(word in content for word in erased for content in contents):
        yield "what was erased has come back"
    for wheel in folders.wheels[0].glob("*.toml"):
        pictures = re.findall(r'picture = "(.*?)"', wheel.read_text(errors="replace"))
        if not all((wheel.parent / picture).is_file() for picture in pictures):
            yield "a wheel names a picture that is not there"
    try:
        yield from _journal_faults(data / "journal.sqlite", marks)
    except BadInput:
        yield "the journal cannot be read"


def _file_faults(data: Path, marks: list[Mark], coming: Mapping[str, str]) -> Iterator[str]:
    """Compares the files with the whole versions marked since the last save, and ever."""
    saved: dict[str, str] = {}
    since: set[tuple[str, str]] = set()
    ever: set[tuple[str, str]] = set()
    for mark in marks:
        if mark["kind"] == "saved":
            saved, since = mark["files"], set(mark["files"].items())
        elif mark["kind"] == "whole":
            since.add((mark["path"].split(f"/{data.name}/", 1)[-1], mark["content"]))
        ever |= since
    found = family_files(data)
    since, ever = since | set(coming.items()), ever | set(coming.items())
    phases = [mark["kind"] for mark in marks if mark["kind"] in ("saved", "changing")]
    if phases[-1:] == ["changing"]:
        if found not in (saved, coming):
            yield "a change is half made"
    elif not ever.issuperset(found.items()):
        yield "a file is half written"
    elif not (since.issuperset(found.items()) and found.keys() >= saved.keys()):
        yield "a saved change is lost"


def _settings_faults(data: Path) -> Iterator[str]:
    found = family_files(data)
    try:
        settings = read_settings(find_folders(str(data), None).settings).faultless().value
    except BadInput:
        yield "the settings cannot be read"
    else:
        if any(own.layout_file not in ("", *found) for own in settings.games.values()):
            yield "the settings name a board that is not there"
        if any(person.photo not in ("", *found) for person in settings.people.values()):
            yield "the settings name a photo that is not there"


def _journal_faults(path: Path, marks: list[Mark]) -> Iterator[str]:
    with closing(Appender(path)) as appender:
        end, complaints = appender.read_end(), list[str]()
        records = [record for _, _, record in read_records(path, complaints.append)]
        if any("records are lost" in complaint for complaint in complaints):
            yield "the journal has a gap"
        yield from _unrecorded(records, marks)
        matches = [(game, match) for (game, play), match in end.chains.items() if play == "referee"]
        if end.lost or not all(resume(games.game(game), match) for game, match in matches):
            yield "the game cannot be resumed"
        # The next run finishes whatever was cut off.
        saved = appender.append([STOPPED])
        while appender.has_work:
            appender.work()
    complaints.clear()
    later = [record for _, _, record in read_records(path, complaints.append)]
    if not saved or complaints or later != [*records, STOPPED]:
        yield "the journal cannot be carried on"


def _unrecorded(records: list[Record], marks: list[Mark]) -> Iterator[str]:
    drawn = [mark["shown"] for mark in marks if mark["kind"] == "spin"]
    stored = [record.fields["result"] for record in records if record.kind == "spin"]
    if stored[: len(drawn)] != drawn:
        yield "a shown spin is lost"
    positions = [record.fields.get("position") for record in records]
    if any(mark["shown"] not in positions for mark in marks if mark["kind"] == "position"):
        yield "a shown position is lost"

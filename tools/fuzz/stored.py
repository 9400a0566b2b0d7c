"""Targets for the files that the box writes itself, and that a card or a backup may bring damaged.

Each returns whether its input was taken. Either way, the box has to start and its page to work.
"""

import asyncio
import json
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from companion.commands.progress import reporter_in
from companion.core.progress.rows import as_csv, row_of
from companion.core.settings import Timings
from companion.files.writing import UNFINISHED_CHANGE
from companion.page.link import TABLE_NOTE
from companion.page.server.pairing import Pairing
from companion.page.server.table_note import TableNote
from companion.paper.progress import progress_pdf
from companion.storage.backup.saving import Backup
from companion.storage.backup.unpacking import unpack
from companion.storage.folders import Folders
from companion.storage.progress import file as notes_file
from companion.storage.things.places import stays_inside
from companion.storage.unfinished import has_work
from tools.fuzz.page import FAMILY, Page, family_in, started
from tools.fuzz.parts import board_jpeg, zipped

_WHEEL, _NOTES = FAMILY["wheels/ours.toml"], FAMILY["progress/owl.jsonl"]
_REPORTER = reporter_in("de")
_HELD = {"0.toml": _WHEEL, "0": _WHEEL, "0.jsonl": _NOTES, "1.wav": b"RIFF", "2.png": b"PNG"}
"""The files that wait beside an item of the deleted list."""


def notes(data: bytes, folder: Path) -> bool:
    """A person's progress notes. They have to be shown, printed, united and remarked on."""
    (path := folder / "owl.jsonl").write_bytes(data)
    sessions, reporter = notes_file.read_sessions(path), _REPORTER
    report = reporter.report(sessions, Timings("auto-scan"))
    as_csv("Owl", sessions, ",")
    rows = json.dumps([row_of("Owl", session) for session in sessions], allow_nan=False)
    if sessions and len(data) % 50 == 0:  # A PDF takes as long as a hundred other inputs.
        progress_pdf("Owl", report, reporter, "a4")
    path.write_bytes(notes_file.united(path, path))
    assert len(json.loads(rows)) == len(notes_file.read_sessions(path))
    for session in sessions[:1]:
        path.write_bytes(notes_file.with_remark(path, session.id, "Good") or b"")
        assert "Good" in [each.remark_text for each in notes_file.read_sessions(path)]
    return bool(sessions)


def deleted(data: bytes, folder: Path) -> bool:
    """An item of the deleted list, as this release or 1.1 describes it. It is there twice."""
    files = _HELD | {"item.json" if b'"why"' in data else "what.json": data}
    twice = {f"deleted/{number}/{name}": files[name] for number in (1, 2) for name in files}
    folders = family_in(folder, twice)

    async def use() -> bool:
        page = Page(folders)
        assert (await page.ask("GET", "/api/deleted")).is_good, "one item has spoilt the list"
        _backed_up(folders)
        await page.ask("GET", "/api/deleted/1/namesakes")
        is_back = (await page.ask("POST", "/api/deleted/1?swap")).is_good or await _undo(page, 1)
        await page.ask("DELETE", "/api/deleted/2")
        return is_back

    is_back = asyncio.run(use())
    started(folders)
    return is_back


async def _undo(page: Page, number: int) -> bool:
    looked = await page.ask("POST", f"/api/deleted/{number}/look")
    if not looked.is_good:
        return False
    return (await page.ask("POST", f"/api/restore/{looked.value['ready']}")).is_good


def changes(data: bytes, folder: Path) -> bool:
    """The steps of a change that a power cut has left pending."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        # A step may rightly name any place, since the settings may be on another disk.
        if any(isinstance(step[0], str) and not stays_inside(step[0]) for step in json.loads(data)):
            return False
    staged = {"steps.json": data, "0": _WHEEL, "1": _NOTES}
    folders = family_in(folder, {f"{UNFINISHED_CHANGE}/{name}": staged[name] for name in staged})
    files = started(folders)
    return not has_work(folders) and "new.toml" in files.wheels


def backups(data: bytes, folder: Path) -> bool:
    """A backup is uploaded, looked at and restored. A backup of that box has to open."""
    folders = family_in(folder)

    async def use() -> bool:
        page = Page(folders)
        upload = data if data.startswith(b"PK") else zipped(data)
        looked = await page.ask("POST", "/api/backup/look?name=ours.zip", upload)
        if not looked.is_good:
            return False
        restored = await page.ask("POST", f"/api/restore/{looked.value['ready']}")
        for path in ("/api/deleted", "/api/people"):
            assert (await page.ask("GET", path)).is_good, f"a restore has spoilt {path}"
        _backed_up(folders)
        if restored.is_good and restored.value:
            assert await _undo(page, restored.value), "a restore cannot be undone"
            assert "ours.toml" in started(folders).wheels, "undoing a restore has lost a wheel"
        return restored.is_good

    return asyncio.run(use())


class _Pipe(BytesIO):
    """Like a download, it cannot be wound back."""

    def seek(self, *where: int) -> int:
        raise OSError


def _backed_up(folders: Folders) -> None:
    Backup(folders).write(pipe := _Pipe())
    (path := folders.data.with_name("backup.zip")).write_bytes(pipe.getvalue())
    unpack(path, Folders(path.with_name("other"), path.with_name("settings.toml")), may_use_up=True)


def marks(data: bytes, folder: Path) -> bool:
    """A table file that has kept the taps on its photo, which the page opens again."""
    files = {"our-picnic-table-marked.toml": data, "board.jpg": board_jpeg()}

    async def opened() -> bool:
        answer = await Page(family_in(folder, files)).ask("GET", "/api/layouts?open=picnic")
        assert answer.is_good, "a damaged file keeps the table from being marked anew"
        return bool(answer.value["saved"] and answer.value["saved"]["photo"])

    return asyncio.run(opened())


def devices(data: bytes, folder: Path) -> bool:
    """The paired devices, and the note of where a table display finds the page."""
    for name in ("paired-devices.json", TABLE_NOTE):
        (folder / name).write_bytes(data)
    pairing = Pairing(folder / "paired-devices.json")
    had_a_table, cookie = pairing.has_a_table_display, pairing.admit("parent")
    assert Pairing(folder / "paired-devices.json").role_of(cookie) == "parent"
    if note := TableNote(Folders(folder, folder / "settings.toml")).says:
        assert 0 <= note.address.port < 2**16, "no socket can have this port"
        assert note.address.link("localhost")
    return had_a_table or bool(note)

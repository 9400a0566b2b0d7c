"""Checks the settings, the journal and the room on the disk."""

import os
import shutil
import stat
from pathlib import Path

from companion.core.errors import BadInput
from companion.doctor.findings import Checkup, Findings, fault, fine, note
from companion.doctor.service import is_appliance
from companion.storage.journal.reading import read_records
from companion.storage.settings.file import read_settings

LEAST_FREE_MEGABYTES = 50


def check_settings(checkup: Checkup) -> Findings:
    """Checks the settings, and leaves them on the checkup for the other checks."""
    path, dropped = checkup.folders.settings, checkup.folders.boot / "settings.toml"
    for file in (path, dropped) if is_appliance(checkup) else (path,):
        try:
            reading = read_settings(file)
            if file == path:
                checkup.settings = reading.value
            yield from (note(notice.message) for notice in reading.faultless().notices)
        except BadInput as error:
            yield from (fault(line, "") for line in str(error).split("\n"))
        else:
            if os.access(file, os.F_OK):
                yield fine(f"{file} has no mistakes")
            elif file == path:
                yield fine("there is no file yet, so the defaults apply")


def check_disk(checkup: Checkup) -> Findings:
    data = checkup.folders.data
    if not os.path.isdir(data):  # noqa: PTH112 (Path.is_dir raises if it may not look)
        yield fault(f"{data} is no folder, and cannot be made", "Give another --data folder.")
        return
    free = shutil.disk_usage(data).free // 10**6
    if free < LEAST_FREE_MEGABYTES:
        fix = f"Make room: sudo apt clean. {checkup.folders.cache} is safe to delete too."
        yield fault(f"only {free} MB are free, so games may not be saved", fix)
    else:
        yield fine(f"{free} MB are free for {data}")
    if os.name == "posix" and os.statvfs(data).f_flag & os.ST_RDONLY:
        fix = "Restart. If it stays so, the card is failing: copy the folder to a new one."
        yield fault("it is read-only, so nothing is saved", fix)
    elif is_appliance(checkup):
        if barred := [path for path in _written_to(checkup) if not _owner_may_write(data, path)]:
            fix = f"Run: sudo chown -R companion: {data} && sudo chmod -R ug+rwX {data}"
            yield fault(f"the service may not write to {barred[0]}", fix)
    elif barred := [path for path in _written_to(checkup) if not os.access(path, os.W_OK)]:
        fix = "Make it yours with chown and chmod, or give another --data folder."
        yield fault(f"you may not write to {barred[0]}", fix)


def _written_to(checkup: Checkup) -> list[Path]:
    """The paths that the box must be able to write to.

    Other files are replaced whole, which needs only their folder.
    """
    data, cache = checkup.folders.data, checkup.folders.cache
    return [data, *data.glob("journal.sqlite*"), *cache.glob("**/")]


def _owner_may_write(data: Path, path: Path) -> bool:
    """Whether the data folder's owner, who is the service's user, may write to a path."""
    service, file = data.stat(), path.stat()
    if file.st_uid == service.st_uid:
        return bool(file.st_mode & stat.S_IWUSR)
    return bool(file.st_mode & (stat.S_IWGRP if file.st_gid == service.st_gid else stat.S_IWOTH))


def check_journal(checkup: Checkup) -> Findings:
    complaints: list[str] = []
    try:
        records = read_records(checkup.folders.journal, complaints.append)
        spins = sum(record.kind == "spin" for _, _, record in records)
    except BadInput as error:
        yield fault(str(error), "")
    else:
        yield fine(f"can be read; spins so far: {spins}")
    for complaint in complaints:
        yield fault(complaint, "Play goes on. Copy the data off this card, and replace it.")
    for path in sorted(checkup.folders.data.glob("journal.damaged-*.sqlite")):
        yield note(f"{path} was set aside as damaged", "If that happens again, replace the card.")

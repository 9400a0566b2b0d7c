"""Runs the real box in the guest, and marks each file that it finishes. It can omit an fsync."""

import os
import sqlite3
import stat
import sys
from functools import partial
from pathlib import Path
from typing import Any

from companion.commands import main
from companion.engine import timed_waits
from tools.power_cuts.marks import fingerprint, write_mark


def _mark_renamed_files(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "os.rename":
        source, target = map(Path, arguments[:2])
        # SQLite would lose its locks if its files were opened here.
        if source.is_file() and "journal" not in source.name:
            write_mark("whole", path=str(target), content=fingerprint(source.read_bytes()))


class _Unsynced(sqlite3.Connection):
    def execute(self, sql: str, *more: Any) -> sqlite3.Cursor:
        return super().execute(sql.replace("synchronous = FULL", "synchronous = OFF"), *more)


def _take_out(fsync_of: str) -> None:
    fsync = os.fsync

    def selective(descriptor: int) -> None:
        kind = "folders" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "files"
        if kind != fsync_of:
            fsync(descriptor)

    vars(os)["fsync"] = selective
    if fsync_of == "journal":
        vars(sqlite3)["connect"] = partial(sqlite3.connect, factory=_Unsynced)


if __name__ == "__main__":
    if os.environ["WITHOUT_FSYNC"]:
        _take_out(os.environ["WITHOUT_FSYNC"])
    # Else a busy emulator passes for a failing card: the box says "not saving", and plays on.
    timed_waits.SAVING_PATIENCE_SECONDS = 600.0
    sys.addaudithook(_mark_renamed_files)
    sys.exit(main())

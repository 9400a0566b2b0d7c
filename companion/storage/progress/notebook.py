"""Sorts the box's notes into sessions, and adds them to each person's file."""

import os
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.core.progress.notes import SESSION_PAUSE_SECONDS, Dated, InForce, Note, Stray
from companion.protocol.effects import KeepNote
from companion.storage.folders import Folders
from companion.storage.progress.calendar import Calendar
from companion.storage.progress.file import append
from companion.storage.settings.salvaging import usable_settings


class _OpenSession(Struct):
    who: str
    id: str
    began: float
    last: float
    timings: dict[str, Any] | None = None
    """Those that its file has last been told of."""


class Notebook:
    """It works on the thread for the box's files, so never while the keeper does."""

    def __init__(self, folders: Folders, calendar: Calendar) -> None:
        self._folders, self._calendar = folders, calendar
        self._open: dict[str, _OpenSession] = {}
        self._undated: list[_OpenSession] = []

    def keep(self, kept: KeepNote) -> None:
        who, path = kept.who, self._folders.notes_of(kept.who)
        if not path.exists():
            # The box plays on for a moment with somebody who has just been deleted.
            folders = self._folders
            if who not in usable_settings(folders.settings, folders.cache).settings.people:
                return
            self._open.pop(who, None)
        session = self._session(who, kept.at)
        timings = asdict(kept.timings)
        notes: list[Note] = [] if timings == session.timings else [InForce(timings)]
        at = round(kept.at - session.began, 3)
        stamped = [replace(note, session=session.id, at=at) for note in (*notes, kept.note)]
        append(path, stamped, sync=not isinstance(kept.note, Stray))  # Mashing must not wear it.
        session.timings = timings
        self._write_dates()

    def _session(self, who: str, now: float) -> _OpenSession:
        session = self._open.get(who)
        if session is None or now - session.last > SESSION_PAUSE_SECONDS:
            # Not `secrets`: it loads OpenSSL, which would add megabytes to the box.
            session = self._open[who] = _OpenSession(who, os.urandom(5).hex(), now, now)
            self._undated.append(session)
        session.last = now
        return session

    def take_phones_time(self, local_seconds: float, now: float) -> None:
        """Dates every session since the start. Earlier ones keep their numbers."""
        self._calendar.set_by_phone(local_seconds, now)
        self._write_dates()

    def _write_dates(self) -> None:
        while self._undated and (day := self._calendar.day(self._undated[0].began)):
            session = self._undated[0]
            if (path := self._folders.notes_of(session.who)).exists():
                append(path, [Dated(day.isoformat(), session=session.id)])
            self._undated.pop(0)

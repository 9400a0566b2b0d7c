"""Reads and writes all files but the journal, on one thread, in the order asked for."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from companion.core.errors import BadInput
from companion.device import Device, Post
from companion.log import log
from companion.protocol.device_events import Fetched, Quit, Reloaded
from companion.protocol.effects import (
    AuditWheel,
    Effect,
    KeepNote,
    ListWheels,
    Reload,
    SaveLayout,
    SaveSettings,
)
from companion.storage import snapshot
from companion.storage.folders import Folders
from companion.storage.journal.reading import read_draws
from companion.storage.journal.writer import JournalWriter
from companion.storage.settings import appliance
from companion.storage.typed.toml_edit import update_toml
from companion.storage.unfinished import NEED_A_START, has_work

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from companion.storage.progress.notebook import Notebook
    from companion.storage.things.requests import KeeperAnswer, KeeperRequest

WATCH_SECONDS = 2.0
Job = SaveSettings | SaveLayout | Reload | ListWheels | AuditWheel


class FileWorker(Device):
    def __init__(self, folders: Folders, as_service: bool) -> None:
        self._folders, self._as_service = folders, as_service
        self._closed = threading.Event()
        self._worker: ThreadPoolExecutor | None = None
        self._starting = threading.Lock()
        self._complaints: set[str] = set()

    def erase_with(self, forget_speech: Callable[[Folders], None], journal: JournalWriter) -> None:
        """Names the other devices that hold traces. Call it before each start: they are new."""
        self._forget_speech, self._journal = forget_speech, journal

    def start(self, post: Post) -> None:
        self._post, self._closed = post, threading.Event()
        if not has_work(self._folders, NEED_A_START):  # Else the start has just failed at it.
            threading.Thread(target=self._watch, args=(self._closed,), daemon=True).start()

    def _watch(self, closed: threading.Event) -> None:
        """Restarts the box for a restore that a command has ordered, which can send no signal."""
        while not closed.wait(WATCH_SECONDS):
            if has_work(self._folders, NEED_A_START):
                self._post(Quit(restart=True))
                return

    def keep(self, request: "KeeperRequest", playing: str) -> "KeeperAnswer":
        """Changes the family's things. Call it only `in_turn`."""
        from companion.storage.things.erasing import OtherHolders
        from companion.storage.things.keeper import Keeper

        if self._closed.is_set():
            raise BadInput("the box is starting again. Try once more.")
        holders = OtherHolders(self._forget_speech, self._journal.rewrite)
        return Keeper(self._folders, holders).carry_out(request, playing)

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Job):
            self.in_turn(lambda: self._work(effect))
        elif isinstance(effect, KeepNote):
            self.in_turn(lambda: self._note(lambda: self._notebook.keep(effect)))

    def take_phones_time(self, local_seconds: float, now: float) -> None:
        self.in_turn(
            lambda: self._note(lambda: self._notebook.take_phones_time(local_seconds, now))
        )

    @cached_property
    def _notebook(self) -> "Notebook":
        from companion.storage.progress.calendar import Calendar
        from companion.storage.progress.notebook import Notebook

        return Notebook(self._folders, Calendar(self._as_service))

    def _note(self, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            self._complain(
                f"progress notes are not saved: {self._folders.progress}: {error.strerror}"
            )

    def in_turn(self, work: Callable[[], None]) -> None:
        """Runs this on the worker's thread, after all that was asked for before."""
        from concurrent.futures import ThreadPoolExecutor  # A start asks for no work.

        with self._starting:
            self._worker = self._worker or ThreadPoolExecutor(max_workers=1)
            self._worker.submit(work)

    def _work(self, job: Job) -> None:
        found = None
        try:
            found = self._carry_out(job)
        except BadInput as error:
            self._complain(str(error))
        except OSError as error:
            folder = self._folders.settings.parent
            self._complain(f"changes last until the box stops: {folder}: {error.strerror}")
        finally:
            if isinstance(job, Reload):
                self._post(Reloaded(job, found or job.last_good))
            elif isinstance(job, ListWheels | AuditWheel):
                self._post(Fetched(job, found))

    def _carry_out(self, job: Job) -> Any:
        folders = self._folders
        match job:
            case SaveSettings(changes):
                update_toml(folders.settings, changes)
                if self._as_service:
                    appliance.remember_if_good(folders)
            case SaveLayout():
                self._save_layout(job)
            case Reload(last_good, edited):
                loaded = snapshot.load(
                    folders,
                    last_good.without_unsaved(edited),
                    every_wheel=True,
                    as_service=self._as_service,
                )
                snapshot.log_mistakes(loaded, known=last_good.notices)
                return loaded
            case ListWheels(last_good):
                own = snapshot.list_wheels(folders, last_good)
                for notice in own.notices:
                    if notice not in last_good.notices:
                        self._complain(notice.log_line)
                return own
            case AuditWheel(wheel):
                from companion.core.fairness import of_wheel  # Few runs ever ask.

                return of_wheel(read_draws(folders.journal), wheel)
        return None

    def _save_layout(self, job: SaveLayout) -> None:
        from companion.storage.layouts import layout_path, save_layout

        # A first lesson has nothing to keep, and the keeper's modules stay in memory.
        if job.keeps_the_earlier and os.path.lexists(layout_path(self._folders, job.file)):
            from companion.storage.things.requests import KeepBoard

            with suppress(BadInput, OSError):  # The lesson matters more than the way back.
                self.keep(KeepBoard(job.file), "")
        save_layout(self._folders, job.file, job.layout)

    def _complain(self, message: str) -> None:
        """Logs the message once in a run: the list of games reads every wheel each time."""
        if message not in self._complaints:
            self._complaints.add(message)
            log.warning("%s", message)

    def close(self) -> None:
        self._closed.set()
        worker, self._worker = self._worker, None
        if worker:
            worker.shutdown()

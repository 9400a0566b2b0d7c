"""Reads and writes all files but the journal, on one thread, in the order asked for."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from companion.core.errors import BadInput
from companion.device import Device, Post
from companion.log import log
from companion.protocol.device_events import Fetched, Reloaded
from companion.protocol.effects import (
    AuditWheel,
    Effect,
    ListWheels,
    Reload,
    SaveLayout,
    SaveSetting,
)
from companion.storage import snapshot
from companion.storage.folders import Folders
from companion.storage.journal.reading import read_draws
from companion.storage.layouts import save_layout
from companion.storage.settings import appliance
from companion.storage.settings.file import save_setting

Job = SaveSetting | SaveLayout | Reload | ListWheels | AuditWheel


class FileWorker(Device):
    def __init__(self, folders: Folders, as_service: bool) -> None:
        self._folders, self._as_service = folders, as_service
        self._worker: ThreadPoolExecutor | None = None
        self._starting = threading.Lock()
        self._complaints: set[str] = set()

    def start(self, post: Post) -> None:
        self._post = post

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Job):
            self.in_turn(lambda: self._work(effect))

    def in_turn(self, work: Callable[[], None]) -> None:
        """Runs this on the worker's thread, after all that was asked for before."""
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
            case SaveSetting(path, value):
                save_setting(folders.settings, path, value)
                if self._as_service:
                    appliance.remember_if_good(folders)
            case SaveLayout(file, layout):
                save_layout(folders, file, layout)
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

    def _complain(self, message: str) -> None:
        """Logs the message once in a run: the list of games reads every wheel each time."""
        if message not in self._complaints:
            self._complaints.add(message)
            log.warning("%s", message)

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.shutdown()

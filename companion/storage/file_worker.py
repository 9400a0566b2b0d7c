"""Does the box's other filing in the background: settings, layouts, wheels and audits."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from companion.core.effects import Effect, Fetch, SaveLayout, SaveSetting
from companion.core.errors import BadInput
from companion.core.events import Fetched
from companion.device import Device, Post, log
from companion.storage.folders import Folders
from companion.storage.journal import read_draws
from companion.storage.layouts import save_layout
from companion.storage.settings import save_setting

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor


class FileWorker(Device):
    def __init__(self, folders: Folders, after_saving: Callable[[], object]) -> None:
        self._folders, self._after_saving = folders, after_saving
        self._worker: ThreadPoolExecutor | None = None
        self._complaints: set[str] = set()

    def start(self, post: Post) -> None:
        self._post = post

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, SaveSetting | SaveLayout | Fetch):
            from concurrent.futures import ThreadPoolExecutor

            self._worker = self._worker or ThreadPoolExecutor(max_workers=1)
            self._worker.submit(self._work, effect)

    def _work(self, effect: SaveSetting | SaveLayout | Fetch) -> None:
        found = None
        try:
            found = self._carry_out(effect)
        except BadInput as error:
            self._complain(str(error))
        except OSError as error:
            folder = self._folders.settings.parent
            self._complain(f"changes last until the box stops: {folder}: {error.strerror}")
        finally:
            if isinstance(effect, Fetch):
                self._post(Fetched(effect.what, found))

    def _carry_out(self, effect: SaveSetting | SaveLayout | Fetch) -> Any:
        folders = self._folders
        match effect:
            case SaveSetting(path, value):
                save_setting(folders.settings, path, value)
                self._after_saving()
            case SaveLayout(file, layout):
                save_layout(folders, file, layout)
            case Fetch("audit", game):
                from companion.core.fairness import judge

                audits = judge(draw for draw in read_draws(folders.journal) if draw.game == game)
                return audits[0] if audits else None
            case Fetch("wheels"):
                from companion.storage.wheel_files import find_wheels

                wheels, faults = find_wheels(folders.wheels, folders.cache)
                for fault in faults:
                    self._complain(str(fault))
                return wheels
        return None

    def _complain(self, message: str) -> None:
        if message not in self._complaints:
            self._complaints.add(message)
            log.warning("%s", message)

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown()

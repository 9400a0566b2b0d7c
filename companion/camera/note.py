"""A note of how the running box's camera is doing, for the doctor, which cannot open it too."""

from contextlib import suppress

from companion.protocol.device_events import CameraSwitched, Event, Sighted
from companion.storage.folders import Folders

IN_SIGHT = "in_sight"


class SightNote:
    """It holds `IN_SIGHT` or a hindrance, and is there only while a game is watched."""

    def __init__(self, folders: Folders) -> None:
        self._path = folders.cache / "sight.txt"
        self._written = ""

    def read(self) -> str:
        with suppress(OSError, ValueError):
            return self._path.read_text(encoding="utf-8")
        return ""

    def follow(self, event: Event | None) -> None:
        """A board under a hand is still in sight, so ordinary play writes nothing to the card."""
        match event:
            case CameraSwitched():
                self.remove()
            case Sighted(_, sighting):
                self._write(sighting.hindrance or IN_SIGHT)

    def remove(self) -> None:
        self._written = ""
        with suppress(OSError):
            self._path.unlink()

    def _write(self, word: str) -> None:
        if word != self._written:
            self._written = word
            with suppress(OSError):  # The doctor then points to the page.
                self._path.parent.mkdir(exist_ok=True)
                self._path.write_text(word, encoding="utf-8")

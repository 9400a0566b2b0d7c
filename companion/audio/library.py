"""Finds and decodes sounds, and keeps the last megabyte of them."""

import os
import threading
import zlib
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

from companion.audio.clips import as_vorbis
from companion.audio.mixer import BYTES_A_SECOND, Clip, Mixer, Sound
from companion.audio.tunes import ANSWERS
from companion.audio.voices import SpeechStyle, Voices
from companion.audio.worker import Notices
from companion.core.errors import BadInput
from companion.core.phrases import Line
from companion.core.settings import COLOURS
from companion.core.tunes import Tune
from companion.shipped import ASSETS
from companion.storage.folders import NAME_OF, NAMES_FOLDER, UPLOADED, Folders

TUNES = ASSETS / "sounds"
DECODED_BYTES = 1_000_000


class Library:
    """The sounds of the box and the family.

    Only `tune` is for the loop's thread: the rest read the data folder, which may be slow.
    """

    def __init__(self, folders: Folders, mixer: Mixer, voices: Voices, notice: Notices) -> None:
        self._folders = folders
        self._mixer = mixer
        self._voices = voices
        self._notice = notice
        self._answers: dict[Tune, Sound] = {}
        self._recent: dict[Hashable, tuple[Sound, float]] = {}
        self._lock = threading.Lock()
        self._refused: set[Hashable] = set()
        self._converted_folders: set[str] = set()

    @property
    def decoded_bytes(self) -> float:
        return sum(size for _, size in self._recent.values())

    def tune(self, tune: Tune) -> Sound | None:
        sound = self._answers.get(tune) or self._recall(tune)
        if not sound:
            sound = self._read(TUNES / f"{tune}.ogg", tune)
            if sound and tune in ANSWERS:
                self._answers[tune] = sound
        return sound

    def file(self, path: Path) -> Sound | None:
        """Decodes a family's own sound, which is read afresh once it has been changed."""
        try:
            status = path.stat()
        except (OSError, ValueError):
            self._notice(f"{path}: this sound file cannot be found")
            return None
        key = (path, status.st_mtime_ns, status.st_size)
        if sound := self._recall(key):
            return sound
        plain = None if key in self._refused else self._plain(path)
        if not plain:
            self._refused.add(key)
        return self._read(plain, key) if plain else None

    def name(self, line: Line) -> Sound | None:
        """The recorded name of the player whom a line addresses, if there is one."""
        return self._recording(line.language, f"name.{line.player}") if line.player else None

    def speech(self, line: Line, style: SpeechStyle) -> Clip | None:
        """The best clip that there is for a line: a recording, or else one of the voices'."""
        if line.id and (recorded := self._recording(line.language, line.id)):
            return recorded
        for content in self._voices.clips(line, style):
            key = (len(content), zlib.crc32(content))
            try:
                return as_vorbis(content) or self._recall(key) or self._decode(content, key)
            except ValueError:
                continue
        return None

    def _recording(self, language: str, name: str) -> Sound | None:
        if name.startswith(UPLOADED):
            return self.file(self._folders.unsaved / Path(name).name)
        # In this class, `convert` is imported only once a family has a sound of its own.
        for folder in self._folders_for(language, name):
            from companion.convert.media import SOUND_ENDINGS

            if folder.name not in self._converted_folders:
                # So that only the first phrase ever has to wait for its conversion.
                self._converted_folders.add(folder.name)
                self._voices.maker.later(partial(self._convert_all, folder), first=True)
            wanted = {f"{name}{ending}".lower() for ending in SOUND_ENDINGS}
            for path in _entries(folder, wanted.__contains__):
                if sound := self.file(path):
                    return sound
        return None

    def _folders_for(self, language: str, name: str) -> list[Path]:
        """A person's name sounds the same in every language, so one in any of them will do."""
        is_a_persons = name.startswith(NAME_OF) and name.removeprefix(NAME_OF) not in COLOURS
        first = [language, NAMES_FOLDER] if name.startswith(NAME_OF) else [language]
        found = _entries(self._folders.recordings, lambda entry: is_a_persons or entry in first)
        return sorted(found, key=lambda folder: [folder.name.lower() != each for each in first])

    def _convert_all(self, folder: Path) -> None:
        from companion.convert.media import SOUND_ENDINGS

        for path in _entries(
            folder, lambda entry: entry[0] != "." and entry.endswith(SOUND_ENDINGS)
        ):
            self._voices.maker.later(partial(self._plain, path), first=True)

    def _plain(self, path: Path) -> Path | None:
        """A sound as a plain WAV file, converted if need be, or None if it cannot be used."""
        from companion.convert.copies import notices_of_copy
        from companion.convert.media import prepare_sound

        try:
            copy = prepare_sound(path, self._folders.cache)
        except BadInput as error:
            self._notice(str(error))
            return None
        for notice in notices_of_copy(copy, path):
            self._notice(notice.message)
        return copy

    def _read(self, path: Path, key: Hashable) -> Sound | None:
        try:
            return self._decode(path.read_bytes(), key)
        except OSError as error:
            self._notice(f"{path}: this sound cannot be read ({error.strerror})")
        except ValueError:
            self._notice(f"{path}: this sound cannot be played. Save it again.")
        return None

    def _recall(self, key: Hashable) -> Sound | None:
        """Returns a sound that was decoded lately, and makes it the last to be dropped."""
        with self._lock:
            if key not in self._recent:
                return None
            self._recent[key] = self._recent.pop(key)
            return self._recent[key][0]

    def _decode(self, content: bytes, key: Hashable) -> Sound | None:
        decoded = self._mixer.decode(content)
        if decoded:
            with self._lock:
                self._recent[key] = decoded, self._mixer.length(decoded) * BYTES_A_SECOND
                while self.decoded_bytes > DECODED_BYTES and len(self._recent) > 1:
                    del self._recent[next(iter(self._recent))]
        return decoded


def _entries(folder: Path, wanted: Callable[[str], bool]) -> list[Path]:
    """Lists a folder's entries whose name, in lower case, is wanted."""
    try:
        present = os.listdir(folder)  # noqa: PTH208 (a Path for each of 600 files is slow)
    except OSError:
        return []
    return sorted(folder / name for name in present if wanted(name.lower()))

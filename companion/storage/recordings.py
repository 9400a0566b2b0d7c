"""Where a family's recordings are. A name is one for all languages, and a phrase is one in each."""

from collections.abc import Collection
from pathlib import Path

from companion.convert.media import SOUND_ENDINGS
from companion.core.settings import COLOURS
from companion.storage.folders import NAME_OF, Folders


def recordings_by_key(folders: Folders, people: Collection[str]) -> dict[str, list[Path]]:
    """The files of each recording: by `name.ID` for a person's name, else by `LANGUAGE/PHRASE`."""
    found: dict[str, list[Path]] = {}
    for path in sorted(folders.recordings.glob("*/[!.]*")):
        if path.suffix.lower() in SOUND_ENDINGS and path.is_file():
            phrase = path.stem.lower()
            who = phrase.removeprefix(NAME_OF)
            is_a_persons = who != phrase and (who in people or who not in COLOURS)
            key = phrase if is_a_persons else f"{path.parent.name.lower()}/{phrase}"
            found.setdefault(key, []).append(path)
    return found

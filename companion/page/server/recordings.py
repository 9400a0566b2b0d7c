"""A family's recordings, which take the place of the box's phrases and of people's names."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.convert.media import SOUND_ENDINGS
from companion.core.errors import BadInput
from companion.files.writing import write_whole
from companion.page.server.site import Site
from companion.page.server.trash import Deleted


def spoken_language(site: Site) -> str:
    """Returns the language that the box speaks, which need not be the page's."""
    return site.box.settings.language or "en"


def files_by_phrase(site: Site, language: str) -> dict[str, list[Path]]:
    """Returns a language's recordings. A phrase can have several, with different endings."""
    found: dict[str, list[Path]] = {}
    for path in sorted((site.folders.recordings / language).glob("*")):
        if path.suffix.lower() in SOUND_ENDINGS:
            found.setdefault(path.stem.lower(), []).append(path)
    return found


def medium_of(site: Site, phrase_id: str) -> str:
    """Returns the id of the medium that a phrase is recorded in, or "" if none of them plays."""
    for path in files_by_phrase(site, spoken_language(site)).get(phrase_id, ()):
        with suppress(BadInput):
            return site.media.sound(path)
    return ""


def store(
    site: Site, phrase_id: str, label: str, languages: Iterable[str], sound: bytes
) -> int | None:
    """Replaces a phrase's recordings in these languages, or removes them if the sound is empty.

    Returns the number that brings the old ones back, or None if there were none.
    """
    old: list[Path] = []
    new: list[Path] = []
    for language in languages:
        old += files_by_phrase(site, language).get(phrase_id, ())
        if sound:
            new.append(site.folders.recordings / language / f"{phrase_id}.wav")
    number = site.trash.keep(Deleted(label, "speech"), old) if old else None
    for path in new:
        write_whole(path, sound)
    for path in set(old) - set(new):
        path.unlink()
    return number

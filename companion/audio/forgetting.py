"""Deletes the clips of names and labels that are no longer on the box."""

from companion.audio.clips import clip_name
from companion.audio.respelling import as_spoken, respelled
from companion.shipped.words import catalogue, languages
from companion.storage.folders import Folders
from companion.storage.things.documents import labels_of
from companion.storage.things.holdings import Holdings


def forget_typed_speech(folders: Folders) -> None:
    """Keeps only what the box can still say, so it need not know who was ever called what."""
    clips = [*folders.cache.glob("speech/**/*.clip"), *folders.voices.glob("*/clips/*.clip")]
    wanted = _wanted_clips(Holdings(folders)) if clips else set()
    for clip in clips:
        if clip.stem not in wanted:
            clip.unlink(missing_ok=True)


def _wanted_clips(own: Holdings) -> set[str]:
    typed = {thing.label for thing in (*own.of_kind("person"), *own.of_kind("wheel"))}
    for wheel in own.of_kind("wheel"):
        typed.update(labels_of(wheel, own.cache).values())
    spoken = set()
    for language in languages():
        for text in (*typed, *(line.text for line in catalogue(language).lines())):
            spoken.add(as_spoken(text, language))
            spoken.update(respelled(text, maker, language) for maker in ("svox", "espeak-ng"))
    return set(map(clip_name, spoken))

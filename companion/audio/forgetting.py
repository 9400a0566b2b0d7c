"""Deletes the clips of names and labels. Any that is still wanted is made again."""

from companion.audio.clips import clip_name
from companion.audio.respelling import respelled, without_capitals
from companion.shipped.words import catalogue, languages
from companion.storage.folders import Folders


def forget_typed_speech(folders: Folders) -> None:
    """Keeps only the box's own phrases, so it need not know who was ever called what."""
    clips = [*folders.cache.glob("speech/**/*.clip"), *folders.voices.glob("*/clips/*.clip")]
    own = _names_of_own_clips() if clips else set()
    for clip in clips:
        if clip.stem not in own:
            clip.unlink(missing_ok=True)


def _names_of_own_clips() -> set[str]:
    texts = set()
    for language in languages():
        for line in catalogue(language).lines():
            texts.add(without_capitals(line.text))
            texts.update(respelled(line.text, maker, language) for maker in ("svox", "espeak-ng"))
    return set(map(clip_name, texts))

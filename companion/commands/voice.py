"""`companion voice NAME`: fetch a Piper voice, make all its clips, and select it."""

import argparse

from companion.audio.clips import read_clip, write_clip
from companion.audio.fetch import fetch_voice, language_of
from companion.audio.programs import ProgramFailed, Programs, find
from companion.audio.voices import piper_clip, piper_model
from companion.core.errors import BadInput, printable
from companion.shipped.words import catalogue, languages
from companion.storage.folders import Folders, find_folders
from companion.storage.settings.file import save_setting

BATCH = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a Piper voice, as de_DE-thorsten-medium")


def main(options: argparse.Namespace) -> int:
    folders = find_folders(options.data, options.config)
    name: str = options.name.strip()
    language = language_of(name)
    if language not in languages():
        raise BadInput(
            f'{name} speaks "{language}", and the box has no words in that language. '
            f"Choose a voice for one of: {', '.join(languages())}."
        )
    try:
        _make_clips(folders, name, language)
        save_setting(folders.settings, ("sound", "voice"), name)
    except OSError as error:
        raise BadInput(
            f"{error.filename or folders.voices}: cannot be written ({error.strerror}). "
            "Check the space on the disk and who owns the folder, and run this again."
        ) from error
    print(f"{name} is selected in {printable(folders.settings)}.")
    print(f'From its next start, the box uses it whenever the language is "{language}".')
    return 0


def _make_clips(folders: Folders, name: str, language: str) -> None:
    """Makes the clips that are missing, so a run that was interrupted goes on where it stopped."""
    texts = dict.fromkeys(line.text for line in catalogue(language).lines())
    missing = [text for text in texts if not read_clip(piper_clip(folders, name, text))]
    if not missing:
        return
    if not find("piper"):
        raise BadInput(
            "Piper is not installed. It is a separate program, under the GPL. "
            "Install it with: pip install piper-tts"
        )
    model = piper_model(folders, name)
    print(f"Fetching {name}", flush=True)
    fetch_voice(name, model)
    programs = Programs()
    for start in range(0, len(missing), BATCH):
        batch = missing[start : start + BATCH]
        try:
            clips = programs.piper(batch, model)
        except ProgramFailed as error:
            raise BadInput(
                f"{error}\nIf the voice is damaged, delete {model.parent} and run this again."
            ) from error
        for text, clip in zip(batch, clips, strict=True):
            write_clip(piper_clip(folders, name, text), clip)
        print(f"Made {start + len(batch)} of {len(missing)} clips", flush=True)

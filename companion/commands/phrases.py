"""`companion phrases`: what to call each recording, and what to say in it."""

import argparse

from companion.core.errors import BadInput, printable
from companion.core.people import name_of
from companion.core.settings import COLOURS, Settings
from companion.shipped.words import catalogue, languages
from companion.storage.folders import find_folders
from companion.storage.settings.file import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=languages(), help="by default, the box's own language")


def main(options: argparse.Namespace) -> int:
    folders = find_folders(options.data, options.config)
    try:
        settings = load_settings(folders.settings)
    except BadInput:
        if not options.lang:
            raise
        settings = Settings()  # With --lang, the mistake costs only the people's names.
    language = options.lang or settings.language or "en"
    for who, person in settings.people.items():
        print(f"name.{who}\t{printable(catalogue(language).line(name_of(who, person)).text)}")
    for colour in COLOURS:
        print(f"name.{colour}\t(the name of the child who plays {colour})")
    for line in catalogue(language).lines():
        print(f"{line.id}\t{printable(line.text)}")
    return 0

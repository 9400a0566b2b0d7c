"""Prints results from the draw that the box uses, with nothing stored."""

import argparse

from companion.core.chance import Round, source_of_chance
from companion.core.errors import BadInput, printable
from companion.files.faults import log_notices
from companion.storage.folders import find_folders
from companion.storage.settings.file import load_settings
from companion.storage.wheels.opening import open_wheel


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("wheel", metavar="WHEEL", help="lotti, picnic, die, … or a wheel file")
    parser.add_argument("--count", metavar="N", type=int, default=1, help="how many results")
    parser.add_argument("--seed", metavar="N", type=int, help="for the same results every time")


def main(options: argparse.Namespace) -> int:
    if options.count < 0:
        raise BadInput(f"--count is {options.count}. Give 0 or more.")
    folders = find_folders(options.data, options.config)
    settings = load_settings(folders.settings, folders.cache)
    wheel, notices = open_wheel(options.wheel, folders, settings)
    log_notices(notices)
    wheel = wheel.as_spun(settings)
    labels = [printable(sector.label) for sector in wheel.sectors]
    chance, left = source_of_chance(options.seed), Round(wheel.odds)
    for _ in range(options.count):
        spin = left.spin(chance)
        print("\t".join(labels[sector] for sector in spin.sectors))
        left = spin.after if wheel.takes else left
    return 0

"""`companion print`: a wheel, its cards or the Picnic mat, as a PDF to cut out."""

import argparse
import os
from pathlib import Path

from companion.core.errors import BadInput, quoted, suggestion
from companion.files.faults import log_notices, plain_file
from companion.files.writing import write_whole
from companion.games import GAME_IDS
from companion.shipped.words import catalogue, languages
from companion.storage.folders import find_folders
from companion.storage.settings.file import load_settings
from companion.storage.wheels.listing import font_notices
from companion.storage.wheels.opening import open_wheel

MAT = "picnic-mat"
TILE_MM = 60.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("what", metavar="WHAT", help=f"lotti, picnic, another wheel, a wheel file, or {MAT}")
    add("-o", "--output", metavar="FILE.pdf", required=True, type=Path, help="the file to make")
    add("--paper", choices=("a4", "letter"), default="a4", type=str.lower, help="default: a4")
    add("--cards", action="store_true", help="a picture card for each result, not the wheel")
    add("--lang", metavar="LANGUAGE", type=str.lower, help="default: the box's language")
    add("--tile-mm", metavar="MM", help=f"the width of your Picnic tiles; default: {TILE_MM:g}")


def main(options: argparse.Namespace) -> int:
    output: Path = options.output
    _check_output(output)
    if options.lang and options.lang not in languages():
        raise BadInput(f"--lang is {quoted(options.lang)}. {suggestion(options.lang, languages())}")
    content = _mat(options) if options.what.lower() == MAT else _wheel(options)
    try:
        write_whole(output, content)
    except OSError as error:
        fix = "Choose another place after -o."
        raise BadInput(f"{output}: it cannot be written ({error.strerror}). {fix}") from None
    print("Done. Print it at 100% (actual size), and check the ruler at the foot of the page.")
    return 0


def _check_output(output: Path) -> None:
    if output.suffix.lower() != ".pdf":  # A slip of the hand must not replace a wheel file.
        raise BadInput(f"{output}: the name after -o must end in .pdf.")
    try:
        if os.path.lexists(output):
            plain_file(output)
    except BadInput as error:
        raise error.within(output) from None


def _wheel(options: argparse.Namespace) -> bytes:
    if options.tile_mm is not None:
        raise BadInput(f"--tile-mm is only for {MAT}. Leave it out.")
    folders = find_folders(options.data, options.config)
    settings = load_settings(folders.settings, folders.cache)
    wheel, notices = open_wheel(options.what, folders, settings)
    words = catalogue(options.lang or settings.language or "en")
    log_notices(notices + font_notices(wheel))
    # The paper's libraries are slow to load, so bad input is refused before them.
    from companion.paper.cards import draw_cards, draw_deck
    from companion.paper.drawings import caption
    from companion.paper.sheets import Sheets
    from companion.paper.spinner import draw_spinner, draw_stand_in

    sheets = Sheets(options.paper, caption(words, wheel.name))
    if options.cards:
        draw = draw_cards
    elif wheel.id in GAME_IDS and not settings.of_game(wheel.id).wheel:
        draw = draw_stand_in
    else:
        draw = draw_deck if wheel.takes == "card" else draw_spinner
    draw(sheets, wheel.as_spun(settings), words)
    return sheets.finish()


def _mat(options: argparse.Namespace) -> bytes:
    if options.cards:
        raise BadInput("the mat has no cards. For Picnic's, use: companion print picnic --cards")
    tile = TILE_MM if options.tile_mm is None else _tile_width(options.tile_mm)
    from companion.paper.mat import draw_mat
    from companion.paper.sheets import Sheets

    sheets = Sheets(options.paper, "Picnic mat")
    draw_mat(sheets, tile)
    return sheets.finish()


def _tile_width(typed: str) -> float:
    try:
        width = float(typed.lower().removesuffix("mm").replace(",", "."))
    except ValueError:
        width = 0
    if not 20 <= width <= 150:
        raise BadInput(
            f"--tile-mm is {quoted(typed)}. Give a tile's width in millimetres, 20 to 150."
        )
    return width

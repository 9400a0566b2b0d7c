"""Finds the art, words and speech that ship with the box, or in a game's own folder."""

from pathlib import Path

from companion.games import GAME_IDS

PACKAGE = Path(__file__).resolve().parent.parent
ASSETS = PACKAGE / "assets"
GAME_FOLDERS = tuple(PACKAGE / "games" / name for name in GAME_IDS)
ART = (ASSETS / "art", *(folder / "art" for folder in GAME_FOLDERS))
WORDS = (PACKAGE / "words", *(folder / "words" for folder in GAME_FOLDERS))
SPEECH = (ASSETS / "speech", *(folder / "speech" for folder in GAME_FOLDERS))


def find(folders: tuple[Path, ...], name: str) -> Path:
    """The named file in the first folder that has it, or else where the box's own would be."""
    return next((path for folder in folders if (path := folder / name).exists()), folders[0] / name)


def art(name: str) -> Path:
    return find(ART, f"{name}.svg")

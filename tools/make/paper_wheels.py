"""Prints each game's wheel for the README to link to: `python -m tools.make.paper_wheels`."""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from companion.games import GAME_IDS
from companion.paper.sheets import PAPERS

KEPT = Path(__file__).resolve().parents[2] / "docs" / "paper"


def make(folder: Path) -> list[Path]:
    """Prints them as a new box would, whatever the settings of this computer are."""
    folder.mkdir(parents=True, exist_ok=True)
    made = []
    with tempfile.TemporaryDirectory() as no_data:
        for game, paper in product(GAME_IDS, PAPERS):
            made.append(folder / f"{game}-{paper}.pdf")
            flags = "--paper", paper, "--data", no_data, "-o", str(made[-1])
            command = sys.executable, "-m", "companion", "print", game, *flags
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return made


if __name__ == "__main__":
    print(*make(KEPT), sep="\n")

"""Builds what a release holds: a card from this image, the Python wheel and the paper wheels.

python -m tools.release raspios-lite.img.xz [-o dist] [--url WEB_FOLDER]

The card is for the box with its usual panel and amplifier, and a camera. Making it needs root, so
that step runs under sudo.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from tools.card.programs import PROJECT
from tools.make import paper_wheels

PARTS = "--panel=ili9341", "--amplifier=max98357a", "--camera"


def build_card(image: Path, folder: Path, url: str | None) -> int:
    # The name servers, proxy and certificates that the card's installer borrows are variables.
    as_root = [] if os.geteuid() == 0 else ["sudo", "--preserve-env"]
    flags = [*PARTS, f"--output={folder}", *([f"--url={url}"] if url else [])]
    command = [*as_root, sys.executable, "-B", "-m", "tools.card", str(image), *flags]
    return subprocess.run(command, cwd=PROJECT).returncode


def build_wheel(folder: Path) -> int:
    command = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        f"--wheel-dir={folder}",
    ]
    return subprocess.run([*command, str(PROJECT)]).returncode


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools.release", description=__doc__.partition("\n")[0]
    )
    parser.add_argument("image", type=Path, help="Raspberry Pi OS Lite (64-bit), .img or .img.xz")
    parser.add_argument("-o", "--output", type=Path, default=Path("dist"), metavar="FOLDER")
    parser.add_argument("--url", help="the web folder in which you will publish the files")
    options = parser.parse_args()
    folder = options.output.resolve()
    # The card is first, because it is what refuses a wrong image or a missing program.
    if status := build_card(options.image.resolve(), folder, options.url) or build_wheel(folder):
        return status
    paper_wheels.make(folder)
    print(f"The release is in {folder}:", *sorted(p.name for p in folder.iterdir()), sep="\n  ")
    return 0


if __name__ == "__main__":
    sys.exit(main())

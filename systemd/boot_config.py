"""Keeps the box's lines in the Pi's config.txt.

install.sh runs it before anything is installed, so it uses only the standard library.
"""

import argparse
import difflib
import os
import re
import sys
from itertools import count
from pathlib import Path

LINES: dict[str, dict[str, tuple[str, ...]]] = {
    "panel": {
        "ili9341": (
            "dtparam=spi=on",
            "dtoverlay=fbtft,spi0-0,ili9341,bgr",
            "dtparam=dc_pin=25,reset_pin=24,led_pin=23",
            "dtparam=rotate=90,speed=32000000,fps=50",
        ),
        "ssd1306": ("dtparam=i2c_arm=on,i2c_baudrate=400000", "dtoverlay=ssd1306,inverted"),
    },
    "amplifier": {"max98357a": ("dtoverlay=max98357a,no-sdmode",)},
}


def with_part(text: str, part: str, model: str) -> str:
    """Returns the text with this part's block replaced, added or, for `none`, taken out."""
    newline = "\r\n" if "\r\n" in text else "\n"
    begin, end = f"# BEGIN companion {part}", f"# END companion {part}"
    lines = () if model == "none" else (begin, *LINES[part][model], end)
    block = "".join(line + newline for line in lines)
    marks = list(re.finditer(rf"^[ \t]*({begin}|{end})[ \t\r]*(?:\n|\Z)", text, re.MULTILINE))
    if [mark[1] for mark in marks] == [begin, end]:
        return text[: marks[0].start()] + block + text[marks[1].end() :]
    if marks:
        raise ValueError(f'it needs one "{begin}" and then one "{end}". Mend or delete those lines')
    if not block:
        return text
    if text and not text.endswith("\n"):
        text += newline
    # `[all]` goes outside the block, since lines that somebody adds below may come to rely on it.
    sections = re.findall(r"^[ \t]*(\[.*?\])", text, re.MULTILINE)
    if sections and sections[-1] != "[all]":
        text += "[all]" + newline
    return text + block


def write_durably(path: Path, content: bytes) -> None:
    """Writes a file whole or not at all, since a Pi with half a config.txt does not start."""
    draft = path.with_name(f"{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def edit(path: Path, models: dict[str, str], dry_run: bool) -> None:
    """Prints the change, if there is one, and makes it after a backup unless this is a dry run.

    The file is read as Latin-1, which lets every other byte through as it is.
    """
    path = path.resolve()
    old = new = path.read_bytes().decode("latin-1")
    for part, model in models.items():
        new = with_part(new, part, model)
    if new == old:
        return
    names = str(path), str(path)
    for line in difflib.unified_diff(old.splitlines(), new.splitlines(), *names, n=0, lineterm=""):
        print(line)
    if not dry_run:
        backups = (path.with_name(f"{path.name}.companion-backup-{n}") for n in count(1))
        write_durably(next(name for name in backups if not name.exists()), old.encode("latin-1"))
        write_durably(path, new.encode("latin-1"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="install.sh", usage=argparse.SUPPRESS)
    parser.add_argument("file", type=Path)
    parser.add_argument("--dry-run", action="store_true")
    for part, models in LINES.items():
        parser.add_argument(f"--{part}", choices=[*models, "none"], type=str.lower)
    options = parser.parse_args()
    wanted = {part: model for part in LINES if (model := getattr(options, part))}
    try:
        edit(options.file, wanted, options.dry_run)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        print(f"install.sh: {options.file} is unchanged: {reason}.", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()

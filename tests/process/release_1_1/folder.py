"""Puts together a data folder as release 1.1 left it. Never change the files beside this one.

That release's own process and page wrote them all:

- `data/` has its text files, and `journal.jsonl` its journal, as a statement and its values a line.
  The journal ends with unfinished games of Lotti Karotti and of Picnic on a free table.
- `backup.zip` was saved just before that Picnic began, when one on a mapped table was under way.
- `printed/` has what its commands printed, and what its box showed on resuming each game.
"""

import json
import shutil
import sqlite3
import wave
from contextlib import closing
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
BACKUP = HERE / "backup.zip"
DAY = "2026-12-29"
"""The day on which Ada was left out of the round."""
LISTS = {
    "Class 2b.csv": (
        "Class 2b;;\r\nNo.;Name;Vorname\r\n1;Brown;Owl\r\n2;Red;Fox\r\n3;Grey;Mouse\r\n",
        "utf-8",
    ),
    "Tiere.txt": ("Bär\r\nMöwe\r\nKänguru\r\nChèvre\r\nGroßer Löwe\r\n", "cp1252"),
    "Friends.txt": ("Zoë\r\nOndřej\r\nАня\r\nAyşe\r\n", "utf-16"),  # noqa: RUF001
}
GRANNYS_COLOUR, BOARDS_COLOUR = (0, 128, 128), (128, 0, 128)
PHOTOS = {
    "people/8a890553b80d57bc73a9.png": ((64, 64), GRANNYS_COLOUR),
    "boards/a0cac2540424f6472b6b.jpg": ((160, 120), BOARDS_COLOUR),
}
RECORDING_SECONDS, BACKED_UP_RECORDING_SECONDS = 0.5, 0.045


def printed(name):
    return (HERE / "printed" / name).read_text(encoding="utf-8")


def second_release(data):
    """Fills the folder, and returns what each of its files holds, apart from the journal."""
    shutil.copytree(HERE / "data", data, dirs_exist_ok=True)
    for name, (text, encoding) in LISTS.items():
        (data / "wheels" / name).write_bytes(text.encode(encoding))
    for name, (size, colour) in PHOTOS.items():
        (data / name).parent.mkdir()
        Image.new("RGB", size, colour).save(data / name)
    for language in ("en", "de", "fr"):
        _record(data / "recordings" / language / "name.granny.wav")
    files = {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}
    with closing(sqlite3.connect(data / "journal.sqlite")) as database:
        database.execute("PRAGMA journal_mode = WAL")
        for line in (HERE / "journal.jsonl").read_text().splitlines():
            statement, *values = json.loads(line)
            database.execute(statement, values)
        database.commit()
    return files


def _record(path):
    path.parent.mkdir(parents=True)
    one_wave, rate = b"\0\x20" * 50 + b"\0\xe0" * 50, 48_000
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(one_wave * int(RECORDING_SECONDS * rate / 100))

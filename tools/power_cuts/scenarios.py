"""Runs in the guest, and plays the scenarios. For another, write a function and list it below.

Each gets a data folder of its own, and calls `begin` where the cuts are to start. The checks need
no change for new files, as long as the box renames them into place.
"""

import fcntl
import json
import os
import socket
import sqlite3
import struct
import sys
import time
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

from tools.page_client import Client
from tools.power_cuts.marks import family_files, write_mark
from tools.power_cuts.player import playing

SETTINGS = """language = "en"
players = ["red", "blue"]
[spin]
seconds = 0  # The result is shown as soon as it may be.
[input]
ignore_seconds = 0
"""
PAGE = "--page", "127.0.0.1:0"
USER_VERSION_BYTE = 63
"""Where a file of SQLite has the lowest byte of the journal's version."""
SET_INTERFACE_FLAGS, INTERFACE_UP = 0x8914, 1


def begin(data: Path) -> None:
    """Puts all so far on the disk, and marks that the cuts start here."""
    os.sync()
    write_mark("saved", files=family_files(data))
    write_mark("begin")


def spins(data: Path) -> None:
    """Spins a die, from no journal at all to a clean stop."""
    begin(data)
    with playing(data, "die", "turns") as player:
        player.play(spins=40)


def moves(data: Path) -> None:
    with playing(data, "lotti", "referee") as player:
        player.choose("red", "later")
        begin(data)
        player.play(spins=15)
        while player.question()["event"] != "turn":
            player.press()
        player.press("back")
        player.choose("undo")
        player.play(spins=10)


def settings(data: Path) -> None:
    with playing(data, "die", "turns") as player:
        begin(data)
        for step in ("louder", "quieter") * 4:
            player.press("back")
            player.choose("volume", step)
            player.press("back")
            player.choose("back")
            player.expect_files_saved()
            player.play(spins=1)


def taught_board(data: Path) -> None:
    with playing(data, "lotti", "referee") as player:
        player.choose("red", "title", "3", "7", "no-more-holes", "31", "2", "9", "14", "28")
        begin(data)
        player.choose("right")
        player.expect_files_saved()
        player.play(spins=8)


def migration(data: Path) -> None:
    """The released box plays; this one takes up its game and seals its rows."""
    with playing(data, "die", "turns", released=True) as player:
        player.play(spins=600)
    with playing(data, "lotti", "referee", released=True) as player:
        player.choose("red", "later")
        player.play(spins=8)
    begin(data)
    with playing(data, "lotti", "referee") as player:
        player.play(spins=2)
        while _unsealed_rows(data):
            time.sleep(1)
        player.play(spins=2)


def _unsealed_rows(data: Path) -> bool:
    with closing(sqlite3.connect(f"file:{data}/journal.sqlite?mode=ro", uri=True)) as database:
        return bool(database.execute("SELECT 1 FROM records WHERE checksum IS NULL").fetchone())


def rebuilding(data: Path) -> None:
    """A damaged version number makes the box copy its journal to a new one."""
    with playing(data, "lotti", "referee") as player:
        player.choose("red", "later")
        player.play(spins=8)
    with (data / "journal.sqlite").open("r+b") as journal:
        journal.seek(USER_VERSION_BYTE)
        journal.write(b"\0")
    begin(data)
    with playing(data, "lotti", "referee") as player:
        player.play(spins=3)


def _picture(phone: Client, colour: str) -> str:
    content = BytesIO()
    Image.new("RGB", (64, 64), colour).save(content, "JPEG")
    medium: str = phone.ask("POST", "uploads/picture", content.getvalue())
    return medium


def _saved(data: Path) -> None:
    """Marks the files as saved, once the page has said that they are."""
    write_mark("saved", files=family_files(data))


def upload(data: Path) -> None:
    """Adds a person with a photo and a wheel with pictures, and then changes the wheel."""
    with playing(data, "die", "turns", *PAGE) as player:
        phone = player.phone()
        begin(data)
        _as_one(data, phone, "POST", "people", {"name": "Owl", "photo": _picture(phone, "teal")})
        wheel: dict[str, Any] = {"name": "Ours"}
        for colours in (("red", "blue"), ("gold", "green")):
            rows = [{"label": colour, "picture": _picture(phone, colour)} for colour in colours]
            wheel |= _as_one(data, phone, "POST", "wheels", {**wheel, "parts": [rows]})
            player.play(spins=1)


def restore(data: Path) -> None:
    """Restores over a box whose settings and wheel have changed since the backup."""
    with playing(data, "die", "turns", *PAGE) as player:
        phone = player.phone()
        wheel = {"name": "Ours", "parts": [[{"label": "A"}, {"label": "B"}]]}
        wheel |= phone.ask("POST", "wheels", wheel)
        player.play(spins=3)
        backup = phone.send("GET", "/api/backup").body
        phone.ask("POST", "wheels", {**wheel, "parts": [[{"label": "C"}, {"label": "D"}]]})
        phone.change(["sound", "quiet"], True)
        begin(data)
        _as_one(data, phone, "POST", "backup", backup)
        player.after_a_restart()
        player.play(spins=2)


def undo_restore(data: Path) -> None:
    """Undoes a restore that has added a person and replaced the settings."""
    with playing(data, "die", "turns", *PAGE) as player:
        phone = player.phone()
        who = phone.ask("POST", "people", {"name": "Owl", "photo": _picture(phone, "teal")})
        backup = phone.send("GET", "/api/backup").body
        phone.ask("DELETE", f"people/{who}?when=now")
        phone.ask("POST", "backup", backup)
        player.after_a_restart()
        ready = phone.ask("POST", f"deleted/{phone.ask('GET', 'deleted')[0]['id']}/look")["ready"]
        begin(data)
        _as_one(data, phone, "POST", f"restore/{ready}")


def _as_one(data: Path, phone: Client, *request: Any) -> Any:
    """Asks for a change of several files, which no cut may leave half made."""
    write_mark("changing")
    answer = phone.ask(*request)
    _saved(data)
    return answer


def deleting(data: Path) -> None:
    """Deletes a child who has played, brings them back, deletes them again and erases them."""
    with playing(data, "die", "turns", *PAGE) as player:
        phone = player.phone()
        child = {"name": "Tawny", "colour": "red", "photo": _picture(phone, "teal")}
        who = phone.ask("POST", "people", child)
        player.play(spins=4)
        begin(data)
        number = _as_one(data, phone, "DELETE", f"people/{who}?when=now")
        _as_one(data, phone, "POST", f"deleted/{number}?when=now")
        number = _as_one(data, phone, "DELETE", f"people/{who}?when=now")
        _as_one(data, phone, "DELETE", f"deleted/{number}")
        write_mark("erased", words=["Tawny", who])
        player.play(spins=2)


def taking_over(data: Path) -> None:
    """Puts what release 1.1 left behind on the deleted list, and then erases everything."""
    portrait = f"people/{'1' * 20}.png"
    person = ["tawny", {"name": "Tawny", "photo": portrait}]
    left_behind = {
        "deleted/1/what.json": json.dumps({"label": "Tawny", "files": [], "person": person}),
        portrait: "a face",
        f"wheels/media/{'2' * 20}.png": "a picture of no wheel",
        "recordings/en/name.tawny.wav": "a voice",
        "before-restore/wheels/Sums.txt": "One\nTwo",
    }
    for name, text in left_behind.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(text)
    with playing(data, "die", "turns", *PAGE) as player:
        phone = player.phone()
        begin(data)
        _as_one(data, phone, "GET", "deleted")
        _as_one(data, phone, "DELETE", "everything")
        write_mark("erased", words=["Tawny", "a face", "a voice"])


SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        spins, moves, settings, taught_board, upload, deleting, restore, undo_restore, migration,
        taking_over, rebuilding,
    )
}  # fmt: skip


def _raise_loopback() -> None:
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", INTERFACE_UP))


def main(card: Path, names: list[str]) -> None:
    _raise_loopback()
    for name in names:
        write_mark("scenario", name=name)
        (card / name).mkdir()
        (card / name / "settings.toml").write_text(SETTINGS)
        SCENARIOS[name](card / name)
    write_mark("finished")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

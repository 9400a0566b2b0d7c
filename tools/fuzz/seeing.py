"""Targets for the camera: the lines between the box and sight, and the layout that `look` takes.

Each returns whether its input was taken. None opens a camera.
"""

import argparse
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.camera import messages
from companion.commands import look as look_command
from companion.core.errors import BadInput
from companion.core.sighting import Watched, WatchedTiles
from companion.games.watched import watched_board
from companion.protocol.device_events import PhotoSighted, Sighted
from companion.sight.__main__ import Sight
from tools.fuzz.parts import board_jpeg, board_photo
from tools.simulation.mashed_camera import with_a_camera
from tools.simulation.simulator import Table

_SENSELESS = (msgspec.DecodeError, UnicodeError, RecursionError)


def watching(game: str) -> tuple[Table, messages.Duty]:
    """Returns a box that is about to set up this game with a camera, and what sight is told."""
    settings: dict[str, Any] = {"game": game, "play": "referee", "spin": {"seconds": 0}}
    table = Table(players=["red", "blue"], **settings)
    table.restart(interrupted=False, files=with_a_camera(table.snapshot))
    return table, messages.Duty("auto", watched_board(table.snapshot))


def from_sight(data: bytes, folder: Path) -> bool:
    """A game's name, and then lines from sight. After each of those, somebody presses."""
    name, *lines = data.split(b"\n")
    table, duty = watching("picnic" if name == b"picnic" else "lotti")
    assert duty.board
    told, is_taken = msgspec.json.encode(duty), False
    for line in lines[:12]:
        try:
            message = msgspec.json.decode(line.replace(b"DUTY", told), type=messages.FromSight)
        except _SENSELESS:
            message = None
        match message:
            case messages.Noticed(its_duty, sighting) if its_duty == duty:
                table.send(Sighted(duty.board.places, messages.checked(sighting, duty.board)))
            case messages.ErrandDone(_, sighting):
                if (sighting := messages.checked(sighting, duty.board)).state == "clear":
                    table.send(PhotoSighted(duty.board.places, sighting))
        table.wait(6, lambda: table.lamp)
        is_taken |= "clear" in table.events("sight", "state") and "position" in table.last
        table.tap("knob")
        table.wait(1)
        table.box.view()
    return is_taken


def to_sight(data: bytes, folder: Path) -> bool:
    """Lines from the box. Each errand has to be answered, in a line that the box can read."""
    said: list[messages.FromSight] = []
    sight, photo, errands = Sight(said.append, lambda: None), str(board_photo(folder)), 0
    jpeg = msgspec.json.encode(board_jpeg())
    for line in data.split(b"\n")[:6]:
        try:
            message = msgspec.json.decode(line.replace(b"JPEG", jpeg), type=messages.ToSight)
        except _SENSELESS:
            continue
        if isinstance(message, messages.Duty):
            message = replace(message, source="off" if message.source == "off" else "phone")
        if isinstance(message, messages.Duty | messages.ReadPhoto):
            message = replace(message, board=_with_photo(message.board, photo))
        errands += isinstance(message, messages.Errand)
        sight.heard(message)
        sight.poll(0)
    for each in said:
        msgspec.json.decode(msgspec.json.encode(each), type=messages.FromSight)
    assert errands == sum(isinstance(each, messages.ErrandDone) for each in said)
    return bool(said)


def _with_photo(board: Watched | None, path: str) -> Any:
    if isinstance(board, WatchedTiles):
        return replace(board, marked=_with_photo(board.marked, path))
    return board and replace(board, photo=replace(board.photo, picture=path))


def look(data: bytes, folder: Path) -> bool:
    """A layout for `companion look`, which is then shown that layout's own photo."""
    (layout := folder / "board.toml").write_bytes(data)
    options = argparse.Namespace(layout=layout, pictures=[board_photo(folder)], draw=folder / "out")
    with suppress(BadInput), redirect_stdout(StringIO()):
        return look_command.main(options) == 0
    return False

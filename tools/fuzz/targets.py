"""For each parser, a function of some bytes and an empty folder. Whatever it raises is a fault.

Bad input has to be refused in words, and whatever is accepted has to be playable.
"""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from companion import games
from companion.audio.forgetting import forget_typed_speech
from companion.commands.moves import reply
from companion.convert.formats.open_boards import board_copies
from companion.core.errors import BadInput
from companion.core.maps import Photo
from companion.core.marking import layout_from
from companion.core.moves import Document, Position
from companion.core.snapshot import Snapshot
from companion.core.wheel import Wheel
from companion.games.picnic.position import Rules
from companion.games.picnic.set_up import opening
from companion.inputs.pico_lines import GREETING, Listener
from companion.page.link import messages
from companion.page.routes import layouts, wheel_drafts, wheel_exchange
from companion.page.routes.lists import shown_lists
from companion.page.server import live
from companion.page.server.refusals import Refused
from companion.protocol.device_events import AbsenceMarked, ParentLeft, Pointed, SayAsked, Sighted
from companion.protocol.looks import Looks
from companion.storage.backup.restoring import order_restore
from companion.storage.backup.unpacking import unpack
from companion.storage.finishing import finish_work
from companion.storage.folders import Folders
from companion.storage.layouts import layout_in
from companion.storage.progress.calendar import Calendar
from companion.storage.settings.file import load_settings, save_if_good
from companion.storage.snapshot import load
from companion.storage.typed.text import tidied
from companion.storage.typed.toml import read_toml
from companion.storage.typed.toml_edit import edited_toml
from companion.storage.wheels.building import build_wheel
from companion.storage.wheels.lists.lines import guess_text
from companion.storage.wheels.reading import read_wheel
from tools.fuzz.forms import forms
from tools.fuzz.parts import zipped
from tools.fuzz.seeing import from_sight, look, to_sight, watching
from tools.fuzz.stored import backups, changes, deleted, devices, marks, notes
from tools.simulation.camera import PretendCamera
from tools.simulation.simulator import Table
from tools.simulation.tile_camera import PretendTileCamera, free_spread

ENDINGS = (".txt", ".csv", ".toml")


def _saved(path: Path, data: bytes) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


def _press(table: Table, times: int) -> None:
    for _ in range(times):
        table.wait(6, lambda: table.lamp)
        table.tap("knob")
        table.box.view()


def _spin(wheel: Wheel) -> None:
    _press(Table(wheels=[wheel], game=wheel.id, spin={"seconds": 0}), 2)


def lists(data: bytes, folder: Path) -> None:
    for ending in ENDINGS:
        with suppress(BadInput):
            _spin(read_wheel(_saved(folder / f"ours{ending}", data), folder).value)
    with suppress(BadInput, Refused):
        msgspec.json.encode(shown_lists([guess_text(tidied(data.decode(errors="replace")))]))


def settings(data: bytes, folder: Path) -> None:
    """An edit has to change its own key, and no other."""
    path = _saved(folder / "settings.toml", data)
    try:
        before = read_toml(path, folder).value
    except BadInput:
        return
    after = tomllib.loads(edited_toml(path, {("lock",): True}))
    assert repr(sorted(after.items())) == repr(sorted((before | {"lock": True}).items()))
    with suppress(BadInput):
        load_settings(path)
        table = Table()
        table.restart(
            files=load(Folders(folder, path, folder / "boot"), Snapshot(), every_wheel=False)
        )
        _press(table, 4)


def boards(data: bytes, folder: Path) -> None:
    """A board or table file, or the marks that the page makes one from."""
    for name, (layout, marking) in layouts.markable().items():
        with suppress(BadInput, msgspec.DecodeError, UnicodeError):
            if data.startswith(b"{"):
                marked = msgspec.json.decode(data, type=layouts.Marked)
                document = layout_from(marking, marked.marks, marked.height)
                document.pop("photo_frame", None)
                layout.check(document)
            else:
                path = _saved(folder / "board.toml", data)
                document = layout_in(read_toml(path, folder).value, layout, path)
            playing: dict[str, Any] = {"game": name, "play": "referee", "spin": {"seconds": 0}}
            playing[name] = {"layout": "mapped"}
            _press(Table(layouts={name: document}, players=["red", "blue"], **playing), 9)
            if "spots" in document or "looks" in document:
                _press_under_a_camera(name, document)


def _press_under_a_camera(name: str, layout: Document) -> None:
    table, looks = watching(name)[0], games.game(name).looks
    spots = tuple((x, y) for x, y in layout.get("spots", ()))
    photos = {spots: Photo("board.jpg", (0, 0, 1, 1))} if spots else {}
    table.restart(files=replace(table.snapshot, layouts={name: layout}, photos=photos))
    if isinstance(looks, Looks):
        camera = PretendCamera(looks, layout)
        real = looks.any_opening(Position(("red", "blue"), 0), {}, layout)
        table.send(Sighted(camera.places, camera.sighting(real)))
    else:
        real = opening(("red", "blue"), 0, Rules(), free_spread(1))
        table.send(Sighted((), PretendTileCamera().sighting(real)))
    _press(table, 9)


def questions(data: bytes, folder: Path) -> None:
    with suppress(BadInput):
        reply(data)


def open_boards(data: bytes, folder: Path) -> None:
    with suppress(BadInput):
        *_, (_, keys) = board_copies(BytesIO(data), folder, folder / "copy.json", [])
        document = msgspec.json.decode(keys)
        for sector in document["sector"]:
            sector.pop("picture", None)
            sector.pop("sound", None)
        _spin(build_wheel(document, folder / "ours.obf"))


def archives(data: bytes, folder: Path) -> None:
    """As a wheel, and as a backup, after which the box has to start."""
    content = data if data.startswith(b"PK") else zipped(data)
    upload, home = _saved(folder / "in" / "ours.zip", content), folder / "data"
    with suppress(BadInput):
        wheel_exchange.read_upload(upload)
    home.mkdir()
    folders, outside = Folders(home, home / "settings.toml", folder / "boot"), set(folder.iterdir())
    with suppress(BadInput):
        order_restore(folders, unpack(upload, folders))
        finish_work(folders, forget_typed_speech)
        Table().restart(files=load(folders, Snapshot(), every_wheel=True))
    assert set(folder.iterdir()) == outside


def serial(data: bytes, folder: Path) -> None:
    """However the bytes are cut up, they mean the same, and the box takes them."""
    data, whole, bytewise = GREETING + b"\n" + data, Listener(), Listener()
    events = whole.hear(data, 100)
    assert events == [event for byte in data for event in bytewise.hear(bytes([byte]), 100)]
    table = Table(game="lotti", spin={"seconds": 0}, input={"ignore_seconds": 0})
    for event in events[:30]:
        table.send(event)


def socket(data: bytes, folder: Path) -> None:
    """Lines from a browser, from the page's process, or of the wheel form."""
    name = (*games.GAME_IDS, "die")[len(data) % 3]
    settings: dict[str, Any] = {game: {"layout": "mapped"} for game in games.GAME_IDS}
    settings["spin"] = {"seconds": 0}
    table = Table(game=name, play="referee", players=["red", "blue"], **settings)
    _press(table, 6)
    for line in data.split(b"\n")[:12]:
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            if point := msgspec.json.decode(line, type=live.Heard).point:
                line = msgspec.json.encode(messages.DevicePointed(*point, "table"))
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError, BadInput):
            draft = msgspec.json.decode(line, type=wheel_drafts.WheelDraft)
            document = wheel_drafts.as_document(draft, lambda medium, ending: "")
            _spin(build_wheel(document, folder / "ours.toml"))
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            _hear(table, msgspec.json.decode(line, type=messages.FromPage), folder)


def _hear(table: Table, message: messages.FromPage, folder: Path) -> None:
    match message:
        case messages.DevicePointed(_, aim, role):
            table.send(Pointed(table.box.offer().question, aim, role))
        case messages.Speak(lines):
            table.send(SayAsked(lines))
        case messages.MarkAbsence(sector, is_away):
            table.send(AbsenceMarked(sector, is_away))
        case messages.PhoneLeft():
            table.send(ParentLeft())
        case messages.PhonesTime(local_seconds):
            calendar = Calendar(is_an_appliance=True)
            calendar.set_by_phone(local_seconds, table.now)
            calendar.day(table.now)
        case messages.Edit(_, edits):
            with suppress(BadInput):
                saved = save_if_good(folder / "settings.toml", dict(edits))
                assert saved == load_settings(folder / "settings.toml")
    table.wait(1)
    table.box.view()


TARGETS: dict[str, Callable[[bytes, Path], object]] = {
    target.__name__: target
    for target in (
        lists, settings, boards, questions, open_boards, archives, serial, socket, forms,
        notes, deleted, changes, backups, marks, devices, from_sight, to_sight, look,
    )
}  # fmt: skip

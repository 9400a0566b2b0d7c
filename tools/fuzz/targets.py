"""For each parser, a function of some bytes and an empty folder. Whatever it raises is a fault.

Bad input has to be refused in words, and whatever is accepted has to be playable.
"""

import tomllib
import zipfile
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec

from companion import games
from companion.audio.forgetting import forget_typed_speech
from companion.commands.moves import reply
from companion.convert.formats.open_boards import board_copies
from companion.core.errors import BadInput
from companion.core.marking import layout_from
from companion.core.snapshot import Snapshot
from companion.core.wheel import Wheel
from companion.inputs.pico_lines import GREETING, Listener
from companion.page.link import messages
from companion.page.routes import layouts, wheel_drafts, wheel_exchange
from companion.page.routes.lists import shown_lists
from companion.page.server import live
from companion.page.server.refusals import Refused
from companion.protocol.device_events import Pointed, SayAsked
from companion.storage.backup.restoring import order_restore
from companion.storage.backup.unpacking import unpack
from companion.storage.finishing import finish_work
from companion.storage.folders import Folders
from companion.storage.layouts import layout_in
from companion.storage.settings.file import load_settings, save_if_good
from companion.storage.snapshot import load
from companion.storage.typed.text import tidied
from companion.storage.typed.toml import read_toml
from companion.storage.typed.toml_edit import edited_toml
from companion.storage.wheels.building import build_wheel
from companion.storage.wheels.lists.lines import guess_text
from companion.storage.wheels.reading import read_wheel
from tools.simulation.simulator import Table

PART = b"\n--\n"
"""Between the parts of an input that has several."""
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


def zipped(parts: bytes) -> bytes:
    """Names and contents in turn. A changed byte of a real archive would only fail its checksum."""
    pieces, content = parts.split(PART), BytesIO()
    names = (name.decode("cp437").replace("\0", "") for name in pieces[::2])
    with zipfile.ZipFile(content, "w") as archive:
        for name, body in dict(zip(names, pieces[1::2], strict=False)).items():
            archive.writestr(zipfile.ZipInfo(name or "x"), body)
    return content.getvalue()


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
    name = games.GAME_IDS[len(data) % 2]
    settings: dict[str, Any] = {name: {"layout": "mapped"}, "spin": {"seconds": 0}}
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
        case messages.Edit(_, changes):
            with suppress(BadInput):
                saved = save_if_good(folder / "settings.toml", dict(changes))
                assert saved == load_settings(folder / "settings.toml")
    table.wait(1)
    table.box.view()


TARGETS: dict[str, Callable[[bytes, Path], None]] = {
    target.__name__: target
    for target in (lists, settings, boards, questions, open_boards, archives, serial, socket)
}

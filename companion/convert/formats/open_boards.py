"""Open Board Format, which communication apps export: a board's buttons become sectors."""

import codecs
import posixpath
import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any, TypeVar
from urllib.parse import unquote_to_bytes

import msgspec
from msgspec import Struct

from companion.convert.formats.limits import limited_memory
from companion.convert.formats.text import decoded
from companion.convert.plain import Remark, as_utf_8
from companion.core.errors import quoted
from companion.core.notices import some_of
from companion.core.wheel import MOST_SECTORS
from companion.files.archives import Archive
from companion.files.faults import MEGABYTE, Unusable, check_size, plain_file, unreadable

MOST_MEGABYTES = 25
"""The limit is for a board, and for each picture or sound."""
_Id = str | int | float | None
_Read = Callable[[str], bytes]
_Form = TypeVar("_Form")


class BoardButton(Struct):
    id: _Id = None
    label: str | int | None = None
    vocalization: str | int | None = None
    background_color: str | None = None
    image_id: _Id = None
    sound_id: _Id = None
    hidden: bool | None = None
    action: str | None = None
    load_board: dict[str, Any] | None = None


class Medium(Struct):
    id: _Id = None
    data: str | None = None
    path: str | None = None


class Grid(Struct):
    order: list[list[_Id]] | None = None


class OpenBoard(Struct):
    buttons: list[BoardButton]
    name: str | int | None = None
    grid: Grid | None = None
    images: list[Medium] | None = None
    sounds: list[Medium] | None = None


class Manifest(Struct):
    root: str = ""
    paths: dict[str, dict[str, str] | None] = {}


def board_copies(
    file: IO[bytes], folder: Path, copy: Path, remarks: list[Remark]
) -> Iterator[tuple[Path, bytes]]:
    """The files to write: each picture and sound, and last the wheel's keys, which name them."""
    with limited_memory():
        board, manifest, read = _open(file, folder, remarks)
        buttons = _results(board, remarks)
    if len(buttons) > MOST_SECTORS:
        fault = f"it has {len(buttons)} buttons, and a wheel at most {MOST_SECTORS}"
        raise Unusable("many_sectors", f"{fault}. Export a smaller board.")
    sectors, absent = [], []
    for number, button in enumerate(buttons, start=1):
        sector = _sector(button, number)
        label = sector["label"]
        for key, ending, wanted, listed, paths in (
            ("picture", "png", button.image_id, board.images, manifest.paths.get("images")),
            ("sound", "wav", button.sound_id, board.sounds, manifest.paths.get("sounds")),
        ):
            if not _key(wanted):
                continue
            place, noticed = f"the {key} of {quoted(label)}", list[Remark]()
            try:
                if content := _medium(_key(wanted), listed or [], paths or {}, read):
                    sector[key] = f"{copy.stem}-{number}.{ending}"
                    yield copy.with_name(sector[key]), _plain(key, content, noticed)
                else:
                    absent.append(label)
            except Unusable as error:
                raise error.within(place) from None
            remarks += (
                Remark(each.reason, f"{place}: {each.message}", (label,)) for each in noticed
            )
        sectors.append(sector)
    if absent:
        lack = f"a picture or sound of {len(set(absent))} buttons, such as {quoted(absent[0])}"
        fix = "Export the board as .obz."
        message = f"{lack}, is not in the file, and the box fetches nothing. {fix}"
        remarks.append(Remark("picture", message))
    yield copy, msgspec.json.encode({"name": board.name or "", "sector": sectors})


def _sector(button: BoardButton, number: int) -> dict[str, str]:
    say = str(button.vocalization or "").strip()
    label = "" if button.label is None else str(button.label).strip()
    colour = _colour(button.background_color or "")
    return {"label": label or say or str(number), "say": say, "colour": colour}


def _open(
    file: IO[bytes], folder: Path, remarks: list[Remark]
) -> tuple[OpenBoard, Manifest, _Read]:
    if file.read(2) != b"PK":
        check_size(file, MOST_MEGABYTES, "Export the board as .obz.")
        return _parse(file.read(), OpenBoard, remarks), Manifest(), partial(_read_beside, folder)
    archive = Archive(file)
    names = [name for name in archive.sizes if not name.startswith("__MACOSX/")]
    # Zipping a folder by hand puts everything one level down.
    lists = sorted((name for name in names if posixpath.basename(name) == "manifest.json"), key=len)
    top = posixpath.dirname(lists[0]) if lists else ""

    def read(name: str) -> bytes:
        return archive.read(posixpath.normpath(f"./{top}/{name}"), MOST_MEGABYTES)

    manifest = _parse(read("manifest.json"), Manifest, remarks) if lists else Manifest()
    boards = [name.removeprefix(top) for name in names if name.lower().endswith(".obf")]
    if not manifest.root and len(boards) != 1:
        raise Unusable("damaged", "no manifest.json in it names its first board. Export it again.")
    return _parse(read(manifest.root or boards[0]), OpenBoard, remarks), manifest, read


def _parse(content: bytes, form: type[_Form], remarks: list[Remark]) -> _Form:
    # A small board may have been saved from an editor, in any encoding. A big one is an app's.
    if len(content) <= MEGABYTE:
        typed = as_utf_8(content) or decoded(content)
        content = typed.text.encode()
        if typed.guess:
            remarks.append(Remark("encoding", typed.guess_in_words))
    try:
        return msgspec.json.decode(content.removeprefix(codecs.BOM_UTF8), type=form, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        fault = f"it is not a board in Open Board Format ({error})"
        raise Unusable("damaged", f"{fault}. Export it again.") from None


def _read_beside(folder: Path, name: str) -> bytes:
    path = (folder / name.replace("\\", "/").replace("\0", "")).resolve()
    if not path.is_relative_to(folder.resolve()):
        fault = f"{quoted(name)} is outside the board's folder"
        raise Unusable("unreadable", f"{fault}. Export the board as .obz.")
    try:
        plain_file(path)
        with path.open("rb") as file:
            check_size(file, MOST_MEGABYTES, "Save a smaller copy.")
            return file.read()
    except OSError as error:
        raise unreadable(error).within(quoted(name)) from None
    except Unusable as error:
        raise error.within(quoted(name)) from None


def _key(given: _Id) -> str:
    """An id as text. The format asks for text, but apps write numbers too."""
    return "" if given is None else str(given).removesuffix(".0")


def _results(board: OpenBoard, remarks: list[Remark]) -> list[BoardButton]:
    """The buttons that become sectors, in reading order. Those that work the app are left out."""
    buttons = board.buttons
    if board.grid and board.grid.order:
        by_id = {_key(button.id): button for button in buttons}
        placed = dict.fromkeys(_key(cell) for row in board.grid.order for cell in row)
        buttons = [by_id[key] for key in placed if key and key in by_id]
    shown = [
        button
        for button in buttons
        if not button.hidden
        and any(_key(part).strip() for part in (button.label, button.vocalization, button.image_id))
    ]
    no_commands = [button for button in shown if not (button.action or "").startswith(":")]
    words = [button for button in no_commands if not button.load_board]
    results = words if len(words) > 1 else no_commands  # Some boards are nothing but links.
    taken = set(map(id, results))
    labels = (_key(button.label).strip() for button in shown if id(button) not in taken)
    if left_out := tuple(filter(None, labels)):
        message = f"buttons that work the app are left out: {some_of(left_out)}."
        remarks.append(Remark("left_out", message, left_out))
    return results


def _medium(wanted: str, listed: list[Medium], paths: dict[str, str], read: _Read) -> bytes:
    """The content of a picture or sound. It is empty if the board has only an address for it."""
    medium = next((medium for medium in listed if _key(medium.id) == wanted), Medium())
    if medium.data and medium.data.startswith("data:"):
        form, _, data = medium.data.partition(",")
        try:
            return b64decode(data + "==") if form.endswith("base64") else unquote_to_bytes(data)
        except ValueError:
            raise Unusable("damaged", "it is damaged. Export the board again.") from None
    path = medium.path or paths.get(wanted)
    return read(path) if path else b""


def _plain(key: str, content: bytes, remarks: list[Remark]) -> bytes:
    if key == "sound":
        from companion.convert.formats.sounds import as_wave

        return as_wave(BytesIO(content), remarks)
    from companion.convert.formats.pictures import as_png

    return as_png(BytesIO(content), remarks)


def _colour(css: str) -> str:
    """A CSS colour as it looks on white, in hexadecimal; empty if it is in another form."""
    if re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", css.strip()):
        return css.strip()
    numbers = [float(number) for number in re.findall(r"\d*\.?\d+", css[:60])]
    if not css.strip().lower().startswith("rgb") or len(numbers) not in (3, 4):
        return ""
    cover = min(1, numbers[3]) if len(numbers) == 4 else 1
    return "#" + bytes(round(255 - (255 - min(255, n)) * cover) for n in numbers[:3]).hex()

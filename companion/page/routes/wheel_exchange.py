"""A wheel as one file, to bring from elsewhere or to pass on."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

import tomlkit
from msgspec import Struct

from companion.core.notices import Notice
from companion.core.wheel import Wheel
from companion.files.archives import Archive, write_archive
from companion.files.faults import Unusable, naming
from companion.files.locating import MediumKind
from companion.page.routes.wheel_drafts import WheelDraft, as_document
from companion.page.server.media import Media
from companion.storage.typed.text import decode_file
from companion.storage.wheels.documents import WheelDocument, read_document
from companion.storage.wheels.lists.guesses import GuessedList
from companion.storage.wheels.reading import wheel_from

MOST_MEDIUM_MEGABYTES = 25


class BroughtFile(Struct, frozen=True):
    """A file on its way to the form."""

    wheel: Wheel | None
    """None for a list, whose wheel the parent has yet to choose."""
    lists: Sequence[GuessedList]
    encoding: str
    """The encoding that its text was taken to have, if that is a guess."""
    notices: tuple[Notice, ...] = ()
    """What else was noticed in a file that is no list."""
    missing: int = 0
    """How many of its pictures and sounds did not come with it."""


def export(draft: WheelDraft, media: Media, stem: str) -> tuple[str, Callable[[IO[bytes]], None]]:
    """The name of a wheel's file and what writes it: a zip archive, if it has any media."""
    sources: dict[str, Path] = {}

    def name_in_archive(medium: str, ending: str) -> str:
        name = f"{len(sources) + 1}{ending}"
        sources[name] = media.path(medium, ending)
        return name

    content = tomlkit.dumps(as_document(draft, name_in_archive)).encode()

    def write(file: IO[bytes]) -> None:
        if sources:
            write_archive(file, {f"{stem}.toml": content, **sources})
        else:
            file.write(content)

    return f"{stem}.zip" if sources else f"{stem}.toml", write


def read_upload(path: Path) -> BroughtFile:
    """Reads an uploaded wheel, list or export. No name in it can lead to a file on the box."""
    if path.suffix.lower() != ".zip":
        return _read(path, archive=None)
    with path.open("rb") as file:
        with naming(path):
            archive = Archive(file)
            name = next((name for name in archive.sizes if name.lower().endswith(".toml")), "")
            if not name:
                raise Unusable("not_a_list", "it holds no wheel file.")
            content = archive.read(name, 1)
        unpacked = path.with_suffix(".toml")
        unpacked.write_bytes(content)
        return _read(unpacked, archive)


def _read(path: Path, archive: Archive | None) -> BroughtFile:
    scratch, missing = path.parent.parent, []

    def find(name: str, *, kind: MediumKind) -> Path | None:
        if archive and name in archive.sizes:
            return _unpacked(archive, name, kind, scratch)
        missing.append(name)
        return None

    document = read_document(path, scratch)
    encoding = guessed_encoding(document, scratch)
    if document.lists:
        return BroughtFile(None, document.lists, encoding)
    wheel, notices = wheel_from(document, scratch, find)
    others = tuple(each for each in notices if not (encoding and each.reason == "encoding"))
    return BroughtFile(wheel, (), encoding, others, len(missing))


def guessed_encoding(document: WheelDocument, cache: Path) -> str:
    is_guessed = any(notice.reason == "encoding" for notice in document.notices)
    is_text = not document.has_plain_media
    return decode_file(document.path, cache).guess if is_guessed and is_text else ""


def _unpacked(archive: Archive, name: str, kind: MediumKind, folder: Path) -> Path:
    ending = ".wav" if kind == "sound" else ""  # A plain WAV file is kept as it is.
    path = folder / f"part-{list(archive.sizes).index(name)}{ending}"
    if not path.exists():
        path.write_bytes(archive.read(name, MOST_MEDIUM_MEGABYTES))
    return path

"""Reads a wheel's file, one step after another."""

from functools import partial
from pathlib import Path

from companion.core.errors import printable
from companion.core.notices import Reading
from companion.core.wheel import Wheel
from companion.files.locating import locate
from companion.storage.wheels.building import build_wheel
from companion.storage.wheels.documents import WheelDocument, read_document
from companion.storage.wheels.media import FindMedium, with_media


def read_wheel(path: Path, cache: Path | None) -> Reading[Wheel]:
    """The wheel in this file. `cache` is the folder for converted copies."""
    return wheel_from(read_document(path, cache), cache)


def wheel_from(
    document: WheelDocument, cache: Path | None, find: FindMedium | None = None
) -> Reading[Wheel]:
    """The document's wheel. Unless `find` is given, its media lie beside its file."""
    if document.lists and (fault := document.lists[0].fault):
        raise fault.within(printable(document.path))
    wheel = build_wheel(document.keys, document.path)
    if document.has_plain_media:
        return Reading(wheel, document.notices)
    find = find or partial(locate, folder=document.path.absolute().parent)
    wheel, notices = with_media(wheel, document.path, find, cache)
    return Reading(wheel, document.notices + notices)

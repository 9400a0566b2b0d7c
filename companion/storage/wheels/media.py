"""Puts a plain copy in place of each picture and sound that a wheel's file names."""

from itertools import chain
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from companion.convert.copies import notices_of_copy
from companion.convert.media import looks_like_sound, looks_like_svg, prepare_picture, prepare_sound
from companion.core.errors import BadInput, printable
from companion.core.notices import Notice, Reading
from companion.core.wheel import Wheel
from companion.files.faults import Unusable, naming, notice_of
from companion.files.locating import MediumKind

_MEANWHILE = {"picture": "the label shows in its place", "sound": "the tune plays in its place"}
_TOO_HEAVY = ("memory", "slow")


class FindMedium(Protocol):
    def __call__(self, name: str, *, kind: MediumKind) -> Path | None:
        """The file that this name stands for, or None if the sector is to do without."""


def with_media(wheel: Wheel, path: Path, find: FindMedium, cache: Path | None) -> Reading[Wheel]:
    """The wheel of the file at `path`, with the paths of copies in place of the typed names."""
    if not any(f.picture for f in wheel.faces) and not any(s.sound_file for s in wheel.sectors):
        return Reading(wheel)
    notices: dict[Path, tuple[Notice, ...]] = {}

    def copy_of(name: str, kind: MediumKind, index: int) -> str:
        source = None
        try:
            source = find(name, kind=kind) if name else None
            if not source:
                return ""
            copy = _prepared(source, kind, cache)
        except BadInput as error:
            fault = error.within(_place(wheel, index))
            if not (source and _can_do_without(source, kind, error)):
                raise fault from None
            notices.setdefault(source, (notice_of(path, fault, _MEANWHILE[kind]),))
            return ""
        place = f"{_place(wheel, index)}: {printable(source)}"
        notices.setdefault(source, notices_of_copy(copy, path, place))
        return str(copy)

    faces, sectors = [], []
    with naming(path):
        for index, (face, sector) in enumerate(zip(wheel.faces, wheel.sectors, strict=True)):
            faces.append(replace(face, picture=copy_of(face.picture, "picture", index)))
            sectors.append(replace(sector, sound_file=copy_of(sector.sound_file, "sound", index)))
    whole = replace(wheel, faces=tuple(faces), sectors=tuple(sectors))
    return Reading(whole, tuple(chain(*notices.values())))


def _prepared(source: Path, kind: MediumKind, cache: Path | None) -> Path:
    prepare = prepare_picture if kind == "picture" else prepare_sound
    try:
        return prepare(source, cache)
    except Unusable as error:
        if error.reason in ("too_big", *_TOO_HEAVY):
            raise
        raise Unusable(kind, str(error)) from None


def _can_do_without(source: Path, kind: MediumKind, fault: BadInput) -> bool:
    """Whether the wheel still opens: the file is the right kind, and only cannot be converted."""
    if isinstance(fault, Unusable) and fault.reason in _TOO_HEAVY:
        return True
    return looks_like_sound(source) if kind == "sound" else looks_like_svg(source)


def _place(wheel: Wheel, index: int) -> str:
    """Where the sector with this index stands in its file."""
    dials = list(dict.fromkeys(wheel.spans))
    if len(dials) < 2:
        return f"sector {index + 1}"
    hand = next(hand for hand, (_, end) in enumerate(dials) if index < end)
    return f"hand {hand + 1}: sector {index - dials[hand][0] + 1}"

"""A wheel as the form holds it, and the ways between that, a `Wheel` and a file's keys."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.core.palette import DAY
from companion.core.phrases import Catalogue
from companion.core.records import Takes
from companion.core.wheel import Face, Sector, Wheel
from companion.page.server.wording import caption
from companion.storage.wheels.building import colour_named_in


class SectorDraft(Struct, forbid_unknown_fields=True):
    label: str = ""
    weight: str = "1"
    """As it was typed."""
    colour: str = ""
    say: str = ""
    again: bool = False
    picture: str = ""
    sound: str = ""
    """Each a medium's id."""


class WheelDraft(Struct, forbid_unknown_fields=True):
    parts: list[list[SectorDraft]]
    """Of each unlike hand."""
    name: str = ""
    takes: Takes = ""
    hands: int = 1
    throws: int = 1
    id: str = ""
    revision: str = ""


def as_draft(wheel: Wheel, words: Catalogue, medium: Callable[[Path], str]) -> WheelDraft:
    parts = wheel.parts()

    def row(sector: Sector, face: Face) -> SectorDraft:
        by_itself = colour_named_in(sector.label), DAY["card"] * (len(parts) > 1)
        spoken = caption(words, sector.words)
        return SectorDraft(
            sector.label,
            str(sector.weight),
            "" if face.colour in by_itself else face.colour,
            "" if spoken == sector.label else spoken,
            sector.again,
            *(medium(Path(path)) if path else "" for path in (face.picture, sector.sound_file)),
        )

    rows = [list(map(row, part.sectors, part.faces)) for part in parts]
    hands = len(wheel.hands) if len(parts) == 1 else 1
    return WheelDraft(rows, caption(words, (wheel.name,)), wheel.takes, hands, wheel.throws)


def as_document(draft: WheelDraft, medium: Callable[[str, str], Any]) -> dict[str, Any]:
    """`medium` gives what stands for an id that has this ending."""

    def sector(row: SectorDraft) -> dict[str, Any]:
        weight = row.weight.strip() or "1"
        keys = {
            "label": row.label.strip(),
            "weight": weight != "1"
            and (int(weight) if weight.isdecimal() and len(weight) < 12 else weight),
            "colour": row.colour,
            "say": row.say.strip(),
            "again": row.again,
            "picture": row.picture and medium(row.picture, ".png"),
            "sound": row.sound and medium(row.sound, ".wav"),
        }
        return {
            key: value
            for key, value in keys.items()
            if value not in ("", False) or type(value) is int
        }

    parts = [[sector(row) for row in part if row != SectorDraft()] for part in draft.parts]
    keys: dict[str, Any] = {"name": draft.name.strip()}
    keys |= {"": {}, "card": {"deck": True}, "sector": {"no_repeats": True}}[draft.takes]
    if draft.throws != 1:
        keys["throws"] = draft.throws
    if len(parts) != 1:
        return keys | {"hand": [{"sector": part} for part in parts]}
    return keys | ({"hands": draft.hands} if draft.hands != 1 else {}) | {"sector": parts[0]}

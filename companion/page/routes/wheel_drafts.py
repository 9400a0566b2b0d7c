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
from companion.storage.wheels.colours import colour_named_in


class SectorDraft(Struct, forbid_unknown_fields=True):
    label: str = ""
    weight: str = "1"
    """The weight as it was typed."""
    colour: str = ""
    say: str = ""
    again: bool = False
    picture: str = ""
    sound: str = ""
    """The picture and the sound are each a medium's id."""


class WheelDraft(Struct, forbid_unknown_fields=True):
    parts: list[list[SectorDraft]]
    """The sectors of each dial. Hands that share their sectors share a dial."""
    name: str = ""
    takes: Takes = ""
    hands: int = 1
    throws: int = 1
    id: str = ""
    revision: str = ""


def as_draft(wheel: Wheel, words: Catalogue, medium: Callable[[Path], str]) -> WheelDraft:
    parts = wheel.parts()

    def row(sector: Sector, face: Face) -> SectorDraft:
        by_itself = [colour_named_in(sector.label)]  # The file need not state these colours.
        if len(parts) > 1:
            by_itself.append(DAY["card"])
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


def as_document(draft: WheelDraft, medium: Callable[[str, str], str]) -> dict[str, Any]:
    """The keys of the wheel's file. `medium` gives the file name for an id and its ending."""
    keys: dict[str, Any] = {"name": draft.name.strip()}
    if draft.takes:
        keys["deck" if draft.takes == "card" else "no_repeats"] = True
    if draft.throws != 1:
        keys["throws"] = draft.throws
    dials = [
        [_sector_keys(sector, medium) for sector in part if sector != SectorDraft()]
        for part in draft.parts
    ]
    if len(dials) != 1:
        return keys | {"hand": [{"sector": sectors} for sectors in dials]}
    if draft.hands != 1:
        keys["hands"] = draft.hands
    return keys | {"sector": dials[0]}


def _sector_keys(sector: SectorDraft, medium: Callable[[str, str], str]) -> dict[str, Any]:
    """The keys of one sector, without those that have their default."""
    keys: dict[str, Any] = {"label": sector.label.strip()}
    weight = sector.weight.strip()
    if weight not in ("", "1"):
        keys["weight"] = int(weight) if weight.isdecimal() and len(weight) < 12 else weight
    keys |= {"colour": sector.colour, "say": sector.say.strip()}
    if sector.again:
        keys["again"] = True
    if sector.picture:
        keys["picture"] = medium(sector.picture, ".png")
    if sector.sound:
        keys["sound"] = medium(sector.sound, ".wav")
    return {key: value for key, value in keys.items() if value != ""}

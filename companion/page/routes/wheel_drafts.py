"""A wheel as the form holds it, and the ways between that, a `Wheel` and a file's keys."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.core.palette import DAY
from companion.core.phrases import Catalogue
from companion.core.records import Takes, sector_ids
from companion.core.wheel import Face, Sector, Wheel
from companion.page.server.wording import caption
from companion.storage.things.thing import new_id
from companion.storage.wheels.colours import colour_named_in
from companion.storage.wheels.keys import as_seen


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
    id: str = ""
    """A sector that is new has none yet."""


class WheelDraft(Struct, forbid_unknown_fields=True):
    parts: list[list[SectorDraft]]
    """The sectors of each dial. Hands that share their sectors share a dial."""
    name: str = ""
    takes: Takes = ""
    hands: int = 1
    throws: int = 1
    id: str = ""
    """The name of its file."""
    revision: str = ""
    token: str = ""
    """The form's own mark, by which a second Save after a lost answer adds no second wheel."""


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
    for each, sector_id in zip(chain(*rows), wheel.odds.sector_ids, strict=True):
        each.id = sector_id
    hands = len(wheel.hands) if len(parts) == 1 else 1
    return WheelDraft(rows, caption(words, (wheel.name,)), wheel.takes, hands, wheel.throws)


def as_document(draft: WheelDraft, medium: Callable[[str, str], str]) -> dict[str, Any]:
    """The keys of the wheel's file. `medium` gives the file name for an id and its ending."""
    keys: dict[str, Any] = {"name": draft.name.strip()}
    if draft.takes:
        keys["deck" if draft.takes == "card" else "no_repeats"] = True
    if draft.throws != 1:
        keys["throws"] = draft.throws
    parts = [[sector for sector in part if sector != SectorDraft()] for part in draft.parts]
    dials = [[_sector_keys(sector, medium) for sector in part] for part in parts]
    _add_ids(list(chain(*parts)), list(chain(*dials)))
    if len(dials) != 1:
        return keys | {"hand": [{"sector": sectors} for sectors in dials]}
    if draft.hands != 1:
        keys["hands"] = draft.hands
    return keys | {"sector": dials[0]}


def _add_ids(sectors: list[SectorDraft], tables: list[dict[str, Any]]) -> None:
    """A file needs a sector's id only where its label would give it another, or another's."""
    taken = {sector.id for sector in sectors}
    by_label = sector_ids(as_seen(sector.label) for sector in sectors)
    for sector, table, usual in zip(sectors, tables, by_label, strict=True):
        sector_id = sector.id or (new_id() if usual in taken else usual)
        if sector_id != usual:
            table["id"] = sector_id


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

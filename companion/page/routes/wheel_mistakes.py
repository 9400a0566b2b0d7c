"""The mistakes that a parent can make in a wheel's form, each with the sector that it is in.

The box's own reader finds them too, but speaks of the keys and lines of a file.
"""

from fractions import Fraction

from companion.core.errors import BadInput
from companion.page.routes.wheel_drafts import SectorDraft, WheelDraft
from companion.page.server.refusals import Refused
from companion.storage.wheels import keys


def check_wheel(draft: WheelDraft) -> None:
    is_deck = draft.takes == "card"
    for part, sectors in enumerate(draft.parts):
        weights = {
            f"{part}.{nth}": _weight(sector, f"{part}.{nth}", is_deck)
            for nth, sector in enumerate(sectors)
            if sector != SectorDraft()
        }
        if is_deck and sum(weights.values()) > keys.MOST_CARDS:
            largest = max(weights, key=weights.__getitem__)
            raise Refused(422, "many_cards", field=largest, most=keys.MOST_CARDS)
        if len(weights) >= 2 and len([each for each in weights.values() if each]) < 2:
            raise Refused(422, "few_chances", field=min(weights, key=weights.__getitem__))


def _weight(sector: SectorDraft, field: str, is_deck: bool) -> int | Fraction:
    """Returns the weight of a sector that has no mistake."""
    if not keys.as_seen(sector.label):
        raise Refused(422, "no_label", field=field)
    try:
        weight = keys.weight({"weight": sector.weight.strip() or 1})
    except BadInput:
        raise Refused(422, "how_many", field=field, label=sector.label) from None
    if is_deck and weight.denominator > 1:
        raise Refused(422, "whole_cards", field=field, label=sector.label)
    return weight

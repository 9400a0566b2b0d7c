"""One die."""

from companion.core.phrases import phrase, say
from companion.core.wheel import Face, Sector, Wheel

PIPS = range(1, 7)
WHEEL = Wheel(
    "dice_race",
    phrase("wheel.dice_race"),
    "finish-flag",
    tuple(Face(phrase("number", pips), f"dots:{pips}") for pips in PIPS),
    tuple(Sector(str(pips), (pips - 1,), say("number", pips), again=pips == 6) for pips in PIPS),
)

"""The stand-in wheel: each pair of landscapes once, for the rabbit and for the fox."""

from itertools import product

from companion.core.phrases import phrase, say
from companion.core.tunes import Tune
from companion.core.wheel import Face, Sector, Wheel

_LANDSCAPES: dict[Tune, str] = {
    "garden": "#ffd0e0",
    "mountain": "#cfe3f7",
    "forest": "#bfe6a8",
    "countryside": "#ffe58f",
}
WHEEL = Wheel(
    "picnic",
    phrase("wheel.picnic"),
    "game-picnic",
    tuple(Face(phrase("picnic.kind", kind), kind, colour) for kind, colour in _LANDSCAPES.items()),
    tuple(
        Sector(
            f"{rabbit} {fox}",
            (rabbit_face, fox_face),
            say("picnic.spun.rabbit", rabbit) + say("picnic.spun.or_fox", fox),
            tune=rabbit,
        )
        for (rabbit_face, rabbit), (fox_face, fox) in product(enumerate(_LANDSCAPES), repeat=2)
    ),
    hands=("rabbit", "fox"),
)

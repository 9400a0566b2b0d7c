"""The stand-in wheel: one sector of each result."""

from companion.core.phrases import phrase, say
from companion.core.tunes import Tune
from companion.core.wheel import Face, Sector, Wheel

_RESULTS: tuple[tuple[str, Tune, str], ...] = (
    ("2", "two", "dots:2"),
    ("plank", "plank", "dotted:plank"),
    ("3", "three", "dots:3"),
    ("bridge", "bridge", "dotted:bridge"),
    ("mole", "mole", "mole"),
)
"""Each result's label, its tune (which also names its phrases), and its picture."""
WHEEL = Wheel(
    "lotti",
    phrase("wheel.lotti"),
    "game-lotti",
    tuple(Face(phrase(f"lotti.face.{name}"), picture) for _, name, picture in _RESULTS),
    tuple(
        Sector(label, (face,), say(f"lotti.face.{name}") + say(f"lotti.spun.{name}"), tune=name)
        for face, (label, name, _) in enumerate(_RESULTS)
    ),
)

"""The shipped wheels that belong to no one game."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from companion.core.palette import DAY
from companion.core.phrases import phrase, say
from companion.core.player_colours import PAINT
from companion.core.wheel import Face, Sector, Wheel


def one_hand(name: str, picture: str, faces: dict[str, Face]) -> Wheel:
    sectors = (Sector(label, (i,), (face.name,)) for i, (label, face) in enumerate(faces.items()))
    title = phrase(f"wheel.{name.replace('-', '_')}")
    return Wheel(name, title, picture, tuple(faces.values()), tuple(sectors))


def plain_wheels(players: Sequence[str]) -> list[Wheel]:
    pips = {str(n): Face(phrase("number", n), f"dots:{n}") for n in range(1, 7)}
    throws = (
        Sector(f"{a + 1} {b + 1}", (a, b), say("dice.total", a + b + 2))
        for a, b in product(range(6), repeat=2)
    )
    colours = ("red", "yellow", "green", "blue", "orange", "purple")
    answers = {"yes": DAY["mint"], "no": DAY["blush"]}
    starters = players if len(players) > 1 else colours[:4]
    return [
        one_hand("die", "die", pips),
        Wheel("dice", phrase("wheel.dice"), "dice", tuple(pips.values()), tuple(throws), ("", "")),
        one_hand(
            "colours",
            "colours",
            {c: Face(phrase("colour", c), f"player:{c}", PAINT[c]) for c in colours},
        ),
        one_hand(
            "yes-no",
            "yes-no",
            {a: Face(phrase(f"answer.{a}"), a, colour) for a, colour in answers.items()},
        ),
        _who_starts(starters),
    ]


def _who_starts(players: Sequence[str]) -> Wheel:
    faces = {c: Face(phrase("turns.starts", c), f"seat:{c}", DAY["card"]) for c in players}
    wheel = one_hand("who-starts", "who-starts", faces)
    return replace(wheel, sectors=tuple(replace(s, turn_to=s.label) for s in wheel.sectors))

"""The shipped wheels that belong to no one game. Each is built when it is first wanted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import product

from msgspec.structs import replace

from companion.core.palette import DAY
from companion.core.phrases import phrase, say
from companion.core.player_colours import PAINT
from companion.core.wheel import Face, Sector, Wheel

RAINBOW = ("red", "yellow", "green", "blue", "orange", "purple")
DICE = ("die", "six-again", "dice", "five-dice", "colour-die")
"""The list of games shows these as one group."""


def one_hand(name: str, picture: str, faces: Mapping[str, Face]) -> Wheel:
    """Builds a shipped wheel with one sector for each face. `faces` is by the sectors' labels."""
    sectors = (Sector(label, (i,), (face.name,)) for i, (label, face) in enumerate(faces.items()))
    title = phrase(f"wheel.{name.replace('-', '_')}")
    return Wheel(name, title, picture, tuple(faces.values()), tuple(sectors))


def _plain(name: str, faces: Mapping[str, Face]) -> Wheel:
    """Builds a wheel whose picture has the wheel's own name."""
    return one_hand(name, name, faces)


def _pips() -> dict[str, Face]:
    return {str(n): Face(phrase("number", n), f"dots:{n}") for n in range(1, 7)}


def _numbers(last: int) -> dict[str, Face]:
    return {str(n): Face(phrase("number", n), f"number:{n}") for n in range(1, last + 1)}


def _colours(colours: Iterable[str]) -> dict[str, Face]:
    return {c: Face(phrase("colour", c), f"player:{c}", PAINT[c]) for c in colours}


def _things(*names: str, colour: str = "") -> dict[str, Face]:
    return {n: Face(phrase(f"thing.{n.replace('-', '_')}"), n, colour) for n in names}


def _dice() -> Wheel:
    """Builds two dice as one draw among the 36 pairs, so that a result is one label, as `3 5`."""
    throws = []
    for first, second in product(range(1, 7), repeat=2):
        words = say("dice.total", first + second)
        if first == second:
            words = say("dice.doubles") + words
        throws.append(Sector(f"{first} {second}", (first - 1, second - 1), words))
    return replace(_plain("dice", _pips()), sectors=tuple(throws), hands=("", ""))


def _yes_no() -> Wheel:
    answers = {"yes": DAY["mint"], "no": DAY["blush"]}
    return _plain("yes-no", {a: Face(phrase(f"answer.{a}"), a, c) for a, c in answers.items()})


def who_starts(players: Sequence[str] = RAINBOW[:4]) -> Wheel:
    faces = {c: Face(phrase("turns.starts", c), f"seat:{c}", DAY["card"]) for c in players}
    wheel = _plain("who-starts", faces)
    return replace(wheel, sectors=tuple(replace(s, turn_to=s.label) for s in wheel.sectors))


def _six_again() -> Wheel:
    wheel = _plain("six-again", _pips())
    return replace(wheel, sectors=tuple(replace(s, again=s.label == "6") for s in wheel.sectors))


def _colour_die() -> Wheel:
    # The spare faces have a count of 0, until "Match my wheel" gives them one.
    spare = _colours(("orange", "pink")) | _things("basket", "bird", colour=DAY["card"])
    faces = _colours(("red", "yellow", "green", "blue", "purple", "white")) | spare
    return _plain("colour-die", faces).counted(dict.fromkeys(spare, 0))


def _hands_and_feet() -> Wheel:
    limbs = _things("left-hand", "right-hand", "right-foot", "left-foot")
    return _plain("hands-and-feet", limbs).beside(_plain("colours", _colours(RAINBOW[:4])))


def _fruit() -> Wheel:
    picks = {str(n): Face(phrase("thing.pick", n), f"cherries-{n}") for n in range(1, 5)}
    return one_hand("fruit", "basket", picks | _things("bird", "dog", "spilled-basket"))


def _colour_cards() -> Wheel:
    ones = _colours(RAINBOW)
    twos = {f"double-{c}": Face(phrase("thing.double", c), f"pair:{c}", PAINT[c]) for c in RAINBOW}
    treats = _things("cake", "lollipop", "ice-cream", "sweet", colour=DAY["card"])
    deck = replace(_plain("colour-cards", ones | twos | treats), takes="card")
    return deck.counted(dict.fromkeys(ones, 6) | dict.fromkeys(twos, 2))


def _bingo() -> Wheel:
    # The bag holds 75 numbers, but "Match my wheel" can make that up to 90.
    bag = replace(_plain("bingo", _numbers(90)), takes="card")
    return bag.counted({str(n): 0 for n in range(76, 91)})


_BUILDERS: dict[str, Callable[[], Wheel]] = {
    "die": lambda: _plain("die", _pips()),
    "dice": _dice,
    "colours": lambda: _plain("colours", _colours(RAINBOW)),
    "yes-no": _yes_no,
    "who-starts": who_starts,
    "six-again": _six_again,
    "five-dice": lambda: replace(_plain("five-dice", _pips()).with_hands(5), throws=3),
    "colour-die": _colour_die,
    "hands-and-feet": _hands_and_feet,
    "one-to-ten": lambda: _plain("one-to-ten", _numbers(10)),
    "fruit": _fruit,
    "colour-cards": _colour_cards,
    "bingo": _bingo,
}
PLAIN_WHEELS = {name: cache(build) for name, build in _BUILDERS.items()}

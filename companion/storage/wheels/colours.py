"""The colour of a sector: the one that its file gives, or the one that its label names."""

import re

from companion.core.errors import BadInput, quoted
from companion.core.player_colours import PAINT

_IN_GERMAN_AND_FRENCH = {
    "rot": "red", "rouge": "red", "gelb": "yellow", "jaune": "yellow", "grün": "green",
    "vert": "green", "blau": "blue", "bleu": "blue", "lila": "purple", "violet": "purple",
    "rosa": "pink", "rose": "pink", "weiß": "white", "blanc": "white",
}  # fmt: skip


def typed_colour(typed: str) -> str:
    """The colour as `#rrggbb`, from hexadecimal digits or an English name; empty for none."""
    name = typed.lower().replace(" ", "")
    if not name:
        return ""
    if name in PAINT:
        return PAINT[name]
    if found := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", name):
        digits = found[1]
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    from PIL import ImageColor  # Few wheels need it, and it is slow to load.

    if name not in ImageColor.colormap:
        raise BadInput(f'colour is {quoted(typed)}. Write it as "#d62828", or as "red".')
    return "#" + bytes(ImageColor.getrgb(name)).hex()


def colour_named_in(label: str) -> str:
    """The one player's colour that the label names, so that "Left hand blue" is not on green."""
    words = re.findall(r"\w+", label.lower())
    named = {_IN_GERMAN_AND_FRENCH.get(word, word) for word in words} & PAINT.keys()
    return PAINT[named.pop()] if len(named) == 1 else ""

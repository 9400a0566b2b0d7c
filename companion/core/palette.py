"""The colours of both themes, by what they are for."""

from collections.abc import Mapping

Palette = Mapping[str, str]

BLACK, WHITE = "#000000", "#ffffff"
DAY: Palette = {
    "ink": "#3b2a20",
    "paper": "#fff6e0",
    "card": WHITE,
    "glow": "#ffe9ae",
    "sky": "#d9f0fb",
    "blush": "#ffe3e0",
    "mint": "#e0f5d6",
    "band": "#3b2a20",
    "lettering": "#fff6e0",
    "accent": "#d9381e",
    "gold": "#ffc933",
    "grass": "#c4e69a",
    "track": "#f3dfae",
    "wood": "#b9793c",
    "yes": "#0a6b2d",
    "try": "#a34a00",
    "path": "#1447b8",
    "faint": "#86735f",
}
HIGH_CONTRAST: Palette = {
    **dict.fromkeys(DAY, WHITE),
    **dict.fromkeys(("ink", "band", "faint", "accent"), BLACK),
    "gold": "#ffe600",
    "wood": "#7a4210",
    "yes": "#004d1a",
    "try": "#7a2e00",
    "path": "#0000c8",
}
_SLICES = ("#ffd54a", "#8fd3f4", "#ffa8b8", "#a9e07c", "#d3b5f5", "#ffbf80")
RESULT_BACKDROPS = ("glow", "sky", "blush", "mint")
"""Results take these in turn, so that the same result twice is plainly a new spin."""
_BLACK_READS_BETTER_ABOVE = 0.179


def palette_for(high_contrast: bool) -> Palette:
    return HIGH_CONTRAST if high_contrast else DAY


def slice_colour(index: int, count: int) -> str:
    """Returns a colour for a face that has none, which differs from both its neighbours'."""
    meets_the_first = index == count - 1 and index % len(_SLICES) == 0 and index > 0
    return _SLICES[2 if meets_the_first else index % len(_SLICES)]


def luminance(colour: str) -> float:
    """Returns the relative luminance of `#rrggbb`, as WCAG defines it."""
    red, green, blue = (_linear(int(colour[at : at + 2], 16) / 255) for at in (1, 3, 5))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(level: float) -> float:
    """Undoes sRGB's gamma."""
    return level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)


def ink_on(colour: str) -> str:
    """Returns black or white, whichever has a contrast of 4.5 or more with the colour."""
    return BLACK if luminance(colour) > _BLACK_READS_BETTER_ABOVE else WHITE

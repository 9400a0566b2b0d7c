"""Cuts the box's font down to the Latin letters, for the page.

    pip install fonttools brotli
    python -m tools.make.page_font

The font's licence keeps the name Andika for the whole font, so the cut has a name of its own.
"""

from fontTools import subset
from fontTools.ttLib import TTFont

from companion.shipped import PACKAGE
from companion.text.fonts import SHIPPED

NAME = "Tabletop Page"
LETTERS = (*range(0x20, 0x7F), *range(0xA0, 0x180), *range(0x2013, 0x201F), 0x2026)
COPYRIGHT, FAMILY, STYLE, FULL_NAME, POSTSCRIPT_NAME, LICENCE_ADDRESS = 0, 1, 2, 4, 6, 14
"""The numbers of these entries in a font's table of names."""
WINDOWS_UNICODE_ENGLISH = 3, 1, 0x409
NAMES = {
    FAMILY: NAME,
    STYLE: "Bold",
    FULL_NAME: f"{NAME} Bold",
    POSTSCRIPT_NAME: "TabletopPage-Bold",
}


def main() -> None:
    font = TTFont(SHIPPED, recalcTimestamp=False)
    kept = [COPYRIGHT, LICENCE_ADDRESS]
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=kept))
    cutter.populate(unicodes=LETTERS)
    cutter.subset(font)
    for number, name in NAMES.items():
        font["name"].setName(name, number, *WINDOWS_UNICODE_ENGLISH)
    font.flavor = "woff2"
    path = PACKAGE / "page" / "static" / "letters.woff2"
    font.save(path)
    print(f"{path.name}: {path.stat().st_size} bytes")


if __name__ == "__main__":
    main()

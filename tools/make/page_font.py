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
COPYRIGHT, LICENCE_ADDRESS = 0, 14


def main() -> None:
    font = TTFont(SHIPPED, recalcTimestamp=False)
    kept = [COPYRIGHT, LICENCE_ADDRESS]
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=kept))
    cutter.populate(unicodes=LETTERS)
    cutter.subset(font)
    for number, name in {1: NAME, 2: "Bold", 4: f"{NAME} Bold", 6: "TabletopPage-Bold"}.items():
        font["name"].setName(name, number, 3, 1, 0x409)
    font.flavor = "woff2"
    font.save(path := PACKAGE / "page" / "static" / "letters.woff2")
    print(f"{path.name}: {path.stat().st_size} bytes")


if __name__ == "__main__":
    main()

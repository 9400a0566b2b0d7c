"""Pictures of a board and of a spread of tiles, drawn here, with where a parent would tap."""

from io import BytesIO
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageDraw

from tools.measure import marked_tables

WIDTH, HEIGHT = 1200, 900
HOLES, BRIDGES = (4, 8, 12, 16), (2, 14, 6, 17)


def _on_the_spiral(space):
    reach, angle = 1 - space / 27, 2.6 + space * tau / 13
    return 0.5 + 0.43 * reach * cos(angle), 0.39 - 0.33 * reach * sin(angle)


TRACK = [*map(_on_the_spiral, range(19)), (0.5, 0.39)]
LOTTI = {
    "track": TRACK,
    "holes": [TRACK[space] for space in HOLES],
    "bridges": [TRACK[space] for space in BRIDGES],
}
SPREAD = marked_tables.spread(Random(4))
PICNIC = marked_tables.tapped(SPREAD, 20, Random(4))
_PAINTS = {
    "picnic": "tomato",
    "garden": "pink",
    "mountain": "skyblue",
    "forest": "green",
    "countryside": "gold",
}


def _disc(pen, at, radius, colour):
    x, y = at
    pen.ellipse(
        [WIDTH * each for each in (x - radius, y - radius, x + radius, y + radius)],
        colour,
        "black",
        3,
    )


def _line(pen, points, colour, width):
    pen.line([(x * WIDTH, y * WIDTH) for x, y in points], colour, width, "curve")


def _saved(picture):
    picture.save(content := BytesIO(), "JPEG")
    return content.getvalue()


def lotti_photo():
    pen = ImageDraw.Draw(picture := Image.new("RGB", (WIDTH, HEIGHT), "seagreen"))
    _line(pen, TRACK, "burlywood", 40)
    for space, at in enumerate(TRACK):
        _disc(pen, at, 0.034, "saddlebrown" if space in HOLES else "ivory")
    _disc(pen, TRACK[-1], 0.034, "orange")
    return _saved(picture)


def picnic_photo():
    pen = ImageDraw.Draw(picture := Image.new("RGB", (WIDTH, HEIGHT), "tan"))
    for kind, colour in _PAINTS.items():
        for at in PICNIC[kind]:
            _disc(pen, at, 0.04, colour)
    _line(pen, PICNIC["string"], "red", 6)
    return _saved(picture)


def mark(parent, game):
    """Marks a board with no browser, for tests of what comes after."""
    photo = parent.ask("POST", "uploads/photo", lotti_photo()) if game == "lotti" else ""
    marks = LOTTI if game == "lotti" else PICNIC
    parent.ask("POST", f"layouts/{game}", {"marks": marks, "height": 0.75, "photo": photo})

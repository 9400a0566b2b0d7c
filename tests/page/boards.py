"""Pictures of a board and of a spread of tiles, drawn here, with where a parent would tap."""

from io import BytesIO
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageDraw

from tools.measure import marked_tables

WIDTH, HEIGHT = 1200, 900
HOLES, BRIDGES = (4, 8, 12, 16), (2, 14, 6, 17)
TRACK = [
    (
        0.5 + 0.43 * (1 - n / 27) * cos(2.6 + n * tau / 13),
        0.39 - 0.33 * (1 - n / 27) * sin(2.6 + n * tau / 13),
    )
    for n in range(19)
] + [(0.5, 0.39)]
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
        colour = "saddlebrown" if space in HOLES else "orange" if at == TRACK[-1] else "ivory"
        _disc(pen, at, 0.034, colour)
    return _saved(picture)


def picnic_photo():
    pen = ImageDraw.Draw(picture := Image.new("RGB", (WIDTH, HEIGHT), "tan"))
    for kind, colour in _PAINTS.items():
        for at in PICNIC[kind]:
            _disc(pen, at, 0.04, colour)
    _line(pen, PICNIC["string"], "red", 6)
    return _saved(picture)


def mark(parent, game):
    """Through the parent's own API, for tests of what comes after."""
    photo = parent.ask("POST", "uploads/photo", lotti_photo()) if game == "lotti" else ""
    marks = LOTTI if game == "lotti" else PICNIC
    parent.ask("POST", f"layouts/{game}", {"marks": marks, "height": 0.75, "photo": photo})

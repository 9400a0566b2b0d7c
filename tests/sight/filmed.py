"""One invented table with a race on it, for the tests of the camera."""

from copy import deepcopy
from functools import cache
from io import BytesIO

from PIL import Image

from companion.sight.pictures import decode
from tools.films.games import eye_at
from tools.films.stage import COLOURS, PLAIN_TABLE
from tools.films.table import FilmedTable

_table = cache(FilmedTable)
"""Making a table takes far longer than copying one."""


class Scene:
    """A table, its race as it opens, and an eye that has not looked yet."""

    def __init__(self, seed=PLAIN_TABLE):
        self.table = deepcopy(_table(seed))
        self.race = self.table.opening(COLOURS)
        self.eye = eye_at(self.table, self.race)

    def pixels(self, race=None, hand_over=None):
        return decode(self.table.picture(race or self.race, hand_over))

    def look(self, race=None, hand_over=None):
        return self.eye.look(self.pixels(race, hand_over))

    @property
    def solid_spaces(self):
        board = self.race.board
        return [space for space in range(1, board.finish) if space not in board.holes]


def picture_file(size, colour="white", form="JPEG"):
    written = BytesIO()
    Image.new("RGB", size, colour).save(written, form)
    return written.getvalue()

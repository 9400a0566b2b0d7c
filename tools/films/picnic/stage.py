"""A data folder in which the real box watches a filmed game of Picnic through a picture file."""

from pathlib import Path

from companion.games.picnic.position import Outing
from tools.films.picnic.table import FilmedPicnic
from tools.films.stage import COLOURS

PLAIN_FAMILY = 12
"""Round tiles on oak, under a camera of 1280 by 720."""


class PicnicStage:
    def __init__(self, data: Path, seed: int = PLAIN_FAMILY) -> None:
        data.mkdir(exist_ok=True)
        self.table, self.picture = FilmedPicnic(seed), data / "camera.jpg"
        self.settings = f'game = "picnic"\nplay = "referee"\nplayers = {list(COLOURS)}\n'
        self.show(self.table.spread(COLOURS))

    def show(self, outing: Outing, hand_over: int | None = None) -> None:
        self.outing = outing
        coming = self.picture.with_suffix(".new")
        coming.write_bytes(self.table.picture(outing, hand_over))
        coming.replace(self.picture)

"""A data folder in which the real box watches a filmed table through a picture file."""

from pathlib import Path

from companion.games.lotti.position import Race
from tools.films.table import FilmedTable

PLAIN_TABLE = 8
"""A green board on which every piece stands out, under a camera of 1280 by 720."""
COLOURS = ("red", "blue")


class Stage:
    def __init__(self, data: Path, seed: int = PLAIN_TABLE) -> None:
        data.mkdir(exist_ok=True)
        self.table, self.picture = FilmedTable(seed), data / "camera.jpg"
        self.race = self.table.opening(COLOURS)
        board = self.table.save_board(data)
        self.settings = (
            f'game = "lotti"\nplay = "referee"\nplayers = {list(COLOURS)}\n'
            f'[lotti]\nboard = "{board.name}"\n'
        )
        self.show(self.race)

    def show(self, race: Race, hand_over: int | None = None) -> None:
        self.race = race
        self.put(self.table.picture(race, hand_over))

    def put(self, picture: bytes) -> None:
        coming = self.picture.with_suffix(".new")
        coming.write_bytes(picture)
        coming.replace(self.picture)

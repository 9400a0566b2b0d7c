"""Renders the screens of a television or tablet, and those for dwelling.

python -m tools.screens.large OUT [--size 800x480] [--lang en]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import companion  # noqa: F401 (it keeps pygame from greeting)

# isort: split
import pygame

from tools.screens.moments import FOUR, asks_for_a_move
from tools.simulation.simulator import Table
from tools.simulation.touch_screen import Screen


def tour(size: tuple[int, int], **settings: Any) -> Iterator[tuple[str, pygame.Surface]]:
    def shot(name: str, table: Table) -> tuple[str, pygame.Surface]:
        table.heard()
        frame = Screen(table, size).frame
        table.on_change = lambda: None  # Or the frame would follow the rest of the tour.
        return name, frame

    people = {"owl": {"colour": "red", "face": "owl"}, "fox": {"colour": "blue", "name": "Granny"}}
    for game, pace in (("lotti", "quick"), ("picnic", "guided")):
        how: dict[str, Any] = {
            "play": "referee",
            "players": FOUR,
            "referee": {"pace": pace},
            "people": people,
            game: {"layout": "mapped"},
        }
        table = Table(game=game, **how, **settings)
        while len(table.events("spin")) < 14 or not asks_for_a_move(table.scene):
            if table.scene.place and table.focused == "spin":
                table.turn(1)
            table.press()
            table.heard()
        yield shot(f"{game}-move", table)
    table.press("back")
    yield shot("menu", table)
    table = Table(game="lotti", play="referee", players=FOUR[:2], **settings)
    table.choose("red", "title")
    yield shot("teaching", table)
    table = Table(game="colour-cards", play="turns", players=FOUR[:2], people=people, **settings)
    table.press()
    yield shot("result", table)
    table = Table(game="lotti", input={"mode": "dwell"}, **settings)
    table.press("back")
    table.heard()
    screen = Screen(table, size)
    screen.gaze(screen.find("say-again"), 0.6)
    yield "dwell", screen.frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--size", default="800x480")
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    options.out.mkdir(parents=True, exist_ok=True)
    for name, frame in tour((width, height), language=options.lang):
        pygame.image.save(frame, options.out / f"{options.size}-{name}.png")


if __name__ == "__main__":
    main()

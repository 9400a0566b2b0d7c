"""Renders every screen, as the real flows reach it, onto contact sheets.

python -m tools.screens.small OUT [--size 320x240] [--lang en] [--high-contrast] [--one-at-a-time]
"""

import argparse
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import companion  # noqa: F401 (it keeps pygame from greeting)
from companion import games
from companion.core.notices import Notice
from companion.core.people import sitters
from companion.core.phrases import say
from companion.core.settings import Person, Settings

# isort: split
import pygame
from msgspec.structs import replace

from companion.core.phrases import literal
from companion.core.wheel import Face, Sector, Wheel
from companion.displays.framebuffer import Geometry
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.painter import Painter
from companion.protocol.device_events import SoundHealth
from companion.protocol.scene import Poster
from tools.screens.moments import (
    FOUR,
    Shots,
    asks_for_a_move,
    connect_moments,
    lotti_moments,
    people_moments,
    picnic_by_sight_moments,
    picnic_moments,
    quick_moments,
    still,
    with_a_mistake,
)
from tools.simulation.simulator import Table

SHEET = 1330, 1000
WIDEST_CELL, GAP = 424, 10
OWL_AND_BOX = Settings(
    people={
        "owl": Person(colour="red", face="owl"),
        "robot": Person(colour="yellow", strength="gentle"),
    }
)


def own_wheel(name: str, labels: list[str]) -> Wheel:
    sectors = (Sector(label, (i,), (literal(label),)) for i, label in enumerate(labels))
    faces = tuple(Face(literal(label)) for label in labels)
    return Wheel(f"{name}.txt", literal(name), "wheel", faces, tuple(sectors))


@cache
def _album() -> TemporaryDirectory[str]:
    """Returns a folder for photos, which lasts as long as the scenes that name them."""
    return TemporaryDirectory()


def _photo_wheel() -> Wheel:
    wheel, faces = own_wheel("Photos", ["Seaside", "Park", "Zoo", "Grandma's", "Pool"]), []
    for nth, face in enumerate(wheel.faces):
        blur = pygame.image.frombytes(Random(nth).randbytes(27), (3, 3), "RGB")
        path = str(Path(_album().name, f"{nth}.png"))
        pygame.image.save(
            pygame.transform.smoothscale(blur, (200, 150) if nth % 2 else (150, 200)), path
        )
        faces.append(replace(face, picture=path))
    return replace(wheel, faces=tuple(faces))


def first_start(**settings: Any) -> Shots:
    table = Table(**{key: value for key, value in settings.items() if key != "language"})
    table.browse_to(settings["language"])
    yield "language", still(table)
    table.press()
    yield "game", still(table)


def spinners(**settings: Any) -> Shots:
    chores = own_wheel("Chores", ["Feed the cat", "Wash up", "Tidy the toy cupboard", "Day off!"])
    own = [chores, own_wheel("Numbers", [str(n) for n in range(1, 201)]), _photo_wheel()]
    shipped = games.shipped_ids()
    for game in (*shipped, *(wheel.id for wheel in own)):
        table = Table(wheels=own, game=game, **settings)
        yield f"{game}-ready", still(table)
        table.tap()
        table.wait(1.75)
        yield f"{game}-landed", table.scene
        table.settle()
        yield f"{game}-result", still(table)
        if game == "lotti":
            for label in ("2", "3", "plank", "bridge", "mole"):
                table.spin(label)
                yield f"lotti-{label}", still(table)
        if game not in shipped:
            table.press()
            yield f"{game}-second-result", still(table)
            table.menu("fair")
            table.turn(2)
            yield f"{game}-chart", still(table)


def rounds(**settings: Any) -> Shots:
    table = Table(game="five-dice", play="turns", players=FOUR, **settings)
    table.press()
    table.choose("hand-2", "hand-3")
    yield "dice-kept", still(table)
    table.browse_to("throw")
    yield "dice-throw", still(table)
    for game, spins in (("bingo", 30), ("colour-cards", 20)):
        table = Table(game=game, play="turns", players=FOUR, **settings)
        for _ in range(spins):
            table.press()
        yield f"{game}-under-way", still(table)
        table.menu("drawn")
        table.turn(2)
        yield f"{game}-drawn", still(table)
    names = own_wheel(
        "Class",
        ["Owl", "Fox", "Hare", "Badger", "Mole", "Wren", "Otter", "Stoat", "Pine Marten"],
    )
    table = Table(wheels=[names], game=names.id, spin={"no_repeats": True}, **settings)
    table.menu("leave-out", "Fox", "Wren")
    yield "leave-out", still(table)
    table.choose("done")
    yield "left-out", still(table)
    table.menu("by-itself", "5")
    table.press()
    table.wait(20, lambda: len(table.events("spin")) == 3 and (table.scene.timer or 1) < 0.6)
    yield "calling", table.scene
    table.notices = (Notice("Year 2.csv", "encoding", say("file.line") + say("number", 3), ""),)
    table.menu("game")
    table.browse_to("Year 2.csv")
    yield "unusable-file", still(table)


def turns(**settings: Any) -> Shots:
    table = Table(game="picnic", play="turns", **settings)
    yield "how-many-players", still(table)
    table.choose("3")
    yield "player-colours", still(table)
    table.choose("red", "yellow", "purple")
    yield "turns-ready", still(table)
    table.disk_works = False
    table.send(SoundHealth(False))
    table.press()
    table.press()
    yield "turns-result-in-trouble", still(table)
    table.wait(400)
    yield "dimmed", table.scene
    table.menu("someone-won")
    table.browse_to("red")
    table.tap()
    yield "winner", table.scene


def menus(**settings: Any) -> Shots:
    table = Table(game="lotti", **settings)
    for _ in range(60):
        table.press()
    for path in (
        (),
        ("volume",),
        ("play",),
        ("fair",),
        ("settings",),
        ("settings", "match-wheel"),
        ("settings", "house-rules", "exact-finish"),
        ("settings", "switches", "timings", "red", "mode"),
        ("settings", "switches", "timings", "red", "scan-seconds"),
        ("settings", "switches", "timings", "red", "practice"),
        ("unlock",),
        ("shut-down",),
    ):
        table.restart(interrupted=False, files=table.snapshot.changed(("lock",), "unlock" in path))
        table.menu(*path)
        yield "-".join(("menu", *path)), still(table)
    table.restart(interrupted=False)
    table.menu("settings", "switches")
    table.browse_to("learn")
    table.tap("knob")
    table.wait(1)
    yield "learn-a-switch", table.scene
    table.restart(interrupted=False)
    table.menu("how-to-play")
    yield "how-to-play", table.scene
    table.restart(interrupted=False)
    table.reload(with_a_mistake(table))
    table.wait(5, lambda: isinstance(table.scene.body, Poster))
    yield "broken-settings", table.scene
    table = Table(game="picnic", input={"mode": "auto-scan"}, **settings)
    table.wait(60, lambda: table.scene.timer and table.scene.timer < 0.6)
    yield "menu-offer", table.scene
    table = Table(game="picnic", **settings)
    for _ in range(200):
        table.press()
    table.menu("fair")
    yield "picnic-fairness", still(table)


def _play_to(table: Table, turn: int) -> None:
    while len(table.events("spin")) < turn and "over" not in table.last:
        table.press()


def _referee(table: Table, name: str, turns: tuple[int, ...]) -> Shots:
    yield f"{name}-opening", still(table)
    for turn in turns:
        _play_to(table, turn)
        while not asks_for_a_move(still(table)) or table.scene.title:
            table.press()
        yield f"{name}-choice-{turn}", still(table)
    table.choose("other")
    yield f"{name}-something-else", still(table)
    table.choose("show")
    yield f"{name}-what-moved", still(table)
    table.press()
    table.turn(-3)
    yield f"{name}-where-to", still(table)
    table.restart()
    table.press()
    table.wait(0.1)
    yield f"{name}-after-a-choice", table.scene
    while table.offered[0] != "same-again":
        if table.offered[-1] == "tie":
            yield f"{name}-score", still(table)
        table.press()
    yield f"{name}-again", still(table)


def lotti(**settings: Any) -> Shots:
    table = Table(game="lotti", play="referee", players=FOUR, **settings)
    for name, presses in (
        ("who-starts", 1),  ("stand-in", 3), ("teach-hole", 4), ("teach-carrot", 3),
        ("teach-bridge", 2), ("teach-is-right", 2), ("lay-plank", 1), ("lay-bridge", 1),
        ("pace", 1),
    ):  # fmt: skip
        yield f"lotti-{name}", still(table)
        for _ in range(presses):
            table.press()
    yield from _referee(table, "lotti", (6, 15, 24, 31))
    for finish, holes, bridges in (
        (10, [3, 7], [[1, 4], [5, 9]]),
        (37, [5, 11, 17, 23, 31], [[7, 14], [21, 33]]),
        (60, [4, 9, 19, 27, 36, 44, 52, 58], [[6, 22], [40, 47]]),
    ):
        board = {"lotti": {"finish": finish, "holes": holes, "bridges": bridges}}
        table = Table(game="lotti", play="referee", players=FOUR, layouts=board, **settings)
        _play_to(table, finish * 2 // 3)
        yield f"lotti-track-of-{finish}", still(table)


def picnic(**settings: Any) -> Shots:
    table = Table(game="picnic", play="referee", players=FOUR, **settings)
    table.press()
    yield "picnic-how-to-lay", still(table)
    table.choose("enter", "garden", "forest", "mountain", "garden")
    yield "picnic-enter", still(table)
    table.restart()
    table.choose("red", "deal")
    yield "picnic-deal", still(table)
    table.choose("ready", "title")
    yield "picnic-measure", still(table)
    table.choose("yes", "no", "guided")
    yield from _referee(table, "picnic", (5, 12, 21, 34))


def every_screen(language: str = "en") -> Shots:
    for tour in (
        first_start,
        spinners,
        rounds,
        turns,
        menus,
        lotti,
        lotti_moments,
        picnic,
        picnic_moments,
        picnic_by_sight_moments,
        quick_moments,
        people_moments,
        connect_moments,
    ):
        yield from tour(language=language)


def render(size: tuple[int, int], look: Look) -> Iterator[tuple[str, pygame.Surface]]:
    """Paints every screen. The frame that it yields is painted over for a later one."""
    mono = Geometry(*size).mono
    straight = Painter(size, look, mono)
    turned = Painter(size, replace(look, map_rotation=90), mono)
    peopled = Painter(size, replace(look, people=sitters(OWL_AND_BOX)), mono)
    for name, scene in every_screen(look.language):
        if name.startswith(("a-person", "box-")):
            painter = peopled
        elif name.endswith("-turned"):
            painter = turned
        else:
            painter = straight
        painter.paint(scene)
        yield name, painter.frame


class ContactSheets:
    """Lays frames out side by side, on as many sheets as they need."""

    def __init__(self, width: int, height: int) -> None:
        is_an_oled = height < 100
        scale = 2 if is_an_oled else min(1, WIDEST_CELL / width)
        self._resize = pygame.transform.scale if is_an_oled else pygame.transform.smoothscale
        self._cell = int(width * scale), int(height * scale)
        self._pitch = self._cell[0] + GAP, self._cell[1] + GAP
        self._count = 0
        self.sheets: list[pygame.Surface] = []

    def add(self, frame: pygame.Surface) -> None:
        columns, rows = SHEET[0] // self._pitch[0], SHEET[1] // self._pitch[1]
        row, column = divmod(self._count % (columns * rows), columns)
        if row == column == 0:
            self.sheets.append(pygame.Surface(SHEET))
            self.sheets[-1].fill("#777777")
        at = GAP // 2 + column * self._pitch[0], GAP // 2 + row * self._pitch[1]
        self.sheets[-1].blit(self._resize(frame, self._cell), at)
        self._count += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--size", default="320x240")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--high-contrast", action="store_true")
    parser.add_argument("--one-at-a-time", action="store_true")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    look = Look(options.lang, options.high_contrast, 0, options.one_at_a_time)
    options.out.mkdir(parents=True, exist_ok=True)
    contact = ContactSheets(width, height)
    for name, frame in render((width, height), look):
        pygame.image.save(frame, options.out / f"{name}.png")
        contact.add(frame)
    for number, sheet in enumerate(contact.sheets, start=1):
        pygame.image.save(sheet, options.out / f"sheet-{number}.png")


if __name__ == "__main__":
    main()

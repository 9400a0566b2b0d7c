"""Matches in progress, as a table would describe them."""

from companion.games.lotti.documents import STAND_IN
from companion.games.picnic.table import KINDS, RINGS
from tools.simulation.simulator import mid_game

TILES = [
    {"kind": kind, "x": x, "y": y}
    for kind, (x, y) in zip(("picnic", *KINDS * 4), RINGS, strict=True)
]


def race(red=(0, 0), yellow=(0, 0), planks=(4, 13), **settings):
    players = [{"colour": "red", "rabbits": [*red]}, {"colour": "yellow", "rabbits": [*yellow]}]
    position = {"players": players, "turn": 0, "planks": [*planks], "bridge": 0}
    return mid_game("lotti", {"board": STAND_IN, "position": position}, **settings)


def rabbits(table, colour):
    return next(p["rabbits"] for p in table.position["players"] if p["colour"] == colour)


def outing(red=(0, 0), yellow=(0, 0), counters=None, food=(), turned=(), **settings):
    """Tile n is a garden, mountain, forest or countryside as n is 1, 2, 3 or 0 modulo 4."""
    players = [
        {"colour": "red", "rabbit": red[0], "fox": red[1], "food": [*food]},
        {"colour": "yellow", "rabbit": yellow[0], "fox": yellow[1], "food": []},
    ]
    on_tiles = [(counters or {}).get(tile, ["unknown"] if tile else []) for tile in range(17)]
    position = {"players": players, "turn": 0, "counters": on_tiles, "turned": [*turned]}
    return mid_game("picnic", {"table": {"tiles": TILES}, "position": position}, **settings)


def play_to_the_end(table, telling=False):
    """Only presses or, if `telling`, gives the first real answer where a press would give none."""
    for _ in range(3000):
        if table.events("over"):
            return
        table.settle()
        if telling and table.scene.place and table.focused in ("spin", "ask-again"):
            table.wait(0.3)
            table.turn(1)
        elif telling and table.scene.place and table.focused == "no":
            table.browse_to("yes")
        table.press()
    raise AssertionError("the game did not end")

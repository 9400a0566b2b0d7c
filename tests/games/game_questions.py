"""Questions of `companion moves`: hand-made ones for examples, and seeded random ones."""

from itertools import product
from math import cos, sin, tau

from companion.commands.moves import answer

COLOURS = ("red", "blue", "green", "yellow")
BOARD = {"finish": 24, "holes": [4, 9, 13, 18, 22], "bridges": [[6, 11], [15, 20]]}
LOTTI_SPINS = ("2", "3", "plank", "bridge", "mole")
KINDS = ("garden", "mountain", "forest", "countryside")
FOODS = ("apple", "carrot", "watermelon")
RINGS = [(0, 0)] + [
    (radius * cos((step + turn) * tau / 8), radius * sin((step + turn) * tau / 8))
    for radius, turn in ((1.6, 0), (2.6, 0.5))
    for step in range(8)
]


def lotti(spin, *rabbits, planks=(4, 13), bridge=0, turn=0, board=BOARD, **rules):
    """Red's rabbits first. Blue's wait at the start unless they are given."""
    pairs = rabbits if len(rabbits) > 1 else (*rabbits, (0, 0))
    players = [{"colour": c, "rabbits": list(p)} for c, p in zip(COLOURS, pairs, strict=False)]
    position = {"players": players, "turn": turn, "planks": list(planks), "bridge": bridge}
    return {"game": "lotti", "spin": spin, "rules": rules, "board": board, "position": position}


def picnic(
    *pairs, at=(), spin="garden mountain", food=(), counters=None, turned=(), table=None, **rules
):
    """Red's rabbit and fox first; Blue's wait at the picnic unless they are given.

    Tiles 1 to 4 are gardens, then come mountains, forests and countryside. Those that `at` does
    not place are far out of reach. The string is 3 long, give or take 0.25.
    """
    pairs = (*pairs, (0, 0), (0, 0))[: max(2, len(pairs))]
    spots = {0: (0, 0)} | {tile: (100 * tile, 100) for tile in range(1, 17)} | dict(at)
    kinds = ["picnic", *(kind for kind in KINDS for _ in range(4))]
    tiles = [{"kind": kinds[tile], "x": x, "y": y} for tile, (x, y) in spots.items()]
    lines = (*food, (), (), (), ())
    return {
        "game": "picnic",
        "spin": dict(zip(("rabbit", "fox"), spin.split(), strict=True)),
        "rules": rules,
        "table": {"string": 3, "tolerance": 0.25, "tiles": tiles} | (table or {}),
        "position": {
            "players": [
                {"colour": colour, "rabbit": rabbit, "fox": fox, "food": list(line)}
                for colour, (rabbit, fox), line in zip(COLOURS, pairs, lines, strict=False)
            ],
            "turn": 0,
            "counters": [list((counters or {}).get(tile, ())) for tile in range(17)],
            "turned": list(turned),
        },
    }


def positions(question):
    return [move["position"] for move in answer(question)["moves"]]


def why(question, proposed, turn=1):
    """Why another question's position cannot follow; None if it can."""
    reply = answer(question | {"proposed": proposed["position"] | {"turn": turn}})
    assert reply["legal"] == ("why" not in reply)
    return reply.get("why")


def random_rules(chance, *names):
    return {name: chance.random() < 0.5 for name in names if chance.random() < 0.8}


def random_lotti(chance):
    """Short tracks are crowded, and their bridges may overlap or end on holes."""
    board = BOARD
    if chance.random() < 0.75:
        finish = chance.choice((4, 6, 8, 10, 14, 30, 60))
        spaces = range(1, finish)
        sites = [[near, far] for near, far in product(spaces, spaces) if near < far]
        holes = chance.sample(spaces, chance.randint(2, max(2, finish // 3)))
        board = {"finish": finish, "holes": holes, "bridges": chance.sample(sites, 2)}
    planks = chance.sample(board["holes"], 2)
    last = board["finish"] - 1 if chance.random() < 0.9 else board["finish"]
    standing = [s for s in range(1, last + 1) if s in planks or s not in board["holes"]]
    players = chance.randint(2, 4)
    spaces = chance.sample(standing + [0] * 2 * players, 2 * players)
    return lotti(
        chance.choice(LOTTI_SPINS),
        *zip(spaces[::2], spaces[1::2], strict=True),
        planks=planks,
        bridge=chance.randrange(2),
        turn=chance.randrange(players),
        board=board,
        **random_rules(chance, "exact_finish", "mole_into_hole", "may_pass"),
    )


def random_spots(chance):
    """Rings, a scatter, or a grid, on which strings touch, line up and have exact lengths."""
    grid = [spot for spot in product(range(-2, 3), repeat=2) if spot != (0, 0)]
    scatter = [(chance.uniform(-3, 3), chance.uniform(-3, 3)) for _ in range(17)]
    return chance.choice((RINGS, scatter, [(0, 0), *chance.sample(grid, 16)]))


def random_picnic(chance):
    players = chance.randint(2, 4)
    tiles = chance.sample([*range(1, 17), *[0] * chance.choice((0, 2, 12))], 2 * players)
    spots = random_spots(chance)
    turned = chance.sample(range(1, 17), chance.choice((0, 3, 8, 14, 15, 15, 16)))
    pile = chance.sample(FOODS * 8, 24)
    counters = {
        tile: [pile.pop() for _ in range(min(len(pile), chance.randint(0, 2)))]
        for tile in range(1, 17)
        if tile not in turned
    }
    food = [[] for _ in range(players)]
    for counter in pile + ["pineapple"] * min(len(turned), chance.choice((0, 1, 2, 2, 2, 3))):
        chance.choice(food).append(counter)
    table = {"string": chance.choice((2, 2.85, 3.5, 5)), "tolerance": chance.choice((0, 0.2, 0.5))}
    if chance.random() < 0.5:
        table["lengths"] = {f: chance.choice((0.1, 0.3, 1.5)) for f in ("carrot", "pineapple")}
    question = picnic(
        *zip(tiles[::2], tiles[1::2], strict=True),
        at=enumerate([spots[0], *chance.sample(spots[1:], 16)]),
        spin=" ".join(chance.choices(KINDS, k=2)),
        food=food,
        counters=counters,
        turned=turned,
        table=table,
        **random_rules(chance, "advanced", "may_pass"),
    )
    question["position"]["turn"] = chance.randrange(players)
    return question

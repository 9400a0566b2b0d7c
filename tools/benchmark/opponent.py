"""How well the box plays, and how long it thinks."""

import time
from collections.abc import Iterator
from random import Random

from companion import games
from companion.core.moves import by_decision
from companion.games import opponent
from tools.simulation import matches
from tools.simulation.listener import by_ear
from tools.simulation.matches import box, duel, first_release, wayward

SHARP_WINS = {"lotti": 0.58, "picnic": 0.54}


def _row(measure: str, figure: float, shown: str, least: float = 0, most: float = 0) -> str:
    met = figure <= most if most else figure >= least
    target = f"{most:g}x or less" if most else f"{least:.0%}"
    return f"| {measure} | {figure:{shown}} | | | {target}: {'met' if met else 'MISSED'} |"


def rows(count: int) -> Iterator[str]:
    child = wayward(box("steady"), 0.5)
    for name, least in SHARP_WINS.items():
        wins, turns = duel(name, child, box("gentle"), count)
        yield _row(f"{name}: a child beats `gentle`", wins, ".1%", 0.5)
        ratio = turns / duel(name, child, box("steady"), count)[1]
        yield _row(f"{name}: that game's length against `steady`'s", ratio, ".2f", most=1.3)
        wins = duel(name, box("sharp"), first_release, count)[0]
        yield _row(f"{name}: `sharp` beats the first release's suggestion", wins, ".1%", least)
        wins = duel(name, by_ear, box("steady"), count)[0]
        yield _row(f"{name}: a listener beats the suggestion", wins, ".1%", 0.4)
    wins = duel("picnic", box("sharp", False), box("steady", False), count)[0]
    yield _row('picnic: `sharp`, if no "try" ever reaches', wins, ".1%", SHARP_WINS["picnic"])


def longest_thought(name: str, count: int) -> float:
    """The most processor time, in seconds, that a choice takes in `count` games of four.

    Listing the moves is not counted.
    """
    game, longest = games.game(name), 0.0

    for seed in range(count):
        chance = Random(seed)
        start = matches.opening(name, chance, players=4)
        for position in matches.play(game, start, [box("sharp")] * 4, chance):
            spin = chance.choice(game.wheel.odds.labels)
            if decisions := by_decision(game.moves(position, spin)):
                began = time.process_time()
                opponent.choose(game, position, decisions, "sharp")
                longest = max(longest, time.process_time() - began)
    return longest

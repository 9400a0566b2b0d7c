"""Whether the box says only what it knows, as judged by families with a real table.

They judge each sentence, map and crown by a table that the box cannot see. They tell all, most or
none of their moves, and in half of the games a child mashes the button and flicks the knob.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice, product

from companion.games import GAME_IDS
from tools.simulation.family import Family, Habits

MISCOUNTS = 0.05
FAMILIES = [
    Habits(has_a_map=has_a_map, tells=tells, mashes=wild, flicks=wild, mends=0.05, taps=taps)
    for has_a_map, tells in ((True, 1), (True, 0.97), (True, 0.8), (True, 0), (False, 0.5))
    for wild, taps in product((0, 0.05), (False, True))
]
ABOUT_THE_WINNER = ("the winner", "turns.wins", "a win is celebrated")


def judged(game: str, games: int, miscounts: float) -> tuple[Counter[str], Counter[str]]:
    """Counts the statements of each kind in so many games, and the false ones among them."""
    made, false = Counter[str](), Counter[str]()
    for seed, habits in enumerate(islice(cycle(FAMILIES), games)):
        family = Family(game, seed, habits._replace(miscounts=miscounts))
        family.play()
        family.finish()
        made, false = made + family.judged, false + family.false
    return made, false


def _row(measure: str, wrong: int, total: int) -> str:
    return f"| {measure} | {wrong} of {total} | | | 0: {'MISSED' if wrong else 'met'} |"


def rows(games: int) -> Iterator[str]:
    for game in GAME_IDS:
        made, false = judged(game, games, 0)
        yield _row(f"False statements, {game}, if nobody miscounts", false.total(), made.total())
        made, false = judged(game, games, MISCOUNTS)
        wrong = max(false[kind] for kind in ABOUT_THE_WINNER)
        yield _row(f"Winners wrong or missed, {game}, with miscounts", wrong, games)
        share = f"{false.total()} of {made.total()}"
        yield f"| False statements, {game}, with miscounts | {share} | | | |"

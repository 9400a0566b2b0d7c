"""Plays the suggested moves on random Lotti boards, to show that they finish.

python -m tools.measure.lotti_boards [--boards 1000]
"""

import argparse
from random import Random
from statistics import median

from companion.core.settings import COLOURS
from companion.games.lotti.position import START, Board, Race, Rules, winners
from companion.games.lotti.rules import moves
from companion.games.lotti.wheel import WHEEL

MOST_TURNS = 5000
SHARES_OF_HOLES = (0.0, 0.2), (0.2, 0.35), (0.35, 0.5), (0.5, 0.65)


def random_board(chance: Random, least: float, most: float) -> Board:
    """Makes a board on which the share of holes lies between `least` and `most`."""
    finish = chance.randint(10, 60)
    spaces = range(1, finish)
    holes = chance.sample(spaces, max(2, int(len(spaces) * chance.uniform(least, most))))
    sites: set[tuple[int, int]] = set()
    while len(sites) < 2:
        near, far = sorted(chance.sample(spaces, 2))
        sites.add((near, far))
    return Board(finish, tuple(sorted(holes)), tuple(sorted(sites)))


def opening(board: Board, players: int, rules: Rules, chance: Random) -> Race:
    planks, rabbits = tuple(sorted(chance.sample(board.holes, 2))), ((START, START),) * players
    return Race(COLOURS[:players], 0, board, rules, rabbits, planks, chance.randrange(2))


def turns_to_finish(race: Race, chance: Random) -> int | None:
    """Plays the suggested moves, and returns how many turns they take; None if too many."""
    labels = WHEEL.odds.labels
    for turn in range(1, MOST_TURNS + 1):
        race = moves(race, chance.choice(labels))[0].after
        if winners(race):
            return turn
    return None


def random_game(chance: Random, least: float, most: float) -> int | None:
    """Plays a random board, with any number of players and any house rules, and counts the
    turns."""
    rules = Rules(*(chance.random() < odds for odds in (0.75, 0.75, 0.25)))
    race = opening(random_board(chance, least, most), chance.randint(2, 4), rules, chance)
    return turns_to_finish(race, chance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=1000, help="for each share of holes")
    boards, chance = parser.parse_args().boards, Random(1)
    print(f"| Holes | Median turns | Longest | Unfinished at {MOST_TURNS:,} |\n|---|---|---|---|")
    for least, most in SHARES_OF_HOLES:
        lengths = [random_game(chance, least, most) for _ in range(boards)]
        ended = [turns for turns in lengths if turns is not None]
        figures = f"{median(ended):.0f} | {max(ended):,} | {boards - len(ended)} of {boards:,}"
        print(f"| {least:.0%} to {most:.0%} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

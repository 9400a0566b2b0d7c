"""Fits the weights by which the box judges a position, and writes the game's `weights.py`.

    python -m tools.make.opponent lotti|picnic [--games 3000] [--rounds 2]

Each round plays games with the weights so far, a few moves at random, and fits a logistic
regression. Its target is the result, blended with the next positions' values to cut the noise.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from companion import games
from companion.core.settings import Strength
from companion.games.lotti.outlook import is_hard
from companion.protocol.game import Game
from tools.measure import lotti_boards
from tools.simulation import matches

WAYWARD = 0.1
"""The share of moves that are made at random."""
BLEND = 0.7
"""The share of a position's target that comes from the target after it, as in TD(lambda)."""
RIDGE, PASSES, NEWTON_STEPS = 1.0, 12, 3
Array = Any


def _opening(name: str, chance: Random) -> Any:
    """Makes an opening position: for Lotti, on a random board if that one is of a usual kind."""
    board = lotti_boards.random_board(chance, 0.1, 0.3)
    suits = not is_hard(board) and 15 <= board.finish <= 45
    return matches.opening(name, chance, board if suits else None)


def _record(game: Game[Any], strength: Strength, chance: Random) -> tuple[Array, float]:
    """Plays one game. Returns the features after each turn, for whoever took it, and the result for
    whoever took the last of those turns."""
    assert game.opponent
    # At a real table, a string that is worth a try may or may not reach.
    seats = [matches.wayward(matches.box(strength, chance.random() < 0.3), WAYWARD)] * 2
    *positions, end = matches.play(game, _opening(game.id, chance), seats, chance)
    rows = [game.opponent.features(each, 1 - each.turn, each.turn) for each in positions]
    won = game.winners(end) or end.colours
    result = 1 / len(won) if end.player in won else 0.0
    return np.array(rows), result


def _targets(values: Array, result: float) -> list[float]:
    """Works out each position's target, backwards from the result.

    The turns alternate, so each position's chance is what the next one's leaves.
    """
    targets = [result]
    for value in reversed(values[1:]):
        targets.append(1 - (BLEND * targets[-1] + (1 - BLEND) * value))
    return targets[::-1]


def fit(records: Sequence[tuple[Array, float]]) -> tuple[float, ...]:
    """Fits the weights by Newton's method, working the targets out afresh in each pass."""
    rows = np.concatenate([each for each, _ in records])
    weights, ridge = np.zeros(rows.shape[1]), RIDGE * np.eye(rows.shape[1])

    def chances(features: Array) -> Array:
        return 1 / (1 + np.exp(-np.clip(features @ weights, -20, 20)))

    for _ in range(PASSES):
        wanted = np.concatenate([_targets(chances(each), result) for each, result in records])
        for _ in range(NEWTON_STEPS):
            got = chances(rows)
            curvature = (rows.T * (got * (1 - got))) @ rows + ridge
            weights += np.linalg.solve(curvature, rows.T @ (wanted - got) - RIDGE * weights)
    return tuple(round(float(weight), 4) for weight in weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games.GAME_IDS)
    parser.add_argument("--games", type=int, default=3000, help="in each round")
    parser.add_argument("--rounds", type=int, default=2)
    options, chance = parser.parse_args(), Random(1)
    game = games.game(options.game)
    for nth in range(options.rounds):
        strength: Strength = "sharp" if nth else "steady"
        weights = fit([_record(game, strength, chance) for _ in range(options.games)])
        assert game.opponent
        game = replace(game, opponent=replace(game.opponent, weights=weights))
    lines = "".join(f"    {weight},\n" for weight in weights)
    heading = f'"""Written by `python -m tools.make.opponent {game.id}`."""'
    path = Path(games.__file__).parent / game.id / "weights.py"
    path.write_text(f"{heading}\n\nWEIGHTS = (\n{lines})\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""A player who knows of a move only what the box says, in English, about each option."""

from random import Random
from typing import Any

from companion.core.moves import Option
from companion.protocol.game import Game
from companion.shipped.words import catalogue
from tools.simulation.matches import Outcomes

LIKING = {
    "wins the game": 9, "stops them": 7, "back to the start": 7, "could win": 6, "a lot": 5,
    "takes the lead": 4, "gets away": 4, "a bit": 3, "changes little": 1, "helps the others": -1,
    "could be pushed": 0, "falls down": -5, "over the bridge": 1, "front": 0.5,
    "two things": 5, "something to eat": 5, "food, but": 3, "maybe a pineapple": 2,
    "food, if": 1, "may not reach": -1, "further from": -1, "pass": -2,
}  # fmt: skip
"""What a child might make of the words. It was set by common sense, not fitted."""


def liking(heard: str) -> float:
    """How good an option sounds."""
    return sum(worth for words, worth in LIKING.items() if words in heard.lower())


def by_ear(game: Game[Any], position: Any, spin: str, chance: Random) -> Outcomes:
    """Chooses what sounds best. The options come in random order, and none is suggested."""
    assert game.by_ear
    moves, depth = list(game.by_ear(position, spin)), 0
    while len({move.decision for move in moves}) > 1:
        options = list(dict.fromkeys(move.choices[depth] for move in moves))
        chance.shuffle(options)
        chosen = max(options, key=lambda option: liking(_spoken(option)))
        moves, depth = [move for move in moves if move.choices[depth] == chosen], depth + 1
    return moves


def _spoken(option: Option) -> str:
    return " ".join(catalogue("en").line(clause).text for clause in option.words)

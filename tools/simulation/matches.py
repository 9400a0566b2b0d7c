"""Two-player games between ways of choosing, with no box around them."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from companion import games
from companion.core.moves import Move, by_decision
from companion.core.settings import COLOURS, Strength
from companion.games import opponent
from companion.games.lotti.documents import STAND_IN, read_board
from companion.games.lotti.position import Board, Race, winners
from companion.games.lotti.position import Rules as LottiRules
from companion.games.picnic import set_up as picnic_set_up
from companion.games.picnic.documents import read_layout
from companion.games.picnic.position import Rules as PicnicRules
from companion.protocol.game import Game
from tools.measure import lotti_boards

Outcomes = Sequence[Move[Any]]
Chooser = Callable[[Game[Any], Any, str, Random], Outcomes]
"""Picks one decision for a position and a spin, and returns its outcomes."""
MOST_TURNS = 1000
BOARDS = (
    read_board(STAND_IN),
    Board(18, (3, 8, 14), ((4, 9), (10, 15))),
    Board(30, (5, 10, 16, 21, 27), ((7, 13), (18, 24))),
    Board(37, (5, 11, 17, 23, 31), ((7, 14), (21, 33))),
)
STRINGS = 2.85, 2.4, 3.4


def opening(name: str, chance: Random, board: Board | None = None, players: int = 2) -> Any:
    """Makes a random opening position of either game, under the usual rules."""
    if name == "lotti":
        return lotti_boards.opening(board or chance.choice(BOARDS), players, LottiRules(), chance)
    table = picnic_set_up.dealt(read_layout({"string": chance.choice(STRINGS)}), chance)
    return picnic_set_up.opening(COLOURS[:players], 0, PicnicRules(), table)


def box(strength: Strength, tries_reach: bool = True) -> Chooser:
    """Chooses as the box does. Without `tries_reach`, a string that is worth a try never
    reaches."""

    def choose(game: Game[Any], position: Any, spin: str, _: Random) -> Outcomes:
        moves = [m for m in game.moves(position, spin) if tries_reach or m.verdict == "yes"]
        return opponent.choose(game, position, by_decision(moves), strength)

    return choose


def wayward(chooser: Chooser, share: float) -> Chooser:
    """Chooses at random for this share of its turns, and else as the given chooser does."""

    def choose(game: Game[Any], position: Any, spin: str, chance: Random) -> Outcomes:
        if chance.random() < share:
            return chance.choice(by_decision(game.moves(position, spin)))
        return chooser(game, position, spin, chance)

    return choose


def first_release(game: Game[Any], position: Any, spin: str, _: Random) -> Outcomes:
    """Chooses the move that the first release suggested, as a yardstick for the box's strengths.

    In Picnic, that is still the suggested move.
    """
    decisions = by_decision(game.moves(position, spin))
    if not isinstance(position, Race):
        return decisions[0]

    def promise(outcomes: Outcomes) -> tuple[float, list[int]]:
        race = outcomes[0].after
        leads = [back + 2 * front for back, front in race.rabbits]
        own = leads.pop(position.turn)
        ahead = [hole for hole in race.open_holes if hole > race.rabbits[position.turn][-1]]
        lead = own - (sum(leads) + max(leads)) / 4
        if winners(race):
            lead += 1000
        return lead, [*ahead, race.board.finish]

    return max(decisions, key=promise)


def play(game: Game[Any], position: Any, seats: Sequence[Chooser], chance: Random) -> Iterator[Any]:
    """Plays a game, and yields the position after each turn. What the table finds is drawn."""
    labels, spins = game.wheel.odds.labels, Random(chance.random())
    for _ in range(MOST_TURNS):
        outcomes = seats[position.turn](game, position, spins.choice(labels), chance)
        position = chance.choices(outcomes, [move.odds for move in outcomes])[0].after
        yield position
        if game.winners(position):
            return


def duel(name: str, one: Chooser, other: Chooser, count: int, seed: int = 0) -> tuple[float, float]:
    """Returns the first chooser's share of wins, with a tie as a half, and a game's mean turns.

    Each opening and run of spins is played twice, with the seats swapped.
    """
    game, wins, turns = games.game(name), 0.0, 0
    for nth in range(count):
        chance, seat = Random(f"{seed} {nth // 2}"), nth % 2
        seats = (other, one) if seat else (one, other)
        positions = list(play(game, opening(name, chance), seats, chance))
        won = game.winners(positions[-1])
        if positions[-1].colours[seat] in won:
            wins += 1 / len(won)
        turns += len(positions)
    return wins / count, turns / count

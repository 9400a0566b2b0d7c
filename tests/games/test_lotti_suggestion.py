from random import Random

import pytest

from companion.games.lotti.documents import STAND_IN, read_board
from companion.games.lotti.outlook import is_hard
from companion.games.lotti.position import Board, Rules
from tools.measure.lotti_boards import opening, random_game, turns_to_finish

ROW_OF_HOLES = Board(25, (1, 3, 5, 6, 7, 8, 17, 21), ((9, 16), (11, 23)))


@pytest.mark.parametrize("players", [2, 4])
def test_the_suggested_moves_cross_a_row_of_holes(players):
    chance = Random(1)
    for _ in range(16):
        assert turns_to_finish(opening(ROW_OF_HOLES, players, Rules(), chance), chance) < 400


def test_they_finish_random_boards():
    chance = Random(1)
    assert all(random_game(chance, 0, 0.35) for _ in range(150))


def test_on_an_ordinary_board_the_suggestion_plays_to_win():
    assert not is_hard(read_board(STAND_IN))

from random import Random

import pytest
from game_questions import lotti

from companion import games
from companion.commands.moves import answer
from companion.core.errors import BadInput
from companion.games.lotti.quick import falls
from tools.measure import lotti_boards
from tools.simulation.matches import box, duel, first_release, opening, play, wayward

SAMPLES = [("lotti", 200), ("picnic", 60)]


@pytest.mark.parametrize(("name", "count"), SAMPLES)
def test_sharp_beats_the_first_releases_suggestion(name, count):
    assert duel(name, box("sharp"), first_release, count)[0] > 0.55


@pytest.mark.parametrize(("name", "count"), SAMPLES)
def test_gentle_lets_a_child_win_without_dragging_the_game_out(name, count):
    child = wayward(box("steady"), 0.5)
    (wins, turns), (_, usual) = (duel(name, child, box(s), count) for s in ("gentle", "steady"))
    assert (wins >= 0.5, turns <= 1.3 * usual) == (True, True)


def test_gentle_never_hops_into_a_hole_by_choice_on_any_board():
    game, chance, avoided = games.game("lotti"), Random(1), 0
    for _ in range(30):
        start = opening("lotti", chance, lotti_boards.random_board(chance, 0.1, 0.35), players=3)
        for race in play(game, start, [box("gentle"), box("sharp"), box("steady")], chance):
            for spin in () if game.winners(race) else ("2", "3"):
                fatal = [falls(move) for move in game.moves(race, spin)]
                avoided += any(fatal) and not all(fatal)
                assert falls(box("gentle")(game, race, spin, chance)[0]) == all(fatal)
    assert avoided > 100


@pytest.mark.parametrize("strength", ["gentle", "steady", "sharp"])
def test_a_question_with_a_strength_is_told_the_move(strength):
    reply = answer({**lotti("2", (5, 22), planks=(13, 22)), "strength": strength})
    assert reply["moves"][reply["chosen"]]["winners"] == ["red"]


def test_an_unknown_strength_is_named():
    with pytest.raises(BadInput, match=r'strength is "sharq"\. Did you mean "sharp"'):
        answer({**lotti("2", (0, 0)), "strength": "sharq"})

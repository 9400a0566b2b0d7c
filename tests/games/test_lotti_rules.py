"""The rulebook, the rulings and the house rules, by example.

Holes are on 4, 9, 13, 18 and 22, and the carrot on 24. Unless a test says otherwise, planks cover
4 and 13, the bridge joins 6 and 11 (its other site is 15 to 20), and Red is to move.
"""

from random import Random

import pytest
from game_driver import drive, opening, turns
from game_questions import BOARD, LOTTI_SPINS, lotti, positions, why

from companion import games
from companion.commands.moves import answer
from companion.protocol.game import Start

GAME = games.game("lotti")
RED, BLUE, GREEN = range(3)


def rabbits(question, player=RED):
    return {tuple(sorted(after["players"][player]["rabbits"])) for after in positions(question)}


def planks(question):
    return {tuple(sorted(after["planks"])) for after in positions(question)}


def passes(question):
    return question["position"] | {"turn": 1} in positions(question)


def test_the_wheel_has_two_three_plank_bridge_and_mole_equally_often():
    assert sorted(GAME.wheel.odds.labels) == sorted(LOTTI_SPINS)
    assert len({sector.weight for sector in GAME.wheel.sectors}) == 1


def untaught(lesson):
    yield from ()
    return BOARD


def test_the_stand_in_board_has_five_holes_and_two_bridge_sites():
    assert GAME.layout.stand_in == BOARD


@pytest.mark.parametrize("colours", [("red", "blue"), ("pink", "red", "white", "green")])
def test_everyone_begins_with_two_rabbits_at_the_start_and_the_chosen_player_begins(colours):
    opened = drive(GAME.set_up(Start(colours, 1, GAME.rules, BOARD, untaught, 0)))
    position = GAME.write(opened)["position"]
    assert position["players"] == [{"colour": colour, "rabbits": [0, 0]} for colour in colours]
    assert position["turn"] == 1


def test_the_planks_begin_on_any_two_holes_and_the_bridge_on_either_site():
    start = Start(("red", "blue"), 0, GAME.rules, BOARD, untaught, 0)
    races = [drive(GAME.set_up(start), Random(seed)) for seed in range(200)]
    holes = BOARD["holes"]
    assert {(race.planks, race.bridge) for race in races} == {
        ((a, b), site) for a in holes for b in holes if a < b for site in (0, 1)
    }


@pytest.mark.parametrize(("turn", "following"), [(0, 1), (1, 2), (2, 0)])
def test_play_goes_round_the_table(turn, following):
    question = lotti("2", (0, 1), (0, 2), (0, 3), turn=turn)
    assert {after["turn"] for after in positions(question)} == {following}


def test_a_two_moves_either_rabbit_two_spaces_on():
    assert rabbits(lotti("2", (1, 14))) == {(3, 14), (1, 16)}


def test_a_three_moves_either_rabbit_three_spaces_on():
    assert rabbits(lotti("3", (2, 14))) == {(5, 14), (2, 17)}


def test_two_rabbits_at_the_start_make_one_move():
    assert len(positions(lotti("2", (0, 0)))) == 1


def test_a_plank_spin_moves_either_plank_to_any_open_hole():
    moved = {(9, 13), (13, 18), (13, 22), (4, 9), (4, 18), (4, 22)}
    assert planks(lotti("plank", (0, 0))) == moved | {(4, 13)}


@pytest.mark.parametrize("spin", ["plank", "bridge"])
def test_a_plank_or_bridge_spin_may_be_one_hop_instead(spin):
    assert rabbits(lotti(spin, (1, 14))) == {(2, 14), (1, 15), (1, 14)}


def test_a_plank_with_a_rabbit_on_it_stays():
    assert planks(lotti("plank", (0, 0), (0, 4))) == {(4, 13), (4, 9), (4, 18), (4, 22)}


@pytest.mark.parametrize("may_pass", [False, True])
def test_with_a_rabbit_on_each_plank_the_player_has_to_hop(may_pass):
    question = lotti("plank", (0, 4), (0, 13), may_pass=may_pass)
    assert (rabbits(question), planks(question)) == ({(1, 4), (0, 5)}, {(4, 13)})


@pytest.mark.parametrize("site", [0, 1])
def test_the_bridge_moves_to_its_other_site_even_from_beside_a_rabbit(site):
    question = lotti("bridge", (6, 15), (11, 20), bridge=site)
    assert question["position"] | {"bridge": 1 - site, "turn": 1} in positions(question)


def test_the_mole_pushes_any_one_rabbit_of_another_player_back_one_space():
    question = lotti("mole", (2, 8), (6, 15), (0, 21))
    assert len(positions(question)) == 3
    assert rabbits(question, RED) == {(2, 8)}
    assert rabbits(question, BLUE) == {(5, 15), (6, 14), (6, 15)}
    assert rabbits(question, GREEN) == {(0, 20), (0, 21)}


def test_rabbits_at_the_start_are_safe_from_the_mole_and_the_turn_passes():
    question = lotti("mole", (0, 5), (0, 0))
    assert positions(question) == [question["position"] | {"turn": 1}]


def test_a_pushed_rabbit_that_runs_out_of_spaces_goes_to_the_start():
    assert rabbits(lotti("mole", (1, 2), (0, 3)), BLUE) == {(0, 0)}


def test_a_rabbit_pushed_onto_an_open_hole_falls():
    assert rabbits(lotti("mole", (0, 0), (0, 10)), BLUE) == {(0, 0)}


def test_a_house_rule_forbids_the_push_into_a_hole_but_not_onto_a_plank():
    assert rabbits(lotti("mole", (0, 0), (5, 10), mole_into_hole=False), BLUE) == {(4, 10)}


def test_occupied_spaces_are_not_counted_whoever_stands_there():
    assert rabbits(lotti("2", (0, 1), (0, 2))) == {(1, 4), (0, 4)}


def test_occupied_spaces_are_not_counted_backwards_either():
    assert rabbits(lotti("mole", (15, 16), (0, 17)), BLUE) == {(0, 14)}


def test_an_open_hole_counts_as_a_space_on_the_way():
    assert rabbits(lotti("2", (0, 17))) == {(2, 17), (0, 19)}


def test_a_rabbit_that_ends_on_an_open_hole_goes_back_to_the_start():
    assert rabbits(lotti("2", (1, 16))) == {(3, 16), (0, 1)}


def test_a_rabbit_may_stop_on_a_plank():
    assert rabbits(lotti("3", (1, 10))) == {(4, 10), (1, 13)}


def test_the_bridge_is_one_step_and_may_be_left_alone():
    assert rabbits(lotti("2", (0, 5))) == {(2, 5), (0, 7), (0, 11)}


def test_the_bridge_can_be_taken_from_its_end():
    assert rabbits(lotti("2", (0, 6))) == {(2, 6), (0, 8), (0, 12)}


def test_the_bridge_can_be_taken_through_occupied_ends():
    assert rabbits(lotti("2", (0, 5), (6, 11))) == {(2, 5), (0, 8), (0, 13)}


def test_the_site_without_the_bridge_is_no_shortcut():
    assert rabbits(lotti("2", (0, 15))) == {(2, 15), (0, 17)}


def test_a_hop_never_takes_the_bridge_backwards_nor_a_push_forwards():
    assert rabbits(lotti("3", (0, 11))) == {(3, 11), (0, 14)}
    assert rabbits(lotti("mole", (0, 0), (0, 6)), BLUE) == {(0, 5)}


@pytest.mark.parametrize(("red", "blue"), [(0, 11), (11, 12)], ids=["from", "through"])
def test_the_mole_may_push_either_way_at_the_far_end_of_the_bridge(red, blue):
    assert rabbits(lotti("mole", (0, red), (0, blue)), BLUE) == {(0, 10), (0, 6)}


def test_the_carrot_counts_as_a_space_and_the_first_rabbit_on_it_wins():
    moves = answer(lotti("3", (0, 21)))["moves"]
    outcomes = [(move["position"]["players"][RED]["rabbits"], move["winners"]) for move in moves]
    assert outcomes == [([0, 24], ["red"]), ([3, 21], [])]


@pytest.mark.parametrize("spin", LOTTI_SPINS)
def test_a_finished_race_has_no_moves(spin):
    assert positions(lotti(spin, (0, 5), (3, 24), may_pass=True)) == []


def test_a_rabbit_that_would_overshoot_cannot_move():
    assert rabbits(lotti("2", (0, 23))) == {(2, 23)}


def test_a_house_rule_lets_a_longer_hop_win():
    assert rabbits(lotti("3", (0, 23), exact_finish=False)) == {(3, 23), (0, 24)}


def test_with_no_legal_move_the_turn_passes():
    question = lotti("3", (21, 23))
    assert positions(question) == [question["position"] | {"turn": 1}]


def test_a_player_who_has_a_move_makes_it_even_into_a_hole():
    assert rabbits(lotti("2", (16, 23))) == {(0, 23)}


@pytest.mark.parametrize("spin", LOTTI_SPINS)
def test_only_a_house_rule_offers_a_pass_beside_a_move(spin):
    assert not passes(lotti(spin, (0, 5), (0, 4)))
    assert passes(lotti(spin, (0, 5), (0, 4), may_pass=True))


@pytest.mark.parametrize(
    ("may_pass", "text"),
    [(False, "A rabbit from the start. Into the first hole."), (True, "Pass this turn.")],
)
def test_a_fall_from_the_start_is_a_pass_only_where_passing_is_allowed(may_pass, text):
    question = lotti("3", (0, 0), (0, 1), planks=(9, 13), may_pass=may_pass)
    assert [move["text"] for move in answer(question)["moves"]] == [text]


def test_the_first_plank_move_opens_the_way_for_a_rabbit_that_is_walled_in():
    question = lotti("plank", (0, 17), planks=(4, 22))
    question["board"] = {**BOARD, "holes": [4, 18, 19, 20, 22]}
    assert {18, 19, 20} & set(positions(question)[0]["planks"])


def test_first_moves_cross_a_row_of_holes_that_is_longer_than_any_hop():
    board = {"finish": 12, "holes": [1, 2, 8, 9, 10], "bridges": [[3, 5], [4, 6]]}
    race = GAME.read(lotti("2", (0, 0), planks=(1, 2), board=board))
    for seed in range(20):
        *_, (_, _, _, last) = turns(GAME, race, Random(seed), most=1000)
        assert GAME.winners(last.after)


def test_the_house_rules_are_as_the_rulebook_has_them_until_they_are_switched():
    assert GAME.rules == {"exact_finish": True, "mole_into_hole": True, "may_pass": False}
    assert GAME.write(opening(GAME, 0))["rules"] == dict.fromkeys(GAME.rules, False)


def to(*pairs, **changes):
    return lotti("", *pairs, **changes)


@pytest.mark.parametrize(
    ("question", "proposed", "rule"),
    [
        (lotti("2", (0, 14)), to((0, 17)), "Wrong count. This spin is 2 hops."),
        (lotti("3", (0, 14)), to((0, 12)), "Wrong count. This spin is 3 hops."),
        (lotti("plank", (0, 14)), to((0, 16)), "This spin is one hop."),
        (lotti("2", (0, 19)), to((0, 24)), "Wrong count."),
        (lotti("2", (0, 15), bridge=0), to((0, 21)), "Wrong count."),
        (lotti("2", (0, 14), (0, 15)), to((0, 16), (0, 15)), "don't count an occupied space"),
        (lotti("2", (0, 16), (0, 17)), to((0, 0), (0, 17)), "don't count an occupied space"),
        (lotti("2", (0, 14), (0, 16)), to((0, 16), (0, 16)), "Two rabbits can't share"),
        (lotti("2", (0, 1), (0, 14)), to((0, 1), (0, 16)), "not your rabbit"),
        (lotti("plank", (0, 4)), to((0, 4), planks=(9, 13)), "plank is in use"),
        (lotti("plank", (0, 4)), to((0, 0), planks=(9, 13)), "plank is in use"),
        (lotti("plank", (0, 0)), to((0, 0), planks=(5, 13)), "a hole of its own"),
        (lotti("plank", (0, 0)), to((0, 0), planks=(13, 13)), "a hole of its own"),
        (lotti("3", (0, 23)), to((0, 24)), "past the finish"),
        (lotti("3", (0, 23)), to((0, 26)), "past the finish"),
        (lotti("2", (0, 16)), to((0, 18)), "open hole goes back to the start"),
        (lotti("2", (0, 0)), to((0, 0), bridge=1), "did not say to move that"),
        (lotti("bridge", (0, 0)), to((0, 0), planks=(9, 13)), "did not say to move that"),
        (lotti("mole", (0, 3), (0, 8)), to((0, 2), (0, 8)), "another player's rabbit, not yours"),
        (lotti("mole", (0, 0), (0, 8)), to((0, 0), (0, 6)), "pushes back one free space"),
        (lotti("mole", (0, 0), (3, 10), mole_into_hole=False), to((0, 0), (0, 3)), "into a hole"),
        (lotti("2", (0, 14)), to((2, 16)), "Only one thing moves"),
        (lotti("bridge", (0, 0)), to((0, 1), bridge=1), "Only one thing moves"),
        (lotti("2", (0, 14)), to((0, 14)), "There is a move that you can make"),
        (lotti("2", (0, 24)), to((2, 24)), "already over"),
    ],
)
def test_a_refusal_names_the_broken_rule(question, proposed, rule):
    assert rule in why(question, proposed)


def test_a_legal_hop_hands_the_turn_on_unless_it_wins():
    assert why(lotti("2", (0, 14)), to((16, 0), planks=(13, 4))) is None
    assert "next player's turn" in why(lotti("2", (0, 14)), to((0, 16)), turn=0)
    assert why(lotti("3", (0, 21)), to((0, 24)), turn=0) is None

"""The rulebook, the rulings and the house rules, by example.

Tiles 1 to 4 are gardens and 5 to 8 mountains. Unless a test says otherwise, the wheel sends Red's
rabbit to a garden or its fox to a mountain, and only the tiles that a test places are in reach.
"""

from collections import Counter
from itertools import product
from math import hypot
from random import Random

import pytest
from game_driver import drive, opening, turns
from game_questions import FOODS, KINDS, picnic, positions, why

from companion import games
from companion.commands.moves import answer

GAME = games.game("picnic")
GARDEN, MOUNTAIN, FOREST = {1: (2, 0)}, {5: (0, 2)}, {9: (-2, 0)}


def places(question):
    return {(p["players"][0]["rabbit"], p["players"][0]["fox"]) for p in positions(question)}


def finds(question, tile=1):
    """For each move: Red's food, what is left on the tile, and whether that is turned."""
    return sorted(
        (after["players"][0]["food"], after["counters"][tile], tile in after["turned"])
        for after in positions(question)
    )


def winners(question):
    return sorted(move["winners"] for move in answer(question)["moves"])


def offered(question):
    """What the box asks about on arrival, where a counter may be unknown."""
    return {move.choices[-1].id for move in GAME.moves(GAME.read(question), "garden mountain")}


def test_the_wheel_has_all_sixteen_pairs_equally_often():
    assert sorted(GAME.wheel.odds.labels) == sorted(map(" ".join, product(KINDS, KINDS)))
    assert len({sector.weight for sector in GAME.wheel.sectors}) == 1


def test_four_tiles_of_each_kind_lie_at_random_round_the_picnic():
    deals = {opening(GAME, seed).table.kinds for seed in range(10)}
    assert len(deals) == 10
    for kinds in deals:
        assert (kinds[0], Counter(kinds[1:])) == ("picnic", dict.fromkeys(KINDS, 4))


def test_the_eight_far_tiles_start_with_two_counters_and_the_near_ones_with_one():
    outing = opening(GAME, 0)
    radii = (round(hypot(*spot), 6) for spot in outing.table.spots)
    laid = Counter(zip(radii, map(len, outing.counters), strict=True))
    assert laid == {(0, 0): 1, (1.6, 1): 8, (2.6, 2): 8}
    assert (outing.table.string, outing.table.tolerance) == (2.85, 0.2)


def test_every_pair_starts_on_the_picnic_with_no_food_and_no_tile_is_turned():
    outing = opening(GAME, 11)
    assert (outing.pairs, outing.food, outing.turned) == (((0, 0),) * 4, ((),) * 4, ())


@pytest.mark.parametrize(("turn", "following"), [(0, 1), (1, 2), (2, 0)])
def test_play_goes_round_the_table(turn, following):
    question = picnic((0, 0), (0, 0), (0, 0), at=GARDEN)
    question["position"]["turn"] = turn
    assert {after["turn"] for after in positions(question)} == {following}


def test_one_of_the_two_animals_goes_to_a_tile_of_the_kind_spun_for_it():
    at = GARDEN | MOUNTAIN | FOREST | {2: (0, -2)}
    assert places(picnic(at=at)) == {(1, 0), (2, 0), (0, 5)}
    assert places(picnic(at=at, spin="forest garden")) == {(9, 0), (0, 1), (0, 2)}


def test_the_string_is_measured_from_the_partner_and_not_from_the_animal_that_moves():
    assert places(picnic((0, 9), at=GARDEN | FOREST | {2: (-4, 0)})) == {(2, 9)}


@pytest.mark.parametrize("pairs", [[(0, 0), (1, 0)], [(0, 0), (0, 1)], [(0, 1)], [(1, 0)]])
def test_a_tile_holds_one_animal_so_with_every_target_taken_the_turn_is_over(pairs):
    question = picnic(*pairs, at=GARDEN, counters={1: ["apple"]})
    assert positions(question) == [question["position"] | {"turn": 1}]


def test_with_a_string_in_the_way_the_turn_is_over():
    question = picnic((0, 0), (9, 10), at=GARDEN | {9: (1, -1.5), 10: (1, 1.5)})
    assert positions(question) == [question["position"] | {"turn": 1}]


def test_the_player_takes_one_counter_of_their_choice():
    assert finds(picnic(at=GARDEN, counters={1: ["carrot", "apple"]})) == [
        (["apple"], ["carrot"], False),
        (["carrot"], ["apple"], False),
    ]


def test_two_counters_of_one_food_make_one_move():
    assert finds(picnic(at=GARDEN, counters={1: ["apple"] * 2})) == [(["apple"], ["apple"], False)]


def test_taking_the_last_counter_does_not_turn_the_tile():
    assert finds(picnic(at=GARDEN, counters={1: ["apple"]})) == [(["apple"], [], False)]


@pytest.mark.parametrize("turned", [[], range(2, 16)], ids=["first", "fifteenth"])
def test_an_empty_tile_is_turned_for_good_and_may_always_show_a_pineapple_or_none(turned):
    assert finds(picnic(at=GARDEN, turned=turned)) == [([], [], True), (["pineapple"], [], True)]


def test_a_turned_tile_keeps_its_kind_and_gives_nothing():
    question = picnic(at=GARDEN, turned=[1], food=[[], ["pineapple"]])
    assert (places(question), finds(question)) == ({(1, 0)}, [([], [], True)])


@pytest.mark.parametrize(
    ("advanced", "spin", "foods"),
    [
        (False, "garden mountain", {"apple", "carrot", "watermelon"}),
        (False, "mountain garden", {"apple", "carrot", "watermelon"}),
        (True, "garden mountain", {"apple", "carrot"}),
        (True, "mountain garden", {"apple", "watermelon"}),
    ],
)
def test_in_the_advanced_game_carrots_are_for_rabbits_and_melons_for_foxes(advanced, spin, foods):
    at, counters = GARDEN | {2: (0, -2)}, {1: ["carrot", "watermelon"], 2: ["apple"]}
    question = picnic(at=at, counters=counters, spin=spin, advanced=advanced)
    assert {food for line, _, _ in finds(question) for food in line} == foods


@pytest.mark.parametrize("spin", ["garden mountain", "mountain garden"])
def test_in_the_advanced_game_either_animal_may_find_a_pineapple(spin):
    assert (["pineapple"], [], True) in finds(picnic(at=GARDEN, spin=spin, advanced=True))


def test_an_animal_that_finds_only_forbidden_food_stays_and_takes_and_turns_nothing():
    question = picnic(at=GARDEN, counters={1: ["watermelon"]}, advanced=True)
    assert (places(question), finds(question)) == ({(1, 0)}, [([], ["watermelon"], False)])


def test_a_pass_is_offered_when_no_move_is_sure_and_is_itself_sure():
    moves = answer(picnic(at={1: (3, 0)}, turned=[1]))["moves"]
    assert [(m["position"]["players"][0]["rabbit"], m["verdict"]) for m in moves] == [
        (1, "try"),
        (0, "yes"),
    ]


def test_only_a_house_rule_offers_a_pass_beside_a_sure_move():
    at = GARDEN | {2: (3, 0)}
    assert places(picnic(at=at)) == {(1, 0), (2, 0)}
    assert places(picnic(at=at, may_pass=True)) == {(1, 0), (2, 0), (0, 0)}


def test_the_third_pineapple_ends_the_game_and_the_longest_line_wins_whoever_found_it():
    question = picnic(at=GARDEN, turned=[2, 3], food=[[], ["pineapple"] * 2])
    assert winners(question) == [[], ["blue"]]


def test_the_game_also_ends_when_all_sixteen_tiles_are_turned_and_a_tie_is_shared():
    question = picnic(at=GARDEN, turned=range(2, 17), food=[[], ["apple"]])
    assert winners(question) == [["blue"], ["red", "blue"]]


@pytest.mark.parametrize(
    ("lengths", "expected"),
    [
        ({}, ("blue",)),
        ({"carrot": 3.5}, ("red",)),
        ({"carrot": 0.3, "apple": 0.1}, ("red", "blue")),
    ],
)
def test_a_line_is_as_long_as_its_counters_together(lengths, expected):
    food = [["carrot"], ["apple"] * 3]
    question = picnic(turned=range(1, 17), food=food, table={"lengths": lengths})
    assert GAME.winners(GAME.read(question)) == expected


def test_the_family_says_whose_line_is_longest_with_the_estimate_first():
    outing = GAME.read(picnic(food=[[], ["apple"]]))
    assert drive(GAME.score(outing)) == ("blue",)
    said = {drive(GAME.score(outing), Random(seed)) for seed in range(30)}
    assert said == {("red",), ("blue",), ("red", "blue")}


def test_a_finished_game_has_no_moves():
    assert positions(picnic(at=GARDEN, turned=[2, 3, 4], food=[["pineapple"] * 3])) == []


def test_an_unknown_counter_can_only_be_a_food_of_which_fewer_than_eight_are_known():
    counters = {1: ["unknown"], 2: ["apple"]}
    assert offered(picnic(at=GARDEN, counters=counters, food=[["apple"] * 6])) == set(FOODS)
    question = picnic(at=GARDEN, counters=counters, food=[["apple"] * 7, ["carrot"] * 8])
    assert offered(question) == {"watermelon"}


@pytest.mark.parametrize(
    ("counters", "melons_won", "expected"),
    [
        (["unknown"], 7, {"apple", "carrot", "nothing"}),
        (["unknown"], 8, {"apple", "carrot"}),
        (["unknown", "unknown"], 7, {"apple", "carrot"}),
        (["apple", "unknown"], 0, {"apple", "carrot"}),
    ],
)
def test_taking_nothing_is_offered_if_all_could_be_forbidden(counters, melons_won, expected):
    food = [["watermelon"] * melons_won]
    assert offered(picnic(at=GARDEN, counters={1: counters}, food=food, advanced=True)) == expected


@pytest.mark.parametrize("seed", range(24))
def test_every_move_conserves_the_counters_known_or_not(seed):
    chance, question = Random(seed), GAME.write(opening(GAME, seed))
    if seed >= 12:
        pile = chance.sample(FOODS * 8, 24)
        for lying in question["position"]["counters"]:
            lying[:] = [pile.pop() for _ in lying]
    for before, _, moves, _ in turns(GAME, GAME.read(question), chance, most=150, whim=0.5):
        for after in (move.after for move in moves):
            count = Counter(item for place in after.food + after.counters for item in place)
            assert count.total() - count["pineapple"] == 24
            assert max(count[food] for food in FOODS) <= 8
            assert count["pineapple"] <= min(3, len(after.turned))
            assert set(before.turned) <= set(after.turned)
            assert not any(after.counters[tile] for tile in after.turned)


NEAR = GARDEN | MOUNTAIN | FOREST
FENCE = {2: (0, -2), 10: (-1.5, -1), 11: (1.5, -1), 3: (3.3, 0)}
APPLE, MELON = {1: ["apple"]}, {1: ["watermelon"]}


@pytest.mark.parametrize(
    ("question", "proposed", "reason"),
    [
        (picnic((0, 0), (1, 0), at=NEAR), picnic((1, 0), (1, 0)), "occupied"),
        (picnic(at=NEAR | FENCE), picnic((3, 0), turned=[3]), "too far"),
        (picnic((0, 0), (10, 11), at=FENCE), picnic((2, 0), (10, 11)), "blue string is in the way"),
        (picnic(at=NEAR), picnic((5, 0), turned=[5]), "wrong kind of tile. Rabbit to the garden."),
        (picnic(at=NEAR), picnic((0, 1), turned=[1]), "wrong kind of tile. Fox to the mountain."),
        (picnic((9, 0), at=NEAR), picnic((0, 0)), "Nobody goes back to the picnic"),
        (picnic(at=NEAR), picnic((0, 0), (1, 0), turned=[1]), "not your animal"),
        (picnic(at=NEAR), picnic((1, 5), turned=[1, 5]), "Only one thing moves"),
        (picnic(at=NEAR), picnic(), "There is a move that you can make"),
        (picnic(at=NEAR), picnic((1, 0)), "turn the tile over"),
        (picnic(at=NEAR, counters=APPLE), picnic((1, 0), counters=APPLE), "Take one counter"),
        (picnic(at=NEAR, counters=APPLE), picnic((1, 0), food=[["carrot"]]), "Take one counter"),
        (picnic(at=NEAR), picnic((1, 0), food=[["apple"] * 9]), "not have that much food"),
        (
            picnic(at=NEAR, counters=MELON, advanced=True),
            picnic((1, 0), food=[["watermelon"]]),
            "only foxes take watermelons",
        ),
    ],
)
def test_a_refusal_gives_its_reason(question, proposed, reason):
    assert reason in why(question, proposed)


def test_at_the_table_a_player_who_cannot_move_is_believed_but_no_other_refusal_is_waived():
    outing = GAME.read(picnic(at=NEAR))
    assert GAME.judge(outing, "garden mountain", outing.next_turn()).on_trust
    strayed = outing.with_animal(0, 0, 9).next_turn()
    assert not GAME.judge(outing, "garden mountain", strayed).on_trust

from itertools import product
from random import Random

import pytest

from companion.core.fairness import ResultCount, chance_of_three_in_a_row, judge
from companion.core.records import Draw, Odds
from tools.measure.audit import (
    accused,
    ever_accused,
    odds_of,
    spun,
    spun_with_changes,
    spun_without_repeats,
)

LOTTI = Odds(("2", "3", "plank", "bridge", "mole"), (1,) * 5)


def verdict(draws):
    (audit,) = judge(iter(draws))
    return audit.verdict


def test_no_spins_give_no_audits():
    assert judge([]) == []


def test_six_moles_running_from_the_start_are_suspect_but_five_are_too_few():
    assert verdict([Draw("lotti", LOTTI, 4)] * 5) == "too-few"
    assert verdict([Draw("lotti", LOTTI, 4)] * 6) == "suspect"


def test_one_game_is_too_few_to_call_fair_and_five_are_enough():
    draws = spun(Random(1), [1] * 5, 200)
    assert (verdict(draws[:40]), verdict(draws)) == ("too-few", "fair")


def test_each_spin_is_judged_by_its_own_odds_and_each_game_by_itself():
    before, after = Odds(("a", "b"), (9, 1)), Odds(("b", "c", "b", "d"), (1, 2, 1, 0))
    first = [Draw("ours", before, 0)] * 90 + [Draw("ours", before, 1)] * 10
    second = [Draw("ours", after, sector) for sector in (0, 1, 2, 1)] * 75
    ours, lotti = judge([*first, *[Draw("lotti", LOTTI, 4)] * 20, *second])
    assert ours.rows == (
        ResultCount("a", 90, 90),
        ResultCount("b", 160, 160),
        ResultCount("c", 150, 150),
    )
    assert (ours.spins, ours.verdict, ours.longest_streak) == (400, "fair", 90)
    assert (lotti.game, lotti.verdict) == ("lotti", "suspect")


def test_a_result_that_was_off_the_wheel_is_suspect_at_once():
    assert verdict([Draw("game", odds_of([1, 1, 0]), 2)]) == "suspect"


def test_one_lucky_sliver_is_no_accusation():
    odds = odds_of([500, 500, 1])
    assert verdict([Draw("game", odds, sector) for sector in (2, 0, 1)]) == "too-few"


@pytest.mark.parametrize(
    ("weights", "truly", "spins"),
    [
        ([1] * 5, [1, 1, 1, 1, 2], 600),
        ([1] * 5, [1, 1, 1, 1, 0], 80),
        ([1, 1, 4], [1, 1, 1], 150),
        ([1] * 16, [2] * 4 + [1] * 12, 1000),
        ([1] * 200, [2] * 56 + [1] * 144, 5000),
        ([1] * 200, [1] * 100 + [0] * 100, 500),
    ],
    ids=["doubled", "missing", "weights ignored", "one hand", "modulo", "half of 200"],
)
def test_loaded_wheels_are_caught(weights, truly, spins):
    assert all(accused(spun(Random(seed), weights, spins, truly)) for seed in range(5))


def test_without_repeats_the_order_gives_a_loaded_wheel_away_though_the_counts_are_even():
    assert accused(spun_without_repeats(Random(1), [1] * 6, 240, truly=[9, 1, 1, 1, 1, 1]))
    assert verdict(spun_without_repeats(Random(1), [1] * 20, 2000)) == "fair"


@pytest.mark.parametrize("spin", [spun, spun_with_changes, spun_without_repeats])
def test_fair_wheels_are_not_accused_when_asked_after_every_game(spin):
    journals = (spin(Random(seed), [1] * 5, 400) for seed in range(101))
    assert sum(map(ever_accused, journals)) <= 1


def test_the_exact_chance_of_a_false_alarm_in_short_journals_is_within_the_bound():
    odds, waiting, alarm = odds_of([1, 3]), {(0, 0): 1.0}, 0.0
    for _ in range(80):
        onward = {}
        for (a, b), chance in waiting.items():
            onward[a + 1, b] = onward.get((a + 1, b), 0) + chance / 4
            onward[a, b + 1] = onward.get((a, b + 1), 0) + chance * 3 / 4
        for a, b in list(onward):
            if accused([Draw("game", odds, 0)] * a + [Draw("game", odds, 1)] * b):
                alarm += onward.pop((a, b))
        waiting = onward
    assert 0.001 < alarm < 0.005


def test_the_chance_of_a_streak_matches_counting_every_game():
    games = ["".join(game) for game in product("aab", repeat=7)]
    counted = sum("aaa" in game or "bbb" in game for game in games) / len(games)
    assert chance_of_three_in_a_row([2 / 3, 1 / 3], 7) == pytest.approx(counted)

from collections import defaultdict
from itertools import product
from random import Random

import pytest

from companion import games
from companion.core.phrases import spell
from companion.shipped.words import catalogue, languages
from tests.flows.matches import outing, rabbits, race
from tools.benchmark.pace import speaking_seconds
from tools.simulation import matches
from tools.simulation.listener import by_ear
from tools.simulation.simulator import Table

BY_EAR = {"input": {"red": {"by_ear": True}}}


def test_each_option_names_the_piece_and_what_it_gains_or_risks():
    table = race(red=(2, 7), **BY_EAR)
    table.spin("2")
    assert sorted(table.labels[:2]) == [
        "Back rabbit. Helps you a bit.",
        "Front rabbit. Falls down a hole.",
    ]
    table = race(red=(0, 7), **BY_EAR)
    table.spin("3")
    assert "Front rabbit. Could be pushed into a hole." in table.labels


def test_of_two_options_that_help_alike_one_is_the_better():
    table = race(red=(0, 1), yellow=(0, 20), **BY_EAR)
    table.spin("2")
    assert len([label for label in table.labels if "Helps you a bit." in label]) == 2
    assert len([label for label in table.labels if label.endswith("A better move.")]) == 1


def test_a_move_says_where_it_has_landed():
    table = race(red=(0, 1), **BY_EAR)
    table.spin("2")
    table.choose("red-1-3")
    assert "2. Before the first hole. It is the next space." in table.heard()
    table.spin("2")  # The listener hears where the others land, too.
    assert "2. Before the first hole. It is 2 spaces ahead." in table.heard()


def test_how_am_i_doing_is_in_every_list_and_repeats_the_spin():
    table = race(red=(2, 7), yellow=(0, 10), **BY_EAR)
    table.spin("plank")
    table.choose("plank-4")
    table.browse_to("how-am-i-doing")
    table.heard()
    table.press("knob")
    assert table.heard().startswith(
        "Yellow is in the lead. By 3. Spaces to the carrot: 17. You spun: Plank!"
    )
    assert table.offered[0].startswith("hole-")


@pytest.mark.parametrize("start", [race, outing])
def test_the_answer_takes_under_eight_seconds(start):
    table = start(**BY_EAR)
    while len(table.events("spin")) < 21 or "how-am-i-doing" not in table.offered:
        table.press()
    table.browse_to("how-am-i-doing")
    table.effects.clear()
    table.press("knob")
    answer = next(effect.lines for effect in table.effects if hasattr(effect, "lines"))
    assert 3 < speaking_seconds(answer) < 8


def test_questions_that_need_eyes_go_to_the_table():
    table = outing(counters={1: []}, **BY_EAR)
    table.spin("garden forest")
    table.choose("rabbit-1")
    assert "Can someone look? Turn the tile over." in table.heard()


def test_every_change_of_the_lead_is_told():
    table = race(red=(0, 1), yellow=(0, 2), **BY_EAR)
    table.spin("bridge")
    table.choose("red-1-3")
    assert "Red takes the lead!" in table.heard()


@pytest.mark.parametrize("name", games.GAME_IDS)
def test_no_two_options_end_alike_and_none_takes_much_over_four_seconds(name):
    game, chance, longest = games.game(name), Random(1), 0
    for _ in range(4):
        seats = [matches.wayward(by_ear, 0.5)] * 3
        for position in matches.play(game, matches.opening(name, chance, players=3), seats, chance):
            spin = chance.choice(game.wheel.odds.labels)
            moves = game.by_ear(position, spin)
            assert [move.after for move in moves] == [m.after for m in game.moves(position, spin)]
            lists = defaultdict(set)
            for move in moves:
                for depth, option in enumerate(move.decision):
                    lists[move.choices[:depth]].add(option)
            for options, language in product(lists.values(), languages()):
                endings = {spell(o.words, language, catalogue)[-1].text for o in options}
                assert len(endings) == len(options)
            for option in (choice for move in moves for choice in move.choices):
                longest = max(longest, speaking_seconds(spell(option.words, "en", catalogue)))
    assert 2 < longest < 4.8


@pytest.mark.parametrize(("name", "count"), [("lotti", 200), ("picnic", 80)])
def test_a_listener_holds_their_own_against_the_suggestion(name, count):
    assert matches.duel(name, by_ear, matches.box("steady"), count)[0] >= 0.4


def mash(table, chance, switches):
    for _ in range(6000):
        if table.events("over"):
            return True
        table.tap(chance.choice(switches), chance.choice((0.05, 0.3, 1.5)))
        table.wait(chance.choice((0.1, 0.6, 1, 3, 9, 25)))
    return False


WAYS = [
    {"play_only": True},
    {"red": {"play_only": True}},
    {"play_only": True, "mode": "auto-scan", "moves": "best-two"},
    {"play_only": True, "mode": "step-scan", "moves": "best-two"},
    {"play_only": True, "mode": "two-switch", "moves": "best-two"},
]


def test_of_a_hundred_players_who_press_at_random_none_reaches_the_menu_and_all_finish():
    for seed in range(100):
        way, pace = WAYS[seed % len(WAYS)], ("guided", "quick")[seed // 10 % 2]
        settings = {"game": games.GAME_IDS[seed % 2], "input": way, "referee": {"pace": pace}}
        table = Table(seed, knob_seen=False, play="referee", **settings)
        switches = ["button", "jack2"] if way.get("mode") == "two-switch" else ["button"]
        assert mash(table, Random(seed), switches), seed
        offered = {item["id"] for items in table.events("choices", "items") for item in items}
        assert not {"menu", "undo", "shut-down", "cannot"} & offered, seed


def test_play_only_picks_between_the_best_two():
    table = race(red=(2, 7), input={"play_only": True, "moves": "best-two"})
    table.spin("plank")
    table.wait(25)
    assert set(table.events("focus", "index")) == {0, 1}


def test_a_grown_up_keeps_the_knob_and_the_back_button_while_the_child_mashes():
    table = race(input={"red": {"play_only": True}})
    table.spin("2")
    table.menu()
    table.browse_to("undo")
    for _ in range(5):
        table.press()
    assert rabbits(table, "red") == [0, 2]
    table.press("key:k")
    assert rabbits(table, "red") == [0, 0]

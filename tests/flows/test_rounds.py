"""Decks, rounds with no repeats, several hands and dice that are kept, as a table meets them."""

import itertools
from collections import Counter
from functools import partial

import msgspec
import pytest
from msgspec.structs import replace

from companion.core.chance import Round, draws_of, source_of_chance
from companion.core.fairness import judge
from companion.core.notices import Notice
from companion.core.phrases import say
from companion.core.records import Odds, Record, sector_ids
from companion.protocol.scene import Count
from tools.screens.small import own_wheel
from tools.simulation.simulator import Table

NAMES = ["Owl", "Fox", "Hare", "Mole", "Wren", "Toad", "Vole", "Newt"]
TURNS = {"play": "turns", "players": ["red", "blue"]}


def class_list(names=NAMES, takes="sector"):
    return replace(own_wheel("Class", names), takes=takes)


def with_wheel(wheel, **settings):
    return Table(wheels=[wheel], game=wheel.id, **settings)


def draw(table, count):
    table.reports.clear()
    for _ in range(count):
        table.press()
    return table.events("spin", "result")


def test_no_repeats_from_the_menu_is_for_that_wheel_alone_and_shows():
    table = with_wheel(class_list(takes=""))
    table.menu("settings", "no-repeats", "on", "back", "back")
    assert sorted(draw(table, 8)) == sorted(NAMES)
    assert table.scene.counts == (Count("no-repeats", 0),)
    table.menu("game", "all-dice", "die")
    throws = draw(table, 60)
    assert any(len(set(throws[first : first + 6])) < 6 for first in range(0, 60, 6))
    assert table.scene.counts == ()


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    "edit", [lambda names: names[1:], lambda names: [*names, "Lynx"], lambda names: names[::-1]]
)
def test_a_round_goes_on_when_the_list_is_edited(edit, restart):
    table, names = with_wheel(class_list()), edit(NAMES)
    waiting = set(names) - set(draw(table, 6))
    files = replace(table.snapshot, wheels={"Class.txt": class_list(names)})
    if restart:
        table.restart(files=files)
    else:
        table.reload(files)
    assert set(draw(table, len(waiting))) == waiting


def test_two_children_with_one_name_each_come_up_once():
    table = with_wheel(class_list(["Owl", "Owl", "Fox"]))
    assert sorted(draw(table, 3)) == ["Fox", "Owl", "Owl"]


def test_the_end_of_a_round_is_said_and_the_next_does_not_open_with_the_same_name():
    table, last = with_wheel(class_list(NAMES[:3])), None
    for _ in range(40):
        names = draw(table, 2)
        assert "new round" not in table.heard()
        names += draw(table, 1)
        assert (sorted(names), names[0] != last) == (sorted(NAMES[:3]), True)
        assert table.heard().endswith("A new round begins.")
        last = names[-1]


def test_the_name_that_opens_a_round_has_fair_odds_among_the_others():
    closed, chance = (
        Round(Odds(("a", "b", "c"), (1, 3, 5), (), "sector"), (0, 1, 2)),
        source_of_chance(1),
    )
    firsts = Counter(closed.spin(chance).sectors[0] for _ in range(4000))
    assert (firsts[2], firsts[1] / 4000) == (0, pytest.approx(0.75, abs=0.03))


def test_a_round_of_version_1_goes_on():
    wheel = class_list(NAMES[:4])
    spin = Record("spin", wheel.id, "spinner", {"sector": 1}, Odds(wheel.odds.labels, (0, 1, 1, 1)))
    assert set(draw(with_wheel(wheel, journal=[spin]), 2)) == {"Hare", "Mole"}


@pytest.mark.parametrize("way", [("someone-won", "red"), ("new-game",)])
def test_a_new_game_has_a_full_bag_even_after_a_power_cut(way):
    table = with_wheel(class_list(takes="card"), **TURNS)
    draw(table, 5)
    table.menu(*way)
    assert table.scene.counts == (Count("deck", 8),)
    table.restart()
    assert sorted(draw(table, 8)) == sorted(NAMES)


def test_a_deck_is_dealt_out_across_power_cuts_and_then_reshuffled():
    table, cards = Table(game="colour-cards"), []
    for left in range(51, -1, -1):
        cards += draw(table, 1)
        assert table.scene.counts == (Count("deck", left),)
        table.restart()
        table.settle()
    assert "shuffle" in table.heard()
    assert [Counter(cards)[card] for card in ("red", "double-blue", "cake")] == [6, 2, 1]
    draw(table, 1)
    assert table.scene.counts == (Count("deck", 51),)


def test_the_menu_lists_what_was_drawn_in_order_and_takes_draws_back_with_the_turn():
    table = Table(game="bingo", **TURNS)
    balls = draw(table, 5)
    table.menu("drawn")
    assert table.labels[:-1] == [f"{ball}." for ball in sorted(balls, key=int)]
    table.choose("back", "take-back")
    table.menu("take-back")
    table.restart()
    assert (table.scene.counts, table.last["turn"]["player"]) == ((Count("deck", 72),), "blue")
    assert set(draw(table, 72)) == set(map(str, range(1, 76))) - set(balls[:3])


def test_the_lock_hides_what_would_buy_another_draw():
    table = Table(game="bingo", lock=True)
    table.press()
    table.press("back")
    assert {"drawn", "take-back", "leave-out"} & set(table.offered) == {"drawn"}


def test_absent_children_are_left_out_until_tomorrow():
    table = with_wheel(class_list(NAMES[:4], takes=""))
    table.menu("leave-out", "Owl", "Fox", "Hare")
    assert "at least two" in table.heard()
    table.choose("done")
    assert set(draw(table, 30)) == {"Hare", "Mole"}
    table.restart(interrupted=False)
    assert "still left out" in table.heard()
    assert set(draw(table, 30)) == {"Hare", "Mole"}
    table.today = "2001-01-02"
    assert set(draw(table, 40)) == set(NAMES[:4])


def test_a_spin_among_200_names_stores_the_names_only_once():
    table = with_wheel(class_list([f"A child with a long name, number {n}" for n in range(200)]))
    draw(table, 200)
    spins = [record for record in table.journal if record.kind == "spin"]
    assert len({spin.odds for spin in spins}) == 1
    assert max(len(msgspec.json.encode(spin.fields)) for spin in spins) < 800


def test_a_six_goes_again_even_after_a_power_cut():
    table = Table(game="six-again", **TURNS)
    table.spin("6")
    assert table.heard().endswith("Red, it's your turn again!")
    table.restart()
    table.spin("5")
    assert table.events("turn", "player") == ["red", "red", "red", "blue"]


def test_doubles_are_remarked_on():
    table = Table(game="dice")
    table.spin("3 3")
    assert table.heard().endswith("Doubles! That makes 6.")


def test_hands_with_different_dials_each_land_on_their_own():
    table = Table(game="hands-and-feet")
    for _ in range(12):
        table.settle()
        table.tap()
        table.wait(1.8)
        pointed = [
            face.name
            for dial in table.scene.body.parts()
            for face, (begin, end) in zip(dial.faces, dial.slices, strict=True)
            if begin < dial.angles[0] % 1 < end
        ]
        table.settle()
        assert [face.name for face in table.scene.body.faces] == pointed
        assert [name.key == "colour" for name in pointed] == [False, True]


def test_kept_dice_stay_and_a_power_cut_buys_no_fourth_throw():
    table = Table(game="five-dice", **TURNS)
    table.press()
    table.choose("hand-1", "hand-4", "throw")
    table.restart()
    assert table.heard().count("Here is the last spin") == 1
    assert "Put it back" in table.labels[4]
    table.choose("hand-4", "hand-2", "throw")
    first, second, _, third = (dice.split("\t") for dice in table.events("spin", "result"))
    assert (second[0], second[3], third[:2]) == (first[0], first[3], second[:2])
    table.restart()
    assert table.last["turn"]["player"] == "blue"
    assert [len(draws_of(r)) for r in table.journal if r.kind == "spin"] == [5, 3, 3]


def test_keeping_all_the_dice_ends_the_turn_for_good():
    table = Table(game="five-dice", **TURNS)
    table.press()
    table.choose("all")
    table.restart()
    assert ("choices" in table.last, table.last["turn"]["player"]) == (False, "blue")


def test_one_switch_keeps_a_die_and_reaches_the_menu():
    table = Table(game="five-dice", knob_seen=False, input={"mode": "auto-scan"})
    table.press()
    for wanted in ("hand-2", "throw", "menu"):
        assert table.wait(120, partial(lambda id: table.focused == id, wanted))
        table.wait(0.6)
        table.press()
    assert [r.fields.get("kept") for r in table.journal if r.kind == "spin"] == [None, [1]]
    assert "shut-down" in table.offered


def test_the_box_throws_its_own_dice_and_hands_the_turn_back():
    table = Table(
        game="five-dice", people={"bot": {"colour": "blue", "strength": "steady"}}, **TURNS
    )
    table.press()
    table.choose("all")
    throws = [r.fields for r in table.journal if r.fields.get("by_box")]
    first = throws[0]["result"].split("\t")
    assert {first.count(first[hand]) for hand in throws[1]["kept"]} == {
        max(Counter(first).values())
    }
    assert table.last["turn"]["player"] == "red"


def test_a_wheel_calls_by_itself_from_one_press_to_the_next():
    table = Table(game="hands-and-feet", shutdown_minutes=1)
    table.menu("by-itself", "5")
    table.wait(30)
    assert table.events("spin") == []
    table.press()
    table.wait(400)
    times = table.events("spin")
    assert all(7 < b - a < 10 for a, b in itertools.pairwise(times))
    assert (len(times) > 40, table.scene.dim) == (True, False)
    table.press()
    table.reports.clear()
    table.wait(50)
    assert table.events("spin") == []


def test_calling_stops_when_the_bag_is_empty_or_the_room_is():
    for game, spins in (("bingo", 75), ("die", 201)):
        table = Table(game=game)
        table.menu("by-itself", "3")
        table.press()
        table.wait(4000)
        assert len(table.events("spin")) == spins


@pytest.mark.parametrize("game", ["colour-cards", "hands-and-feet", "five-dice"])
def test_the_audit_judges_each_draw_by_the_odds_that_it_had(game):
    table = Table(game=game, spin={"seconds": 0})
    draw(table, 600)
    audits = judge(each for record in table.journal for each in draws_of(record))
    assert [audit.verdict for audit in audits] == ["fair"] * (2 if game == "hands-and-feet" else 1)
    for audit in audits:
        assert sum(row.expected for row in audit.rows) == pytest.approx(audit.spins)


def test_the_audit_catches_a_deck_that_is_never_shuffled():
    table = Table(game="colour-cards", spin={"seconds": 0})
    table._draw = lambda count: 0
    table.restart()
    draw(table, 30)
    (audit,) = judge(each for record in table.journal for each in draws_of(record))
    assert audit.verdict == "suspect"


def test_several_hands_from_one_deck_never_show_one_card_twice():
    left, chance = Round(class_list(NAMES[:7], "card").with_hands(3).odds), source_of_chance(3)
    dealt = []
    for _ in range(70):
        spin = left.spin(chance)
        assert len(set(spin.sectors)) == 3
        dealt, left = [*dealt, *spin.sectors], spin.after
    assert all(len(set(dealt[first : first + 7])) == 7 for first in range(0, 210, 7))


def test_match_my_wheel_works_on_ready_wheels():
    table = Table(game="bingo")
    table.menu("settings", "match-wheel", "90", "back", "back")
    assert table.scene.counts == (Count("deck", 90),)
    table.menu("game", "all-dice", "colour-die")
    table.menu("settings", "match-wheel", *"1111000011", "back", "back")
    assert set(draw(table, 60)) == {"red", "yellow", "green", "blue", "basket", "bird"}


def test_recent_games_come_first_even_after_a_restart():
    table = Table(game="die")
    for path in (("wheels-and-cards", "bingo"), ("wheels-and-cards", "fruit"), ("die",)):
        table.menu("game", *path)
        table.press()
    table.restart()
    table.menu("game")
    assert table.offered[:5] == ["die", "fruit", "bingo", "lotti", "picnic"]
    assert table.offered[5:] == ["all-dice", "wheels-and-cards", "back"]


def test_one_switch_reaches_any_of_fifty_own_wheels_in_twenty_steps():
    wheels = [own_wheel(f"List {n:02}", NAMES) for n in range(50)]
    for wanted in wheels:
        table, steps = Table(wheels=wheels, game="die"), 0
        table.menu("game")
        while table.settings.game == "die":
            ids = table.offered
            groups = [id for id in ids if id.startswith("from-") and id[5:] <= wanted.id]
            choice = wanted.id if wanted.id in ids else groups[-1] if groups else "own"
            steps += ids.index(choice) + 1
            table.choose(choice)
        assert (table.settings.game, steps <= 20) == (wanted.id, True)


def test_a_file_that_cannot_be_used_is_listed_with_its_reason_and_chooses_nothing():
    table = Table(game="die")
    table.notices = (Notice("Year 2.csv", "damaged", say("file.row") + say("number", 4), ""),)
    table.menu("game", "Year 2.csv")
    assert "Year 2.csv The file is damaged. Look at row: 4." in table.heard()
    assert (table.settings.game, table.focused) == ("die", "Year 2.csv")


def test_a_new_day_that_comes_while_the_box_waits_for_a_press_is_said_too():
    table = with_wheel(class_list())
    table.menu("leave-out", "sector-0", "done")
    draw(table, 1)
    table.settle()
    table.today = "2001-01-04"
    table.press()
    table.settle()
    assert table.heard().count("It's a new day") == 1


def test_the_box_says_when_a_new_day_brings_back_those_who_were_left_out():
    table = with_wheel(class_list())
    table.menu("leave-out", "sector-0", "done")
    table.today = "2001-01-04"
    table.restart(interrupted=False)
    table.settle()
    assert table.heard().count("It's a new day") == 1
    draw(table, 2)
    assert "new day" not in table.heard()


def test_a_round_goes_on_when_a_name_is_spelt_anew_in_its_file():
    odds = class_list(["Hedgehog", "Wren", "Squirel"]).odds
    before = Round(odds, gone=(2, 1), left_out=(), day="")
    assert before.on(class_list(["Hedgehog", "Toad", "Squirrel"]).odds, "").gone == (2,)


@pytest.mark.parametrize(("takes", "due"), [("sector", [1, 1, 1]), ("card", [1, 2, 4])])
def test_after_a_whole_round_each_was_due_as_often_as_it_came(takes, due):
    table = with_wheel(class_list(NAMES[:3], takes).weighted([1, 2, 4]))
    draw(table, sum(due))
    (audit,) = judge(each for record in table.journal for each in draws_of(record))
    assert [row.due for row in audit.rows] == pytest.approx(due)


def test_two_sectors_never_have_one_id_and_anothers_id_changes_none():
    by_label = sector_ids(["Owl", "Owl", "Fox"])
    assert sector_ids(["Owl", "Owl", "Fox"], ["a", "", "a"]) == ("a", *by_label[1:])
    assert len(set(by_label)) == 3

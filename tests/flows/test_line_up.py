"""The page, the menu and the game agree on who plays, and past games on what happened."""

import pytest
from msgspec.structs import replace

from companion.core.finished_games import FinishedGames
from companion.core.records import Record
from companion.core.seating import changes_for_next_game, changes_to_seat, seating_of
from tests.flows.matches import race
from tools.simulation.simulator import Table

PEOPLE = {
    "owl": {"name": "Owl", "colour": "red"},
    "fox": {"name": "Fox", "colour": "yellow"},
    "hare": {"name": "Hare"},
    "robot": {"strength": "gentle"},
}
TWO = {"red": "owl", "yellow": "fox"}


def turns(**more):
    return Table(game="die", play="turns", players=["red", "yellow"], people=PEOPLE, **more)


def from_the_page(table, changes_for, seating):
    changes, files = changes_for(table.settings, seating), table.snapshot
    for key, value in changes.items():
        files = files.changed(key, value)
    table.reload(files, frozenset(changes))
    table.settle()


def spinners(table, count):
    for _ in range(count):
        table.press()
    return [record.fields.get("person") for record in table.journal if record.kind == "spin"][
        -count:
    ]


def finished(records):
    games = FinishedGames()
    for record in records:
        games.note(record, 0)
    return [(game.winners, game.spins) for game in games.latest_first]


@pytest.mark.parametrize(
    ("seating", "order"),
    [
        (TWO | {"blue": "hare"}, ["fox", "hare", "owl"]),
        ({"red": "owl", "pink": "fox"}, ["fox", "owl", "fox"]),
        ({"blue": "hare"} | TWO, ["fox", "hare", "owl"]),
    ],
)
def test_a_change_now_costs_nobody_their_turn(seating, order):
    table = turns()
    table.press()
    from_the_page(table, changes_to_seat, seating)
    assert spinners(table, 3) == order


@pytest.mark.parametrize("ending", [("new-game",), ("someone-won", "red")])
def test_a_change_for_the_next_game_waits_for_it_even_through_a_power_cut(ending):
    table = turns()
    table.press()
    from_the_page(table, changes_for_next_game, {"blue": "hare"} | TWO)
    table.restart()
    table.settle()
    assert spinners(table, 3) == ["fox", "owl", "fox"]
    table.menu(*ending)
    table.wait(10)
    assert (spinners(table, 3), table.settings.next_game) == (["hare", "owl", "fox"], None)


def test_same_again_has_whoever_was_seated_in_mid_game():
    table = race(people=PEOPLE, players=["red", "yellow"])
    seating = TWO | {"blue": "robot"}
    from_the_page(table, changes_for_next_game, seating)
    table.menu("new-game", "same-again", "later")
    for _ in range(3):  # The planks and the bridge are laid.
        table.press()
    table.settle()
    assert [player["colour"] for player in table.position["players"]] == list(seating)
    assert seating_of(table.settings) == seating


@pytest.mark.parametrize("who", ["owl", "hare"])
def test_a_set_up_does_not_write_back_somebody_who_was_deleted_meanwhile(who):
    table = Table(
        game="lotti",
        play="referee",
        players=["red", "yellow"],
        people=PEOPLE | {"hare": {"face": "cat"}},
    )
    table.settle()
    others = {each: person for each, person in table.settings.people.items() if each != who}
    table.reload(replace(table.snapshot, settings=replace(table.settings, people=others)))
    table.choose("red", "later")
    for _ in range(8):
        table.settle()
        table.press()
    assert ("match" in [record.kind for record in table.journal], table.settings.people) == (
        True,
        others,
    )


def test_a_newcomer_from_the_menu_does_not_get_a_deleted_persons_id():
    table = turns()
    table.reload(replace(table.snapshot, retired_ids=frozenset(["cat"])))
    table.menu("players", "person-owl", "red", "new", "cat", "blue", "everyone")
    assert table.settings.who_plays("blue") == "cat2"


def test_past_games_count_from_new_game_and_name_who_had_the_colour_at_the_end():
    table = turns(spin={"no_repeats": True})
    spinners(table, 4)
    table.menu("new-game")
    spinners(table, 3)
    from_the_page(table, changes_to_seat, {"red": "hare", "yellow": "fox"})
    table.menu("someone-won", "red")
    assert finished(table.journal) == [({"red": "hare"}, 3)]


def test_a_win_that_is_undone_is_no_past_game():
    def records(*kinds):
        fields = {"spin": {"player": "red", "person": "owl"}, "over": {"winners": ["red"]}}
        return [Record(kind, "lotti", "referee", fields.get(kind, {})) for kind in kinds]

    assert finished(records("match", "spin", "over", "undo")) == []
    assert finished(records("match", "spin", "over", "undo", "spin", "over")) == [
        ({"red": "owl"}, 2)
    ]
    assert finished(records("match", "spin", "over", "match", "over"))[0] == ({"red": ""}, 0)

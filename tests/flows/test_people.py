import pytest
from msgspec.structs import replace

from companion.games.lotti.documents import STAND_IN
from companion.protocol.effects import SaveSettings, Say
from tests.flows.matches import outing, play_to_the_end, rabbits, race
from tools.simulation.simulator import Table

GRANNY = {"name": "Granny", "colour": "red"}


def against_the_box(strength="steady", colour="yellow", **own):
    return {"people": {"kid": {**GRANNY, **own}, "robot": {"colour": colour, "strength": strength}}}


def spins(table):
    return [record.fields for record in table.journal if record.kind == "spin"]


def test_a_person_is_called_by_name_with_a_clip_of_their_own():
    table = race(people={"granny": GRANNY})
    assert table.heard().endswith("Granny, it's your turn.")
    (line,) = [effect for effect in table.effects if isinstance(effect, Say)][-1].lines
    parts = [(part.id, part.text) for part in line.parts]
    assert parts == [("name.granny", "Granny"), ("turns.turn.after_name", "It's your turn.")]
    assert table.last["turn"]["player"] == "red"


def test_a_name_stays_text():
    table = race(people={"odd": {"name": "{player} <b>", "colour": "red"}})
    assert table.heard().endswith("{player} <b>, it's your turn.")


def test_timings_follow_a_person_to_any_colour_and_come_before_the_colours():
    people = {"granny": {**GRANNY, "mode": "auto-scan", "jack": 1}}
    table = Table(game="die", play="turns", people=people, input={"blue": {"scan_seconds": 5}})
    table.choose("person-granny", "blue", "just-a-colour", "red", "everyone")
    blue, red = table.settings.timings("blue"), table.settings.timings("red")
    assert (blue.mode, blue.scan_seconds, blue.jack, red.mode) == ("auto-scan", 5, 1, "direct")
    table.press("jack1")
    assert [(spin["player"], spin["person"]) for spin in spins(table)] == [("blue", "granny")]


def test_people_and_the_box_are_added_on_the_box():
    table = Table(game="lotti", play="referee", layouts={"lotti": STAND_IN})
    table.choose("by-faces", "new", "owl", "green", "box", "gentle", "blue", "everyone")
    assert table.labels[:2] == ["Owl.", "Robot."]
    table.choose("green", "hole-4", "hole-9", "site-0", "guided")
    assert "Owl, it's your turn." in table.heard()
    assert (table.settings.players, table.settings.strength("blue")) == (
        ("green", "blue"),
        "gentle",
    )


def test_swapped_seats_are_saved_in_one_go_so_that_no_power_cut_leaves_half_a_line_up():
    people = {"granny": GRANNY, "kid": {"colour": "blue"}}
    table = Table(game="die", people=people)
    table.menu("players", "person-granny", "blue", "person-kid", "red", "everyone")
    (saved,) = (effect.changes for effect in table.effects if isinstance(effect, SaveSettings))
    assert saved == {
        ("people", "granny", "colour"): "blue",
        ("people", "kid", "colour"): "red",
        ("players",): ("blue", "red"),
    }


def test_set_up_starts_no_game_without_a_person():
    people = {n: {"colour": c, "strength": "sharp"} for n, c in (("a", "red"), ("b", "blue"))}
    table = Table(game="lotti", play="referee", players=["red", "blue"], people=people, lock=True)
    assert "I need someone to play with." in table.heard()
    table.choose("person-a", "sharp", "red", "person-b", "sharp", "blue")
    assert "everyone" not in table.offered


def test_the_box_spins_for_itself_says_what_it_chose_and_asks_for_a_hand():
    table = race(yellow=(0, 5), **against_the_box())
    table.rig("3")
    table.spin("2")
    said = table.heard()
    assert "My turn! Two! Please hop my front rabbit. Over the bridge." in said
    assert rabbits(table, "yellow") == [0, 11]
    assert table.events("turn", "player") == ["red", "yellow", "red"]
    assert [spin.get("by_box") for spin in spins(table)] == [None, True]


def test_at_the_quick_pace_it_waits_until_the_move_before_is_settled():
    table = race(red=(0, 7), referee={"pace": "quick"}, **against_the_box())
    table.spin("3")
    table.wait(100)
    assert (len(spins(table)), table.heard()[-18:]) == (1, "Then press for me.")
    table.press()
    assert (len(spins(table)), "Which did Granny move?" in table.heard()) == (1, True)
    table.rig("2")
    table.choose("new rabbit")
    assert rabbits(table, "red") == [3, 7]
    assert (len(spins(table)), table.last["turn"]["player"]) == (2, "red")


def test_undo_goes_back_to_the_persons_move_and_buys_the_box_no_spin():
    table = race(**against_the_box())
    table.rig("3")
    table.spin("2")
    after = table.position
    table.menu("undo")
    assert (rabbits(table, "red"), rabbits(table, "yellow")) == ([0, 0], [0, 0])
    table.press()
    assert (table.position, len(spins(table))) == (after, 2)


def test_the_table_looks_under_the_tile_for_it_with_the_last_players_switch():
    empty = {tile: [] for tile in range(1, 17)}
    table = outing(counters=empty, **against_the_box(jack=1, mode="auto-scan"))
    while "yellow" not in table.events("turn", "player"):
        table.press("jack1")
    assert "Please look for me." in table.heard()
    assert table.wait(20, lambda: table.focused == "pineapple")
    table.wait(1)
    table.press("jack1")
    assert table.position["players"][1]["food"] == ["pineapple"]


def test_it_takes_its_turn_in_turns():
    table = Table(game="die", play="turns", players=["red", "yellow"], **against_the_box())
    table.press()
    assert [spin["player"] for spin in spins(table)] == ["red", "yellow"]
    assert "Please move for me. Granny, it's your turn." in table.heard()


def test_with_no_map_it_spins_for_itself_and_asks_the_table_to_choose():
    settings = {"game": "lotti", "play": "referee", "players": ["red", "yellow"]}
    table = Table(lotti={"layout": "free"}, **settings, **against_the_box())
    table.choose("red", "quick")
    table.press()
    table.rig("2")
    table.press()
    assert table.heard().endswith("Two! Please move for me. Then Granny.")


def test_a_picnic_with_it_suggests_tiles_that_it_can_have_a_map_of():
    table = Table(game="picnic", play="referee", players=["red", "yellow"], **against_the_box())
    table.choose("red")
    assert table.focused == "deal"


def test_a_reload_that_gives_it_every_seat_leaves_one_to_the_table():
    table = race(**against_the_box())
    settings = table.settings.changed(("people", "kid", "strength"), "sharp")
    table.reload(replace(table.snapshot, settings=settings))
    table.wait(1000)
    assert spins(table) == []


@pytest.mark.parametrize("start", [race, outing])
@pytest.mark.parametrize("pace", ["guided", "quick"])
@pytest.mark.parametrize("strength", ["gentle", "steady", "sharp"])
def test_a_whole_game_against_it_ends_in_good_sport(start, pace, strength):
    table = start(referee={"pace": pace}, **against_the_box(strength))
    play_to_the_end(table, telling=pace == "quick")
    said, box_won = table.heard(), "yellow" in table.last["over"]["winners"]
    assert ("I win this time." in said, "Well played!" in said) == (box_won, not box_won)

"""A pointer chooses a move piece first and then place, and no question unseen."""

import pytest

from companion.core.maps import Disc
from companion.protocol.aims import Tap, TapOnMap
from companion.protocol.device_events import ParentLeft, Pointed, TableShown
from companion.protocol.effects import SaveSettings
from companion.protocol.view import with_signs
from tools.simulation.simulator import Table

PACES = pytest.mark.parametrize("pace", ["guided", "quick"])


def first_picnic_turn(pace):
    """Both animals can go to each of the four forests."""
    table = Table(game="picnic", play="referee", players=["red", "blue"], referee={"pace": pace})
    table.choose("red", "deal")
    while "turn" not in table.last:
        table.choose("later" if "later" in table.offered else table.focused)
    table.spin("forest forest")
    return table


def ids(table):
    return [target.id for target in table.box.offer().targets if not target.is_aside]


def point(table, aim, role="table", after=1.0):
    table.wait(after)
    table.send(Pointed(table.box.offer().question, aim, role))


def tap(table, name, **more):
    table.wait(10, lambda: table.box.offer().targets)
    indexes = {each.id: each.index for each in table.box.offer().targets}
    assert name in indexes
    point(table, Tap(indexes[name]), **more)


def reds_tiles(table):
    table.settle()
    red = table.position["players"][0]
    return red["rabbit"], red["fox"]


@PACES
def test_a_move_is_its_piece_and_then_its_place_with_a_sticker_on_the_map(pace):
    table = first_picnic_turn(pace)
    assert [each for each in ids(table) if each != "spin"] in (
        ["piece-red-rabbit-0", "piece-red-fox-0"],
        ["piece-red-fox-0", "piece-red-rabbit-0"],
    )
    tap(table, "piece-red-rabbit-0")
    tap(table, "back")
    tap(table, "piece-red-fox-0")
    assert "Fox to the forest. Where does it go?" in table.heard()
    offer = table.box.offer()
    places = [target for target in offer.targets if target.id.startswith("fox")]
    signs = with_signs(table.scene, offer).body.signs
    assert len({target.picture for target in places}) == len(places) == 4
    assert [sign.picture for sign in signs] == ["held", *(target.picture for target in places)]
    tap(table, places[-1].id)
    if pace == "guided":
        tap(table, ids(table)[0])
    assert reds_tiles(table) == (0, places[-1].sticks_to.place)


@PACES
def test_a_tile_that_both_animals_can_reach_asks_which(pace):
    table = first_picnic_turn(pace)
    tile = next(int(each[4:].partition("/")[0]) for each in table.offered if "fox-" in each)
    point(table, TapOnMap(tile))
    assert reds_tiles(table) == (0, 0)
    assert len([each for each in ids(table) if each != "spin"]) == 2
    point(table, TapOnMap(0, "red-fox"))
    if pace == "guided":
        tap(table, ids(table)[0])
    assert reds_tiles(table) == (0, tile)


def test_taking_a_piece_up_reports_no_move():
    table = first_picnic_turn("quick")
    tap(table, "piece-red-fox-0")
    tap(table, "spin")
    table.settle()
    assert len(table.events("spin")) == 2
    assert table.events("tally")


def test_the_knob_brings_back_the_button_of_the_move_that_it_turns_to():
    table = first_picnic_turn("guided")
    tap(table, "piece-red-fox-0")
    for _ in table.offered:
        table.turn(1)
        offer = table.box.offer()
        assert offer.focus in [target.index for target in offer.targets]


def test_the_second_half_of_a_double_tap_answers_nothing_however_long_the_mashing():
    table = first_picnic_turn("guided")
    tap(table, "piece-red-fox-0")
    tap(table, ids(table)[0])
    question = table.box.offer().question
    for _ in range(8):
        tap(table, ids(table)[0], after=0.25)
    assert table.box.offer().question == question
    assert not any(target.ready for target in table.box.offer().targets)
    tap(table, ids(table)[0], after=0.6)
    assert table.box.offer().question != question


def test_settings_that_a_parent_has_left_open_end_when_the_phone_leaves():
    table = Table(game="die")
    for name in ("menu", "settings"):
        tap(table, name, role="parent")
    assert table.box.offer().for_parents
    table.send(ParentLeft())
    assert ids(table) == ["spin"]


def test_settings_that_are_worked_with_the_knob_stay_when_a_phone_leaves():
    table = Table(game="die")
    table.menu("settings")
    table.send(ParentLeft())
    assert table.box.offer().for_parents


@pytest.mark.parametrize("has_pressed", [False, True])
def test_a_box_with_a_tablet_scans_by_itself_only_for_someone_who_presses(has_pressed):
    table = Table(knob_seen=False, game="lotti", play="referee")
    if has_pressed:
        table.press()
    table.send(TableShown())
    moves = len(table.events("focus"))
    table.wait(20)
    assert (len(table.events("focus")) > moves) == has_pressed


def test_what_a_table_display_chooses_is_saved_and_it_hears_of_no_knob():
    table = Table(knob_seen=False, game="die", play="referee", players=["red", "blue"])
    for name in ("menu", "game", "lotti"):
        tap(table, name)
    while "position" not in table.last:
        table.settle()
        offered = ids(table)
        tap(table, next((each for each in ("later", "quick") if each in offered), offered[0]))
    assert "knob" not in table.heard()
    for name in ("menu", "more", "play", "referee", "guided"):
        tap(table, name)
    saved = [c for e in table.effects if isinstance(e, SaveSettings) for c in e.changes.items()]
    paces = [value for path, value in saved if path == ("referee", "pace")]
    assert ((("game",), "lotti") in saved, paces) == (True, ["quick", "guided"])
    assert not table.snapshot.unsaved


def test_a_child_who_only_taps_keeps_the_question_and_sees_only_the_held_pieces_places():
    table = first_picnic_turn("guided")
    table.restart()
    table.send(TableShown())
    table.heard()
    tap(table, "piece-red-fox-0")
    tap(table, ids(table)[0])
    tap(table, ids(table)[0])
    table.heard()
    table.rig("forest garden")
    tap(table, "spin")
    table.settle()
    assert table.heard().endswith("fox to the garden.")
    asked = table.scene

    def rings(scene):
        return [shape for shape in scene.body.shapes if isinstance(shape, Disc)]

    tap(table, "piece-blue-fox-0")
    table.heard()
    assert asked.caption
    assert table.scene.caption[-1].key == "ask.where_to"
    assert len(rings(table.scene)) == len(ids(table)) < len(rings(asked))


def test_while_a_child_moves_the_spin_has_the_face_of_the_next():
    table = first_picnic_turn("quick")
    spin = table.box.offer().targets[0]
    assert (table.scene.player, spin.id, spin.picture) == ("red", "spin", "seat:blue")
    tap(table, "piece-red-fox-0")
    tap(table, ids(table)[1])
    table.settle()
    spin = table.box.offer().targets[0]
    assert (spin.picture, spin.sticker, spin.owner) == ("wheel", "seat:blue", "blue")


def test_the_holes_and_the_bridge_sites_of_the_set_up_each_have_a_sticker_on_the_map():
    table = Table(game="lotti", play="referee", players=["red", "blue"], lotti={"layout": "mapped"})
    table.choose("red", "later")
    for count in (5, 4, 2):
        offer = table.box.offer()
        places = [each for each in offer.targets if each.id.startswith(("hole", "site"))]
        signs = with_signs(table.scene, offer).body.signs
        assert [sign.picture for sign in signs] == [each.picture for each in places]
        assert len({sign.picture for sign in signs}) == len({sign.at for sign in signs}) == count
        table.choose(places[0].id)


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_large_screen_spreads_the_picnic_across_and_keeps_taps_on_their_tiles(rotation):
    small = first_picnic_turn("quick")
    small.settle()
    large = small.scene.body.spread_out(rotation)
    xs, ys = zip(*(spot.at for spot in large.spots), strict=True)
    across, down = (ys, xs) if rotation else (xs, ys)
    assert max(across) - min(across) > 0.9 > max(down) - min(down)
    assert {spot.at for spot in large.spots} <= {each.at for each in large.ground + large.pieces}

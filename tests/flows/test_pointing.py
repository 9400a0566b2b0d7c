"""Taps, drags and dwelling on the box's own screen."""

import pytest

from companion.core.maps import Piece
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.table_painter import TablePainter
from companion.games.lotti.documents import STAND_IN
from companion.games.picnic.documents import STAND_IN as RINGS
from companion.games.picnic.table import KINDS
from companion.inputs.touch import BTN_TOUCH, TouchScreen, codes_in, is_a_touch_screen
from companion.protocol.aims import Drag, Tap, TapOnMap
from companion.protocol.device_events import Pointed, PointerMoved
from tools.simulation.simulator import Table, mid_game
from tools.simulation.touch_screen import Screen

SMALL, LARGE = (320, 240), (800, 480)
AT_ONCE = {"spin": {"seconds": 0}}
QUICK = {"referee": {"pace": "quick"}, **AT_ONCE}
REST = 0.1, 0.5


def race(size=SMALL, red=(0, 5), blue=(0, 10), **settings):
    players = [{"colour": "red", "rabbits": list(red)}, {"colour": "blue", "rabbits": list(blue)}]
    position = {"players": players, "turn": 0, "planks": [4, 13], "bridge": 1}
    table = mid_game("lotti", {"board": STAND_IN, "position": position}, **(settings or QUICK))
    return table, Screen(table, size)


def rabbits(table):
    return [player["rabbits"] for player in table.position["players"]]


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_tapping_a_card_chooses_that_card_and_not_the_one_in_focus(size):
    table = Table(game="die")
    screen = Screen(table, size)
    table.press("back")
    assert table.focused == "back"
    screen.tap("shut-down")
    assert table.offered == ["yes", "no"]


def test_a_click_is_the_button_until_the_pointer_has_moved_onto_a_target():
    table = Table(game="die")
    screen = Screen(table, SMALL)
    table.press("back")
    card = screen.find("shut-down")
    screen.gaze(card, 1)
    table.choose("back")
    table.press("back")
    screen.drag(card, card, by_finger=False)
    assert table.scene.place is None
    table.press("back")
    screen.gaze(REST, 1)
    screen.gaze(card, 1)
    screen.drag(card, card, by_finger=False)
    assert table.offered == ["yes", "no"]


def test_a_finger_that_misses_chooses_nothing_but_spins_anywhere():
    table = Table(game="die")
    screen = Screen(table, LARGE)
    screen.drag(REST, REST)
    table.press("back")
    screen.drag((0.01, 0.01), (0.01, 0.01))
    assert (len(table.events("spin")), table.scene.title != ()) == (1, True)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("aim", [2, TapOnMap(0, "red")], ids=["the space", "the rabbit"])
def test_at_the_quick_pace_one_tap_is_all_that_telling_a_move_costs(size, aim):
    table, screen = race(size)
    table.spin("2")
    screen.tap(aim)
    table.press()
    assert rabbits(table) == [[2, 5], [0, 10]]


@pytest.mark.parametrize("pace", ["quick", "guided"])
def test_a_tap_that_breaks_a_rule_is_told_which(pace):
    table, screen = race(referee={"pace": pace}, **AT_ONCE)
    table.spin("2")
    table.heard()
    if pace == "quick":
        screen.tap(TapOnMap(5, "red"))
    screen.tap(8)
    assert table.offered[:2] == ["take-back", "keep"]
    assert "hop" in table.heard().lower()
    table.choose("keep")
    assert (rabbits(table), table.position["turn"]) == ([[0, 8], [0, 10]], 1)


@pytest.mark.parametrize("pace", ["quick", "guided"])
def test_dragging_a_plank_is_the_move_at_either_pace(pace):
    table, screen = race(referee={"pace": pace}, **AT_ONCE)
    table.spin("plank")
    table.heard()
    screen.drag(screen.find(TapOnMap(13, "plank")), screen.find(22))
    assert table.position["planks"] == [4, 22]


@pytest.mark.parametrize("spun", [False, True])
def test_dragging_another_piece_fixes_the_board_and_keeps_the_turn_and_the_spin(spun):
    table, screen = race()
    if spun:
        table.spin("2")
    screen.drag(screen.find(TapOnMap(10, "blue")), screen.find(12))
    assert (rabbits(table), table.position["turn"]) == ([[0, 5], [0, 12]], 0)
    assert [record.kind for record in table.journal[2:]] == ["spin"] * spun + ["fix"]
    screen.drag(screen.find(TapOnMap(12, "blue")), screen.find(TapOnMap(5, "red")))
    assert rabbits(table) == [[0, 12], [0, 5]]


def test_a_drag_of_nothing_or_to_nowhere_changes_nothing():
    table, _ = race()
    for piece, to in (
        (("blue", 3), 4),
        (("green", 0), 4),
        (("red", 5), 99),
        (("", 5), 6),
        (("bridge", 15), 3),
    ):
        table.send(Pointed(table.box.offer().question, Drag(Piece(*piece), to)))
    assert [record.kind for record in table.journal[1:]] == ["match"]


def test_two_animals_that_can_reach_one_tile_are_told_apart():
    tiles = [
        {**tile, "kind": kind}
        for tile, kind in zip(RINGS["tiles"], ("picnic", *KINDS * 4), strict=True)
    ]
    players = [{"colour": c, "rabbit": 0, "fox": 0, "food": []} for c in ("red", "blue")]
    position = {
        "players": players,
        "turn": 0,
        "counters": [[], *[["apple"]] * 8, *[[]] * 8],
        "turned": [],
    }
    table = mid_game("picnic", {"table": {"tiles": tiles}, "position": position}, **AT_ONCE)
    screen = Screen(table, LARGE)
    table.spin("garden garden")
    table.heard()
    screen.tap(TapOnMap(0, "red-fox"), 5)
    assert (table.position["players"][0]["rabbit"], table.position["players"][0]["fox"]) == (0, 5)


def test_one_tap_does_not_end_scanning_for_a_box_with_one_switch():
    table = Table(game="die", knob_seen=False)
    table.send(Pointed(table.box.offer().question, Tap(0)))
    table.press()
    assert table.wait(60, lambda: table.last.get("choices"))


@pytest.mark.parametrize("size", [LARGE, (1024, 768), (1920, 1080)])
def test_a_large_screen_has_every_choice_at_44_pixels_or_more(size):
    table = Table(
        game="lotti", play="referee", players=["red", "yellow", "green", "blue"], **AT_ONCE
    )
    painter = TablePainter(size, Look.of(table.settings), is_large=True)
    for path in (
        ("red",),
        ("later", "hole-4", "hole-13", "site-0", "guided"),
        ("menu", "settings"),
        ("menu",),
    ):
        if path[0] == "menu":
            table.menu(*path[1:])
        else:
            table.choose(*path)
        painter.paint(table.scene, offer := table.box.offer())
        buttons = painter.buttons(offer)
        assert [button.target for button in buttons] == list(offer.targets) != []
        assert min(min(button.rect.size) for button in buttons) >= 44
        assert all(painter.frame.get_rect().contains(button.rect) for button in buttons)


def dwelling(**more):
    table = Table(game="die", input={"mode": "dwell", "dwell_seconds": 2}, **AT_ONCE, **more)
    return table, Screen(table, LARGE)


def test_resting_speaks_fills_a_ring_and_chooses_once_until_the_gaze_has_left():
    table, screen = dwelling()
    table.heard()
    spin = screen.find("spin")
    screen.gaze(spin, 1)
    assert (table.events("say", "text"), table.box.offer().resting) == (["Spin."], (0, 0.5))
    table.wait(1.01)
    screen.gaze((spin[0] + 0.03, spin[1]), 30)
    assert len(table.events("spin")) == 1
    screen.gaze(REST, 30)
    screen.gaze(spin, 2.01)
    assert len(table.events("spin")) == 2


@pytest.mark.parametrize(("away", "spins"), [(0.7, 1), (0.8, 0)])
def test_progress_survives_a_short_glance_away(away, spins):
    table, screen = dwelling()
    screen.gaze(screen.find("spin"), 1.5)
    screen.gaze(screen.find("menu"), away)
    screen.gaze(screen.find("spin"), 0.6)
    assert len(table.events("spin")) == spins


def dwell_on(screen, name):
    """By way of "More choices", if it is on another page."""
    while True:
        ids = [target.id for target in screen.table.box.offer().targets]
        assert len(ids) <= 6
        screen.gaze(REST, 1)
        screen.gaze(screen.find(name if name in ids else "more-choices"), 2.01)
        if name in ids:
            return


def test_a_gaze_reaches_all_of_a_long_menu_six_targets_at_a_time():
    table, screen = dwelling()
    for name in ("menu", "volume", "louder"):
        dwell_on(screen, name)
    assert table.settings.sound.speech_volume == 8


def test_only_the_person_who_dwells_gets_those_targets():
    people = {"owl": {"colour": "red", "mode": "dwell"}}
    table = Table(game="die", play="turns", players=["red", "blue"], people=people, **AT_ONCE)
    screen = Screen(table, SMALL)
    dwell_on(screen, "spin")
    screen.gaze(REST, 1)
    screen.gaze((0.8, 0.2), 10)
    assert (table.events("turn", "player"), table.box.offer().by_dwell) == (["red", "blue"], False)


@pytest.mark.parametrize(
    ("keys", "properties", "is_a_screen"),
    [
        pytest.param("400 0 0 0 0 0", "0", True, id="screen"),
        pytest.param("420 10000 0 0 0 0", "2", True, id="direct screen that reports a finger"),
        pytest.param("420 0 0 0 0 0", "0", True, id="unmarked screen that reports a finger"),
        pytest.param("420 10000 0 0 0 0", "0", False, id="unmarked touchpad"),
        pytest.param("e520 10000 0 0 0 0", "5", False, id="touchpad"),
    ],
)
def test_a_touch_screen_is_told_from_a_touchpad(keys, properties, is_a_screen):
    assert is_a_touch_screen(codes_in(keys), codes_in(properties)) == is_a_screen


def test_a_touch_screen_reports_a_finger_once_its_place_is_known():
    screen = TouchScreen("touch", {0: (0, 0, 800), 1: (0, 100, 500)})
    codes = (
        (1, BTN_TOUCH, 1),
        (3, 0, 200),
        (3, 1, 400),
        (0, 0, 0),
        (3, 0, 400),
        (0, 0, 0),
        (1, BTN_TOUCH, 0),
        (0, 0, 0),
    )
    assert list(filter(None, (screen.translate(*each) for each in codes))) == [
        PointerMoved((0.25, 0.75), "down", True),
        PointerMoved((0.5, 0.75), "up", True),
    ]


def test_a_table_device_can_go_back_in_a_set_up_that_has_saved_a_taught_board():
    table = Table(game="lotti", play="referee", players=["red", "blue"])
    while not table.offered[0].startswith("hole-"):
        table.press("knob")
    first = table.offered
    table.press("knob")
    table.send(Pointed(table.box.offer().question, Tap(table.offered.index("back")), "table"))
    assert table.offered == first

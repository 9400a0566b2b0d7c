"""The referee with a camera that never errs, and a table that does as it likes."""

from random import Random

import pytest
from msgspec.structs import replace

from companion.core.maps import Map, Photo
from companion.core.records import Record
from companion.core.sighting import Sighting, TileLook, lost
from companion.games.lotti import documents
from companion.games.lotti.looks import LOOKS
from companion.games.lotti.position import Race, Rules, winners
from companion.games.lotti.rules import moves
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.device_events import PhotoSighted, Sighted
from companion.protocol.looks import Judgement
from tests.flows.matches import rabbits
from tools.simulation.camera import MARKED_BOARD, PretendCamera
from tools.simulation.simulator import Table

BOARD = documents.read_board(MARKED_BOARD)
OPENING = Race(("red", "yellow"), 0, BOARD, Rules(), ((0, 0), (0, 0)), (4, 13), 0)
UNDER_WAY = replace(OPENING, rabbits=((0, 7), (0, 2)))


class Watched(Table):
    """A box that watches a real race, which begins as its stored match has it."""

    def __init__(self, real=UNDER_WAY, stored=True, source="auto", looks_at_once=True, **settings):
        journal = [Record("match", "lotti", "referee", documents.write(real))] if stored else []
        settings = {"game": "lotti", "play": "referee", "camera": {"source": source}, **settings}
        super().__init__(journal=journal, layouts={"lotti": MARKED_BOARD}, **settings)
        photos = {BOARD.spots: Photo("board.jpg", (0, 0, 1.35, 1))}
        self.real = real
        self.restart(interrupted=False, files=replace(self.snapshot, photos=photos))
        if looks_at_once:
            self.show(real)
        self.heard()

    def restart(self, *arguments, **keywords):
        self.camera = PretendCamera(LOOKS, MARKED_BOARD)
        super().restart(*arguments, **keywords)

    def report(self, sighting):
        self.send(Sighted(self.camera.places, sighting))
        self.wait(0.01)

    def show(self, real):
        self.real = real
        self.report(self.camera.sighting(real))

    def hop(self, origin, target, owner=0):
        self.report(Sighting("covered"))
        self.show(self.real.with_rabbit(owner, origin, target))

    def spun(self, label):
        self.spin(label)
        self.heard()
        return self

    @property
    def spins(self):
        return sum(record.kind == "spin" for record in self.journal)

    def press_on(self):
        """Presses, and waits for all that follows from it."""
        self.settle()
        self.tap()
        self.wait(12)


def test_a_legal_move_is_taken_with_no_press_and_the_next_turn_follows():
    table = Watched().spun("3")
    table.reports.clear()
    table.hop(7, 10)
    events = [report["event"] for report in table.reports if report["event"] != "say"]
    assert events == ["sight", "sight", "position", "turn"]
    assert (rabbits(table, "red"), table.last["position"]["source"]) == ([0, 10], "seen")
    assert (table.last["turn"]["player"], table.spins) == ("yellow", 1)
    assert "camera" in table.scene.badges


def test_a_move_that_is_put_back_for_another_is_simply_followed():
    table = Watched().spun("3")
    table.hop(7, 10)
    table.show(UNDER_WAY.with_rabbit(0, 0, 4))
    assert rabbits(table, "red") == [4, 7]
    table.show(UNDER_WAY)
    assert (rabbits(table, "red"), table.position["turn"]) == ([0, 7], 0)
    table.hop(7, 10)
    table.wait(10)
    assert (rabbits(table, "red"), table.events("objection"), table.spins) == ([0, 10], [], 1)
    table.restart()
    assert (rabbits(table, "red"), table.position["turn"]) == ([0, 10], 1)


def test_a_miscount_gets_its_rule_once_and_may_be_put_right():
    table = Watched().spun("3")
    table.hop(7, 11)
    table.wait(1)
    assert table.events("objection", "text") == ["That was 4 hops. Three hops end here."]
    table.hop(11, 11)
    table.wait(60)
    assert (len(table.events("objection")), rabbits(table, "red")) == (1, [0, 7])
    table.hop(11, 10)
    assert rabbits(table, "red") == [0, 10]


def test_pressing_on_keeps_a_miscount_but_only_after_the_rule_has_been_given():
    table = Watched().spun("3")
    table.hop(7, 11)
    table.tap()
    table.wait(12)
    assert (len(table.events("objection")), table.spins) == (1, 1)
    table.press_on()
    assert (rabbits(table, "red"), table.spins) == ([0, 11], 2)


def test_a_rabbit_that_rests_on_its_way_is_not_yet_a_miscount():
    table = Watched().spun("3")
    for origin, target in ((7, 8), (8, 9)):
        table.hop(origin, target)
        table.wait(2)
    assert table.events("objection") == []
    table.wait(0.9)
    assert len(table.events("objection")) == 1


def test_a_piece_that_goes_on_after_its_move_was_seen_is_objected_to_and_then_kept():
    table = Watched().spun("3")
    table.hop(7, 10)
    table.hop(10, 11)
    table.wait(3)
    assert table.events("objection", "text") == ["That was 4 hops. Three hops end here."]
    table.press_on()
    assert (rabbits(table, "red"), table.position["turn"], table.spins) == ([0, 11], 1, 2)


def test_a_miscount_onto_the_carrot_wins_by_no_bare_press():
    table = Watched(replace(UNDER_WAY, rabbits=((0, 20), (0, 2)))).spun("3")
    table.hop(20, 24)
    for _ in range(6):
        table.press_on()
    assert table.events("over") == []


def test_a_win_is_celebrated_as_soon_as_it_is_seen():
    table = Watched(replace(UNDER_WAY, rabbits=((0, 21), (0, 2)))).spun("3")
    table.hop(21, 24)
    table.wait(1)
    assert table.events("over", "winners") == [["red"]]


def test_the_only_move_is_waited_for_and_a_second_press_goes_on_without_it():
    table = Watched(OPENING).spun("2")
    table.press_on()
    assert (table.heard(), table.spins) == ("I have not seen Red move yet. Then Yellow.", 1)
    table.press_on()
    assert (rabbits(table, "red"), table.position["turn"], table.spins) == ([0, 0], 1, 2)


def test_a_move_that_leaves_the_board_the_same_is_taken_at_the_press():
    table = Watched(OPENING).spun("mole")
    table.tap()
    table.wait(0.1)
    assert (table.position["turn"], table.spins) == (1, 2)


def test_a_press_waits_for_the_hand_to_leave():
    table = Watched().spun("3")
    table.report(Sighting("covered"))
    table.tap()
    table.wait(2)
    table.show(UNDER_WAY.with_rabbit(0, 7, 10))
    table.wait(0.1)
    assert (rabbits(table, "red"), table.spins) == ([0, 10], 2)


def test_an_undone_move_is_not_taken_again_until_the_pieces_have_been_put_back():
    table = Watched().spun("3")
    table.hop(7, 10)
    table.menu("undo")
    table.hop(10, 10)
    assert table.heard().count("Please put the pieces as I show.") == 1
    table.press_on()
    assert (rabbits(table, "red"), table.spins, table.events("objection")) == ([0, 7], 1, [])
    table.hop(10, 7)
    assert table.heard().endswith("Done!")
    table.hop(7, 10)
    assert rabbits(table, "red") == [0, 10]


def test_after_a_restart_it_asks_for_the_pieces_and_sees_when_they_are_right():
    table = Watched().spun("3")
    table.hop(7, 10)
    right = table.real
    table.restart()
    table.show(OPENING)
    assert table.heard().endswith("Please put the pieces as I show.")
    table.show(right)
    assert (table.heard(), table.events("objection")) == ("Done!", [])


@pytest.mark.parametrize(("shown", "asks"), [(((0, 12), (0, 5)), True), (((0, 12), (0, 2)), False)])
def test_after_a_restart_it_asks_for_the_pieces_though_it_cannot_read_them_all(
    monkeypatch, shown, asks
):
    table = Watched().spun("3")
    table.hop(7, 10)
    table.restart()
    table.heard()
    guess = replace(table.real, rabbits=shown)
    monkeypatch.setattr(Onlooker, "judge", lambda *_: Judgement("unclear", (guess,)))
    table.show(guess)
    assert ("Please put the pieces as I show." in table.heard()) == asks


def test_a_restart_does_not_bring_back_an_undone_move():
    table = Watched().spun("3")
    table.hop(7, 10)
    table.menu("undo")
    table.restart()
    table.show(table.real)
    assert table.heard().endswith("Please put the pieces as I show.")
    assert rabbits(table, "red") == [0, 7]


def faint(look):
    return replace(look, change=0.3, colours=look.colours[:7], outline=0.3, redrawn=0.3)


def test_between_two_moves_that_it_cannot_tell_apart_it_asks():
    table = Watched(replace(OPENING, rabbits=((0, 6), (0, 0)))).spun("2")
    looks = list(table.camera.sighting(replace(OPENING, rabbits=((8, 12), (0, 0)))).places)
    for space in (8, 12):  # Along the track, or over the bridge.
        looks[space - 1] = faint(looks[space - 1])
    table.report(Sighting("clear", tuple(looks)))
    assert "Which did Red move?" in table.heard()
    table.choose("red-6-12")
    assert (rabbits(table, "red"), table.last["position"]["source"]) == ([0, 12], "told")


def test_when_it_cannot_see_it_says_so_once_and_catches_up_later():
    table = Watched(referee={"pace": "quick"}).spun("3")
    table.report(lost("dark"))
    table.wait(5)
    for _ in range(5):
        table.press_on()
    said = table.heard()
    assert said.count("I can't see the board. It is too dark.") == 1
    assert "tally" in table.last
    later = replace(UNDER_WAY, rabbits=((5, 16), (8, 13)), planks=(13, 22), bridge=1)
    table.show(later)
    assert table.position == documents.write(replace(later, turn=1))["position"]
    table.press_on()
    assert (table.position["turn"], table.spins, table.events("objection")) == (0, 7, [])


def test_a_board_that_stays_covered_is_mentioned_once_and_holds_up_no_press():
    table = Watched().spun("3")
    table.report(Sighting("covered"))
    table.wait(60)
    assert table.heard() == "I can't see the board."
    table.tap()
    assert table.spins == 2


def test_moves_that_were_made_unseen_with_no_press_are_caught_up_and_not_objected_to():
    table = Watched().spun("3")
    table.report(lost("no_board"))
    table.show(replace(UNDER_WAY, rabbits=((3, 12), (0, 6))))
    table.wait(5)
    assert (rabbits(table, "yellow"), table.events("objection")) == ([0, 6], [])
    assert "can't see" not in table.heard()


def test_a_map_that_the_family_has_put_away_stays_away():
    table = Watched()
    table.menu("stop-following")
    table.hop(7, 10)
    table.wait(5)
    assert not isinstance(table.scene.body, Map)


@pytest.mark.parametrize(
    "settings",
    [
        {"input": {"red": {"mode": "auto-scan"}}},
        {"people": {"robot": {"colour": "red", "strength": "sharp"}}},
    ],
    ids=["a player who scans", "the box"],
)
def test_a_move_that_is_chosen_on_the_box_is_done_when_the_helper_has_made_it(settings):
    table = Watched(looks_at_once=False, **settings)
    table.rig("2")
    table.show(UNDER_WAY)
    while not table.wait(15, lambda: table.position["turn"] == 1):
        table.tap()
    chosen = documents.read({"board": MARKED_BOARD, "position": table.position})
    table.wait(30)
    assert "Done!" not in table.heard()
    table.show(UNDER_WAY.with_rabbit(0, 7, 17))
    table.wait(3)
    assert table.events("objection", "text") == ["Please put the pieces as I show."]
    table.show(chosen)
    assert table.heard().endswith("Done!")


def test_a_helper_cannot_choose_for_a_player_who_scans():
    table = Watched(input={"red": {"mode": "auto-scan"}})
    table.rig("3")
    table.tap()
    table.wait(8)
    table.hop(7, 10)
    table.wait(8)
    assert (rabbits(table, "red"), table.events("objection")) == ([0, 7], [])


def test_setting_up_is_laying_out_the_board():
    laid_out = replace(OPENING, planks=(9, 22), bridge=1)
    table = Watched(laid_out, stored=False, players=["red", "yellow"])
    table.press()
    assert table.events("turn", "player") == ["red"]
    assert (table.position["planks"], table.position["bridge"]) == ([9, 22], 1)
    table.show(replace(laid_out, planks=(4, 22)))
    table.wait(5)
    assert (table.position["planks"], table.events("objection")) == ([4, 22], [])


def test_the_set_up_passes_over_a_report_that_is_still_of_the_game_before():
    table = Watched(OPENING, stored=False, looks_at_once=False, players=["red", "yellow"])
    table.send(Sighted((), Sighting("clear", tiles=(TileLook((0, 0), ()),))))
    table.settle()
    table.tap()
    table.wait(1)
    table.show(replace(OPENING, planks=(9, 18)))
    assert table.position["planks"] == [9, 18]


def test_the_set_up_waits_for_a_plank_that_is_missing():
    table = Watched(replace(OPENING, planks=(9,)), stored=False, players=["red", "yellow"])
    table.press()
    assert "Lay out the planks and the bridge." in table.heard()
    table.show(replace(OPENING, planks=(9, 18)))
    assert (table.position["planks"], table.events("turn", "player")) == ([9, 18], ["red"])


@pytest.mark.parametrize("sighting", [None, lost("dark"), Sighting("covered")])
def test_presses_alone_reach_the_first_spin_whatever_the_camera_sees(sighting):
    table = Watched(OPENING, stored=False, looks_at_once=False)
    if sighting:
        table.report(sighting)
    for _ in range(12):
        table.press()
    assert table.spins


def test_the_last_games_rabbits_are_asked_back_to_the_start():
    table = Watched(replace(UNDER_WAY, rabbits=((3, 24), (0, 6))), False, players=["red", "yellow"])
    table.press()
    assert table.heard().endswith("Please put the pieces as I show.")
    assert (rabbits(table, "red"), table.events("over")) == ([0, 0], [])


def test_one_photo_puts_the_board_right_with_no_camera_once_it_is_confirmed():
    table = Watched(source="off", looks_at_once=False, referee={"pace": "quick"}).spun("3")
    table.press()
    real = replace(UNDER_WAY, rabbits=((5, 16), (8, 13)), bridge=1)
    for answer in ("no", "yes"):
        table.reports.clear()
        table.send(PhotoSighted(table.camera.places, table.camera.sighting(real)))
        assert "Is my map right?" in table.heard()
        table.press()
        assert table.events("position") == []
        table.choose(answer)
    assert table.position == documents.write(replace(real, turn=1))["position"]
    assert "camera" not in table.scene.badges
    assert "Now I can see where everyone is." in table.heard()


@pytest.mark.parametrize("is_there", [True, False])
def test_a_photo_that_leaves_a_rabbit_in_doubt_is_offered_both_ways(is_there):
    table = Watched(source="off", looks_at_once=False, players=["red", "yellow"])
    looks = list(table.camera.sighting(replace(OPENING, rabbits=((5, 8), (0, 0)))).places)
    looks[5 - 1] = replace(faint(looks[5 - 1]), colours=looks[5 - 1].colours[:5])
    table.send(PhotoSighted(table.camera.places, Sighting("clear", tuple(looks))))
    for answer in ("no", "yes") if is_there else ("yes",):
        table.choose(answer)
    assert rabbits(table, "red") == ([5, 8] if is_there else [0, 8])


def test_no_old_scores_stand_beside_a_map_that_is_to_replace_theirs():
    def scores():
        return [standing.score for standing in table.box.offer().standings]

    table = Watched(source="off", looks_at_once=False, players=["red", "yellow"])
    assert scores() == [7, 2]
    real = replace(UNDER_WAY, rabbits=((5, 16), (8, 11)))
    for answer, then in (("no", [7, 2]), ("yes", [16, 11])):
        table.send(PhotoSighted(table.camera.places, table.camera.sighting(real)))
        assert "Is my map right?" in table.heard()
        assert scores() == [None, None]
        table.choose(answer)
        assert scores() == then
    table.menu("fix")
    assert scores() == [None, None]
    table.choose("done")
    assert scores() == [16, 11]
    table.menu("new-game", "change")
    assert scores() == [None, None]


def test_a_photo_that_is_confirmed_answers_for_a_map_that_was_left():
    table = Watched(source="off", looks_at_once=False, players=["red", "yellow"])
    table.menu("just-spin")
    table.press()
    table.menu("play", "referee")
    assert "My map is old." in table.heard()
    table.send(PhotoSighted(table.camera.places, table.camera.sighting(OPENING)))
    table.choose("yes")
    assert ("old" in table.heard(), rabbits(table, "red")) == (False, [0, 0])


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_pressed_and_shown_the_box_plays_on(seed):
    chance = Random(seed)
    seats = [{}, {"input": {"red": {"mode": "auto-scan"}}}, {"referee": {"pace": "guided"}}]
    table = Watched(seed=seed, **seats[seed % 3])

    def stray():
        moved = chance.choice(list(LOOKS.variations(table.real, range(26))))
        table.show(table.real if winners(moved) else moved)

    doings = [
        stray,
        lambda: table.show(chance.choice(moves(table.real, chance.choice("23"))).after),
        lambda: table.report(chance.choice([Sighting("covered"), lost("dark")])),
        lambda: table.send(PhotoSighted(table.camera.places, table.camera.sighting(table.real))),
        lambda: table.turn(1),
        table.restart,
        table.tap,
    ]
    for _ in range(150):
        if winners(table.real):
            table.show(OPENING)
        chance.choices(doings, [4, 6, 2, 0.3, 1, 0.3, 8])[0]()
        table.wait(chance.choice([0.1, 1, 6]))
    table.restart()
    table.settle()
    assert table.spins > 5


@pytest.mark.parametrize("referee", [{"pace": "guided"}, {}])
def test_the_menu_turns_the_camera_on_and_off(referee):
    table = Watched(source="off", looks_at_once=False, referee=referee)
    table.menu("settings", "watch", "own")
    assert (table.settings.camera.source, table.settings.referee.pace) == ("auto", "quick")
    table.choose("watch", "off")
    assert table.settings.camera.source == "off"

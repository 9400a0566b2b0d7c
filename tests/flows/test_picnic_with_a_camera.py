"""Picnic under a camera that never errs, on a table that does as it likes."""

import pytest
from msgspec.structs import replace

from companion.core.errors import BadInput
from companion.core.records import Record
from companion.core.sighting import Sighting, lost
from companion.games.picnic import documents
from companion.games.picnic.looks import LOOKS
from companion.games.picnic.position import ANIMALS, UNKNOWN, Rules
from companion.games.picnic.set_up import opening
from companion.games.picnic.table import DESTINATIONS
from companion.games.seeing.overlay import AS_LAID, overlays
from companion.protocol.device_events import PhotoSighted, Sighted
from tools.simulation.simulator import Table
from tools.simulation.tile_camera import PretendTileCamera, free_spread

SPREAD = free_spread(1)
KINDS = SPREAD.kinds
OPENING = opening(("red", "blue"), 0, Rules(), SPREAD)
UNDER_WAY = replace(OPENING, pairs=((1, 2), (3, 4)))
ANOTHER = opening(OPENING.colours, 0, Rules(), free_spread(2))
FURTHEST = max(
    range(5, 17), key=lambda t: abs(complex(*SPREAD.spots[t]) - complex(*SPREAD.spots[2]))
)


class Watched(Table):
    def __init__(self, real=UNDER_WAY, stored=True, source="auto", pineapples=(), **settings):
        self.pineapples, self.real = pineapples, real
        journal = [Record("match", "picnic", "referee", documents.write(real))] if stored else []
        settings = {"game": "picnic", "play": "referee", "camera": {"source": source}, **settings}
        super().__init__(journal=journal, players=list(real.colours), **settings)
        if source != "off":
            self.show(real)
        self.heard()

    def restart(self, *arguments, **keywords):
        self.camera = PretendTileCamera(self.pineapples)
        super().restart(*arguments, **keywords)

    def report(self, sighting):
        self.send(Sighted((), sighting))
        self.wait(0.01)

    def show(self, real):
        self.real = real
        self.report(self.camera.sighting(real))

    def photograph(self, real):
        self.send(PhotoSighted((), PretendTileCamera().sighting(real)))
        self.wait(0.01)

    def spin_for(self, rabbit, fox=None):
        """Spins the kinds of these tiles. With no tile for the fox, it gets another kind."""
        other = next(kind for kind in KINDS[1:] if kind != KINDS[rabbit])
        self.spin(f"{KINDS[rabbit]} {KINDS[fox] if fox else other}")
        self.heard()
        return self

    def go(self, tile, owner=0, animal=0):
        """Moves an animal, which takes a counter or else turns the tile."""
        real = self.real.with_animal(owner, animal, tile)
        left = list(real.counters[tile])
        self.show(real.with_counters(tile, left[1:]) if left else real.with_turned(tile))

    def name_the_kinds(self):
        for _ in range(3):
            self.settle()
            picture = self.scene.body
            [tile] = [spot.place for spot in picture.spots if spot.at == picture.shapes[-1].at]
            self.choose(self.real.table.kinds[tile])

    @property
    def pairs(self):
        return tuple((each["rabbit"], each["fox"]) for each in self.position["players"])

    @property
    def food(self):
        return [each["food"] for each in self.position["players"]]

    @property
    def kinds(self):
        return tuple(tile["kind"] for tile in self.last["position"]["table"]["tiles"])

    @property
    def file(self):
        return self.snapshot.layouts.get("picnic", {})


def emptied(*tiles):
    outing = UNDER_WAY
    for tile in tiles:
        outing = outing.with_counters(tile, [])
    return outing


def set_up(**settings):
    table = Watched(OPENING, stored=False, **settings)
    table.choose("red")
    table.name_the_kinds()
    return table


def test_one_look_asks_three_kinds_and_the_string_and_the_next_game_only_a_yes():
    table = set_up()
    table.choose("yes")
    table.choose(table.offered[6])
    assert table.kinds == KINDS
    assert table.position["counters"] == [list(each) for each in OPENING.counters]
    assert table.last["position"]["table"]["string"] == table.file["string"] != 2.85
    assert set(table.file) == {"looks", "string", "tolerance"}
    table.restart()
    table.show(ANOTHER)
    table.menu("new-game", "same-again", "yes")
    assert table.kinds == ANOTHER.table.kinds


def test_a_program_that_only_presses_reaches_the_first_spin_and_stores_no_guessed_string():
    table = Watched(OPENING, stored=False)
    for _ in range(7):
        table.press()
    assert ("spin" in table.last, "string" in table.file) == (True, False)


def test_back_goes_to_the_question_before_though_the_camera_has_looked_again():
    table = set_up()
    table.show(OPENING)
    table.press("back")
    assert len(table.offered) == 4  # Two kinds, and two ways out.
    table.choose(table.focused, "yes", "later")
    assert table.kinds == KINDS


def test_what_was_found_can_be_corrected_by_hand():
    table, other = set_up(), next(tile for tile in DESTINATIONS if KINDS[tile] != KINDS[1])
    table.choose("swap", "tile-1", f"tile-{other}", "tile", "tile-1", "two-counters")
    table.choose("side", "yes", "later")
    assert (table.kinds[1], table.kinds[other]) == (KINDS[other], KINDS[1])
    assert len(table.position["counters"][1]) == 2
    tile, (x, y) = table.last["position"]["table"]["tiles"][1], SPREAD.spots[1]
    assert (tile["x"], tile["y"]) == (y, -x)
    table.spin_for(other)
    table.go(1)
    assert table.pairs[0] == (1, 0)


def test_sixteen_tiles_are_counted_aloud_and_the_game_may_go_on_with_no_map():
    table = Watched(OPENING, stored=False)
    table.report(replace(lost("miscount"), counted=16))
    table.choose("red")
    assert "I count 16. Two may be touching." in table.heard()
    table.choose("no-map")
    table.show(OPENING)
    table.spin_for(1)
    table.go(1)
    table.wait(30)
    assert ("tally" in table.last, "position" in table.last, table.heard()) == (True, False, "")


def short_of_tiles(sighting):
    table = Watched(OPENING, stored=False)
    table.report(lost("no_tiles"))
    table.report(sighting)
    table.choose("red")
    return table


@pytest.mark.parametrize("sighting", [replace(lost("miscount"), counted=16), Sighting("covered")])
def test_a_burst_of_presses_does_not_give_up_the_camera(sighting):
    table = short_of_tiles(sighting)
    for _ in range(30):
        table.tap()
        table.wait(0.25)
    table.show(OPENING)
    table.name_the_kinds()
    table.press("back")
    table.choose(table.focused, "yes", "later")
    assert table.kinds == KINDS


@pytest.mark.parametrize("sighting", [replace(lost("miscount"), counted=16), Sighting("covered")])
def test_one_switch_looks_again_three_times_and_then_plays_with_no_map(sighting):
    table, pressed = short_of_tiles(sighting), []
    for _ in range(4):
        pressed.append(table.focused)
        table.press()
    table.press()
    assert pressed == ["look-again"] * 3 + ["no-map"]
    assert "spin" in table.last


def test_tiles_that_are_moved_apart_are_taken_with_no_press():
    table = Watched(OPENING, stored=False)
    table.report(replace(lost("miscount"), counted=16))
    table.choose("red")
    table.show(OPENING)
    assert "Which kind of tile is this?" in table.heard()


def test_a_rematch_waits_for_the_tiles_to_be_spread_anew():
    table = set_up()
    table.choose("yes", "later")
    table.spin_for(1).go(1)
    table.menu("new-game", "same-again")
    assert "Spread the tiles" in table.heard()
    table.show(ANOTHER)
    table.choose("yes", "later")
    assert table.kinds == ANOTHER.table.kinds


def test_tiles_that_lie_as_the_file_has_them_need_no_question():
    filed = documents.write_table(replace(SPREAD, seen=False))
    table = Watched(OPENING, stored=False, layouts={"picnic": filed})
    table.choose("red")
    assert table.last["position"]["table"] == filed


def test_a_file_with_other_tiles_is_kept_and_does_not_stop_the_game():
    filed = documents.write_table(replace(ANOTHER.table, seen=False))
    table = set_up(layouts={"picnic": filed})
    table.choose("yes")
    table.spin_for(1).go(1)
    assert (table.pairs[0], table.file["tiles"]) == ((1, 0), filed["tiles"])


def test_other_kinds_on_the_places_of_the_file_are_not_taken_for_its_own():
    dealt = replace(SPREAD, kinds=ANOTHER.table.kinds, seen=False)
    table = set_up(layouts={"picnic": documents.write_table(dealt)})
    table.choose("yes")
    assert table.kinds == KINDS


def test_no_other_spread_passes_for_one_that_was_seen():
    one, other = (opening(OPENING.colours, 0, Rules(), free_spread(seed)) for seed in (4, 20))
    assert overlays(one.table.spots, other.table.spots, AS_LAID)
    table = Watched(one).spin_for(5)
    table.show(other)
    table.wait(5)
    assert "lie differently" in table.heard()


def test_one_photo_sets_up_a_game_with_no_camera():
    table = Watched(OPENING, stored=False, source="off")
    table.photograph(OPENING)
    table.choose("red")
    table.name_the_kinds()
    table.choose("yes", "later", "guided")
    assert table.kinds == KINDS


def test_a_photo_of_other_tiles_asks_before_it_ends_a_game():
    table = Watched(source="off").spin_for(5)
    table.photograph(ANOTHER)
    assert "Shall we start a new game with them?" in table.heard()
    table.choose("no")
    assert table.pairs == UNDER_WAY.pairs


def test_a_photo_of_the_game_puts_the_animals_right():
    table = Watched(source="off").spin_for(5)
    table.photograph(UNDER_WAY.with_animal(1, 0, 7))
    table.choose("yes")
    assert table.pairs == ((1, 2), (7, 4))


def test_a_move_is_taken_with_its_counter_and_no_question():
    table = Watched().spin_for(5)
    table.go(5)
    assert (table.pairs[0], table.food[0]) == ((5, 2), [UNKNOWN])
    assert (table.last["position"]["source"], table.last["turn"]["player"]) == ("seen", "blue")


def test_a_string_that_got_there_has_reached():
    short = replace(UNDER_WAY, table=replace(SPREAD, string=1.5))
    table = Watched(short).spin_for(FURTHEST)
    table.go(FURTHEST)
    table.wait(10)
    assert (table.pairs[0], table.events("objection")) == ((FURTHEST, 2), [])
    assert table.last["position"]["table"]["string"] == 1.5


def wrong_kind():
    return next(t for t in range(5, 17) if KINDS[t] != KINDS[5])


@pytest.mark.parametrize(
    ("spun", "pairs", "rule"),
    [
        ((5, 5), ((wrong_kind(), 2), (3, 4)), "That is the wrong kind of tile. Rabbit to the"),
        ((3, 3), ((3, 2), (3, 4)), "That tile is occupied."),
        ((5, 6), ((5, 6), (3, 4)), "Move only one of your animals."),
        ((5, 5), ((1, 2), (5, 4)), "That is not your animal."),
    ],
)
def test_a_broken_rule_is_named_once_and_may_be_put_right(spun, pairs, rule):
    table = Watched().spin_for(*spun)
    table.show(replace(UNDER_WAY, pairs=pairs))
    table.wait(30)
    [said] = table.events("objection", "text")
    assert (said.startswith(rule), table.pairs) == (True, UNDER_WAY.pairs)
    table.show(UNDER_WAY)
    free = next(t for t in range(5, 17) if KINDS[t] == KINDS[spun[0]])
    table.go(free)
    assert table.pairs[0] == (free, 2)


def test_pressing_on_keeps_a_wrong_tile_with_its_counter():
    table = Watched().spin_for(5, 5)
    table.go(wrong_kind())
    table.wait(10)
    table.press()
    table.wait(5)
    assert (table.pairs[0], table.food[0]) == ((wrong_kind(), 2), [UNKNOWN])


def test_it_asks_which_animal_left_the_picnic_only_if_the_spin_does_not_say():
    table = Watched(OPENING).spin_for(1, 1)
    table.go(1, animal=1)
    table.choose("fox-1")
    assert table.pairs[0] == (0, 1)


def test_it_asks_about_the_pineapple_until_it_has_learned_the_picture():
    table = Watched(emptied(5, 6, 7), pineapples={5, 7}).spin_for(5)
    table.go(5)
    table.choose("pineapple")
    table.spin_for(6).go(6, owner=1)
    assert (table.position["turned"], table.food) == ([5, 6], [["pineapple"], []])
    table.restart()
    table.show(table.real)
    table.spin_for(7).go(7)
    assert table.food == [["pineapple", "pineapple"], []]
    assert "pineapple!" in table.heard().lower()


def test_a_tile_that_is_turned_late_answers_the_question_itself():
    looks = {"looks": {"pineapple": [[215, 170, 50, 10]]}}
    table = Watched(emptied(5), pineapples={5}, layouts={"picnic": looks}).spin_for(5)
    table.show(table.real.with_animal(0, 0, 5))
    assert "Turn" in table.heard()
    table.show(table.real.with_turned(5))
    assert table.food[0] == ["pineapple"]


def test_the_table_wins_about_how_much_food_a_tile_has():
    table = Watched(pineapples={5})
    table.show(emptied(5))
    table.spin_for(5).show(table.real.with_animal(0, 0, 5))
    table.show(table.real.with_turned(5))
    table.choose("pineapple")
    assert (table.food[0], table.position["counters"][5]) == (["pineapple"], [])
    table = Watched(emptied(5))
    table.show(UNDER_WAY)
    table.spin_for(5).go(5)
    assert (table.food[0], table.position["turned"]) == ([UNKNOWN], [])


def test_only_the_advanced_game_asks_which_food():
    table = Watched(replace(UNDER_WAY, rules=Rules(advanced=True))).spin_for(5)
    table.go(5)
    assert "watermelon" not in table.offered
    table.choose("carrot")
    assert table.food[0] == ["carrot"]


def test_an_undone_move_is_asked_back_and_not_taken_again():
    table = Watched().spin_for(5)
    table.go(5)
    table.menu("undo")
    assert ("as I show" in table.heard(), table.pairs) == (True, UNDER_WAY.pairs)
    table.show(UNDER_WAY)
    assert "Done" in table.heard()


def test_it_catches_up_after_turns_in_the_dark():
    table = Watched().spin_for(5)
    table.report(lost("dark"))
    table.wait(5)
    table.press()
    table.wait(10)
    table.report(Sighting("covered"))
    table.show(replace(UNDER_WAY, pairs=((5, 2), (3, 7))))
    assert table.pairs == ((5, 2), (3, 7))


def test_other_tiles_in_mid_game_are_never_a_move():
    table = Watched().spin_for(5)
    table.show(ANOTHER)
    table.wait(5)
    assert ("lie differently" in table.heard(), table.pairs) == (True, UNDER_WAY.pairs)


def test_the_box_plays_on_a_seen_table_and_sees_its_move_made():
    table = set_up(people={"robot": {"colour": "blue", "strength": "sharp"}})
    table.choose("yes", "later")
    table.spin_for(1).go(1)
    table.rig(f"{KINDS[2]} {KINDS[2]}")
    table.wait(60, lambda: table.pairs[1] != (0, 0))
    assert "Please move my" in table.heard()
    table.go(max(table.pairs[1]), owner=1)
    assert "Done" in table.heard()


def test_a_player_by_ear_hears_the_places_of_a_seen_table_and_their_move_made():
    table = Watched(people={"owl": {"colour": "red", "by_ear": True}})
    table.spin(f"{KINDS[5]} {KINDS[5]}")
    table.settle()
    assert "to eat" in " ".join(table.labels)
    while table.pairs == UNDER_WAY.pairs:
        table.choose(table.offered[0])
    table.heard()
    table.show(replace(UNDER_WAY, pairs=table.pairs))
    assert "Done" in table.heard()


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"spots": [[0.5, 0.5]]}, "spots lists 1. Give 17 places."),
        ({"looks": {"forest": [[1, 2, 3]]}}, "a colour of looks.forest lists 3. Give 4 numbers."),
        ({"looks": {"forrest": []}}, 'looks has the unknown key "forrest"'),
    ],
)
def test_a_mistake_in_what_a_table_file_has_for_the_camera_is_named(keys, fault):
    with pytest.raises(BadInput, match=fault):
        documents.read_layout(keys)


def test_an_animal_that_came_and_went_while_it_was_unsure_has_not_moved():
    onlooker, camera = LOOKS.onlooker(UNDER_WAY, {}), PretendTileCamera()
    onlooker.notice(camera.sighting(UNDER_WAY))
    onlooker.believe(UNDER_WAY)
    for real in (OPENING.with_animal(0, 0, 5), UNDER_WAY):
        onlooker.notice(camera.sighting(real))
    judgement = onlooker.judge([UNDER_WAY, UNDER_WAY.with_animal(0, 0, 5)])
    assert (judgement.kind, judgement.positions) == ("this", (UNDER_WAY,))


def test_a_tile_that_is_reached_and_turned_gets_no_warning_and_no_order():
    unsure = replace(SPREAD, tolerance=9)
    table = Watched(replace(emptied(5), table=unsure), pineapples={5}).spin_for(5)
    table.go(5)
    heard = table.heard()
    assert ("What did you find?" in heard, "reaches" in heard, "Turn" in heard) == (
        True,
        False,
        False,
    )


def test_a_photo_in_the_middle_of_the_set_up_keeps_who_plays():
    table = Watched(OPENING, stored=False, source="off")
    table.choose("blue")
    table.photograph(OPENING)
    table.name_the_kinds()
    table.choose("yes", "later", "guided")
    assert (table.kinds, table.position["turn"]) == (KINDS, 1)


def test_done_is_not_said_of_the_last_move_while_the_box_asks_about_its_own():
    people = {
        "owl": {"colour": "red", "by_ear": True},
        "robot": {"colour": "blue", "strength": "sharp"},
    }
    table = Watched(replace(UNDER_WAY, rules=Rules(advanced=True)), people=people)
    table.spin(f"{KINDS[5]} {KINDS[5]}")
    table.settle()
    animal, tile = table.offered[0].split("-")
    table.choose(table.offered[0])
    table.go(int(tile), animal=ANIMALS.index(animal))
    table.rig(f"{KINDS[6]} {KINDS[6]}")
    table.choose("apple")
    table.wait(15)
    _, asked, after = table.heard().partition("Please move my")
    assert (bool(asked), "Done" in after) == (True, False)


def test_a_move_that_a_first_picture_does_not_show_is_asked_for_and_then_followed_on():
    table = Watched().spin_for(5)
    table.restart()
    table.show(UNDER_WAY)
    table.real = table.camera._last = UNDER_WAY.with_animal(0, 0, 5)
    table.rig(f"{KINDS[6]} {KINDS[6]}")
    table.settle()
    table.press()
    table.wait(2)
    assert "Which did Red move?" in table.heard()
    table.choose("rabbit-5", "food")
    table.wait(5)
    table.go(6, owner=1)
    assert (table.pairs, "as I show" in table.heard()) == (((5, 2), (6, 4)), False)


def test_pressing_on_with_a_wrong_move_put_back_keeps_no_move():
    table = Watched().spin_for(5, 5)
    table.show(UNDER_WAY.with_animal(0, 0, wrong_kind()))
    table.wait(10)
    table.show(UNDER_WAY)
    table.heard()
    for _ in range(2):
        table.press()
        table.wait(2)
    heard = table.heard()
    assert ("Nothing moves this turn." in heard, "keep" in heard) == (True, False)
    assert (table.pairs, table.position["turn"]) == (UNDER_WAY.pairs, 1)


def save_on_the_page(table, layout):
    table.settle()
    files = replace(table.snapshot, layouts={"picnic": layout})
    table.reload(files, frozenset({("picnic", "table")}))
    table.settle()


def marked(spread):
    """The spread as a parent's taps give it: in another order, and at a scale of their own."""
    layout = documents.write_table(replace(spread, string=3.146, tolerance=0.7, seen=False))
    picnic, *others = (t | {"x": 1.1 * t["x"], "y": 1.1 * t["y"]} for t in layout["tiles"])
    return layout | {"tiles": [picnic, *reversed(others)]}


@pytest.mark.parametrize("is_in_the_file", [False, True])
def test_another_spread_from_the_page_ends_a_game_on_seen_tiles(is_in_the_file):
    other = marked(ANOTHER.table)
    table = Watched(layouts={"picnic": other} if is_in_the_file else {}).spin_for(5)
    save_on_the_page(table, other)
    assert table.heard().startswith("New game.")


def test_the_same_spread_from_the_page_is_taken_whole_and_the_game_goes_on():
    table, layout = Watched().spin_for(5), marked(SPREAD)
    table.go(5)
    save_on_the_page(table, layout)
    picnic, *others = layout["tiles"]
    whole = layout | {"tiles": [picnic, *reversed(others)]}
    assert (table.last["position"]["table"], table.pairs[0]) == (whole, (5, 2))
    save_on_the_page(table, layout | {"string": 4})
    table.restart()
    table.show(table.real)
    table.spin_for(6).go(6, owner=1)
    assert table.pairs == ((5, 2), (6, 4))
    table.menu("undo")
    table.menu("undo")
    assert table.pairs == UNDER_WAY.pairs
    assert table.last["position"]["table"] == whole | {"string": 4}


def test_measuring_the_string_keeps_a_game_on_seen_tiles_whatever_tiles_the_file_has():
    table = Watched(layouts={"picnic": marked(ANOTHER.table)}).spin_for(5)
    table.menu("settings", "teach")
    while "yes" in table.offered and not table.file["string"] > 3.146:
        table.choose("yes")
    assert (table.kinds, table.last["position"]["table"]["string"]) == (KINDS, table.file["string"])

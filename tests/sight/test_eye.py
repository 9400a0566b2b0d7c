import cv2
import numpy as np
import pytest

from companion.core.maps import MAP_WIDTH
from companion.games.lotti.looks import piles
from companion.sight.eye import Eye
from companion.sight.pictures import BrokenPicture, decode
from companion.sight.spaces import find_spaces
from companion.sight.watcher import Frame, Watcher
from tests.sight.filmed import Scene, picture_file
from tools.films.boards import invent_board
from tools.films.games import filmed_turns
from tools.films.studio import Studio, aim, any_lamp


@pytest.fixture
def scene():
    return Scene()


def test_the_board_is_found_from_any_side_at_35_degrees():
    chance = np.random.default_rng(1)
    board = invent_board("farm", chance)
    studio = Studio(board, (800, 600), chance)

    def view(tilt, side):
        lens = aim(board, (800, 600), tilt, side, 1.1)
        picture = decode(studio.shoot(studio.scene(lens, any_lamp(chance), [])))
        return picture, studio.in_picture(lens, board.spaces)

    photo, marked = view(0, 0)
    eye = Eye(photo, marked / (800, 600))
    for side in range(0, 360, 60):
        picture, truth = view(35, side)
        assert eye.look(picture).changed == []
        assert np.abs(eye.spots - truth).max() < 0.15 * eye.pitch


def test_the_first_picture_is_set_against_the_photo_and_each_later_one_against_the_last(scene):
    first = scene.look()
    assert first.afresh
    assert set(first.changed) - {hole - 1 for hole in scene.race.open_holes} == set(
        piles(scene.race)
    )
    origin, target = scene.solid_spaces[3:5]
    second = scene.look(scene.race.with_rabbit(0, 0, origin))
    assert (second.afresh, second.changed) == (False, [origin - 1])
    assert scene.look(scene.race.with_rabbit(0, 0, target)).changed == [origin - 1, target - 1]


def test_a_place_tells_the_colour_of_what_stands_on_it(scene):
    red, blue, bare = scene.solid_spaces[3:8:2]
    places = scene.look(scene.race.with_rabbit(0, 0, red).with_rabbit(1, 0, blue)).places
    assert np.median(places[red - 1].colours, axis=0).argmax() == 0
    assert np.median(places[blue - 1].colours, axis=0).argmax() == 2
    assert places[bare - 1].colours == ()


def test_a_thing_of_its_places_colour_has_an_outline_and_a_shadows_edge_has_none(scene):
    picture, eye = scene.pixels(), scene.eye
    eye.look(picture)
    taken, shaded = (space - 1 for space in scene.solid_spaces[3:8:4])
    light = np.ones(picture.shape[:2])
    cv2.circle(light, eye.spots[taken].astype(int), int(0.27 * eye.pitch), 0.6, -1)
    (x, y), side = eye.spots[shaded].astype(int), int(eye.pitch)
    light[y - side : y + side, x : x + side] = 0.6
    places = eye.look((picture * light[..., None]).astype(np.uint8)).places
    assert min(places[taken].outline, places[taken].redrawn) > 0.39
    assert max(places[shaded].outline, places[shaded].redrawn) < 0.24


def test_fingers_at_the_edge_of_a_first_picture_cover_it(scene):
    assert [scene.look(hand_over=2).state, scene.look().state] == ["covered", "clear"]


def test_a_glare_at_the_edge_of_a_first_picture_does_not_cover_it():
    assert next(filmed_turns(1120, 0)).sighting.state == "clear"


def test_a_jog_and_another_lamp_change_nothing(scene):
    scene.look()
    picture = scene.pixels()
    jog = cv2.getRotationMatrix2D((400, 300), 6, 1)
    dusk = np.linspace(0.5, 0.9, picture.shape[1])[:, None] * (1.1, 0.9, 0.7)
    later = cv2.warpAffine((picture * dusk).astype(np.uint8), jog, picture.shape[1::-1])
    sighting = scene.eye.look(later)
    assert (sighting.state, sighting.changed) == ("clear", [])


def test_a_hand_is_waited_out_and_the_move_under_it_is_seen_afterwards(scene):
    assert scene.look(hand_over=12).state == "covered"
    scene.look()
    space = scene.solid_spaces[4]
    moved = scene.race.with_rabbit(0, 0, space)
    assert [scene.look(moved, hand_over=space).state for _ in range(4)] == ["covered"] * 4
    assert scene.look(moved).changed == [space - 1]


def test_each_hindrance_is_named_and_changes_nothing(scene):
    picture = scene.pixels()
    scene.eye.look(picture)
    middle = int(scene.eye.spots[:, 0].max() - scene.eye.pitch)
    shrink = 10 / scene.eye.pitch
    spoiled = {
        "dark": picture // 5,
        "no_board": Scene(3).pixels(),
        "far": cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA),
        "cut_off": picture[:, :middle],
    }
    assert {why: scene.eye.look(each).hindrance for why, each in spoiled.items()} == {
        why: why for why in spoiled
    }
    assert scene.look().changed == []


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (640, 480)])
def test_a_blank_picture_or_photo_of_any_shape_shows_no_board(scene, size):
    blank = decode(picture_file(size))
    assert scene.eye.look(blank).hindrance == "no_board"
    spots = [(x / MAP_WIDTH, y) for x, y in scene.race.board.spots]
    for marked in (spots, spots[:1]):
        assert Eye(blank, marked).look(scene.pixels()).hindrance == "no_board"


def test_a_mirror_image_is_not_the_board(scene):
    assert scene.eye.look(scene.pixels()[:, ::-1].copy()).hindrance == "no_board"


def test_half_a_file_and_a_giant_are_broken_but_a_phones_photo_is_read_small(scene):
    whole = scene.table.picture(scene.race)
    for data in (b"", b"GIF89a", whole[: len(whole) // 2], picture_file((3000, 2000), form="PNG")):
        with pytest.raises(BrokenPicture):
            decode(data)
    assert max(decode(picture_file((4000, 3000))).shape) <= 1280


def test_a_space_that_does_not_show_in_the_photo_is_proposed_between_its_neighbours():
    photo = np.full((400, 800, 3), (90, 160, 80), np.uint8)
    for space in {*range(10)} - {6}:
        cv2.circle(photo, (80 + 70 * space, 200), 28, (235, 225, 200), -1)
    across = sorted(800 * x for x, _ in find_spaces(photo))
    assert across == pytest.approx(range(80, 780, 70), abs=3)


def test_a_small_hole_in_a_bend_is_proposed():
    photo = np.full((400, 800, 3), (90, 160, 80), np.uint8)
    track = [(80 + 70 * min(space, 5), 50 + 70 * max(0, space - 5)) for space in range(10)]
    for space, middle in enumerate(track):
        cv2.circle(
            photo, middle, *((17, (30, 25, 20)) if space == 5 else (30, (235, 225, 200))), -1
        )
    proposed = 800 * np.array(sorted(find_spaces(photo), key=sum))
    assert proposed == pytest.approx(np.array(track), abs=3)


def reports(watcher, pictures, apart=0.25):
    seen = [
        watcher.see(Frame(number * apart, lambda _, picture=picture: picture))
        for number, picture in enumerate(pictures)
    ]
    return [(n, each.state, each.changed) for n, each in enumerate(seen) if each]


def test_a_stream_is_looked_at_once_for_each_scene_that_settles(scene):
    space = scene.solid_spaces[4]
    moved = scene.race.with_rabbit(0, 0, space)
    stream = [scene.pixels() for _ in range(4)]
    stream += [scene.pixels(hand_over=over) for over in (5, 9, 13, 17)]
    stream += [scene.pixels(moved) for _ in range(4)]
    first, *later = reports(Watcher(scene.eye), stream)
    assert first[:2] == (1, "clear")
    assert later == [(6, "covered", []), (9, "clear", [space - 1])]


def test_a_hand_that_rests_on_the_board_covers_it_however_long_it_stays(scene):
    stream = [scene.pixels()] * 2 + [scene.pixels(hand_over=12)] * 10
    states = [state for _, state, _ in reports(Watcher(scene.eye), stream, apart=1)]
    assert states[0] == "clear"
    assert set(states[1:]) == {"covered"}

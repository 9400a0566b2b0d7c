import json

import cv2
import pytest

from companion.commands import look, main
from companion.sight.pictures import decode
from tests.sight.filmed import Scene


@pytest.fixture
def scene():
    return Scene()


@pytest.fixture
def board(scene, tmp_path):
    return scene.table.save_board(tmp_path)


def looked(capsys, *arguments):
    assert main(["look", *map(str, arguments)]) == 0
    out, errors = capsys.readouterr()
    return [json.loads(line) for line in out.splitlines()], errors


def test_each_picture_gets_a_line_and_a_drawing(scene, board, tmp_path, capsys):
    space = scene.solid_spaces[4]
    moved = scene.race.with_rabbit(0, 0, space)
    film = [scene.table.picture(*each) for each in [(scene.race,), (moved, space), (moved,)]]
    film.insert(2, b"not a picture")
    for number, data in enumerate(film):
        (tmp_path / f"{number}.jpg").write_bytes(data)
    pictures = sorted(tmp_path.glob("?.jpg"))
    lines, errors = looked(capsys, board, *pictures, "--draw", tmp_path / "drawn")
    assert [(line["found"], line["covered"], line["why"]) for line in lines] == [
        (True, False, None),
        (True, True, None),
        (False, False, "broken"),
        (True, False, None),
    ]
    assert set(scene.race.planks) <= set(lines[0]["changed"])
    assert [space for space in lines[3]["changed"] if space] == [space]
    assert "2.jpg: I can't see the board" in errors
    drawn = sorted((tmp_path / "drawn").iterdir())
    assert [path.name for path in drawn] == ["001-0.jpg", "002-1.jpg", "004-3.jpg"]
    assert decode(drawn[0].read_bytes()).shape == decode(film[0]).shape


def test_a_video_gets_a_line_for_each_settled_change(scene, board, tmp_path, capsys):
    origin, target = scene.solid_spaces[3:5]
    before, after = (scene.race.with_rabbit(0, 0, space) for space in (origin, target))
    film = [(before, None)] * 3 + [(before, origin), (after, target)] + [(after, None)] * 4
    path = tmp_path / "game.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 2, scene.table.size)
    for race, hand in film:
        video.write(scene.pixels(race, hand)[..., ::-1].copy())
    video.release()
    (_, move), _ = looked(capsys, board, path)
    assert (move["changed"], move["seconds"]) == ([origin, target], 3.0)
    path.write_text("no video")
    assert [line["why"] for line in looked(capsys, board, path)[0]] == ["broken"]


@pytest.mark.parametrize(
    ("layout", "complaint"),
    [
        ("spots = [[0.5, 0.5]]", "photo is missing"),
        ('photo = "board.jpg"', "spots is missing"),
        ('photo = "gone.jpg"\nspots = [[0.5, 0.5]]', "gone.jpg"),
        ('photo = "board.jpg"\nspots = [[0.5, 7]]', "spots[0] is 7"),
        (f'photo = "board.jpg"\nspots = {[[0.5, 0.5]] * 401}', "Give 1 to 400"),
    ],
)
def test_a_bad_layout_is_named_with_its_fix(board, capsys, layout, complaint):
    board.write_text(layout)
    assert main(["look", str(board), str(board.with_suffix(".jpg"))]) == 2
    assert complaint in capsys.readouterr().err


def test_a_missing_picture_or_library_is_bad_input(board, capsys, monkeypatch):
    assert main(["look", str(board), "gone.jpg"]) == 2
    assert "gone.jpg: there is no such file" in capsys.readouterr().err
    monkeypatch.setattr(look, "has_camera_libraries", lambda: False)
    assert main(["look", str(board), "gone.jpg"]) == 2
    assert "pip install '.[camera]'" in capsys.readouterr().err

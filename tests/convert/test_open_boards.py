import base64
import json
import wave
from io import BytesIO

import pytest
from PIL import Image

from companion.core.errors import BadInput
from companion.core.phrases import literal
from companion.storage.wheels.reading import read_wheel
from tools.samples.files import write_sound, write_zip

SVG = '<svg viewBox="0 0 1 1"><path d="M0 0h1v1H0" fill="blue"/></svg>'


def png(colour):
    content = BytesIO()
    Image.new("RGB", (8, 8), colour).save(content, "PNG")
    return content.getvalue()


def colour_of(face):
    with Image.open(face.picture) as picture:
        return picture.getpixel((4, 4))[:3]


def pictured(*images):
    buttons = [{"id": n, "label": f"B{n}", "image_id": str(n)} for n in range(len(images))]
    return {"buttons": buttons, "images": [{"id": n, **image} for n, image in enumerate(images)]}


@pytest.fixture
def board(tmp_path):
    def read(document):
        (tmp_path / "boards").mkdir(exist_ok=True)
        (tmp_path / "boards/a.obf").write_text(json.dumps(document), encoding="utf-8-sig")
        return read_wheel(tmp_path / "boards/a.obf", tmp_path / "cache").value

    return read


def test_buttons_become_sectors_in_reading_order(board, tmp_path):
    buttons = [
        {"id": "m", "label": "Milk", "background_color": "rgba(0, 0, 255, 0.5)"},
        {
            "id": 1,
            "label": "Tea",
            "vocalization": "Tea, please",
            "background_color": "rgb(255,0,0)",
        },
        {"id": "h", "label": "Cake", "hidden": True},
        {"id": "c", "label": "Clear", "action": ":clear"},
        {"id": "l", "label": "More", "load_board": {"id": "2"}},
        {"id": "off", "label": "Not on the grid"},
    ]
    order = [["1", None, "h"], ["c", "l", "m"]]
    wheel = board({"name": "Drinks", "buttons": buttons, "grid": {"order": order}})
    assert (wheel.name, wheel.odds.labels) == (literal("Drinks"), ("Tea", "Milk"))
    assert wheel.sectors[0].words == (literal("Tea, please"),)
    assert [face.colour for face in wheel.faces] == ["#ff0000", "#8080ff"]
    (notice,) = read_wheel(tmp_path / "boards/a.obf", tmp_path / "cache").notices
    assert (notice.reason, notice.detail) == ("left_out", (literal("Clear"), literal("More")))


def test_pictures_come_from_the_board_or_its_folder_and_none_is_fetched(board, tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/lime.png").write_bytes(png("lime"))
    data = f"data:image/png;base64,{base64.b64encode(png('red')).decode()}"
    link = {"url": (tmp_path / "boards/lime.png").as_uri()}
    wheel = board(
        pictured({"data": data}, {"data": f"data:image/svg+xml,{SVG}"}, {"path": "lime.png"}, link)
    )
    assert list(map(colour_of, wheel.faces[:3])) == [(255, 0, 0), (0, 0, 255), (0, 255, 0)]
    assert not wheel.faces[3].picture
    (notice,) = read_wheel(tmp_path / "boards/a.obf", tmp_path / "cache").notices
    assert '"B3"' in notice.message


@pytest.mark.parametrize("path", ["../private.png", "..\\private.png", "link.png", "absolute"])
def test_a_board_reads_nothing_outside_its_folder_or_archive(board, tmp_path, path):
    (tmp_path / "private.png").write_bytes(png("red"))
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/link.png").symlink_to(tmp_path / "private.png")
    document = pictured({}, {"path": path.replace("absolute", str(tmp_path / "private.png"))})
    with pytest.raises(BadInput, match=r'the picture of "B1": .* outside'):
        board(document)
    with pytest.raises(BadInput, match="it lacks"):
        read_wheel(write_zip(tmp_path / "boards/a.obz", {"a.obf": json.dumps(document)}), None)


@pytest.mark.parametrize("top", ["", "Export/"])
def test_an_archive_gives_its_first_board_with_pictures_and_sounds(tmp_path, top):
    document = pictured({"path": "images/a.png"}, {}) | {"sounds": [{"id": "s", "path": "s.m4a"}]}
    document["buttons"][0]["sound_id"] = "s"
    parts = {
        "boards/other.obf": "{}",
        "boards/root.obf": json.dumps(document),
        "manifest.json": json.dumps(
            {"root": "boards/root.obf", "paths": {"images": {"1": "b.svg"}}}
        ),
        "images/a.png": png("red"),
        "b.svg": SVG,
        "s.m4a": write_sound(tmp_path / "s.m4a", "aac").read_bytes(),
    }
    path = write_zip(tmp_path / "Snack.obz", {top + name: part for name, part in parts.items()})
    wheel = read_wheel(path, tmp_path / "cache").value
    assert list(map(colour_of, wheel.faces)) == [(255, 0, 0), (0, 0, 255)]
    with wave.open(wheel.sectors[0].sound_file) as sound:
        assert sound.getnframes() == pytest.approx(24000, rel=0.1)
    assert (wheel.name, read_wheel(path, tmp_path / "cache").value) == (literal("Snack"), wheel)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([], "not a board"),
        ({"buttons": [{"label": ["Tea"]}]}, r"not a board.*buttons\[0\].label"),
        ({"buttons": []}, "no sectors"),
        ({"buttons": [{"label": "Tea"}] * 201}, "201 buttons"),
        (pictured({}, {"data": "data:image/png;base64,AAAA"}), 'the picture of "B1": it is not'),
        (pictured({}, {"path": "gone.png"}), '"gone.png": there is no such file'),
    ],
)
def test_a_wrong_board_is_named_with_its_cause(board, document, cause):
    with pytest.raises(BadInput, match=f"a.obf: .*{cause}"):
        board(document)

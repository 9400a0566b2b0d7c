"""Chromium as the phone on a stand. Its camera is a video file that the test keeps rewriting."""

import shutil
from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

from companion.core.maps import MAP_WIDTH
from companion.games.lotti import documents
from companion.sight.pictures import decode
from tests.page.conftest import CHROMIUM_NAMES, QUIET_NETWORK
from tests.page.phone import Phone
from tests.page.served import Served, photo, until
from tests.page.test_table_display import layout_of, tap_at
from tests.process.running import QUICK
from tests.process.test_camera import follows_a_move, set_up
from tools.films.picnic.stage import PLAIN_FAMILY
from tools.films.picnic.table import FilmedPicnic
from tools.films.stage import Stage
from tools.films.table import FilmedTable


class StageUnderAPhone(Stage):
    def put(self, picture):
        planes = cv2.cvtColor(decode(picture), cv2.COLOR_RGB2YUV_I420).tobytes()
        self.video = self.picture.parent.with_name("lens.y4m")
        with self.video.open("r+b" if self.video.exists() else "wb") as file:
            file.write(b"YUV4MPEG2 W%d H%d F5:1 C420jpeg\nFRAME\n" % self.table.size + planes)


@pytest.fixture
def stage(tmp_path):
    return StageUnderAPhone(tmp_path / "data")


@pytest.fixture
def box(stage):
    with Served(stage.picture.parent, "--seed", 3, settings=stage.settings + QUICK) as served:
        served.send("TURN 2", "TURN -2")  # With a knob, the first question does not scan on.
        yield served


@pytest.fixture
def filming(browser, stage, box):
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    flags += [*QUIET_NETWORK, f"--use-file-for-fake-video-capture={stage.video}"]
    program = next(filter(None, map(shutil.which, CHROMIUM_NAMES)))
    with closing(browser.browser_type.launch(executable_path=program, args=flags)) as own:
        phone = Phone(own, box.links["url"])
        phone.tap("Settings", "link")
        phone.tap("Camera", "link")
        yield phone
        assert phone.errors == []


def test_a_phone_is_the_camera_for_as_long_as_it_shows_that_screen(stage, box, filming, check):
    before = set(box.files())
    filming.tap("This phone")
    filming.sees("The box sees the board.")
    expect(filming.page.get_by_role("img", name="What the box sees")).to_be_visible()
    check(filming, "camera")
    assert box.settings()["camera"] == {"source": "phone"}
    assert box.settings()["referee"] == {"pace": "quick"}
    assert set_up(box) == documents.write(stage.race)["position"]
    follows_a_move(box, stage)
    stage.put(stage.table.shoot(stage.table.scene(stage.race) // 12))
    filming.sees("It is too dark.")
    stage.show(stage.race)
    filming.sees("The box sees the board.")
    filming.tap("People", "link")
    until(lambda: box.all("sight", "state")[-1] == "lost")
    assert set(box.files()) == before
    filming.page.go_back()
    until(lambda: box.all("sight", "state")[-1] == "clear")


def test_a_phone_films_on_through_a_reload_and_a_stray_tap_until_another_takes_over(box, filming):
    chosen = filming.find("This phone")
    filming.tap("This phone")
    filming.sees("The box sees the board.")
    filming.page.reload()
    expect(chosen).to_have_attribute("aria-pressed", "true")
    filming.tap("Take the empty board's photo with this camera")
    filming.sees("Clear the board first.")
    filming.tap("Cancel")
    expect(chosen).to_have_attribute("aria-pressed", "true")
    other = box.client("parent")
    other.ask("POST", "camera", {"kind": "phone", "phone": "otter"})
    assert other.refusal("POST", "camera/picture?phone=vole", b"") == (409, "camera_not_phone")
    expect(chosen).to_have_attribute("aria-pressed", "false")
    filming.page.reload()
    filming.sees("No phone is filming.")


def test_choosing_the_boxs_camera_again_keeps_the_one_that_is_named(tmp_path):
    with Served(tmp_path, settings='game = "die"\n[camera]\nsource = "table.jpg"\n') as box:
        box.client("parent").ask("POST", "camera", {"kind": "own"})
        assert box.settings()["camera"] == {"source": "table.jpg"}


def test_the_boards_photo_is_taken_with_the_camera_and_its_spaces_are_proposed(tmp_path, phone):
    table = FilmedTable(11)
    (tmp_path / "lens.jpg").write_bytes(table.photo)
    real = table.layout
    spots = [(x / MAP_WIDTH, y / MAP_WIDTH) for x, y in real["spots"]]
    with Served(tmp_path / "data", "--camera", tmp_path / "lens.jpg") as box:
        parent = phone(box.links["url"])
        parent.tap("Settings", "link")
        parent.tap("Camera", "link")
        parent.sees("The box needs a marked photo")
        expect(parent.page.get_by_role("img", name="What the box sees")).to_be_visible()
        parent.tap("Take the empty board's photo with this camera")
        parent.sees("The box has found these spaces.")
        tap_at(parent, ".marks", spots[0])
        parent.sees("Tap any space that is missing")
        missing = spots[7], spots[-1]
        for spot in missing:
            tap_at(parent, ".marks", spot)
            parent.tap("Remove this mark")
        for spot in missing:  # Apart from the first taps, or two might pass for a double tap.
            tap_at(parent, ".marks", spot)
        parent.tap("Next")
        for space in real["holes"]:
            tap_at(parent, ".marks", spots[space])
        parent.tap("Next")
        for space in (*real["bridges"][0], *real["bridges"][1]):
            tap_at(parent, ".marks", spots[space])
        parent.tap("Save and play")
        assert box.next("sight")["state"] == "clear"
        parent.sees("The box sees the board.")
        marked = layout_of(box, "lotti")
    keys = "finish", "holes", "bridges"
    assert [marked[key] for key in keys] == [real[key] for key in keys]


def test_one_photo_puts_the_board_right_with_no_camera(stage, box, phone):
    while box.next("choices", "turn")["event"] == "choices":
        box.press()
    real = stage.race.with_rabbit(0, 0, 5).with_rabbit(1, 0, stage.race.planks[0])
    parent = phone(box.links["url"])
    parent.tap("Table", "link")  # Its styles stay loaded, and must not reach other screens.
    expect(parent.page.locator(".choices")).to_be_attached()
    parent.tap("Settings", "link")
    parent.tap("Camera", "link")
    assert parent.find("This phone").bounding_box()["height"] < 80
    parent.pick("Take a photo of the game", {"cat.jpg": photo()})
    parent.sees("The board is not in the picture.")
    parent.pick("Take a photo of the game", {"game.jpg": stage.table.picture(real)})
    parent.sees("Is my map right?")
    parent.page.get_by_role("button", name="Yes").tap()
    assert box.next("position")["position"] == documents.write(real)["position"]
    assert box.all("sight", "state") == []


def test_one_photo_sets_up_picnic_and_the_page_says_when_a_tile_is_missing(tmp_path, phone, check):
    table = FilmedPicnic(PLAIN_FAMILY)
    outing = table.spread(("red", "blue"))
    scene = table.scene(outing)
    table.mislay(3)
    spoilt = table.scene(outing)
    settings = f'game = "picnic"\nplay = "referee"\nplayers = ["red", "blue"]\n{QUICK}'
    with Served(tmp_path / "data", settings=settings) as box:
        box.send("TURN 2", "TURN -2")
        parent = phone(box.links["url"])
        parent.tap("Settings", "link")
        parent.tap("Camera", "link")
        parent.pick("Take a photo of the table", {"spoilt.jpg": table.shoot(spoilt)})
        parent.sees("The box counts 16 tiles, and needs 17.")
        check(parent, "camera-picnic")
        parent.pick("Take a photo of the table", {"spread.jpg": table.shoot(scene)})
        parent.page.get_by_role("button", name="Red.").tap()
        for left in (6, 5, 4):  # The kinds that are left, and two ways out.
            until(lambda left=left: len(box.all("choices", "items")[-1]) == left)
            parent.sees("Which kind of tile is this?")
            check(parent, f"picnic-kind-{left}")
            label = box.all("choices", "items")[-1][0]["label"]
            parent.page.get_by_role("button", name=label).tap()
        parent.sees("Is this how your tiles lie?")
        for label in ("Yes.", "Not now."):
            parent.page.get_by_role("button", name=label).tap()
        while (event := box.next("choices", "position"))["event"] == "choices":
            if "quick" in [item["id"] for item in event["items"]]:
                box.press("knob")
        assert event["table"]["seen"]
        assert box.all("sight", "state") == []

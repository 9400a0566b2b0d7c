"""The editor in which a board is marked on its photo."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from companion.games.seeing.overlay import overlays
from tests.page import boards
from tests.page.served import Served, photo, until
from tests.page.test_table_display import TO_THE_SCREEN, layout_of, tap_at
from tools.films.picnic.table import FilmedPicnic
from tools.measure.marked_tables import taps_on


def marked(parent, counts):
    expect(parent.page.locator(".steps button")).to_have_text(counts)


def open_the_editor(parent):
    parent.tap("Settings", "link")
    parent.page.get_by_role("link", name="Our own board").first.tap()


def test_a_saved_board_opens_again_and_any_mark_can_be_changed(box, phone, check):
    boards.mark(box.client("parent"), "lotti")
    before, track, parent = layout_of(box, "lotti"), boards.TRACK, phone(box.links["url"])
    open_the_editor(parent)
    marked(parent, ["20", "4", "4/4"])
    tap_at(parent, ".marks", track[4])
    parent.tap("Remove this mark")
    marked(parent, ["19", "3", "4/4"])
    parent.tap("Undo")
    tap_at(parent, ".marks", track[1])
    parent.tap("Zoom in")
    parent.tap("Insert one before")
    tap_at(parent, ".marks", [(one + other) / 2 for one, other in zip(*track[:2], strict=True)])
    check(parent, "editor")
    parent.page.set_viewport_size({"width": 740, "height": 360})
    parent.page.locator(".editor").evaluate("(editor) => editor.scrollIntoView()")
    for part in (".marks", ".instruction", ".tools"):
        expect(parent.page.locator(part)).to_be_in_viewport(ratio=1)
    tap_at(parent, ".marks", track[1])
    parent.tap("Remove this mark")
    parent.page.reload()
    marked(parent, ["20", "4", "4/4"])
    parent.tap("Undo")
    marked(parent, ["21", "4", "4/4"])
    parent.page.locator(".steps button").nth(1).tap()
    tap_at(parent, ".marks", track[0])
    parent.tap("Save and play")
    parent.sees("The start and the carrot cannot be a hole")
    expect(parent.page.locator(".marks .chosen")).to_be_visible()
    parent.tap("Remove this mark")
    parent.tap("Save and play")
    parent.sees("How many players")
    after = layout_of(box, "lotti")
    assert (after["finish"], after["holes"]) == (20, [hole + 1 for hole in before["holes"]])
    assert after["spots"][5] == pytest.approx(before["spots"][4], abs=0.002)
    open_the_editor(parent)
    parent.tap("Use the box's own board")
    until(lambda: "board" not in box.settings()["lotti"])
    assert box.client("parent").ask("GET", "layouts?open=lotti")["saved"]["photo"]


def test_a_double_tap_and_an_undo_after_next_cost_no_mark_on_a_tall_photo(box, phone):
    parent, points = phone(box.links["url"]), [(0.5, 0.2 + 0.2 * nth) for nth in range(6)]
    open_the_editor(parent)
    parent.pick("Take or choose a photo", {"tall.jpg": photo(size=(600, 900))})
    expect(parent.page.locator(".marks")).to_be_in_viewport(ratio=1)
    expect(parent.find("Next")).to_be_in_viewport(ratio=1)
    for point in points:
        for _ in range(2):
            tap_at(parent, ".marks", point)
    parent.tap("Next")
    parent.tap("Undo")
    marked(parent, ["6", "0", "0/4"])
    parent.sees("Tap the start")
    start, end = (parent.page.evaluate(TO_THE_SCREEN, [".marks", x, 0.2]) for x in (0.5, 0.8))
    parent.page.mouse.move(*start)
    parent.page.mouse.down()
    parent.page.mouse.move(*end, steps=3)
    parent.page.mouse.up()
    moved = parent.page.locator(".mark").first.get_attribute("cx")
    assert float(moved) == pytest.approx(80, abs=1)


def test_a_picnic_table_that_is_opened_and_saved_again_stays_as_it_was(box, parent):
    boards.mark(parent, "picnic")
    before = layout_of(box, "picnic")
    parent.ask("POST", "layouts/picnic", parent.ask("GET", "layouts?open=picnic")["saved"])
    after = layout_of(box, "picnic")
    assert after["string"] == pytest.approx(before["string"], abs=0.01)
    for old, new in zip(before["tiles"], after["tiles"], strict=True):
        assert new == pytest.approx(old, abs=0.01)


def test_sight_takes_the_tilt_and_the_fingers_error_out_of_a_marked_photo(box, parent):
    table = FilmedPicnic(12)
    outing = table.spread()
    real, marks = outing.table, taps_on(outing.table, table.on_the_photo, Random(1))
    marks["string"] = [table.on_the_photo((0, y)) for y in (0, 3)]
    medium = parent.ask("POST", "uploads/photo", table.picture(outing))
    parent.ask("POST", "layouts/picnic", {"marks": marks, "height": 0.5625, "photo": medium})
    saved = layout_of(box, "picnic")
    spots = [(tile["x"], tile["y"]) for tile in saved["tiles"]]
    assert overlays(spots, real.spots, usually=0.05) == [tuple(range(17))]
    assert saved["tolerance"] < 0.3
    assert saved["string"] == pytest.approx(3, abs=0.25)
    opened = parent.ask("GET", "layouts?open=picnic")["saved"]
    assert (opened["marks"], bool(opened["photo"])) == (json.loads(json.dumps(marks)), True)


def test_a_picnic_table_owns_its_photo_and_opens_on_it_again(box, parent, tmp_path):
    def opened(client):
        return client.ask("GET", "layouts?open=picnic")["saved"]

    medium = parent.ask("POST", "uploads/photo", boards.picnic_photo())
    parent.ask("POST", "layouts/picnic", {"marks": boards.PICNIC, "height": 0.75, "photo": medium})
    parent.ask("POST", "layouts/picnic", opened(parent))
    with Served(tmp_path / "another") as other:
        there = other.client("parent")
        there.ask("POST", "backup", parent.send("GET", "/api/backup").body)
        saved = until(lambda: opened(there))
        assert saved["marks"] == json.loads(json.dumps(boards.PICNIC))
        assert there.send("GET", f"/media/{saved['photo']}").status == 200
    (file,) = box.data.glob("our-picnic-*.toml")
    file.write_text(file.read_text().replace("x = 0.0\n", "x = 0.1\n", 1))
    assert opened(parent)["photo"] == ""  # It no longer shows where the tiles lie.
    boards.mark(parent, "picnic")
    for item in parent.ask("GET", "deleted"):
        parent.ask("DELETE", f"deleted/{item['id']}")
    assert [path for path in box.data.rglob("*.jpg") if "unsaved" not in path.parts] == []

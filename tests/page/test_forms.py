"""No form loses work, Save waits for files, and a mistake is named beside its field."""

import json
import tomllib
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

import msgspec
import pytest
from playwright.sync_api import expect

from companion.page.routes.wheel_drafts import WheelDraft
from companion.page.routes.wheel_mistakes import check_wheel
from companion.page.server.refusals import Refused
from tests.page.served import OVER_TLS, Served, draft, photo, recording, until


def new_wheel(parent, name="Pets"):
    parent.tap("Wheels", "link")
    parent.tap("New wheel", "link")
    parent.type("The wheel's name", name)


def sectors_of(box, name="Pets"):
    (path,) = until(lambda: list(box.data.glob(f"wheels/{name}*.toml")))
    return tomllib.loads(path.read_text())["sector"]


def test_a_name_is_recorded_with_one_button_and_save_waits_for_it(tmp_path, phone, check):
    with Served(tmp_path, page=OVER_TLS) as box:
        parent = phone(box.links["url"])
        parent.tap("Add a person", "link")
        parent.type("Name", "Wren")
        parent.open("How the name is said")
        parent.tap("Record")
        parent.sees("The microphone cannot be used")
        expect(parent.page.get_by_label("Choose a sound file")).to_be_enabled()
        parent.context.grant_permissions(["microphone"])
        parent.tap("Record")
        expect(parent.find("Stop")).to_be_visible()
        check(parent, "recording")
        parent.page.wait_for_timeout(1200)  # Chromium's fake microphone beeps once a second.
        parent.context.set_offline(True)
        parent.tap("Stop")
        parent.sees("Not saved yet")
        parent.tap("Save")
        parent.context.set_offline(False)
        expect(parent.page.locator("#toast")).to_have_text("Saved.")
        client = box.client("parent")
        (wren,) = client.ask("GET", "people")["people"]
        assert client.send("GET", f"/media/{wren['recording']}").body.startswith(b"RIFF")


def test_save_waits_for_a_file_that_is_on_its_way_and_stops_if_it_is_refused(box, parent, phone):
    mine, held = phone(box.links["url"]), []
    mine.page.route("**/uploads/sound*", lambda route: held.append(route))
    mine.tap("Add a person", "link")
    mine.type("Name", "Wren")
    mine.open("How the name is said")
    for content, outcome in ((b"noise", "nothing is saved yet"), (recording(), "Saved.")):
        with mine.page.expect_request("**/uploads/sound*"):
            mine.pick("Choose a sound file", {"name.wav": content})
        mine.tap("Save")
        assert parent.ask("GET", "people")["people"] == []
        held.pop().continue_()
        mine.sees(outcome)
    assert parent.ask("GET", "people")["people"][0]["recording"]


def test_a_slow_save_does_not_fetch_the_parent_back_from_another_tab(box, phone):
    mine, held = phone(box.links["url"]), []
    mine.page.route("**/voices/say", lambda route: held.append(route))
    mine.tap("Add a person", "link")
    mine.type("Name", "Wren")
    with mine.page.expect_request("**/voices/say"):
        mine.tap("Save")
    mine.tap("Wheels", "link")
    mine.sees("New wheel")
    held.pop().continue_()
    mine.sees("Saved.")
    assert mine.page.evaluate("location.hash") == "#wheels"


def test_a_wheel_outlasts_another_tab_a_reload_and_a_restart_of_the_box(tmp_path, phone, check):
    with Served(tmp_path) as box:
        parent = phone(box.links["url"])
        new_wheel(parent)
        photos = {f"{pet}.jpg": photo() for pet in ("cat", "dog", "hen", "rat")}
        parent.pick("Add photos", photos | {"dog.jpg": b"no photo"})
        parent.sees("Not added: dog.jpg")
        parent.type("Type or paste a list", "Newt\nToad\nWren")
        parent.page.get_by_role("checkbox", name="Toad").uncheck()
        parent.tap("People", "link")
        parent.sees("Add a person")
        parent.page.go_back()
        parent.sees("It is not saved yet")
        parent.page.reload()
        expect(parent.page.locator(".sector .odds")).to_have_text(["1/5"] * 3)
        check(parent, "kept")
    parent.sees("out of reach")
    parent.tap("Save")
    parent.sees("What you typed is still here")
    old = parent.page.locator("form").element_handle()
    with Served(tmp_path, page=box.address) as box:
        old.wait_for_element_state("hidden")
        parent.tap("Save")
        sectors = sectors_of(box)
        parent.tap("New wheel", "link")
        expect(parent.page.get_by_label("The wheel's name")).to_have_value("")
    assert [each["label"] for each in sectors] == ["Cat", "Hen", "Rat", "Newt", "Wren"]
    assert ["picture" in each for each in sectors] == [True] * 3 + [False] * 2


def test_a_person_is_kept_until_discarded_and_not_on_a_phone_that_is_shut_out(box, parent, phone):
    mine = phone(box.links["url"])
    mine.tap("Add a person", "link")
    mine.type("Name", "Wren")
    mine.page.reload()
    expect(mine.find("Name", "textbox")).to_have_value("Wren")
    mine.tap("Discard")
    mine.tap("Yes")
    expect(mine.find("Name", "textbox")).to_have_value("")
    mine.type("Name", "Newt")
    parent.ask("DELETE", "devices")
    mine.sees("Connect to the box")
    assert mine.page.evaluate("localStorage.length") == 0


def test_a_photo_that_is_being_cropped_outlasts_a_reload_and_a_lost_connection(box, parent, phone):
    mine = phone(box.links["url"])
    mine.tap("Add a person", "link")
    mine.type("Name", "Wren")
    mine.pick("Choose a photo", {"wren.jpg": photo()})
    mine.page.get_by_role("slider").first.fill("3")
    mine.page.reload()
    expect(mine.page.get_by_role("slider").first).to_have_value("3")
    mine.context.set_offline(True)
    mine.tap("Use this")
    mine.sees("Not saved yet")
    mine.context.set_offline(False)
    mine.tap("Save")
    mine.sees("Saved.")
    assert parent.person("Wren")["has_photo"]
    assert len(list(box.data.rglob("*.jpg"))) == 0  # Only the square is kept.


@pytest.mark.parametrize("name", ["Snacks.obf", "Snacks.obz"])
def test_a_communication_board_can_be_picked_on_any_phone(box, phone, name):
    buttons = [{"id": nth, "label": label} for nth, label in enumerate(("Milk", "Tea"))]
    content = json.dumps({"name": "Snacks", "buttons": buttons}).encode()
    if name.endswith(".obz"):
        with ZipFile(packed := BytesIO(), "w") as archive:
            archive.writestr("manifest.json", json.dumps({"root": "a.obf"}))
            archive.writestr("a.obf", content)
        content = packed.getvalue()
    mine = phone(box.links["url"])
    mine.tap("Wheels", "link")
    # An iPhone greys out the listed endings that it does not know.
    assert mine.page.get_by_label("Open a list").get_attribute("accept") is None
    mine.pick("Open a list", {name: content})
    mine.tap("Save")
    assert [sector["label"] for sector in sectors_of(box, "Snacks")] == ["Milk", "Tea"]


def test_a_setting_that_is_ticked_offline_says_so_and_is_saved_later(box, phone):
    parent = phone(box.links["url"])
    parent.tap("Settings", "link")
    parent.open("Sound")
    parent.type("Speech volume", "7.5")
    parent.page.keyboard.press("Tab")
    parent.sees("Type a whole number from 0 to 10.")
    parent.context.set_offline(True)
    parent.page.get_by_label("Quiet mode").check()
    parent.sees("Not saved yet")
    parent.context.set_offline(False)
    parent.sees("Saved.")
    assert box.settings()["sound"] == {"quiet": True}
    parent.tap("Voices", "link")
    parent.tap("Back", "link")
    parent.sees("Each change reaches the box at once")


@pytest.mark.parametrize(
    ("takes", "second", "reason"),
    [
        ("", {"label": " ", "weight": "2"}, "no_label"),
        ("", {"label": "Dog", "weight": "lots"}, "how_many"),
        ("", {"label": "Dog", "weight": "0"}, "few_chances"),
        ("card", {"label": "Dog", "weight": "1.5"}, "whole_cards"),
        ("card", {"label": "Dog", "weight": "2000"}, "many_cards"),
    ],
)
def test_a_wheels_mistake_is_in_a_parents_words_and_names_its_sector(takes, second, reason):
    wheel = draft("Cat", takes=takes)
    wheel["parts"][0].append(second)
    with pytest.raises(Refused) as raised:
        check_wheel(msgspec.convert(wheel, WheelDraft))
    assert (raised.value.reason, raised.value.field, raised.value.detail) == (reason, "0.1", "")


def test_a_wheels_mistake_is_shown_in_its_sectors_card(box, phone):
    parent = phone(box.links["url"])
    new_wheel(parent)
    parent.pick("Add photos", {"cat.jpg": photo(), "dog.jpg": photo()})
    parent.type("Label 2", " ")
    parent.tap("Save")
    expect(parent.page.locator(".sector").last).to_contain_text("This one needs a word.")


def test_cards_are_printed_under_a_name_of_their_own(parent):
    printed = parent.send("GET", "/api/wheel/die/print?cards")
    assert "one card each" in unquote(printed.headers["Content-Disposition"])


def test_a_setting_that_is_wrong_only_on_this_box_is_refused_in_a_parents_words(parent):
    fields = {
        tuple(f["key"]): f["value"] for g in parent.ask("GET", "settings") for f in g["fields"]
    }
    for key, value, reason in (
        (("sound", "voice"), "owl", "no_voice"),
        (("pins", "lamp"), fields["pins", "button"], "pin_taken"),
    ):
        edit = {"key": key, "value": value, "was": fields[key]}
        assert parent.refusal("POST", "settings", edit) == (422, reason)


def test_children_are_ticked_as_away_under_wheels(box, parent, phone, check):
    saved = parent.ask("POST", "wheels", draft("Owl", "Fox", "Wren", takes="sector"))
    parent.ask("POST", f"wheel/{saved['id']}/play")
    mine = phone(box.links["url"])
    mine.tap("Wheels", "link")
    mine.open("Who is away today?")
    mine.page.get_by_label("Fox").check()
    until(lambda: parent.ask("GET", "absences")[1]["is_away"])
    mine.page.get_by_label("Owl").tap()
    mine.sees("At least two must stay")
    check(mine, "absences")
    for _ in range(4):
        box.press()
        assert box.next("spin")["result"] != "Fox"

"""Chromium at the size of a phone, against the real box."""

import pytest
from playwright.sync_api import expect

from companion.page.server.wording import page_words
from companion.shipped.words import languages
from tests.page.served import Served, draft, photo
from tests.process.running import QUICK, history

PETS = {
    "Cat": "tomato",
    "Dog": "gold",
    "Fish": "teal",
    "Hen": "plum",
    "Pony": "olive",
    "Rat": "sienna",
}
SCREENS = (
    "people",
    "person",
    "person/%20box",
    "voices",
    "wheels",
    "wheel",
    "wheel/Jobs.toml",
    "layout/lotti",
    "layout/picnic",
    "settings",
    "box",
    "table",
)


def test_from_a_fresh_box_to_two_people_and_a_wheel_of_six_photos_in_40_taps(
    tmp_path, phone, check
):
    with Served(tmp_path / "old", settings=QUICK) as box:
        box.choose("en", "lotti")
        code, parent = box.code_from_the_menu(), phone(f"http://{box.address}")
        parent.type("The code", code)
        parent.tap("Connect")
        for name in ("Owl", "Fox"):
            parent.tap("Add a person", "link")
            parent.type("Name", name)
            parent.pick("Choose a photo", {"IMG_0001.jpg": photo()})
            expect(parent.find("Use this")).to_be_visible()
            check(parent, "crop")
            parent.tap("Use this")
            parent.sees("Remove the photo")
            parent.tap("Save")
        parent.tap("Wheels", "link")
        parent.tap("New wheel", "link")
        parent.type("The wheel's name", "Pets")
        parent.pick("Add photos", {f"{pet.lower()}.jpg": photo(c) for pet, c in PETS.items()})
        expect(parent.page.locator(".odds")).to_have_text(["1/6"] * 6)
        check(parent, "six-photos")
        parent.tap("Save and send to the box")
        expect(parent.page.locator(".stage image")).to_have_count(6)
        parent.tap("Spin")
        spun = box.next("spin")
        assert spun["game"] == "Pets.toml"
        assert spun["result"] in PETS
        assert parent.taps <= 40
        parent.sees(spun["result"])
        check(parent, "spun")
        parent.tap("The box", "link")
        parent.open("Backup")
        with parent.page.expect_download() as download:
            parent.tap("Save a backup", "link")
        backup, files = download.value.path().read_bytes(), box.files()
    assert {"Owl", "Fox", "We are connected!"} <= set(box.all("say", "text"))

    with Served(tmp_path / "new", settings=None) as empty:
        parent = phone(empty.links["url"])
        own_devices = empty.files()["paired-devices.json"]
        parent.tap("The box", "link")
        parent.open("Backup")
        parent.pick("Restore a backup", {"backup.zip": backup})
        parent.tap("Restore it")
        parent.sees("The backup is restored")
        parent.tap("Table", "link")
        parent.tap("Spin")
        assert empty.next("spin")["game"] == "Pets.toml"
        parent.tap("People", "link")
        expect(parent.page.locator("main image[href^='/media']")).to_have_count(2)
        restored = {k: v for k, v in empty.files().items() if not k.startswith("deleted/")}
        assert restored == files | {"paired-devices.json": own_devices}
    assert [event["event"] for event in history(tmp_path / "new")] == ["spin", "spin"]


@pytest.mark.parametrize("language", languages())
def test_every_screen_works_on_a_phone_360_pixels_wide(tmp_path, phone, check, language):
    words = page_words(language)
    people = '[people.owl]\nface = "owl"\ncolour = "red"\nphoto = "lost.jpg"'
    settings = f'game = "die"\nplay = "turns"\nplayers = ["red", "blue"]\nlanguage = "{language}"\n'
    settings += QUICK + people
    with Served(tmp_path, settings=settings) as box:
        (tmp_path / "wheels").mkdir()
        (tmp_path / "wheels" / "Class.csv").write_text("Owl")
        box.client("parent").ask("POST", "wheels", draft("Feed the cat", "Wash up", name="Jobs"))
        for _ in range(20):
            box.play(box.press, until="spin")
        box.next("turn")
        box.press("back")
        box.choose("someone-won", "red")
        parent = phone(f"http://{box.address}/pair/0", language=language)
        check(parent, "pairing")
        parent.page.goto(box.links["url"])
        for screen in SCREENS:
            old = parent.page.locator("main:has(h1)").element_handle()
            if screen != "people":
                parent.page.evaluate("(screen) => { location.hash = screen }", screen)
                old.wait_for_element_state("hidden")
            if screen == "wheel/Jobs.toml":
                parent.tap(f"{words['wheel.more']}: {words['wheel.label'].format(number=1)}")
                parent.sees(words["wheel.note_wheel"])
            parent.page.evaluate(
                "for (const each of document.querySelectorAll('.group')) each.open = true"
            )
            if screen == "box":
                for text in (words["box.triangle"], words["box.expected"], words["box.won"][:6]):
                    parent.sees(text)
            if screen == "table":
                expect(parent.page.locator(".spin")).to_be_visible()
            check(parent, screen.replace("/", "-"))


def test_a_setting_acts_at_once_and_the_boxs_own_change_shows(box, phone):
    parent = phone(box.links["url"])
    parent.tap("Settings", "link")
    parent.open("Sound")
    parent.page.get_by_label("Quiet mode").check()
    box.next("reloaded")
    assert box.settings()["sound"] == {"quiet": True}
    box.press("back")
    box.choose("volume", "louder")
    expect(parent.page.get_by_label("Speech volume")).to_have_value("8")


def test_a_refused_or_conflicting_save_keeps_what_was_typed(box, parent, phone):
    parent.ask("POST", "people", {"name": "Owl"})
    mine = phone(box.links["url"])
    mine.tap("Owl Not playing", "link")
    mine.type("Name", "Barn Owl")
    mine.open("Their switch")
    mine.type("Seconds for each choice", "99")
    before = box.files()
    mine.tap("Save")
    mine.sees("Type a number from 0.5 to 20")
    assert box.files() == before
    mine.type("Seconds for each choice", "2,5")
    parent.ask(
        "POST",
        "people",
        {key: parent.person("Owl")[key] for key in ("id", "revision")} | {"name": "Tawny"},
    )
    with mine.page.expect_response(
        lambda r: r.request.method == "GET" and r.url.endswith("people")
    ):
        mine.tap("Save")
    mine.sees("changed elsewhere")
    assert [each["name"] for each in box.settings()["people"].values()] == ["Tawny"]
    mine.tap("Save")
    mine.tap("Barn Owl Not playing", "link")
    assert parent.person("Barn Owl")["input"] == {"scan_seconds": 2.5}
    mine.tap("Delete")
    mine.sees("Add the people who play")
    mine.tap("Undo")
    mine.sees("Barn Owl")


def test_a_keyboard_alone_adds_a_person_and_spins(box, phone):
    parent = phone(box.links["url"])
    keys = parent.page.keyboard

    def tab_to(locator):
        locator.wait_for()
        for _ in range(30):
            if locator.evaluate("(element) => element === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail("the Tab key does not reach it")

    tab_to(parent.find("Add a person", "link"))
    keys.press("Enter")
    tab_to(parent.find("Name", "textbox"))
    keys.type("Wren\n")
    parent.sees("Today's colour: Red")
    tab_to(parent.find("Table", "link"))
    keys.press("Enter")
    tab_to(parent.find("Spin"))
    keys.press("Space")
    assert box.next("spin")["game"] == "die"


def test_forgetting_all_phones_clears_their_screens_at_once(box, phone):
    tablet, parent = phone(box.links["table_url"]), phone(box.links["url"])
    expect(tablet.find("Spin")).to_be_visible()
    assert tablet.page.get_by_role("link").count() == 0
    box.code_from_the_menu()
    tablet.sees("A grown-up is busy")
    box.send("TURN 2")
    box.press("knob")
    box.choose("yes")
    for each in (tablet, parent):
        each.sees("Connect to the box")
    assert box.client().send("GET", "/" + box.links["url"].split("/", 3)[3]).status == 403


def test_a_tablet_that_loses_the_network_says_so_and_catches_up(box, phone):
    tablet = phone(box.links["table_url"], size=(1024, 768))
    expect(tablet.find("Spin")).to_be_visible()
    tablet.context.set_offline(True)
    tablet.sees("out of reach")
    tablet.tap("Spin")
    box.press("back")
    tablet.context.set_offline(False)
    expect(tablet.find("Back to the game.")).to_be_visible()
    assert (tablet.find("Settings.").count(), box.all("spin", "result")) == (0, [])


def test_the_first_view_is_at_most_100_kb(box, phone):
    parent = phone(box.links["url"])
    parent.sees("Add a person")
    parent.page.wait_for_load_state("networkidle")
    sizes = parent.page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 20_000 < sum(sizes) <= 100_000

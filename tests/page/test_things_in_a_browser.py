"""Looking after people and wheels in Chromium, on the real process."""

from playwright.sync_api import expect

from tests.page.served import Served, photo, recording, until
from tests.process.running import QUICK, history
from tests.storage.things.home import backup_of, files_of, found_in

TURNS = f'game = "die"\nplay = "turns"\nplayers = ["red", "yellow"]\n{QUICK}'


def all_bytes(box):
    paths = (path for path in box.data.rglob("*") if path.is_file())
    return {str(path.relative_to(box.data)): path.read_bytes() for path in paths}


def test_a_child_is_deleted_and_erased_and_no_byte_of_them_is_left(tmp_path, phone, check):
    with Served(tmp_path, settings=TURNS) as box:
        parent = phone(box.links["url"])
        parent.tap("Add a person", "link")
        parent.type("Name", "Tawny")
        parent.pick("Choose a photo", {"IMG_1.jpg": photo()})
        parent.tap("Use this")
        parent.open("How the name is said")
        parent.pick("Choose a sound file", {"name.wav": recording()})
        parent.tap("Save")
        parent.sees("Today's colour: Red")
        (who,) = box.settings()["people"]
        until(lambda: box.all("reloaded", "t"))
        box.play(box.press, until="spin")
        assert history(tmp_path)[-1]["person"] == who
        media = {*(c for n, c in all_bytes(box).items() if n.endswith((".png", ".jpg", ".wav")))}
        assert len(media) >= 2

        parent.page.get_by_text("Tawny").tap()
        parent.tap("Delete")
        parent.sees("A game is under way")
        parent.page.go_back()  # That leaves the question unanswered, and takes it away.
        expect(parent.page.locator("dialog")).to_have_count(0)
        parent.page.get_by_text("Tawny").tap()
        parent.tap("Delete")
        parent.tap("Next game")
        parent.sees("Deleted: Tawny")
        backup = files_of(box.client("parent").send("GET", "/api/backup").body)
        assert not (found_in(backup, ["Tawny", who]) or media & {*backup.values()})
        parent.tap("The box", "link")
        parent.open("Deleted or replaced")
        parent.tap("Erase for good: Tawny")
        parent.sees("Backups that you have already saved elsewhere still hold it.")
        check(parent, "erasing")
        parent.tap("Erase for good")
        parent.sees("It is erased.")
        box.play(box.press, until="spin")
        files = all_bytes(box)
    assert not (found_in(files, ["Tawny", who]) or media & {*files.values()})
    assert [("person" in event, event["player"]) for event in history(tmp_path)] == [
        (False, "red"),
        (False, "yellow"),
    ]


def test_a_restore_says_what_it_will_change_and_is_undone_from_the_phone(box, phone, check):
    (box.data / "wheels").mkdir()
    (box.data / "wheels/Sums.txt").write_text("One\nTwo")
    settings = f'game = "Sums.txt"\n{QUICK}[people.owl]\nname = "Owl"'
    backup = {"b.zip": backup_of({"wheels/Sums.txt": "Three\nFour", "settings.toml": settings})}
    parent = phone(box.links["url"])
    before = box.files()
    parent.tap("The box", "link")
    parent.open("Backup")
    parent.pick("Restore a backup", backup)
    expect(parent.page.locator("dialog :is(h3, li)")).to_have_text([
        "Added", "Owl", "Wheel: Sums 2", "Replaced", "The settings, with who plays today",
        "These stay on the box", "Wheel: Sums",
    ])  # fmt: skip
    check(parent, "restoring")
    parent.tap("Restore it")
    parent.sees("The backup is restored.")
    assert box.settings()["game"] == "Sums 2.txt"
    parent.pick("Restore a backup", backup)
    parent.sees("Nothing would change.")
    parent.tap("Close")
    parent.open("Deleted or replaced")
    parent.tap("Undo the restore")
    parent.page.locator("dialog").get_by_text("Undo the restore").last.tap()
    parent.sees("The box is as it was before.")
    assert {
        name: content for name, content in box.files().items() if "deleted/" not in name
    } == before

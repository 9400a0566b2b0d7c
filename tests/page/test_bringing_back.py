"""The list of what was deleted or replaced, and changes that are sent twice."""

from tests.page import boards
from tests.page.served import draft, photo, recording


def test_a_board_that_was_marked_again_can_be_swapped_back(box, parent):
    boards.mark(parent, "picnic")
    (path,) = box.data.glob("our-picnic-*.toml")
    first = path.read_text()
    swapped = {"garden": boards.PICNIC["forest"], "forest": boards.PICNIC["garden"]}
    parent.ask("POST", "layouts/picnic", {"marks": boards.PICNIC | swapped, "height": 0.75})
    assert path.read_text() != first
    (item,) = parent.ask("GET", "deleted")
    assert parent.refusal("POST", f"deleted/{item['id']}") == (409, "taken")
    parent.ask("POST", f"deleted/{item['id']}?swap")
    assert path.read_text() == first


def test_a_deleted_childs_photo_and_voice_are_no_longer_served(parent):
    sound = parent.ask("POST", "uploads/sound", recording())["medium"]
    picture = parent.ask("POST", "uploads/picture", photo())
    who = parent.ask("POST", "people", {"name": "Owl", "photo": picture, "recording": sound})
    shown = parent.person(who)
    media = sound, picture, shown["recording"], shown["picture"].removeprefix("media:")
    assert {parent.send("GET", f"/media/{each}").status for each in media} == {200}
    parent.ask("DELETE", f"people/{who}")
    assert {parent.send("GET", f"/media/{each}").status for each in media} == {404}


def test_whatever_is_sent_twice_is_done_once(box, parent):
    def twice(method, path, body=None):
        first = parent.ask(method, path, body)
        files = box.files()
        assert (parent.ask(method, path, body), box.files()) == (first, files)
        return first

    picture = parent.ask("POST", "uploads/picture", photo())
    who = twice("POST", "people", {"name": "Owl", "token": "1", "photo": picture})
    edit = {"id": who, "revision": parent.person(who)["revision"], "token": "2"}
    twice("POST", "people", {**edit, "name": "Tawny", "photo": ""})
    wheel = twice("POST", "wheels", draft("A", "B", token="3"))
    twice("POST", "wheels", draft("A", "B", "C", token="4", **wheel))
    for path in (f"people/{who}", "wheel/Ours.toml"):
        twice("POST", f"deleted/{twice('DELETE', path)}")
    twice("DELETE", f"deleted/{twice('DELETE', 'wheel/Ours.toml')}")


def test_a_new_form_that_is_corrected_after_a_lost_answer_adds_one_thing(parent):
    for name in ("Owl", "Tawny"):
        parent.ask("POST", "people", {"name": name, "token": "1"})
        parent.ask("POST", "wheels", draft("A", "B", name=name, token="2"))
    for path, key in (("people", "people"), ("wheels", "own")):
        assert [each["name"] for each in parent.ask("GET", path)[key]] == ["Tawny"]


def test_a_damaged_item_is_shown_with_its_photo_and_can_only_be_erased(box, parent, phone):
    picture = parent.ask("POST", "uploads/picture", photo())
    who = parent.ask("POST", "people", {"name": "Owl", "photo": picture})
    folder = box.data / "deleted" / str(parent.ask("DELETE", f"people/{who}"))
    (folder / "item.json").write_bytes(bytes(100))
    (item,) = parent.ask("GET", "deleted")
    assert item["picture"].startswith("media:")
    shown = phone(box.links["url"])
    shown.tap("The box", "link")
    shown.open("Deleted or replaced")
    shown.sees("It cannot be brought back")
    assert not shown.find("Bring back: Something damaged").count()
    shown.tap("Erase for good: Something damaged")
    shown.tap("Erase for good")
    shown.sees("It is erased.")
    assert not folder.exists()

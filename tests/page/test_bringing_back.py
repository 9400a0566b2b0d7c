"""The list of what was deleted or replaced, and "Bring back"."""

from companion.page.server.trash import Deleted, Trash
from companion.storage.folders import Folders
from tests.page import boards
from tests.page.served import draft


def delete_person(parent, who):
    return parent.ask("DELETE", f"people/{who}?revision={parent.person(who)['revision']}")


def test_the_list_has_the_last_50_things_and_the_next_pushes_the_oldest_out(box, parent):
    trash = Trash(Folders(box.data, box.data / "settings.toml"))
    for number in range(1, 51):
        (path := box.data / f"{number}.txt").write_text(f"Thing {number}")
        trash.remove(Deleted(f"Thing {number}", "wheel"), [path])
    listed = parent.ask("GET", "deleted")
    assert [item["label"] for item in listed] == [f"Thing {n}" for n in range(50, 0, -1)]
    *_, second, oldest = listed

    delete_person(parent, parent.ask("POST", "people", {"name": "Owl"}))
    newest, *rest = parent.ask("GET", "deleted")
    assert (newest["label"], rest) == ("Owl", listed[:-1])
    assert parent.refusal("POST", f"deleted/{oldest['id']}") == (404, "gone")
    assert b"Thing 1" not in box.files().values()
    parent.ask("POST", f"deleted/{second['id']}")
    assert box.files()["2.txt"] == b"Thing 2"


def test_bringing_an_old_version_back_keeps_the_newer_one_in_its_turn(box, parent):
    first = parent.ask("POST", "wheels", draft("A", "B"))
    parent.ask("POST", "wheels", draft("A", "B", "C", **first))
    for sectors in (2, 3):
        (item,) = parent.ask("GET", "deleted")
        parent.ask("POST", f"deleted/{item['id']}")
        assert len(parent.ask("GET", "wheel/Ours.toml")["parts"][0]) == sectors


def test_a_board_that_was_marked_again_can_be_brought_back(box, parent):
    boards.mark(parent, "picnic")
    (path,) = box.data.glob("our-picnic-*.toml")
    first = path.read_text()
    swapped = {"garden": boards.PICNIC["forest"], "forest": boards.PICNIC["garden"]}
    parent.ask("POST", "layouts/picnic", {"marks": boards.PICNIC | swapped, "height": 0.75})
    assert path.read_text() != first
    (item,) = parent.ask("GET", "deleted")
    parent.ask("POST", f"deleted/{item['id']}")
    assert path.read_text() == first


def test_a_person_comes_back_whole_and_takes_nothing_from_a_newcomer(box, parent):
    owl = {"name": "Owl", "colour": "red"}
    parent.ask("POST", "people", {**owl, "face": "owl", "input": {"scan_seconds": 4}})
    parent.ask("POST", f"deleted/{delete_person(parent, 'owl')}")
    whole = {**owl, "face": "owl", "scan_seconds": 4}
    assert box.settings()["people"] == {"owl": whole}

    deleted = delete_person(parent, "owl")
    parent.ask("POST", "people", owl)
    parent.ask("POST", f"deleted/{deleted}")
    assert box.settings()["people"] == {"owl": whole | {"colour": "none"}, "owl-2": owl}


def test_what_another_phone_has_changed_meanwhile_is_not_deleted(box, parent):
    wheel = parent.ask("POST", "wheels", draft("A", "B"))
    parent.ask("POST", "wheels", draft("A", "B", "C", **wheel))
    seen = parent.person(parent.ask("POST", "people", {"name": "Owl"}))["revision"]
    parent.ask("POST", "people", {"id": "owl", "revision": seen, "name": "Tawny"})
    before = box.files()
    for path in (f"wheel/Ours.toml?revision={wheel['revision']}", f"people/owl?revision={seen}"):
        assert parent.refusal("DELETE", path) == (409, "conflict")
    assert box.files() == before

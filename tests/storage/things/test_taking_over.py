"""What becomes of the files that release 1.1 left with no owner."""

from companion.storage.things.holdings import Holdings
from companion.storage.things.requests import EraseStray, Tidy
from companion.storage.things.strays import strays
from tests.storage.things.home import backup_of, files_of, found_in
from tests.storage.things.release_1_1 import CLASS, LEFT_BEHIND, WAITING


def test_they_are_in_no_backup_even_before_they_are_on_the_list(home):
    home.write(LEFT_BEHIND)
    assert found_in(files_of(home.backup()), [*WAITING, "fox-voice"]) == {"fox-voice"}


def test_they_all_go_to_the_deleted_list_and_can_all_be_brought_back(home):
    home.write(LEFT_BEHIND)
    home.ask(Tidy())
    waiting = {
        name: content for name, content in home.files().items() if name.startswith("deleted/")
    }
    assert set(home.files()) - set(waiting) == {
        "settings.toml",
        "recordings/en/name.fox.wav",
        "wheels/Sums.txt",
    }
    for number, item in home.deleted.items():
        if item.is_a_whole_box:
            home.undo(number)
        else:
            assert not home.bring_back(number).refusal
    assert found_in(files_of(home.backup()), WAITING) == set(WAITING)
    assert (home.photo("tawny"), home.voice("tawny"), home.voice("hare")) == (
        "owl-face",
        "owl-voice",
        "hare-voice",
    )
    assert home.pictures("Class.toml") == ["badger-face"]
    assert [home.labels(file) for file in ("Sums.txt", "Sums 2.txt")] == [
        ["Three", "Four"],
        ["One", "Two"],
    ]


def test_a_child_whom_1_1_deleted_can_be_erased(home):
    home.write(LEFT_BEHIND)
    home.spin("Sums.txt", "tawny")
    home.erase(1)
    assert not home.holds("Tawny", "owl-face", "owl-voice")


def test_a_wheel_that_1_1_deleted_is_erased_from_what_its_restore_kept_too(home):
    home.write(LEFT_BEHIND)
    home.erase(2)
    assert not home.holds("Badger", "Stoat")


def test_nothing_is_taken_for_ownerless_while_the_settings_have_a_mistake(home):
    home.write(LEFT_BEHIND | {"settings.toml": "[people.mole\n"})
    before = home.files()
    home.ask(Tidy())
    assert home.files() == before


def test_those_in_a_backup_of_1_1_go_to_the_list_once_and_give_nobody_their_voice(home):
    home.write({"settings.toml": '[people.mole]\nname = "Another mole"\n'})
    kept = {n: c for n, c in LEFT_BEHIND.items() if not n.startswith(("deleted", "before"))}
    home.restore(backup_of(kept))
    assert (home.voice("mole"), home.holds("mole-voice", "stray-face")) == (
        None,
        {"mole-voice", "stray-face"},
    )
    assert not found_in(files_of(home.backup()), WAITING)
    assert home.restore(backup_of(kept)).changes_nothing


def a_box_of_1_1(home, face):
    home.write({
        "settings.toml": '[people.tawny]\nname = "Tawny"\nphoto = "me.png"\n',
        "me.png": face,
        "wheels/a.txt": "A\nB",
    })  # fmt: skip
    home.spin("a.txt", "tawny")
    return home.backup()


def test_a_child_who_has_a_new_name_and_face_is_still_the_one_in_their_old_backup(home):
    backup = a_box_of_1_1(home, "owl-face")
    home.save_person("Snowy", "tawny", photo="another-face")
    home.erase(max(home.deleted))
    home.restore(backup)
    assert list(home.settings.people) == ["tawny"]


def test_two_children_of_one_name_on_two_boxes_stay_two(home, other):
    a_box_of_1_1(home, "owl-face")
    backup = a_box_of_1_1(other, "another-face")
    home.restore(backup)
    assert sorted(map(home.photo, home.settings.people)) == ["another-face", "owl-face"]
    assert home.restore(backup).changes_nothing


def test_an_old_backup_of_the_same_box_brings_no_second_copy_of_what_was_deleted(home):
    home.write(LEFT_BEHIND)
    kept = {n: c for n, c in LEFT_BEHIND.items() if not n.startswith(("deleted", "before"))}
    home.ask(Tidy())
    assert home.restore(backup_of(kept)).changes_nothing
    for number in (1, 2):
        home.erase(number)
    assert not home.holds("owl-face", "owl-voice", "badger-face")


def test_what_1_1_deleted_is_not_named_in_the_journal_of_a_backup(home):
    home.write(LEFT_BEHIND | {"wheels/Class.toml": CLASS})
    home.spin("Class.toml", "tawny")
    (home.data / "wheels/Class.toml").unlink()
    assert not found_in(files_of(home.backup()), ["tawny", "Stoat"])


def test_what_only_past_games_name_stays_until_it_is_erased(home):
    home.write({"wheels/Class.txt": "Badger\nStoat"})
    home.spin("Class.txt", "tawny")
    (home.data / "wheels/Class.txt").unlink()
    found = [thing.ref for thing in strays(Holdings(home.folders), "")]
    assert found == [("person", "tawny"), ("wheel", "Class.txt")]
    for ref in found:
        home.ask(EraseStray(*ref))
    assert (home.holds("tawny", "Class", "Stoat"), len(home.spins)) == (set(), 1)
    assert (strays(Holdings(home.folders), ""), home.deleted) == ([], {})

"""What becomes of the files that release 1.1 left with no owner."""

from companion.storage.things.requests import Tidy
from tests.storage.things.home import backup_of, files_of, found_in
from tests.storage.things.release_1_1 import LEFT_BEHIND, WAITING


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

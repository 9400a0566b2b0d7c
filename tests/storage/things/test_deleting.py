"""Deleting, bringing back and erasing."""

import shutil
import threading

import pytest

from companion.audio.clips import made_clip
from companion.audio.forgetting import forget_typed_speech
from companion.core.records import Record
from companion.core.seating import seating_of
from companion.protocol.effects import SaveLayout
from companion.storage.file_worker import FileWorker
from companion.storage.journal.writer import JournalWriter
from companion.storage.settings import appliance
from companion.storage.things import requests
from companion.storage.things.deleted import damaged_items
from companion.storage.things.giving_away import order_erasing_everything
from tests.storage.things.home import Home, files_of, found_in

OWL = "Tawny", "owl-face", "owl-voice"


def add_owl(home, **more):
    return home.save_person("Tawny", photo="owl-face", voice="owl-voice", **more)


def test_what_is_deleted_is_in_no_backup_and_comes_back_whole(home):
    who = add_owl(home, colour="red", scan_seconds=4)
    file = home.save_wheel("Class", ["Badger", "Stoat"], ["badger-face"])
    home.spin(file, who)
    before, spins = home.settings, home.spins
    numbers = home.delete("person", who), home.delete("wheel", file)
    assert not found_in(files_of(home.backup()), [*OWL, who, "Class", "Badger", "badger-face"])
    for number in numbers:
        home.bring_back(number)
    assert (home.settings, home.spins, home.deleted) == (before, spins, {})
    assert (home.photo(who), home.voice(who)) == OWL[1:]
    assert home.pictures(file) == ["badger-face"]


def test_50_newer_deletions_erase_a_wheel_and_earlier_versions_push_out_only_each_other(home):
    home.write({"wheels/Class.txt": "Badger\nStoat"})
    home.spin("Class.txt")
    first = home.delete("wheel", "Class.txt")
    for take in range(52):  # The first replaces nothing.
        home.ask(requests.SaveRecording("en/spin.press", "", home.upload(f"take {take}.", ".wav")))
    assert list(home.deleted) == [*range(first + 51, first + 1, -1), first]
    assert home.holds("take 0.", "take 1.") == {"take 1."}
    for _ in range(50):
        assert first in home.deleted
        home.write({"wheels/a.txt": "A\nB"})
        home.delete("wheel", "a.txt")
    assert (len(home.deleted), home.holds("Badger", "Class"), len(home.spins)) == (50, set(), 1)


def test_a_newcomer_inherits_nothing_and_bringing_back_displaces_nothing(home):
    old = home.save_wheel("Spelling", ["cat", "dog"])
    home.spin(old)
    number = home.delete("wheel", old)
    new = home.save_wheel("Spelling", ["hen", "pig"])
    home.spin(new)
    home.bring_back(number)
    assert [home.labels(file) for file in (old, new)] == [["cat", "dog"], ["hen", "pig"]]
    assert [spin.game for spin in home.spins] == [home.history(old), home.history(new)]
    assert home.history(old) != home.history(new)


def test_an_earlier_version_comes_back_beside_the_newer_one(home):
    file = home.save_wheel("Sums", ["1", "2"])
    home.save_wheel("Sums", ["3", "4"], file=file)
    earlier = home.bring_back(max(home.deleted)).key
    assert (home.labels(file), home.labels(earlier)) == (["3", "4"], ["1", "2"])


def test_a_photo_whose_place_is_taken_comes_back_only_as_a_swap(home):
    who = add_owl(home)
    home.save_person("Tawny", who, photo="newer-face")
    (number,) = home.deleted
    assert (home.bring_back(number).refusal, home.photo(who)) == ("taken", "newer-face")
    swapped = home.bring_back(number, may_swap=True)
    assert (home.photo(who), list(home.deleted)) == ("owl-face", [swapped.number])


def test_a_person_comes_back_to_their_place_but_takes_no_seat_or_socket_from_a_newcomer(home):
    fox, owl, mole = (
        home.save_person(name, colour=colour, **more)
        for name, colour, more in (
            ("Fox", "red", {}),
            ("Owl", "yellow", {"jack": 1}),
            ("Mole", "blue", {}),
        )
    )
    home.bring_back(home.delete("person", owl))
    assert list(seating_of(home.settings).values()) == [fox, owl, mole]
    number = home.delete("person", owl)
    hare = home.save_person("Hare", colour="yellow", jack=1)
    home.bring_back(number)
    assert seating_of(home.settings)["yellow"] == hare
    assert (home.settings.people[owl].colour, list(home.settings.jacks)) == (
        "none",
        [("people", hare, "jack")],
    )


def test_a_picture_that_two_things_own_goes_with_the_last_of_them(home):
    home.write({
        "wheels/a.toml": '[[sector]]\nlabel = "A"\npicture = "Cat.PNG"\n[[sector]]\nlabel = "B"',
        "wheels/b.toml": 'name = \n[[sector]]\nlabel = "A"\npicture = "cat.png"',
        "wheels/cat.png": "cat-face",
    })  # fmt: skip
    first = home.delete("wheel", "a.toml")
    assert "wheels/cat.png" in home.files()
    home.delete("wheel", "b.toml")
    assert "wheels/cat.png" not in home.files()
    home.write({"wheels/cat.png": "another cat"})
    home.bring_back(first)
    assert (home.pictures("a.toml"), home.files()["wheels/cat.png"]) == (
        ["cat-face"],
        b"another cat",
    )


def test_nothing_outside_the_data_folder_is_deleted_but_what_the_box_put_there(tmp_path):
    (config := tmp_path / "mine.toml").write_text('[people.owl]\nphoto = "holiday.png"\n')
    (tmp_path / "holiday.png").write_text("a holiday")
    home = Home(tmp_path, config)
    fox = home.save_person("Fox", photo="fox-face")
    for who in ("owl", fox):
        home.erase(home.delete("person", who))
    order_erasing_everything(home.folders)
    home.restart()
    assert [path.name for path in tmp_path.glob("**/*.png") if "uploads" not in path.parts] == [
        "holiday.png"
    ]


def test_a_list_keeps_its_history_and_its_settings_when_the_page_makes_a_wheel_of_it(home):
    home.write({
        "wheels/Class.txt": "Badger\nStoat",
        "settings.toml": 'game = "Class.txt"\n[wheels."Class.txt"]\ncall_seconds = 5\n',
    })  # fmt: skip
    file = home.save_wheel("Year 2", ["Badger", "Weasel"], file="Class.txt")
    assert (home.wheel_files, home.history(file)) == (["Class.toml"], "Class.txt")
    assert (home.settings.game, home.settings.of_wheel(file).call_seconds) == (file, 5)


def test_a_file_renamed_by_hand_keeps_its_history_and_a_copy_has_its_own(home):
    wheels = home.data / "wheels"
    file = home.save_wheel("Prizes", ["A", "B"])
    shutil.copy(wheels / file, wheels / "Copy.toml")
    assert home.history("Copy.toml") == "Copy.toml"
    (wheels / "Copy.toml").unlink()
    (wheels / file).rename(wheels / "Rewards.toml")
    assert home.history("Rewards.toml") == file


def test_undoing_the_deletion_of_the_wheel_in_play_plays_it_again(home):
    home.write({"wheels/a.txt": "A\nB", "settings.toml": 'game = "a.txt"'})
    number = home.delete("wheel", "a.txt")
    assert (home.settings.game, home.delete("wheel", "a.txt")) == ("lotti", number)
    home.bring_back(number)
    assert home.settings.game == "a.txt"


@pytest.mark.parametrize(("name", "voice"), [("Täwny", "owl-voice"), ("Barn owl", None)])
def test_a_recording_goes_when_the_name_is_another(home, name, voice):
    who = add_owl(home)
    home.save_person(name, who)
    assert home.voice(who) == voice


def test_erasing_leaves_no_trace_in_any_copy_and_the_spins_stay(home):
    home.write({
        "settings.toml": '# Tawny needs time\n[people.tawny]\nname = "Tawny"\nphoto = "me.png"\n',
        "me.png": "owl-face",
        **{f"recordings/{each}/name.tawny.wav": "owl-voice" for each in ("en", "de")},
        "wheels/a.txt": "A\nB",
    })  # fmt: skip
    home.folders.boot.mkdir()
    shutil.copy(home.folders.settings, home.folders.boot)
    appliance.take_over_from_boot(home.folders)
    appliance.remember(home.folders)
    results = [home.spin("a.txt", "tawny")]
    backup = home.backup()
    results.append(home.spin("a.txt", "tawny"))
    home.save_person("Tawny", "tawny", photo="later-face")
    home.restore(backup)
    home.undo()
    shutil.copy(home.folders.journal, home.data / "journal.damaged-1.sqlite")
    folders = home.data / "cache/speech/rate-1/svox-en", home.data / "voices/en_GB-x-low/clips"
    for folder in folders:
        folder.mkdir(parents=True)
        for text in ("Tawny", "Tawny, it's your turn.", "Press to spin!", "B"):
            made_clip(folder, text).touch()
    home.write({"cache/pictures/0-1-2.png": "owl-face", "cache/unsaved/a.jpg": "owl-face"})

    home.erase(home.delete("person", "tawny"))
    assert not home.holds(*OWL, "later-face")
    assert [(spin.fields["result"], "person" in spin.fields) for spin in home.spins] == [
        (result, False) for result in results
    ]
    assert all(made_clip(f, text).exists() for f in folders for text in ("Press to spin!", "B"))
    appliance.take_over_from_boot(home.folders)
    home.undo()
    assert not home.holds(*OWL)


def test_an_erased_child_is_not_written_back_from_the_match_under_way(home):
    who = add_owl(home)
    match = [
        Record("match", "lotti", "referee"),
        Record("spin", "lotti", "referee", {"person": who}),
    ]
    home.appender.append(match)
    home.erase(home.delete("person", who))
    assert home.appender.append([Record("move", "lotti", "referee")])
    assert [r.kind for r in home.restart().chains["lotti", "referee"]] == ["match", "spin", "move"]
    assert not home.holds(who)


def test_erasing_a_class_list_takes_its_name_its_labels_and_its_earlier_versions(home):
    home.write({"wheels/Year 2.txt": "Badger\nStoat"})
    home.spin("Year 2.txt")
    file = home.save_wheel("Year 2", ["Badger", "Weasel"], ["badger-face"], file="Year 2.txt")
    home.spin(file)
    sectors = [spin.fields["sector"] for spin in home.spins]
    home.erase(home.delete("wheel", file))
    assert not home.holds("Year 2", "Badger", "Stoat", "Weasel")
    assert [spin.fields["sector"] for spin in home.spins] == sectors


def test_erasing_an_earlier_version_takes_only_the_labels_that_have_left(home):
    file = home.save_wheel("Class", ["Badger", "Stoat"])
    home.spin(file)
    home.save_wheel("Class", ["Badger", "Weasel"], file=file)
    home.erase(max(home.deleted))
    (spin,) = home.spins
    assert (spin.game, spin.odds.labels, home.holds("Stoat")) == (
        file,
        ("Badger", "Erased 2"),
        set(),
    )


def test_an_earlier_version_that_came_back_takes_its_labels_from_the_first_wheels_spins(home):
    file = home.save_wheel("Class", ["Badger", "Stoat"])
    home.spin(file)
    home.save_wheel("Class", ["Badger", "Weasel"], file=file)
    copy = home.bring_back(max(home.deleted)).key
    home.save_wheel("Class", ["Badger", "Otter"], file=copy)
    home.erase(home.delete("wheel", copy))
    assert home.holds("Badger", "Stoat", "Otter") == {"Badger"}


def test_erasing_everything_leaves_only_how_the_box_is_built(home):
    home.write(
        {"settings.toml": 'language = "de"\n[pins]\nlamp = 4\n[sound]\ncard = "USB"\nquiet = true'}
    )
    home.spin(home.save_wheel("Class", ["Badger", "Stoat"], ["badger-face"]), add_owl(home))
    home.delete("person", home.save_person("Mole"))
    home.write({"paired-devices.json": "{}"})
    order_erasing_everything(home.folders)
    assert not home.restart().chains
    assert home.files() == {"settings.toml": b'[pins]\nlamp = 4\n\n[sound]\ncard = "USB"\n'}


def teach(home, lesson):
    worker = FileWorker(home.folders, False)
    worker.erase_with(forget_typed_speech, JournalWriter(home.appender, interrupted=False))
    worker.apply(lesson, 0)
    done = threading.Event()
    worker.in_turn(done.set)
    assert done.wait(60)
    worker.close()


def test_what_the_camera_learns_pushes_no_earlier_version_off_the_list(home):
    home.write({"our-table.toml": "string = 3\n"})
    looks = {"looks": {"pineapple": [[215, 170, 50, 10]]}}
    teach(home, SaveLayout("our-table.toml", looks, keeps_the_earlier=False))
    assert (b"looks" in home.files()["our-table.toml"], list(home.deleted)) == (True, [])


def test_a_board_that_the_menu_teaches_anew_can_be_swapped_back(home):
    home.write({"our-board.toml": "finish = 12\n"})
    teach(home, SaveLayout("our-board.toml", {"finish": 20}))
    assert home.files()["our-board.toml"] == b"finish = 20\n"
    home.bring_back(max(home.deleted), may_swap=True)
    assert home.files()["our-board.toml"] == b"finish = 12\n"


@pytest.mark.parametrize("name", ["item.json", "what.json"])
def test_a_damaged_item_is_found_and_can_be_erased_alone(home, name):
    number = home.delete("person", add_owl(home))
    whole = home.delete("wheel", home.save_wheel("Class", ["Badger", "Stoat"]))
    item = home.folders.deleted / str(number) / "item.json"
    item.rename(item.with_name(name)).write_text('{"label": "Tawny')
    clip = made_clip(home.data / "cache/speech/rate-1/svox-en", "Tawny")
    home.write({str(clip.relative_to(home.data)): "said"})
    assert list(damaged_items(home.folders.deleted)) == [number]
    assert home.bring_back(number).refusal == "gone"
    home.erase(number)
    assert not (home.holds(*OWL) or clip.exists() or damaged_items(home.folders.deleted))
    assert list(home.deleted) == [whole]


def test_a_list_copied_in_under_a_deleted_ones_name_does_not_shield_its_labels(home):
    home.write({"wheels/class.txt": "Badger\nStoat"})
    home.spin("class.txt")
    number = home.delete("wheel", "class.txt")
    home.write({"wheels/class.txt": "Otter\nVole"})
    home.spin("class.txt")
    assert not found_in(files_of(home.backup()), ["Badger", "Stoat"])
    home.erase(number)
    assert not home.holds("Badger", "Stoat")
    assert home.spins[-1].fields["result"] in ("Otter", "Vole")

"""What a backup holds, and what restoring it does."""

import os
import time

import pytest

from companion.core.errors import BadInput
from companion.core.records import Record
from companion.core.seating import seating_of
from companion.storage.backup.unpacking import NotABackup, unpack
from companion.storage.things import requests
from tests.storage.things.home import Home, backup_of, files_of

BOARD = {"finish": 12, "holes": [3, 7], "bridges": [[2, 5], [6, 10]]}


def wheel_of(*pictures):
    return "".join(f"[[sector]]\nlabel = '{n}'\npicture = '{p}'\n" for n, p in enumerate(pictures))


def but_the_journal(home):
    return {n: c for n, c in home.files().items() if not n.startswith(("journal", "deleted/"))}


def test_two_children_with_one_id_each_keep_their_own_voice_and_spins(home, other):
    for box, name in ((home, "Лиса"), (other, "Сова")):
        box.write({
            "settings.toml": f'[people.person]\nname = "{name}"\ncolour = "red"\njack = 1\n',
            "recordings/en/name.person.wav": f"{name} speaks",
            f"wheels/{name}.txt": f"{name} 1\n{name} 2",
        })  # fmt: skip
        box.spin(f"{name}.txt", "person")
    backup = other.backup()
    home.restore(backup)
    people = home.settings.people
    assert {p.name: home.voice(who) for who, p in people.items()} == {
        name: f"{name} speaks" for name in ("Лиса", "Сова")
    }
    assert {s.game: people[s.fields["person"]].name for s in home.spins} == {
        f"{name}.txt": name for name in ("Лиса", "Сова")
    }
    assert people[seating_of(home.settings)["red"]].name == "Сова"
    assert home.restore(backup).changes_nothing


@pytest.mark.parametrize("by_hand", [False, True])
def test_two_wheels_with_one_file_name_are_both_kept_with_all_that_is_theirs(home, other, by_hand):
    for box, animal, seconds in ((home, "cat", 3), (other, "dog", 5)):
        if by_hand:
            box.write({"wheels/Pets.toml": wheel_of("1.png", "1.png"), "wheels/1.png": animal})
        else:
            box.save_wheel("Pets", "01", [animal, animal])
        box.write(
            {"settings.toml": f'game = "Pets.toml"\n[wheels."Pets.toml"]\ncall_seconds = {seconds}'}
        )
        box.spin("Pets.toml")
    backup, before = other.backup(), but_the_journal(home)
    preview = home.restore(backup)
    assert ([t.key for t in preview.added], [t.key for t in preview.staying]) == (
        ["Pets 2.toml"],
        ["Pets.toml"],
    )
    files = "Pets.toml", "Pets 2.toml"
    assert [home.pictures(file)[0] for file in files] == ["cat", "dog"]
    assert [home.settings.of_wheel(file).call_seconds for file in files] == [3, 5]
    assert (home.settings.game, {spin.game for spin in home.spins}) == ("Pets 2.toml", set(files))
    assert (home.restore(backup).changes_nothing, len(home.deleted)) == (True, 1)
    home.undo()
    assert (but_the_journal(home), [spin.game for spin in home.spins]) == (before, ["Pets.toml"])


def test_each_of_two_restores_can_be_undone_and_what_was_made_since_stays(home, other):
    file = home.save_wheel("Sums", "12")
    backups = []
    for labels in ("34", "56"):
        backups.append(home.backup())
        home.save_wheel("Sums", labels, file=file)
    numbers = []
    for backup in backups:
        home.restore(backup)
        numbers.append(max(home.deleted))
    later = home.save_person("Mole")
    for number, labels in zip(reversed(numbers), ("12", "56"), strict=True):
        home.undo(number)
        assert (home.labels(file), list(home.settings.people)) == (list(labels), [later])


@pytest.mark.parametrize(("own", "theirs"), [("off", "auto"), ("phone", "off")])
def test_a_restore_neither_opens_nor_closes_a_camera(home, other, own, theirs):
    home.write({"settings.toml": f'[camera]\nsource = "{own}"'})
    other.write({"settings.toml": f'lock = true\n[camera]\nsource = "{theirs}"'})
    home.restore(backup := other.backup())
    assert (home.settings.lock, home.settings.camera.source) == (True, own)
    assert home.restore(backup).changes_nothing


def test_a_backup_with_only_a_wheel_replaces_nothing(home):
    home.spin(home.save_wheel("Sums", "12"), home.save_person("Owl", colour="red"))
    home.appender.append([Record("spin", "die", "spinner")])
    settings, spins = home.settings, home.spins
    preview = home.restore(backup_of({"wheels/a.txt": "A\nB", "journal.sqlite": ""}))
    assert (preview.replaced, preview.replaces_settings, preview.replaces_games) == (
        [],
        False,
        False,
    )
    assert (home.settings, home.spins, home.labels("a.txt")) == (settings, spins, ["A", "B"])


@pytest.mark.parametrize(
    "typo",
    ["langauge = 'de'", "lock = yes please", "[people.fox\nname = 'Fox'", "players = ['red',"],
)
def test_settings_with_a_typo_are_restored_without_it(home, other, typo):
    home.write({"settings.toml": f"play = 'turns'\n{typo}\n[people.owl]\nname = 'Owl'\n"})
    assert other.restore(home.backup()).settings_have_mistakes
    assert (other.settings.play, [p.name for p in other.settings.people.values()]) == (
        "turns",
        ["Owl"],
    )


def test_a_journal_that_cannot_be_read_leaves_the_boxs_own_and_the_rest_is_restored(home, other):
    home.write({"journal.sqlite": "not a journal" * 50, "wheels/a.txt": "A\nB"})
    other.spin(other.save_wheel("Sums", "12"))
    assert other.restore(home.backup()).journal_is_damaged
    assert (len(other.spins), other.labels("a.txt")) == (1, ["A", "B"])


def test_all_that_the_box_uses_is_in_a_backup_wherever_it_lies(home, other):
    outside = home.root / "elsewhere"
    outside.mkdir()
    for name in ("absolute.png", "linked.png", "up.png", "portrait.png"):
        (outside / name).write_text(name)
    odd = ["Shot 1\u202fPM.png", "no\xa0break.png", "wide\u3000space.png"]
    names = [*odd, str(outside / "absolute.png"), "link.png", "../../elsewhere/up.png"]
    home.write({f"wheels/{name}": name for name in odd})
    home.write({
        "wheels/a\u202fb.toml": wheel_of(*names),
        "settings.toml": f"[people.owl]\nphoto = '{outside / 'portrait.png'}'\n",
    })  # fmt: skip
    (home.data / "wheels/link.png").symlink_to(outside / "linked.png")
    backup, pictures = home.backup(), home.pictures("a\u202fb.toml")
    assert home.restore(backup).changes_nothing
    outside.rename(home.root / "gone")
    assert other.restore(backup).missing == 0
    assert (other.pictures("a\u202fb.toml"), other.photo("owl")) == (pictures, "portrait.png")
    assert other.restore(backup).changes_nothing


@pytest.mark.parametrize("name", ["a:b.txt", "back\\slash.txt", os.fsdecode(b"caf\xe9.txt")])
def test_a_file_name_that_an_archive_cannot_hold_is_still_restored(home, other, name):
    home.write({f"wheels/{name}": "A\nB"})
    other.restore(home.backup())
    assert [other.labels(file) for file in other.wheel_files] == [["A", "B"]]


def test_settings_outside_the_data_folder_go_with_their_board_and_its_photo(tmp_path, other):
    boxes = []
    for name in ("old", "new"):
        (tmp_path / name / "etc").mkdir(parents=True)
        boxes.append(Home(tmp_path / name, tmp_path / name / "etc/box.toml"))
    keys = BOARD | {"photo": boxes[0].upload("the board", ".jpg")}
    boxes[0].ask(
        requests.SaveBoard("our-board.toml", "", keys, ((("lotti", "board"), "our-board.toml"),))
    )
    for box in (boxes[1], other):
        box.restore(boxes[0].backup())
        beside = box.folders.settings.parent
        (photo,) = beside.glob("boards/*")
        assert photo.read_text() == "the board"
        assert (
            f"boards/{photo.name}"
            in (beside / box.settings.of_game("lotti").layout_file).read_text()
        )


def test_a_clock_before_1980_still_gives_a_backup(home, monkeypatch):
    home.write({"wheels/a.txt": "A\nB"})
    os.utime(home.data / "wheels/a.txt", (0, 0))
    monkeypatch.setattr(time, "time", lambda: 60.0)
    assert files_of(home.backup())["wheels/a.txt"] == b"A\nB"


def test_no_wheel_can_take_a_secret_into_a_backup_or_delete_it(home):
    secrets = {"paired-devices.json": "secret", ".key.pem": "secret", "cache/x.png": "secret"}
    home.write(secrets | {"wheels/a.toml": wheel_of(*(f"../{name}" for name in secrets))})
    assert set(files_of(home.backup())) == {"companion-backup", "wheels/a.toml"}
    home.delete("wheel", "a.toml")
    assert set(secrets) <= set(home.files())


@pytest.mark.parametrize(
    "files",
    [{"../outside.txt": "x"}, {"wheels\\..\\..\\outside.txt": "x"}, {"companion-backup": "2\n"}],
)
def test_a_backup_that_is_wrong_changes_nothing(home, files):
    with pytest.raises(BadInput):
        home.restore(backup_of({"wheels/a.txt": "A\nB"} | files))
    assert (home.files(), sorted(p.name for p in home.root.iterdir())) == (
        {},
        ["backup.zip", "data"],
    )


@pytest.mark.parametrize(("name", "is_a_wheel"), [("Ours.toml", True), ("photo.jpg", False)])
def test_a_file_that_is_no_backup_is_called_what_it_is(home, name, is_a_wheel):
    (home.root / name).write_text("anything")
    with pytest.raises(NotABackup) as raised:
        unpack(home.root / name, home.folders)
    assert raised.value.is_a_wheel == is_a_wheel

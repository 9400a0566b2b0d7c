import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from companion.protocol.public_events import FocusMoved
from companion.system.event_stream import EventStream
from tests.process.running import QUICK, ROOT, Running, companion, history

REFEREE = "--game", "lotti", "--play", "referee"


def spin(box):
    box.press()
    return box.next("spin")["result"]


def test_the_box_draws_as_the_spin_command_does_and_keeps_it_out_of_the_audit(tmp_path):
    with Running(tmp_path, "--game", "lotti", "--seed", 5) as box:
        results = [spin(box) for _ in range(12)]
        assert [event["result"] for event in history(tmp_path)] == results
    assert box.seen[0]["event"] == "ready"
    assert [event["t"] for event in box.seen] == sorted(event["t"] for event in box.seen)
    assert companion("spin", "lotti", "--count", 12, "--seed", 5).stdout.split() == results
    assert "mole" not in companion("audit", "--data", tmp_path).stdout
    assert companion("history", "--data", tmp_path).stdout.count("(a seeded test)") == 12


def test_menu_changes_last_and_keep_the_files_comments(tmp_path):
    typed = f'# Our box\r\nGame = "Lotti"  # the usual one\r\n{QUICK}'
    with Running(tmp_path, settings=typed) as box:
        box.press("back")
        box.choose("game", "picnic")
        assert set(spin(box)) == {"rabbit", "fox"}
    saved = (tmp_path / "settings.toml").read_text()
    assert "# Our box" in saved
    assert 'game = "picnic"  # the usual one' in saved
    with Running(tmp_path) as box:
        assert set(spin(box)) == {"rabbit", "fox"}


def test_a_wheel_dropped_into_the_folder_is_in_the_menu_and_a_bad_one_is_named(tmp_path):
    with Running(tmp_path, "--game", "lotti") as box:
        (tmp_path / "wheels").mkdir()
        (tmp_path / "wheels/Pets.TXT").write_text("Cat\nDog\n")
        (tmp_path / "wheels/empty.txt").write_text("")
        box.press("back")
        box.choose("game", "Pets.TXT")
        assert spin(box) in ("Cat", "Dog")
    assert "empty.txt" in box.errors
    assert "Dog" in companion("audit", "--data", tmp_path).stdout
    (tmp_path / "wheels/Pets.TXT").unlink()
    with Running(tmp_path) as box:
        box.choose("en", "all-dice", "die")
        assert spin(box) in "123456"
    assert "Pets.TXT" in box.errors


@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_kill_9_at_any_moment_loses_nothing_that_was_shown(tmp_path, game):
    chance, flags = random.Random(3), ("--game", game, "--play", "referee")
    with_a_map = f'{QUICK}[{game}]\nlayout = "mapped"\n'
    with Running(tmp_path, *flags, "--seed", 1, settings=with_a_map) as box:
        box.play(box.press, until="position")
    for round_ in range(6):
        with Running(tmp_path, *flags, "--seed", round_) as box:
            for _ in range(chance.randrange(1, 5)):
                box.next("turn", "choices")
                box.press()
            time.sleep(chance.random() * 0.004)
            box.process.kill()
        recorded = history(tmp_path)
        positions = [event["position"] for event in recorded if "position" in event]
        assert all(shown in positions for shown in box.all("position", "position"))
        with Running(tmp_path, *flags) as resumed:
            assert resumed.next("position")["position"] == positions[-1]
            waiting = resumed.next("spin", "turn")
            if waiting["event"] == "spin":
                resumed.next("turn", "choices")
        pending = recorded[-1]["result"] if recorded[-1]["event"] == "spin" else None
        assert waiting.get("result") == pending


def test_a_match_resumes_though_its_board_file_is_now_broken(tmp_path):
    with Running(tmp_path, *REFEREE) as box:
        box.play(box.press, until="position")
    assert companion("check", tmp_path / "our-board.toml").returncode == 0
    (tmp_path / "our-board.toml").write_text("finish = 2")
    with Running(tmp_path, *REFEREE) as resumed:
        assert resumed.next("position")["board"] == box.all("position", "board")[0]
    assert "our-board.toml: finish is 2" in resumed.errors


def test_a_damaged_journal_is_set_aside_whole_and_play_goes_on(tmp_path):
    rubbish = random.Random(1).randbytes(9000)
    (tmp_path / "journal.sqlite").write_bytes(rubbish)
    refused = companion("history", "--data", tmp_path)
    assert (refused.returncode, "damaged" in refused.stderr) == (2, True)
    with Running(tmp_path, "--game", "die") as box:
        result = spin(box)
    assert (tmp_path / "journal.damaged-1.sqlite").read_bytes() == rubbish
    assert [event["result"] for event in history(tmp_path)] == [result]
    assert box.errors.count("damaged:") == 1


def test_with_no_screen_no_sound_no_pins_and_no_data_folder_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "quick.toml").write_text(QUICK)
    flags = "--game", "lotti", "--config", tmp_path / "quick.toml", "--display", "/dev/fb9"
    silent = {"SDL_AUDIODRIVER": "none-such"}
    with Running(tmp_path / "file/data", *flags, settings=None, environment=silent) as box:
        spin(box)
        while "not saving" not in box.next("say")["text"]:
            pass
        assert spin(box)
    for missing in ("no screen", "no sound card", "not saving"):
        assert box.errors.count(missing) == 1
    assert box.process.returncode == 0


def test_a_second_run_on_the_same_data_is_refused(tmp_path):
    with Running(tmp_path, "--game", "lotti") as box:
        second = companion("run", "--data", tmp_path, "--display", "none")
        assert spin(box)
    assert (second.returncode, "already running" in second.stderr) == (2, True)


def test_an_idle_box_writes_nothing_and_draws_nothing(tmp_path):
    panel = tmp_path / "panel"
    panel.touch()
    with Running(tmp_path, "--game", "die", "--display", panel) as box:
        spin(box)
        time.sleep(2.5)  # Until the result has been spoken.
        before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
        time.sleep(2.5)
        assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("run", "--game", "loti"), 'Did you mean "lotti"?'),
        (("run", "--game", "gone.txt"), "gone.txt: there is no such wheel file"),
        (("run", "--config", "gone.toml"), "gone.toml: there is no such file"),
        (("run", "--display", "windwo"), "--display windwo"),
        (("run", "--lang", "xx"), "--lang"),
        (("spin", "lotti", "--count", "-1"), "--count"),
        (("check", "gone.toml"), "gone.toml"),
        (("dance",), "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_a_message(tmp_path, flags, message):
    done = companion(*flags, "--data", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_spin_prints_picnic_as_rabbit_and_fox_and_obeys_a_matched_wheel(tmp_path):
    (tmp_path / "settings.toml").write_text("[lotti.wheel]\n2 = 0\n3 = 0\nplank = 0\n")
    lotti = companion("spin", "lotti", "--count", 60, "--seed", 1, "--data", tmp_path).stdout
    picnic = companion("spin", "picnic", "--count", 300, "--seed", 1, "--data", tmp_path).stdout
    assert set(lotti.split()) == {"bridge", "mole"}
    assert len(set(picnic.splitlines())) == 16
    assert "garden forest" in picnic.splitlines()


def test_history_as_json_gives_spins_as_the_events_do(tmp_path):
    with Running(tmp_path, "--game", "picnic") as box:
        box.press()
        shown = box.next("spin")
    (line,) = companion("history", "--json", "--data", tmp_path).stdout.splitlines()
    assert {key: json.loads(line)[key] for key in shown} | {"t": 0} == shown | {"t": 0}


def test_a_spin_that_was_stopped_before_it_was_shown_comes_back(tmp_path):
    with Running(tmp_path, "--game", "lotti", settings="[spin]\nseconds = 30") as box:
        box.press()
        box.next("spinning")
    with Running(tmp_path, "--game", "lotti") as again:
        assert [again.next("spin")["result"]] == [e["result"] for e in history(tmp_path)]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "status"), [(">&-", 0), (">/dev/full", 1), ("| true", 0)])
def test_output_that_goes_nowhere_gives_no_traceback(tmp_path, redirection, status):
    command = f'"$0" -m companion spin die --count 99999 --data "$1" {redirection}'
    done = subprocess.run(
        ["sh", "-c", command, sys.executable, tmp_path], capture_output=True, text=True, cwd=ROOT
    )
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


def test_a_reader_that_stops_reading_does_not_stop_the_game(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as reader, os.fdopen(writing, "w") as output:
        monkeypatch.setattr(sys, "stdout", output)
        reporter = EventStream()
        reporter.start(lambda event: None)
        for index in range(5000):  # Far more than a pipe holds.
            reporter.apply(FocusMoved(index), 0)
        assert [json.loads(reader.readline())["index"] for _ in range(5000)] == [*range(5000)]
        reporter.close()

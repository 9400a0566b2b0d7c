"""The real box and the real sight, on rendered pictures."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from companion.games.lotti import documents
from companion.games.lotti.looks import piles
from companion.games.lotti.rules import moves
from tests.process.running import ENVIRONMENT, PATIENCE, QUICK, Running, companion
from tests.process.test_what_is_loaded import NAMING_IMPORTS
from tools.films import module
from tools.films.stage import Stage

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path / "data")


def watching(stage, source, **more):
    flags = "--seed", 3, "--camera", source
    return Running(stage.picture.parent, *flags, settings=stage.settings + QUICK, **more)


def set_up(box):
    box.press()
    return box.next("position")["position"]


def follows_a_move(box, stage):
    """Spins until a piece has to move, moves it, and checks that the box has seen that."""
    while True:
        box.press()
        after = moves(stage.race, box.next("spin")["result"])[0].after
        if piles(after) != piles(stage.race):
            break
        stage.race = after
    stage.show(after)
    seen = box.next("position")
    assert (seen["position"], seen["source"]) == (documents.write(after)["position"], "seen")
    box.next("turn")


def sights_of(box):
    lists = Path(f"/proc/{box.process.pid}/task").glob("*/children")
    children = [child for each in lists for child in each.read_text().split()]
    return [int(c) for c in children if b".sight" in Path(f"/proc/{c}/cmdline").read_bytes()]


def test_a_picture_file_is_followed_through_a_hand_bad_pictures_and_sights_death(stage):
    with watching(stage, stage.picture) as box:
        assert set_up(box) == documents.write(stage.race)["position"]
        follows_a_move(box, stage)
        stage.show(stage.race, hand_over=9)
        assert box.next("sight")["state"] == "covered"
        stage.put(stage.table.picture(stage.race)[:9000])
        assert box.next("sight")["state"] == "lost"
        stage.show(stage.race)
        assert box.next("sight", "position")["state"] == "clear"
        os.kill(*sights_of(box), signal.SIGKILL)
        assert [box.next("sight", "position")["state"] for _ in range(2)] == ["lost", "clear"]
        follows_a_move(box, stage)
        box.press()
        box.next("spin")
        stage.show(stage.race.with_rabbit(stage.race.turn, 0, stage.race.board.finish - 2))
        assert box.next("objection", "position")["event"] == "objection"
        [sight] = sights_of(box)
    assert not Path(f"/proc/{sight}").exists()
    assert sorted(path.name for path in stage.picture.parent.glob("*.jpg")) == [
        "board.jpg",
        "camera.jpg",
    ]


def test_a_pis_module_may_be_plugged_in_late(stage, tmp_path):
    module.plug_in(tmp_path, stage.picture)
    stage.picture.unlink()
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    with watching(stage, "pi", environment=path) as box:
        box.send("TURN 2", "TURN -2")  # With a knob, the first question does not scan on.
        assert box.next("sight")["state"] == "lost"
        stage.show(stage.race)
        assert box.next("sight")["state"] == "clear"
        set_up(box)
        follows_a_move(box, stage)


def test_doctor_says_what_hinders_a_camera_that_the_running_box_has_open(
    stage, tmp_path, monkeypatch
):
    data = stage.picture.parent
    module.plug_in(tmp_path, stage.picture)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    stage.settings += '[camera]\nsource = "pi"\n'
    stage.put(stage.table.shoot(stage.table.scene(stage.race) // 12))

    def findings():
        return companion("doctor", "--data", data).stdout

    with watching(stage, "pi") as box:
        box.send("TURN 2", "TURN -2")
        assert box.next("sight")["state"] == "lost"
        assert "it cannot see the board: it is too dark" in findings()
        stage.show(stage.race)
        while box.next("sight")["state"] != "clear":
            pass
        assert "it sees the board" in findings()
    with Running(data, "--play", "spinner") as box:
        box.press()
        box.next("spin")
        assert "it was left to the running box" in findings()


def test_sight_feeds_the_watchdog_of_its_own_unit(tmp_path):
    command = ["sh", "-c", 'WATCHDOG_PID=$$ exec "$0" -m companion.sight', sys.executable]
    variables = {**os.environ, **ENVIRONMENT, "NOTIFY_SOCKET": str(tmp_path / "notify")}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(variables["NOTIFY_SOCKET"])
        systemd.settimeout(PATIENCE)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, env=variables, **pipes):
            assert [systemd.recv(100) for _ in range(2)] == [b"READY=1\nWATCHDOG=1"] * 2


def test_a_box_with_no_camera_loads_none_of_it(stage):
    data = stage.picture.parent
    with Running(data, settings=stage.settings + QUICK, launcher=NAMING_IMPORTS) as box:
        while box.next("choices", "turn", "spin")["event"] != "spin":
            box.press()
        assert sights_of(box) == []
    parts = {part for name in box.errors.split() for part in name.split(".")}
    assert "referee" in parts
    assert not parts & {"cv2", "numpy", "sight", "seeing", "watching", "keeper"}
    assert box.all("sight", "state") == []


def test_doctor_says_why_the_camera_cannot_see(stage):
    data = stage.picture.parent
    (data / "settings.toml").write_text(f'{stage.settings}[camera]\nsource = "camera.jpg"\n')
    assert "it sees the board" in companion("doctor", "--data", data).stdout
    stage.put(stage.table.shoot(stage.table.scene(stage.race) // 12))
    assert "it cannot see the board: it is too dark" in companion("doctor", "--data", data).stdout

"""The box's end of sight, against a stand-in that says nothing."""

from queue import Queue

from companion.camera import keeper, messages
from companion.core.maps import Photo
from companion.core.settings import CameraSettings, Settings
from companion.core.snapshot import Snapshot
from companion.protocol.device_events import CameraSwitched
from companion.storage.folders import Folders
from tools.simulation.camera import MARKED_BOARD


def snapshot(play):
    settings = Settings("lotti", play, camera=CameraSettings("phone"))
    photos = {tuple(map(tuple, MARKED_BOARD["spots"])): Photo("board.jpg", (0, 0, 1.35, 1))}
    return Snapshot(settings, layouts={"lotti": MARKED_BOARD}, photos=photos)


def test_sight_that_stalls_is_given_up_and_its_errands_are_answered(tmp_path, monkeypatch, caplog):
    (tmp_path / "stalling.py").write_text("import time; time.sleep(30)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(keeper, "_SIGHT", keeper._SIGHT._replace(module="stalling"))
    monkeypatch.setattr(keeper, "STARTING_SECONDS", 0.2)
    events, answers = Queue(), Queue()
    sight = keeper.SightKeeper(Folders(tmp_path, tmp_path / "settings.toml"), events.put)
    try:
        sight.follow(snapshot("spinner"))  # With no board to follow, the camera stays shut.
        sight.follow(snapshot("referee"))
        sight.run(lambda ticket: messages.FindSpaces(ticket, b""), answers.put)
        assert events.get(timeout=20) == CameraSwitched(on=True)
        assert events.get(timeout=20).sighting.hindrance == "no_camera"
        assert answers.get(timeout=20).sighting.state == "lost"
    finally:
        sight.close()
    assert "has stalled" in caplog.text

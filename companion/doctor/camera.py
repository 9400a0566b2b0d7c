"""Checks the camera, and says why it cannot see the board."""

from queue import Empty, Queue

from companion.camera.finding import is_a_picture_file
from companion.camera.keeper import STARTING_SECONDS, SightKeeper
from companion.camera.note import IN_SIGHT, SightNote
from companion.core.settings import Key
from companion.core.sighting import ADVICE, Sighting, lost
from companion.core.snapshot import Snapshot
from companion.doctor.camera_source import what_is_missing
from companion.doctor.findings import Checkup, Finding, Findings, fault, fine, note
from companion.doctor.service import is_appliance
from companion.games.watched import watchable_game, watched_board
from companion.protocol.device_events import Event, Sighted
from companion.storage.snapshot import load
from companion.system.extras import INSTALL_CAMERA, has_camera_libraries

_ON_THE_PAGE = "The page shows what it sees, under Camera."


def check_camera(checkup: Checkup) -> Findings:
    """Opens a camera only if the family has chosen one, and no box is using it."""
    source = checkup.settings.camera.source
    if source == "off":
        yield fine("none is chosen, so none is opened")
        return
    if not has_camera_libraries():
        fix = "Run: sudo systemd/install.sh --camera" if is_appliance(checkup) else INSTALL_CAMERA
        yield fault("OpenCV is not installed", fix)
        return
    game = watchable_game(checkup.settings)
    unsaved: dict[Key, str] = {("game",): game, ("play",): "referee"}
    snapshot = load(checkup.folders, Snapshot(checkup.settings, unsaved=unsaved), every_wheel=False)
    if missing := what_is_missing(checkup):
        yield missing
    elif not watched_board(snapshot):
        yield _cannot_see(lost("no_photo"))
    elif source == "phone":
        yield note("a phone is to be the camera", _ON_THE_PAGE)
    elif checkup.box_is_running and not is_a_picture_file(source):
        yield _as_the_box_has_noted(SightNote(checkup.folders).read())
    elif (sighting := _first_look(checkup, snapshot)).state == "lost":
        yield _cannot_see(sighting)
    elif sighting.state == "covered":
        yield note("it sees the board, with something lying over it")
    else:
        yield fine("it sees the board")


def _as_the_box_has_noted(word: str) -> Finding:
    for hindrance in ADVICE:
        if word == hindrance:
            return _cannot_see(lost(hindrance))
    if word == IN_SIGHT:
        return fine("it sees the board")
    return note("it was left to the running box", _ON_THE_PAGE)


def _first_look(checkup: Checkup, snapshot: Snapshot) -> Sighting:
    events: Queue[Event | None] = Queue()
    keeper = SightKeeper(checkup.folders, events.put)
    keeper.follow(snapshot)
    try:
        while not isinstance(event := events.get(timeout=STARTING_SECONDS), Sighted):
            pass
    except Empty:
        return Sighting("covered")  # Pictures come, and have never been still.
    finally:
        keeper.close()
    return event.sighting


def _cannot_see(sighting: Sighting) -> Finding:
    assert sighting.hindrance
    why, _, fix = ADVICE[sighting.hindrance].partition(". ")
    return fault(f"it cannot see the board: {why}", fix)

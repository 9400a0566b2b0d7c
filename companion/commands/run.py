"""`companion run`: wires the devices to the box, and runs the loop."""

import argparse
import os
import signal
import sys
import time
from contextlib import ExitStack
from functools import partial
from typing import get_args

from companion import games
from companion.audio.speaker import Speaker
from companion.camera.device import CameraLink
from companion.core.chance import source_of_chance
from companion.core.errors import BadInput
from companion.core.records import JournalEnd
from companion.core.settings import Key, Settings, WayName
from companion.core.snapshot import Mistake, Snapshot
from companion.device import Device
from companion.displays.opening import open_display
from companion.flows.context import Given
from companion.flows.main import build_box
from companion.inbox import Inbox
from companion.inputs.gpio import Gpio
from companion.inputs.pico import Pico
from companion.inputs.usb_switches import UsbSwitches
from companion.log import log
from companion.loop import Loop
from companion.page.link.device import PageLink
from companion.protocol.device_events import Quit, ReloadAsked
from companion.shipped.words import catalogue, languages
from companion.storage.file_worker import FileWorker
from companion.storage.folders import Folders, find_folders
from companion.storage.journal.writer import Appender, JournalWriter
from companion.storage.settings import appliance
from companion.storage.snapshot import load, log_mistakes
from companion.storage.unfinished import has_work
from companion.system import heap
from companion.system.event_stream import EventStream
from companion.system.extras import INSTALL_CAMERA, has_camera_libraries
from companion.system.lock import sole_use
from companion.system.service import Service, is_service

DISPLAYS = "auto, window, full, WIDTHxHEIGHT, none"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", metavar="WHEEL", help="lotti, picnic, another shipped wheel or a wheel file")
    add("--play", choices=get_args(WayName), type=str.lower)
    add("--lang", choices=languages(), type=str.lower)
    add("--serial", metavar="PORT", help="a Pico's port, if it is not found by itself")
    add("--seed", metavar="N", type=int, help="for tests: marked on screen, and never audited")
    add("--page", metavar="HOST:PORT", type=_address, help="serve the box's page there")
    add(
        "--camera", metavar="SOURCE", type=_camera, help="watch with pi, a webcam or a picture file"
    )
    add("--events", action="store_true", help="print what happens as JSON Lines")
    add("--display", default="auto", metavar="WHERE", help=f"{DISPLAYS}, or a framebuffer")


def main(options: argparse.Namespace) -> int:
    inbox = Inbox()
    _take_signals(inbox)  # Before SDL starts, or it would swallow them.
    folders = find_folders(options.data, options.config)
    files = FileWorker(folders, is_service())
    page = PageLink(folders, options.page, files, CameraLink(folders))
    with sole_use(folders.data), ExitStack() as stack:
        stack.callback(page.end)
        while _run(options, folders, inbox, files, page).restart:
            # What the old devices had yet to tell is of no use to the new box.
            if Quit() in inbox.take():
                break
    return 0


def _run(
    options: argparse.Namespace, folders: Folders, inbox: Inbox, files: FileWorker, page: PageLink
) -> Quit:
    """Reads the files, builds a box and runs it until it quits.

    The devices for the files, the camera and the page outlive a restart.
    """
    if has_work(folders):
        from companion.audio.forgetting import forget_typed_speech
        from companion.storage.finishing import finish_work

        finish_work(folders, forget_typed_speech)
    appender = Appender(folders.journal)
    with heap.loading():
        snapshot, journal_end = _first_snapshot(options, folders), appender.read_end()
    for mistake in snapshot.mistakes:
        if _stops_the_start(mistake, snapshot, journal_end):
            raise BadInput(mistake.message)
    _warn(snapshot)
    seed = options.seed
    chance = source_of_chance(seed)
    whim = source_of_chance(None if seed is None else seed + 1)
    today = partial(time.strftime, "%Y-%m-%d")
    given = Given(
        journal_end,
        catalogue,
        languages(),
        chance,
        whim,
        today,
        seed is not None,
        has_camera_libraries,
    )
    display = open_display(options.display)
    writer = JournalWriter(appender, interrupted=bool(journal_end.cut_off))
    gpio = Gpio(snapshot.settings)
    speaker = Speaker(folders, snapshot.settings, gpio.beep)
    files.erase_with(speaker.forget_typed_speech, writer)
    devices: list[Device] = [speaker, writer, Pico(options.serial), gpio, Service()]
    if options.events:
        devices.append(EventStream())
    devices += [files, page.camera, page]
    if not display.has_keyboard:
        devices.append(UsbSwitches())
    return Loop(build_box(snapshot, given), display, devices, inbox).run()


def _address(typed: str) -> str:
    """Checks that the value of --page is HOST:PORT."""
    host, _, port = typed.rpartition(":")
    if not (host and port.isascii() and port.isdecimal() and int(port) < 2**16):
        raise argparse.ArgumentTypeError("give HOST:PORT, as 0.0.0.0:8080; port 0 takes a free one")
    return typed


def _camera(typed: str) -> str:
    """Checks the value of --camera. A file is found from here, and not from the settings."""
    from companion.camera.finding import is_a_picture_file

    if not typed.strip() or os.path.isdir(typed):  # noqa: PTH112
        raise argparse.ArgumentTypeError("give pi, a webcam such as /dev/video0, or a picture file")
    if typed != "off" and not has_camera_libraries():
        raise argparse.ArgumentTypeError(f"it needs OpenCV. {INSTALL_CAMERA}")
    return os.path.abspath(typed) if is_a_picture_file(typed) else typed  # noqa: PTH100


def _take_signals(inbox: Inbox) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: inbox.put(Quit()))
    if sys.platform == "win32":
        return
    terminals = [descriptor for descriptor in (0, 1, 2) if os.isatty(descriptor)]

    def hang_up(*_: object) -> None:
        # The same signal comes when the terminal is closed, which must leave no box behind.
        inbox.put(ReloadAsked() if all(map(os.isatty, terminals)) else Quit())

    signal.signal(signal.SIGHUP, hang_up)


def _first_snapshot(options: argparse.Namespace, folders: Folders) -> Snapshot:
    """Loads the family's files, with the command line's flags over the settings."""
    flags = {"game": options.game, "play": options.play, "language": options.lang}
    settings = appliance.remembered(folders) if is_service() else Settings()
    unsaved: dict[Key, str] = {(key,): value for key, value in flags.items() if value}
    if options.camera:
        unsaved["camera", "source"] = options.camera
    before = Snapshot(settings, unsaved=unsaved)
    return load(folders, before, every_wheel=False, as_service=is_service())


def _stops_the_start(mistake: Mistake, snapshot: Snapshot, journal_end: JournalEnd) -> bool:
    """Whether a mistake in a file is a reason to refuse to start.

    Someone at a keyboard can mend a file. A box without one has to start whatever it finds.
    """
    if mistake.key == ("game",):
        # The wheel that was last played may since have been deleted: the box asks for another.
        return ("game",) in snapshot.unsaved
    if is_service():
        return False
    if not mistake.key:
        return True
    # A board or table. A match under way has its own copy, and a spinner needs none.
    name, settings = mistake.key[0], snapshot.settings
    if (settings.game, settings.play) != (name, "referee") or mistake.key[-1] == "photo":
        return False
    from companion.games.match import resume

    match = resume(games.game(name), journal_end.chains.get((name, "referee"), []))
    return not match or bool(match.winners)


def _warn(snapshot: Snapshot) -> None:
    log_mistakes(snapshot)
    if snapshot.settings.play == "referee" and snapshot.settings.game not in ("", *games.GAME_IDS):
        log.warning(
            "only %s have a referee, so the box calls the turns", " and ".join(games.GAME_IDS)
        )

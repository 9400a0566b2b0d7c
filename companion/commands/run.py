"""Wires the devices to the core."""

import argparse
import signal
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from companion import games
from companion.audio.speaker import Speaker
from companion.core.errors import BadInput
from companion.core.events import Health, Quit
from companion.core.match import resume
from companion.core.settings import Settings, WayName
from companion.core.wheel import source_of_chance
from companion.device import Device, log
from companion.displays.choice import open_display
from companion.flows.context import Context
from companion.flows.main import build_box
from companion.inputs.gpio import Gpio
from companion.inputs.pico import Pico
from companion.inputs.usb_switches import UsbSwitches
from companion.loop import Inbox, Loop
from companion.reporter import Reporter
from companion.service import Service, is_service
from companion.storage import appliance
from companion.storage.file_worker import FileWorker
from companion.storage.folders import Folders, find_folders
from companion.storage.journal_writer import JournalWriter, recall
from companion.storage.layouts import layout_path, read_layout
from companion.storage.lock import sole_use
from companion.storage.settings import load_settings
from companion.storage.wheels import open_wheel
from companion.storage.words import catalogue, languages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", metavar="WHEEL", help="lotti, picnic, another shipped wheel or a wheel file")
    add("--play", choices=get_args(WayName), type=str.lower)
    add("--lang", choices=languages(), type=str.lower)
    add("--serial", metavar="PORT", help="a Pico's port, if it is not found by itself")
    add("--seed", metavar="N", type=int, help="for tests: marked on screen, and never audited")
    add("--events", action="store_true", help="print what happens as JSON Lines")
    add("--display", default="auto", metavar="auto|window|none|PATH", help="PATH: a framebuffer")


def main(options: argparse.Namespace) -> int:
    inbox = Inbox()
    # Before SDL starts, or it would swallow the signals.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: inbox.put(Quit()))
    folders = find_folders(options.data, options.config)
    with sole_use(folders.data):
        context, sound = _context(options, folders)
        if not sound:
            inbox.put(Health("settings", working=False))
        display = open_display(options.display)
        devices = _devices(options, folders, context)
        if not display.has_keyboard:
            devices.append(UsbSwitches())
        Loop(build_box(context), display, devices, inbox).run()
    return 0


def _devices(options: argparse.Namespace, folders: Folders, context: Context) -> list[Device]:
    gpio, port = Gpio(context.settings), options.serial
    after_saving = partial(appliance.remember_if_good, folders) if is_service() else lambda: None
    return [
        Speaker(folders, context.settings, gpio.beep),
        JournalWriter(folders.journal, context.memory.interrupted),
        FileWorker(folders, after_saving),
        Pico(port),
        gpio,
        Service(),
        *([Reporter()] if options.events else []),
    ]


def _context(options: argparse.Namespace, folders: Folders) -> tuple[Context, bool]:
    """What the box starts from, and whether all of the family's files could be used."""
    if is_service():
        settings, sound = appliance.settings_for_service(folders)
    else:
        settings, sound = load_settings(folders.settings), True
    context = Context(
        settings=_with_flags(settings, options),
        memory=recall(folders.journal),
        catalogue=catalogue,
        languages=languages(),
        chance=source_of_chance(options.seed),
        whim=source_of_chance(None if options.seed is None else options.seed + 1),
        seeded=options.seed is not None,
    )
    sound &= _load_wheel(context, folders, insist=bool(options.game))
    for name in context.settings.games:
        sound &= _load_layout(context, folders, name)
    return context, sound


def _with_flags(settings: Settings, options: argparse.Namespace) -> Settings:
    flags: dict[str, Any] = {"game": options.game, "play": options.play, "language": options.lang}
    return replace(settings, **{key: value for key, value in flags.items() if value})


def _load_wheel(context: Context, folders: Folders, insist: bool) -> bool:
    """The wheel that was last played may since have been deleted: the box then asks for another."""
    if not context.settings.game:
        return True
    try:
        wheel = open_wheel(context.settings.game, folders, context.settings)
    except BadInput as error:
        if insist:
            raise
        log.warning("%s", error)
        context.settings = replace(context.settings, game="")
        return False
    context.settings = replace(context.settings, game=wheel.id)
    if not wheel.name.key:
        context.own_wheels[wheel.id] = wheel
    if context.settings.play == "referee" and not context.game:
        log.warning(
            "only %s have a referee, so the box calls the turns", " and ".join(games.GAME_IDS)
        )
    return True


def _load_layout(context: Context, folders: Folders, name: str) -> bool:
    settings, game = context.settings, games.game(name)
    if not (file := settings.of_game(name).layout):
        return True
    try:
        context.own_layouts[name] = read_layout(game, layout_path(folders, file))
    except BadInput as error:
        # A match under way has its own copy, and a spinner needs none.
        match = resume(game, context.memory.threads.get((name, "referee"), []))
        needed = (settings.game, settings.play) == (name, "referee") and (
            not match or match.winners
        )
        if needed and not is_service():
            raise
        log.warning("%s", error)
        return False
    return True

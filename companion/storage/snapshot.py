"""The one function that reads a family's files: at the start, and at each reload."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion import games
from companion.core.errors import BadInput
from companion.core.maps import Photo, Point
from companion.core.notices import OwnWheels
from companion.core.settings import Person, Settings
from companion.core.snapshot import Mistake, Snapshot
from companion.core.wheel import Wheel
from companion.log import log
from companion.storage.folders import Folders
from companion.storage.layouts import layout_path, read_layout, read_photo
from companion.storage.people import with_picture
from companion.storage.settings import appliance
from companion.storage.settings.file import load_settings
from companion.storage.wheels.opening import open_wheel


def load(
    folders: Folders, last_good: Snapshot, *, every_wheel: bool, as_service: bool = False
) -> Snapshot:
    """A file with a mistake keeps its value from `last_good`, and the rest are still read.

    The start does not wait for `every_wheel`: the list of games reads them when it is opened.
    """
    mistakes: list[Mistake] = []
    settings = _settings(folders, last_good.settings, as_service, mistakes)
    for key, value in last_good.unsaved.items():
        settings = settings.changed(key, value)
    wheels = dict(list_wheels(folders, last_good).wheels) if every_wheel else {}
    wheel = _wheel_in_play(folders, settings, last_good, mistakes)
    if wheel and not wheel.name.key:
        wheels[wheel.id] = wheel
    settings = replace(settings, game=wheel.id if wheel else "")
    settings = replace(settings, people=_people(folders, settings, last_good, mistakes))
    layouts, photos = _layouts(folders, settings, last_good, mistakes)
    return Snapshot(settings, wheels, layouts, tuple(mistakes), last_good.unsaved, photos)


def list_wheels(folders: Folders, last_good: Snapshot) -> OwnWheels:
    """Those in the wheels folders, after the one that is played, wherever that came from."""
    from companion.storage.wheels.listing import find_wheels

    found, notices = find_wheels(folders.wheels, folders.cache, last_good.wheels)
    for message in filter(None, (notice.message for notice in notices)):
        log.warning("%s", message)
    playing = last_good.wheels.get(last_good.settings.game)
    return OwnWheels({w.id: w for w in (playing, *found) if w}, tuple(notices))


def log_mistakes(snapshot: Snapshot) -> None:
    for mistake in snapshot.mistakes:
        for line in mistake.message.split("\n"):
            log.warning("%s", line)


def _settings(
    folders: Folders, last_good: Settings, as_service: bool, mistakes: list[Mistake]
) -> Settings:
    try:
        if as_service:
            appliance.take_over_from_boot(folders)
    except BadInput as error:
        mistakes.append(Mistake((), str(error)))
    try:
        settings = load_settings(folders.settings)
    except BadInput as error:
        mistakes.append(Mistake((), str(error)))
        return last_good
    if as_service:
        appliance.remember(folders)
    return settings


def _wheel_in_play(
    folders: Folders, settings: Settings, last_good: Snapshot, mistakes: list[Mistake]
) -> Wheel | None:
    """Where the settings name none that can be used, what was being played goes on."""
    try:
        if settings.game:
            return open_wheel(settings.game, folders, settings)
    except BadInput as error:
        mistakes.append(Mistake(("game",), str(error)))
    name, before = Path(settings.game).name, last_good.settings.game
    own = last_good.wheels.get(name) or last_good.wheels.get(before)
    return own or games.shipped_wheel(before, settings)


def _people(
    folders: Folders, settings: Settings, last_good: Snapshot, mistakes: list[Mistake]
) -> dict[str, Person]:
    people = {}
    for who, person in settings.people.items():
        try:
            people[who] = with_picture(who, person, folders)
        except BadInput as error:
            mistakes.append(Mistake(("people", who, "photo"), str(error)))
            before = last_good.settings.people.get(who, person)
            people[who] = replace(person, picture=before.picture)
    return people


def _layouts(
    folders: Folders, settings: Settings, last_good: Snapshot, mistakes: list[Mistake]
) -> tuple[dict[str, Mapping[str, Any]], dict[tuple[Point, ...], Photo]]:
    layouts: dict[str, Mapping[str, Any]] = {}
    photos: dict[tuple[Point, ...], Photo] = {}
    for name, own in settings.games.items():
        if own.layout_file and (layout := games.game(name).layout):
            path = layout_path(folders, own.layout_file)
            try:
                layouts[name] = read_layout(layout, path)
            except BadInput as error:
                mistakes.append(Mistake((name, layout.key), str(error)))
                if name in last_good.layouts:
                    layouts[name] = last_good.layouts[name]
                    photos |= last_good.photos
                continue
            try:
                photos |= read_photo(path, folders.cache) if layouts[name].get("spots") else {}
            except BadInput as error:  # The track is drawn instead.
                mistakes.append(Mistake((name, "photo"), str(error)))
    return layouts, photos

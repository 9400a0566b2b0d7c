"""Reads all of a family's files into one snapshot: at the start, and at each reload.

The readers of files that a family may not have are imported when they are first wanted.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion import games
from companion.core.errors import BadInput
from companion.core.maps import Photo, Point
from companion.core.notices import Notice, OwnWheels
from companion.core.settings import Person, Settings
from companion.core.snapshot import Mistake, Snapshot
from companion.core.wheel import Wheel
from companion.files.faults import log_notices
from companion.log import log
from companion.storage.folders import Folders
from companion.storage.retired_ids import retired_ids
from companion.storage.settings import appliance
from companion.storage.settings.file import read_settings
from companion.storage.typed.toml import read_toml
from companion.storage.wheels.opening import open_wheel

if TYPE_CHECKING:
    from companion.protocol.game import Layout


def load(
    folders: Folders, last_good: Snapshot, *, every_wheel: bool, as_service: bool = False
) -> Snapshot:
    """Reads the files. One with a mistake keeps its value from `last_good`, and the rest are read.

    The start does not wait for `every_wheel`: the list of games reads them when it is opened.
    """
    loader = _Loader(folders, last_good)
    settings = loader.read_settings(as_service)
    for key, value in last_good.unsaved.items():
        settings = settings.changed(key, value)
    wheels = loader.read_own_wheels() if every_wheel else {}
    in_play = loader.read_wheel_in_play(settings)
    if in_play and in_play.is_own:
        wheels[in_play.id] = in_play
    people = {who: loader.read_photo_of(who, person) for who, person in settings.people.items()}
    for name, own in settings.games.items():
        if own.layout_file and (layout := games.game(name).layout):
            loader.read_layout(name, layout, own.layout_file)
    return Snapshot(
        replace(settings, game=in_play.id if in_play else "", people=people),
        wheels,
        loader.layouts,
        tuple(loader.mistakes),
        last_good.unsaved,
        loader.photos,
        tuple(dict.fromkeys(loader.notices)),
        retired_ids(folders),
    )


def list_wheels(folders: Folders, last_good: Snapshot) -> OwnWheels:
    """The wheels in the family's folders, after the one that is played, wherever that is from."""
    from companion.storage.wheels.listing import find_wheels

    found, notices = find_wheels(folders.wheels, folders.cache, last_good.wheels)
    playing = last_good.wheels.get(last_good.settings.game)
    return OwnWheels({wheel.id: wheel for wheel in (playing, *found) if wheel}, notices)


def log_mistakes(snapshot: Snapshot, known: tuple[Notice, ...] = ()) -> None:
    """Logs every mistake, and each notice that is not `known` from an earlier reading."""
    for mistake in snapshot.mistakes:
        for line in mistake.message.split("\n"):
            log.warning("%s", line)
    log_notices(notice for notice in snapshot.notices if notice not in known)


class _Loader:
    """Reads one file after another, and gathers what is wrong with them."""

    def __init__(self, folders: Folders, last_good: Snapshot) -> None:
        self._folders, self._last_good = folders, last_good
        self.mistakes: list[Mistake] = []
        self.notices: list[Notice] = []
        self.layouts: dict[str, Mapping[str, Any]] = {}
        self.photos: dict[tuple[Point, ...], Photo] = {}

    def read_settings(self, as_service: bool) -> Settings:
        if as_service:
            try:
                appliance.take_over_from_boot(self._folders)
            except BadInput as error:
                self.mistakes.append(Mistake((), str(error)))
        try:
            settings, notices = read_settings(self._folders.settings, self._folders.cache)
        except BadInput as error:
            self.mistakes.append(Mistake((), str(error)))
            return self._last_good.settings
        self.notices += notices
        if as_service:
            appliance.remember(self._folders)
        return settings

    def read_own_wheels(self) -> dict[str, Wheel]:
        own = list_wheels(self._folders, self._last_good)
        self.notices += own.notices
        return dict(own.wheels)

    def read_wheel_in_play(self, settings: Settings) -> Wheel | None:
        """The wheel that the settings name. If that cannot be used, the last one goes on."""
        if settings.game:
            try:
                wheel, notices = open_wheel(settings.game, self._folders, settings)
            except BadInput as error:
                self.mistakes.append(Mistake(("game",), str(error)))
            else:
                self.notices += notices
                return wheel
        wheels, before = self._last_good.wheels, self._last_good.settings.game
        own = wheels.get(Path(settings.game).name) or wheels.get(before)
        return own or games.shipped_wheel(before, settings)

    def read_photo_of(self, who: str, person: Person) -> Person:
        if not person.photo:
            return person
        from companion.storage.people import photo_notices, with_picture

        try:
            pictured = with_picture(who, person, self._folders)
        except BadInput as error:
            self.mistakes.append(Mistake(("people", who, "photo"), str(error)))
            before = self._last_good.settings.people.get(who, person)
            return replace(person, picture=before.picture)
        self.notices += photo_notices(who, pictured, self._folders)
        return pictured

    def read_layout(self, game: str, layout: "Layout[Any]", file: str) -> None:
        from companion.storage.layouts import layout_in, layout_path, photo_in

        path = layout_path(self._folders, file)
        try:
            document, notices = read_toml(path, self._folders.cache)
            self.layouts[game] = layout_in(document, layout, path)
        except BadInput as error:
            self.mistakes.append(Mistake((game, layout.key), str(error)))
            if game in self._last_good.layouts:
                self.layouts[game] = self._last_good.layouts[game]
                self.photos |= self._last_good.photos
            return
        self.notices += notices
        try:
            self.photos |= photo_in(document, path, self._folders.cache)
        except BadInput as error:  # The track is drawn instead.
            self.mistakes.append(Mistake((game, "photo"), str(error)))

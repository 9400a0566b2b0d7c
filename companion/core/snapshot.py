"""All that a family's files said at one moment, as one frozen value."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Photo, Point
from companion.core.notices import Notice
from companion.core.settings import COLOURS, Key, Settings
from companion.core.wheel import Wheel


class Mistake(Struct, frozen=True):
    """A mistake that has kept the box from using a file."""

    key: tuple[str, ...]
    """The setting that names the file; empty for the settings themselves."""
    message: str


class Snapshot(Struct, frozen=True):
    settings: Settings = Settings()
    wheels: Mapping[str, Wheel] = {}
    """The family's own wheels, by id. At the start, only the one that is played has been read."""
    layouts: Mapping[str, Mapping[str, Any]] = {}
    """Each game's board or table as its file has it, with no gap filled in."""
    mistakes: tuple[Mistake, ...] = ()
    unsaved: Mapping[Key, Any] = {}
    """Settings from the command line or from a table device. They outlast a reload, but not a
    change from the menu or the page."""
    photos: Mapping[tuple[Point, ...], Photo] = {}
    """The photos of boards, by the places that were marked on them."""
    notices: tuple[Notice, ...] = ()
    """What was noticed in the files without stopping play."""
    retired_ids: frozenset[str] = frozenset()
    """The ids of the people who wait on the deleted list."""

    def changed(self, key: tuple[str, ...], value: Any) -> "Snapshot":
        return replace(
            self,
            settings=self.settings.changed(key, value),
            mistakes=tuple(mistake for mistake in self.mistakes if mistake.key != key),
            unsaved=self.without_unsaved([key]).unsaved,
        )

    def without_unsaved(self, keys: Collection[Key]) -> "Snapshot":
        return replace(self, unsaved={k: v for k, v in self.unsaved.items() if k not in keys})

    def plays_like(self, other: "Snapshot") -> bool:
        """Whether a question that was asked under the one still stands under the other."""
        return self._in_play() == other._in_play()

    def _in_play(self) -> tuple[object, ...]:
        settings, game = self.settings, self.settings.game
        play = game, settings.play, settings.players, settings.lock, settings.spin.no_repeats
        boxes = tuple(map(settings.strength, COLOURS))
        own = settings.of_game(game), settings.of_wheel(game)
        watched = settings.camera, self.photos
        return *play, boxes, *own, watched, self.wheels.get(game), self.layouts.get(game)

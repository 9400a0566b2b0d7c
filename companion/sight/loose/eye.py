"""Looks at one picture after another of loose tiles, and says what has changed on each."""

import numpy as np
from msgspec.structs import replace

from companion.core.maps import Point
from companion.core.sighting import Sighting, TileLook, lost
from companion.sight.eye import is_dark
from companion.sight.hands import AT_REST, SETTLED
from companion.sight.loose import faces
from companion.sight.loose.changes import TURNED, TileChange, compared
from companion.sight.loose.patches import patches_of
from companion.sight.loose.spread import FEWEST, WIDTH, Spread, find_spread, spread_round
from companion.sight.loose.views import FlatView, arms, first_view, recentred, share_under
from companion.sight.pictures import Pixels, grey
from companion.sight.plan import project
from companion.sight.watcher import AnyEye

_SMALLEST_PITCH = 20
"""With fewer of the picture's pixels across a tile, the things on it run together."""
_MOST_TURNED = 3
"""If more tiles than this are new, it has lost its hold on them or they have been spread anew."""
_SHOWS_THROUGH = 0.5
_HIDDEN = 0.15
"""A tile that has lost this share of its outline is under something."""


class LooseEye:
    def __init__(self, count: int, marked: AnyEye | None = None) -> None:
        """`marked` finds the tiles by a photo, where they cannot be told from the table."""
        self._count, self._marked = count, marked
        self._last: FlatView | None = None
        self._tiles: tuple[TileLook, ...] = ()
        self.spots: Pixels = np.empty((0, 2))
        """Where the tiles are in the latest picture, however many were found."""
        self.pitch = 0.0

    def look(self, picture: Pixels, still_for: float = SETTLED) -> Sighting:
        """Judges a picture of a scene that has been still for so many seconds."""
        if is_dark(grey(picture[::12, ::12]), 99):
            self._found(None)
            return lost("dark")
        if self._last is None:
            return self._afresh(picture)
        view, changes = compared(self._last, picture)
        if sum(each.print_kept < TURNED for each in changes) > 0.7 * self._count:
            return self._afresh(picture)
        changed = [each for each in changes if each.differs.any()]
        is_covered = bool(changed) and _is_covered(*arms(self._last, view), changes, still_for)
        is_upset = sum(each.may_be_turned for each in changed) > _MOST_TURNED
        may_be_new = is_upset and (still_for >= AT_REST or not is_covered)
        if may_be_new and (found := self._afresh(picture)).tiles:
            return found
        self._found(view.spread)
        if is_covered:
            return Sighting("covered")
        middles = np.array([each.middle for each in changes])
        if astray := [tile for tile, each in enumerate(changes) if _may_be_elsewhere(each)]:
            middles, gone = recentred(view, middles, astray)
            # A back in the table's own colour has an outline still, or an animal on it.
            if gone := [tile for tile in gone if changes[tile].outline_lost > 4 * _HIDDEN]:
                self._found(view.spread._replace(middles=np.delete(middles, gone, axis=0)))
                return self._miscount()
        view = self._last = view._replace(spread=view.spread._replace(middles=middles))
        self._tiles = tuple(self._measured(view, *each) for each in enumerate(changes))
        self._found(view.spread)
        return Sighting("clear", tiles=self._tiles)

    def _found(self, spread: Spread | None) -> None:
        self.spots = project(spread.middles, spread.where) if spread else np.empty((0, 2))
        self.pitch = spread.pitch if spread else 0.0

    def _find(self, picture: Pixels) -> Spread | None:
        spread = find_spread(picture, self._count)
        if self._marked and not (spread and len(spread.middles) == self._count):
            self._marked.look(picture)
            if len(self._marked.spots):
                return spread_round(picture, self._marked.spots, self._marked.pitch) or spread
        return spread

    def _afresh(self, picture: Pixels) -> Sighting:
        spread = self._find(picture)
        self._found(spread)
        if spread is None:
            return lost("dark" if is_dark(grey(picture[::12, ::12]), 90) else "no_tiles")
        if self.pitch < _SMALLEST_PITCH:
            return lost("far")
        room = np.minimum(self.spots, picture.shape[1::-1] - self.spots).min() / self.pitch
        if room < (0.25 if len(self.spots) >= self._count else 0.5):
            return lost("cut_off")
        if len(self.spots) != self._count:
            return self._miscount()
        self._last = view = first_view(picture, spread)
        self._tiles = tuple(_described(view, middle) for middle in spread.middles)
        return Sighting("clear", afresh=True, tiles=self._tiles)

    def _miscount(self) -> Sighting:
        if len(self.spots) < FEWEST:
            return lost("no_tiles")
        return replace(lost("miscount"), counted=len(self.spots))

    def _measured(self, view: FlatView, tile: int, change: TileChange) -> TileLook:
        middle, last = view.spread.middles[tile], self._tiles[tile]
        faint = round(faces.share_of(change.differs_faintly), 2)
        if not change.differs.any():
            as_before = TileLook(_on_the_table(middle), last.palette, last.thumbnail)
            return replace(as_before, patches=last.patches, faint_change=faint)
        daylight = view.daylight_at(middle)
        return replace(
            _described(view, middle),
            change=max(0.01, round(change.share, 2)),
            print_kept=round(change.print_kept, 2),
            came=faces.strange_colours(change.new + daylight, change.differs),
            went=faces.strange_colours(change.old + daylight, change.differs),
            faint_change=faint,
        )


def _on_the_table(middle: Pixels) -> Point:
    x, y = middle.tolist()
    return round(x / WIDTH, 2), round(-y / WIDTH, 2)


def _described(view: FlatView, middle: Pixels) -> TileLook:
    face = faces.cut_out(view.tones, middle) + view.daylight_at(middle)
    palette, thumbnail = faces.palette_of(face), faces.thumbnail_of(face)
    return TileLook(_on_the_table(middle), palette, thumbnail, patches=patches_of(view, middle))


def _may_be_elsewhere(tile: TileChange) -> bool:
    """One that is pushed along a table of its own tone loses its outline, and changes little."""
    return tile.may_be_turned or (bool(tile.differs.any()) and tile.outline_lost > _HIDDEN)


def _is_covered(thing: Pixels, arm: Pixels, changes: list[TileChange], still_for: float) -> bool:
    """A hand in the table's own colour shows only by what it hides.

    What has come to rest without hiding a tile is a cup or a sleeve, and may stay. Nor is it a hand
    if tiles show through it: that is a shadow, under which one has been turned.
    """
    changed = [each for each in changes if each.differs.any()]
    hidden = [each for each in changed if each.outline_lost > _HIDDEN]
    if still_for >= AT_REST:
        showing = (each for each in changes if each.print_kept > _SHOWS_THROUGH)
        is_a_shadow = sum(share_under(thing, each.middle) > 0.9 for each in showing) >= len(hidden)
        return any(
            share_under(arm if is_a_shadow else thing, each.middle) > 0.3
            for each in hidden
            if each.outline_lost > 2 * _HIDDEN
        )
    return bool(hidden) or any(share_under(arm, each.middle) > 0.1 for each in changed)

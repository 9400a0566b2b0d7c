"""Looks at one picture after another of loose tiles, and says what has changed on each."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from companion.core.sighting import Sighting, TileLook, lost
from companion.sight.eye import is_dark
from companion.sight.hands import AT_REST, SETTLED
from companion.sight.loose import faces
from companion.sight.loose.spread import WIDTH, Spread, find_spread, spread_round
from companion.sight.loose.views import FlatView, arms, followed, recentred, shaded_like, view_of
from companion.sight.pictures import Pixels, grey
from companion.sight.plan import project
from companion.sight.watcher import AnyEye

_SMALLEST_PITCH = 20
"""With fewer of the picture's pixels across a tile, the things on it run together."""
_STIRRED, _UPSET = 0.02, 0.45
"""With this share changed a tile may have been jogged, and with that one turned or hidden."""
_IN_PLACE, _TURNED = 0.7, 0.3
"""With this much of its print kept a tile has not been jogged, and with less than that turned."""


class _Change(NamedTuple):
    middle: Pixels
    old: Pixels
    new: Pixels
    differs: Pixels
    share: float
    print_kept: float


class LooseEye:
    def __init__(self, count: int, marked: AnyEye | None = None) -> None:
        """`marked` finds the tiles by a photo, where they cannot be told from the table."""
        self._count, self._marked = count, marked
        self._last: FlatView | None = None
        self._tiles: tuple[TileLook, ...] = ()
        self._daylight: Pixels = np.zeros(3, np.float32)
        self.spots: Pixels = np.empty((0, 2))
        """Where the tiles are in the latest picture, however many were found."""
        self.pitch = 0.0

    def look(self, picture: Pixels, still_for: float = SETTLED) -> Sighting:
        """Judges a picture of a scene that has been still for so many seconds."""
        if is_dark(grey(picture[::8, ::8]), 99):
            self._found(None)
            return lost("dark")
        if self._last is None:
            return self._afresh(picture)
        last, view = self._last, view_of(picture, self._last.spread)
        changes = _unaligned(before := shaded_like(last, view), view)
        if sum(each.share > _STIRRED for each in changes) > self._count / 3:
            view = view_of(picture, followed(last, view))
            changes = _unaligned(before := shaded_like(last, view), view)
        is_all_new = sum(each.share > _UPSET / 2 for each in changes) > self._count / 2
        if is_all_new:
            return self._afresh(picture)
        self._found(view.spread)
        if arms(last, view, at_rest=still_for >= AT_REST):
            return self._unless_found(picture, still_for)
        changes = [_aligned(before, view, each) for each in changes]
        upset = [tile for tile, each in enumerate(changes) if each.print_kept < _TURNED]
        middles = np.array([each.middle for each in changes])
        are_there = recentred(view, middles, upset)
        if not are_there:
            sighting = self._unless_found(picture, still_for, after=SETTLED)
            if sighting.state == "clear" or still_for < AT_REST:
                return sighting
        view = view._replace(spread=view.spread._replace(middles=middles))
        self._tiles = tuple(self._measured(view, *each) for each in enumerate(changes))
        self._last = view
        self._found(view.spread)
        return Sighting("clear", tiles=self._tiles)

    def _unless_found(self, picture: Pixels, still_for: float, after: float = AT_REST) -> Sighting:
        """Takes the tiles to be covered, unless they have come to rest and can all be found."""
        spots = self.spots, self.pitch
        if still_for >= after and (sighting := self._afresh(picture)).state == "clear":
            return sighting
        self.spots, self.pitch = spots
        return Sighting("covered")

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
            return lost("dark" if is_dark(grey(picture[::8, ::8]), 90) else "no_tiles")
        if self.pitch < _SMALLEST_PITCH:
            return lost("far")
        room = np.minimum(self.spots, picture.shape[1::-1] - self.spots).min() / self.pitch
        if room < (0.25 if len(self.spots) >= self._count else 0.5):
            return lost("cut_off")
        if len(self.spots) != self._count:
            return replace(lost("miscount"), counted=len(self.spots))
        self._last = view = view_of(picture, spread)
        self._daylight = view.to_daylight()
        self._tiles = tuple(self._described(view, middle) for middle in spread.middles)
        return Sighting("clear", afresh=True, tiles=self._tiles)

    def _described(self, view: FlatView, middle: Pixels) -> TileLook:
        face = faces.cut_out(view.tones, middle) + self._daylight - view.shade_at(middle)
        x, y = (middle / WIDTH).round(2).tolist()
        return TileLook((x, -y), faces.palette_of(face), faces.thumbnail_of(face))

    def _measured(self, view: FlatView, tile: int, change: _Change) -> TileLook:
        middle = view.spread.middles[tile]
        if not change.differs.any():
            x, y = (middle / WIDTH).round(2).tolist()
            return replace(
                self._tiles[tile], at=(x, -y), change=0.0, print_kept=1.0, came=(), went=()
            )
        old, new = (each + self._daylight - view.shade_at(middle) for each in change[1:3])
        return replace(
            self._described(view, middle),
            change=max(0.01, round(change.share, 2)),
            print_kept=round(change.print_kept, 2),
            came=faces.strange_colours(new, change.differs),
            went=faces.strange_colours(old, change.differs),
        )


def _change(middle: Pixels, old: Pixels, new: Pixels) -> _Change:
    differs = faces.differing(old, new)
    kept = faces.print_kept(old, new) if differs.any() else 1.0
    return _Change(middle, old, new, differs, faces.share_of(differs), kept)


def _unaligned(before: Pixels, view: FlatView) -> list[_Change]:
    return [
        _change(middle, faces.cut_out(before, middle), faces.cut_out(view.tones, middle))
        for middle in view.spread.middles
    ]


def _aligned(before: Pixels, view: FlatView, change: _Change) -> _Change:
    """Returns what has changed on a tile once any jog of it is allowed for."""
    if change.print_kept > _IN_PLACE:
        return change
    middle, twist = faces.jog_of(before, view.tones, change.middle)
    old, new = faces.cut_out(before, change.middle, twist), faces.cut_out(view.tones, middle)
    jogged = _change(middle, old, new)
    return jogged if jogged.print_kept > max(change.print_kept + 0.05, _TURNED) else change

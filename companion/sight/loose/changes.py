"""Sets a picture of loose tiles against the last clear one, tile by tile."""

from typing import NamedTuple

import numpy as np

from companion.sight.loose import faces
from companion.sight.loose.views import FlatView, followed, shaded_like, view_of
from companion.sight.pictures import Pixels

_IN_PLACE, TURNED = 0.7, 0.3
"""With this much of its print kept a tile has not been jogged, and with less than that turned."""
_UPSET = 0.45
"""More of a tile than this share does not change by what stands on it."""


class TileChange(NamedTuple):
    middle: Pixels
    old: Pixels
    """Its face as it was, but lying as it does now."""
    new: Pixels
    differs: Pixels
    differs_faintly: Pixels
    print_kept: float

    @property
    def share(self) -> float:
        return faces.share_of(self.differs)

    @property
    def outline_lost(self) -> float:
        return faces.outline_lost(self.old, self.new)

    @property
    def may_be_turned(self) -> bool:
        return self.share > (0.3 if self.print_kept < TURNED else _UPSET)


def compared(last: FlatView, picture: Pixels) -> tuple[FlatView, list[TileChange]]:
    view, middles = view_of(picture, last.spread), last.spread.middles
    old, new = faces.stack_of(last.tones, middles), faces.stack_of(view.tones, middles)
    kept = faces.print_kept(old, new)
    if np.count_nonzero(kept < _IN_PLACE) > len(middles) / 3:
        view = view_of(picture, followed(last, view))
        new = faces.stack_of(view.tones, middles)
        kept = faces.print_kept(old, new)
    before = shaded_like(last, view)
    old = faces.stack_of(before, middles)
    # Under another lamp, a dark or glossy table does not change as the tiles do.
    drift = np.median(faces.drifts(old, new), axis=0)
    view = view._replace(to_daylight=last.to_daylight - drift * (0, 1, 1))
    differs, faintly = faces.differing(old, new, drift)
    changes = map(TileChange, middles, old + drift, new, differs, faintly, kept.tolist())
    return view, [_aligned(before, drift, view, each) for each in changes]


def _aligned(before: Pixels, drift: Pixels, view: FlatView, change: TileChange) -> TileChange:
    """Returns what has changed on a tile once any jog of it is allowed for."""
    if change.print_kept > _IN_PLACE or not change.differs.any():
        return change
    middle, twist = faces.jog_of(before, view.tones, change.middle)
    if not twist and np.allclose(middle, change.middle):
        return change
    old, new = faces.cut_out(before, change.middle, twist), faces.cut_out(view.tones, middle)
    [kept] = faces.print_kept(np.array([old]), np.array([new]))
    if kept <= max(change.print_kept + 0.05, TURNED):
        return change
    [differs], [faintly] = faces.differing(np.array([old]), np.array([new]), drift)
    return TileChange(middle, old + drift, new, differs, faintly, float(kept))

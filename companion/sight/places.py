"""Measures each marked place in a flat view of the board."""

import numpy as np

from companion.core.sighting import SAMPLES, PlaceLook, Rgb
from companion.sight.light import Comparison, Tones, as_rgb
from companion.sight.outlines import new_outlines
from companion.sight.pictures import Pixels
from companion.sight.plan import PITCH, Homography, Plan

_RADIUS = 0.3
"""How much of a place is looked at, in pitches from its middle."""
_HEIGHT = 1.3
"""How tall a piece may be, in pitches."""
_FAINT = 0.6
"""Even so small a difference has its colour told: it may be a white piece on a white place."""
_GOLDEN_ANGLE = 2.39996


def look_at_places(
    plan: Plan, bare: Tones, leans: Pixels, against_photo: Comparison, against_last: Comparison
) -> tuple[PlaceLook, ...]:
    # A piece is seen a little beyond its foot, which is also clear of the one in front of it.
    middles = plan.spots + 0.2 * PITCH * np.clip(leans, -1, 1)
    many = _points(plan, middles, 4 * SAMPLES)
    changes = _changes(plan, against_photo.at(many), against_last.at(many))
    points = _points(plan, middles, SAMPLES)
    filled = against_photo.at(points).difference > _FAINT
    colours = as_rgb(against_photo.relit[points] + bare.to_daylight)
    grounds = as_rgb(np.median(bare.pixels[points], axis=1) + bare.to_daylight)
    behind = _behind(plan.spots, leans)
    outlines = new_outlines(against_photo.old, against_photo.relit, middles)
    redrawn = new_outlines(against_last.old, against_last.relit, middles)
    return tuple(
        PlaceLook(
            round(float(changes[place]), 2),
            _rgb(grounds[place]),
            tuple(map(_rgb, colours[place][filled[place]])),
            round(float(outlines[place]), 2),
            round(float(redrawn[place]), 2),
            tuple(np.flatnonzero(behind[place]).tolist()),
        )
        for place in range(len(plan.spots))
    )


def _changes(plan: Plan, against_photo: Comparison, against_last: Comparison) -> Pixels:
    """Returns the share of each place that has changed, without its neighbours' shadows.

    A pale piece on a pale place looks much like a shadow, so that counts where nothing casts one.
    """
    differs = against_last.difference > 1
    darker_or_bare = (against_last.lighter <= 0) | (against_photo.difference <= 1)
    firm = (differs & ~(against_last.only_dimmed & darker_or_bare)).mean(axis=1)
    apart = np.linalg.norm(plan.spots[:, None] - plan.spots[None], axis=2)
    beside_a_change = ((apart > 0) & (apart < 1.6 * PITCH) & (firm > 0.5)).any(axis=1)
    share = differs.mean(axis=1)
    return np.where(beside_a_change, np.maximum(firm, share / 4), share)


def leans_of_pieces(plan: Plan, where: Homography, picture: Pixels) -> Pixels:
    """Returns how far the top of a piece seems to lie from each place, for a height of 1.

    It takes the lens to be an ordinary one, and the photo to be from roughly above.
    """
    height, width = picture.shape[:2]
    focal = max(height, width)
    lens = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
    across, down, origin = (np.linalg.inv(lens) @ where).T
    upright = np.cross(across, down) / np.sqrt(np.linalg.norm(across) * np.linalg.norm(down))
    camera = np.linalg.solve(np.column_stack([across, down, upright]), -origin)
    return np.asarray((plan.spots - camera[:2]) / abs(camera[2]))


def _points(plan: Plan, middles: Pixels, count: int) -> tuple[Pixels, Pixels]:
    """Returns the rows and columns of so many points in each place, spread as a sunflower's."""
    order = np.arange(count)
    radii, angles = _RADIUS * PITCH * np.sqrt((order + 0.5) / count), order * _GOLDEN_ANGLE
    xs = (middles[:, :1] + radii * np.cos(angles)).round().astype(int)
    ys = (middles[:, 1:] + radii * np.sin(angles)).round().astype(int)
    return np.clip(ys, 0, plan.size[1] - 1), np.clip(xs, 0, plan.size[0] - 1)


def _behind(spots: Pixels, leans: Pixels) -> Pixels:
    """Returns, for each place, whether a piece on each other place may reach in front of it."""
    apart = (spots[:, None] - spots[None]) / PITCH
    reach = _HEIGHT * leans[None]
    along = np.clip((apart * reach).sum(axis=2) / ((reach**2).sum(axis=2) + 1e-9), 0, 1)
    near = np.linalg.norm(apart - along[..., None] * reach, axis=2) < 0.7
    np.fill_diagonal(near, False)
    return np.asarray(near)


def _rgb(levels: Pixels) -> Rgb:
    red, green, blue = levels.tolist()
    return red, green, blue

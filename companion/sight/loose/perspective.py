"""Works out how a camera is tilted, from tiles that are all one size and lie every way round."""

import cv2
import numpy as np

from companion.sight.pictures import Pixels
from companion.sight.plan import Homography

_USUAL_FOCAL = 0.85
"""The focal length of an ordinary lens, in lengths of the picture."""
_LEEWAY = np.array([1.5, 1.5, 0.25, 100])
"""How far the tilt each way, and the logarithms of focal length and scale, may be from usual."""
_LEAST_SCATTER = 0.02


def onto_the_table(size: tuple[int, int], middles: Pixels, spreads: Pixels) -> Homography:
    """Returns what takes the picture to the table, in tile widths, with the picture's way up.

    `spreads` holds the covariance of the pixels of each tile.
    """
    guess = np.array([0, 0, 0, np.log(max(size) / 4 / np.median(np.linalg.det(spreads)) ** 0.25)])
    usual, weights = guess.copy(), np.full((len(middles), 3), 10.0)

    def misfits(camera: Pixels) -> Pixels:
        return _misshapen(_unproject(size, camera), middles, spreads)

    for _ in range(8):
        now = misfits(guess)
        slopes = [((misfits(guess + step) - now) * weights).ravel() for step in 1e-4 * np.eye(4)]
        rows = np.vstack([np.column_stack(slopes) / 1e-4, np.diag(1 / _LEEWAY)])
        wanted = np.concatenate([-(now * weights).ravel(), (usual - guess) / _LEEWAY])
        guess = guess + np.clip(np.linalg.lstsq(rows, wanted)[0], -0.3, 0.3)
        # A tile that has been cut short, or has run into another, is outvoted.
        left = np.abs(misfits(guess))
        scatter = np.maximum(1.5 * np.median(left, axis=0), _LEAST_SCATTER)
        weights = 1 / scatter / np.sqrt(1 + ((left / scatter) ** 2).mean(axis=1, keepdims=True))
    return _unproject(size, guess)


def _unproject(size: tuple[int, int], camera: Pixels) -> Homography:
    focal = _USUAL_FOCAL * max(size) * np.exp(camera[2])
    rays = np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, focal]])
    turned = cv2.Rodrigues(np.array([*camera[:2], 0.0]))[0] @ rays
    scale = np.exp(camera[3]) * focal / max(size)
    middle = turned @ [size[0] / 2, size[1] / 2, 1]
    turned[:2] -= np.outer(middle[:2] / middle[2], turned[2])
    return np.asarray(np.diag([scale, scale, 1]) @ turned)


def stretches(where: Homography, points: Pixels) -> Pixels:
    """Returns the 2 by 2 matrix by which a homography stretches what is near each point."""
    moved = np.column_stack([points, np.ones(len(points))]) @ where.T
    depths = moved[:, 2, None, None]
    return np.asarray((where[:2, :2] - moved[:, :2, None] / depths * where[2, :2]) / depths)


def _misshapen(where: Homography, middles: Pixels, spreads: Pixels) -> Pixels:
    """Returns by how much each tile is too big, too wide and too slanted on such a table."""
    stretch = stretches(where, middles)
    flat = stretch @ spreads @ stretch.transpose(0, 2, 1)
    across, down, slant = flat[:, 0, 0], flat[:, 1, 1], flat[:, 0, 1]
    size = np.log(16 * np.sqrt(np.maximum(across * down - slant**2, 1e-12)))
    return np.column_stack([size, (across - down) / (across + down), 2 * slant / (across + down)])

"""Finds the tiles in a picture, whatever their outline, and flattens the table that they lie on."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from companion.sight.light import Tones
from companion.sight.loose.perspective import onto_the_table, stretches
from companion.sight.loose.table_top import evenly_lit, likeness_to_tiles
from companion.sight.pictures import Pixels, at_most, disc
from companion.sight.plan import Homography, project

WIDTH = 32
"""How many pixels of a flat view a tile is wide."""
_MARGIN = 1.7
"""How many tile widths a flat view has round the middles of the tiles."""
_LONGEST_SIDE = 20 * WIDTH
_FIRST_SIDE = 320
_MOST_ATTEMPTS = 6
_USUAL_GAP = 1.25
"""How many tile widths it is from the middle of one to that of the next."""
_PLAINLY = 0.8
"""What stands out so well, against the best tiles, is one wherever it lies."""
_FAR_OUT = 0.07
"""For each tile width from the middle, a thing counts so much less: it may be the wheel."""
FEWEST = 5
"""Fewer things of one size than this are no tiles."""


class Spread(NamedTuple):
    where: Homography
    """Takes the flat view to the picture."""
    size: tuple[int, int]
    middles: Pixels
    """Where each tile is in the flat view."""

    def flatten(self, picture: Pixels) -> tuple[Pixels, Pixels]:
        """Returns the flat view of a picture, and which of its pixels are in view."""
        where, flags = self.where, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        if self.pitch > 2 * WIDTH:  # Fine print would turn into noise.
            picture, where = cv2.pyrDown(picture), np.diag([0.5, 0.5, 1]) @ where
        flat = cv2.warpPerspective(picture, where, self.size, None, flags, cv2.BORDER_REPLICATE)
        whole: Pixels = np.ones(picture.shape[:2], np.uint8)
        quarter = self.size[0] // 4, self.size[1] // 4
        coarsely = where @ np.array([[4, 0, 1.5], [0, 4, 1.5], [0, 0, 1]])
        in_view = cv2.warpPerspective(whole, coarsely, quarter, None, cv2.WARP_INVERSE_MAP)
        in_view = cv2.resize(in_view, self.size, interpolation=cv2.INTER_NEAREST)
        return flat, in_view > 0

    @property
    def pitch(self) -> float:
        """How many of the picture's pixels a tile is wide."""
        areas = np.abs(np.linalg.det(stretches(self.where, self.middles)))
        return float(WIDTH * np.sqrt(np.median(areas)))

    def near(self, widths: float) -> Pixels:
        """Returns which pixels of the flat view are within so many tile widths of a middle."""
        mask = np.zeros(self.size[::-1], np.uint8)
        for middle in self.middles.round().astype(int).tolist():
            cv2.circle(mask, middle, round(widths * WIDTH), 1, -1)
        return mask > 0


def find_spread(picture: Pixels, count: int) -> Spread | None:
    """Returns the tiles that there are, which may be more or fewer than the `count` expected."""
    found = _from_a_guess(picture, _roughly(picture, count, 0), count)
    height, width = picture.shape[:2]
    if not (found and len(found.middles) == count) and width > 1.2 * height:
        # The sides of a wide picture may show the floor, which says nothing of the table.
        again = _from_a_guess(
            picture, _roughly(picture, count, int(width - 1.1 * height) // 2), count
        )
        return again if again and (not found or len(again.middles) == count) else found
    return found


def _from_a_guess(picture: Pixels, spread: Spread | None, count: int) -> Spread | None:
    """A slice of the wheel may pass for a tile, but not once its colours have been learned."""
    found: list[Spread] = []
    while spread and len(found) < _MOST_ATTEMPTS:
        spread, sure = _more_exactly(picture, spread, count)
        found += [spread._replace(middles=spread.middles[:sure])] if spread else []
        if [len(each.middles) for each in found[-2:]] == [count, count]:
            break
    return min(found[:-3:-1], key=lambda each: len(each.middles)) if spread else None


def spread_round(picture: Pixels, spots: Pixels, apart: float) -> Spread | None:
    """Returns the spread of tiles that lie at these spots, each about so far from the next."""
    scale = apart / _USUAL_GAP / WIDTH
    spread = _framed(np.diag([scale, scale, 1]), spots / scale)
    for _ in range(2):
        if spread:
            solid = solidified(_likeness(spread, *spread.flatten(picture)))
            spread = _in_perspective(picture, spread, solid, spread.middles, len(spots))
    return spread


def _roughly(picture: Pixels, count: int, sides: int) -> Spread | None:
    """Takes for tiles what is in the middle of the picture, and not along its edges.

    So many pixels at each side are left out.
    """
    picture = picture[:, sides : picture.shape[1] - sides]
    small = at_most(picture, _FIRST_SIDE)
    height, width = small.shape[:2]
    if min(height, width) < _FIRST_SIDE / 4:
        return None
    inner = np.zeros((height, width), np.uint8)
    cv2.ellipse(inner, ((width / 2, height / 2), (0.85 * width, 0.9 * height), 0), 1, -1)
    everywhere = np.ones((height, width), bool)
    even, _ = evenly_lit(Tones(small, everywhere).pixels, everywhere)
    likeness = likeness_to_tiles(even, inner > 0, inner == 0)
    tried = [(peaks(likeness, side, count), side) for side in np.geomspace(10, 50, 10)]
    (middles, fits), side = max(tried, key=lambda each: each[0][1].sum())
    scale = picture.shape[1] / width
    where = np.diag([scale * side / WIDTH, scale * side / WIDTH, 1])
    where[0, 2] = sides
    return _framed(where, middles[fits > 0.25] * WIDTH / side)


def _framed(where: Homography, middles: Pixels) -> Spread | None:
    if len(middles) < FEWEST:
        return None
    corner = middles.min(axis=0) - _MARGIN * WIDTH
    width, height = (middles.max(axis=0) - corner + _MARGIN * WIDTH) // 8 * 8 + 8
    if not max(width, height) < _LONGEST_SIDE:
        return None
    shift = np.array([[1, 0, corner[0]], [0, 1, corner[1]], [0, 0, 1]])
    return Spread(where @ shift, (int(width), int(height)), middles - corner)


def _likeness(spread: Spread, flat: Pixels, in_view: Pixels) -> Pixels:
    """Returns how like a tile each pixel of a flat view is, given roughly where they lie."""
    table = in_view & ~spread.near(0.68)
    even, _ = evenly_lit(Tones(flat, in_view).pixels, table)
    return np.asarray(likeness_to_tiles(even, spread.near(0.42), table) * in_view)


def _more_exactly(picture: Pixels, spread: Spread, count: int) -> tuple[Spread | None, int]:
    """Returns a better spread, and how many of its first tiles are sure.

    The rest make up the number. Of a tile in the table's own colours only a counter shows at
    first, and the next attempt learns its look from what is round that.
    """
    flat, in_view = spread.flatten(picture)
    likeness = _likeness(spread, flat, in_view)
    solid = solidified(likeness)
    middles, fits = peaks((likeness + solid) / 2, WIDTH, count + 4)
    fits /= max(0.5, np.median(fits[: count // 2]))
    likely = (fits > _PLAINLY) | _lie_among_the_tiles(middles, likeness, in_view)
    middles, fits = middles[likely], fits[likely]
    out = np.linalg.norm(middles - np.median(middles, axis=0), axis=1) / WIDTH
    order = np.argsort(_FAR_OUT * out - fits)
    middles, fits = middles[order], fits[order]
    # What is in excess has to be plainly a tile, and what makes up the number less so.
    sure = int(np.count_nonzero(fits > np.where(np.arange(len(fits)) < count, 0.35, _PLAINLY)))
    if sure < FEWEST:
        return None, 0
    middles = middles[: max(sure, np.count_nonzero(fits[:count] > 0.05))]
    return _in_perspective(picture, spread, solid, middles, sure), sure


def _lie_among_the_tiles(middles: Pixels, likeness: Pixels, in_view: Pixels) -> Pixels:
    """Whether each is near a better one, well within the picture, and no part of a bigger thing."""
    apart = np.linalg.norm(middles[:, None] - middles[None], axis=2) / WIDTH
    apart[np.triu_indices(len(middles))] = np.inf
    nearest = apart.min(axis=1)
    room = cv2.distanceTransform(np.pad(in_view, 1).astype(np.uint8), cv2.DIST_L2, 3)
    xs, ys = middles.astype(int).T
    is_the_heap = np.linalg.norm(middles - np.median(middles, axis=0), axis=1) < 2 * WIDTH
    is_alone = (
        ~_too_big(likeness, in_view)[ys, xs] & (nearest > 0.85) & (room[ys, xs] > 0.7 * WIDTH)
    )
    return np.asarray((nearest < 2.6) & (is_alone | (is_the_heap & (nearest > 0.8))))


def _in_perspective(
    picture: Pixels, spread: Spread, solid: Pixels, middles: Pixels, sure: int
) -> Spread | None:
    middles, spreads = outlines(solid, middles, range(len(middles)))
    stretch, in_picture = stretches(spread.where, middles), project(middles, spread.where)
    spreads = stretch @ spreads @ stretch.transpose(0, 2, 1)
    height, width = picture.shape[:2]
    flatten = onto_the_table((width, height), in_picture[:sure], spreads[:sure])
    flatten = np.diag([WIDTH, WIDTH, 1]) @ flatten
    return _framed(np.linalg.inv(flatten), project(in_picture, flatten))


def solidified(likeness: Pixels) -> Pixels:
    """Returns the tiles with no holes in them, and no strings between them."""
    return cv2.morphologyEx(_filled(likeness > 0.5, 0.3), cv2.MORPH_OPEN, disc(WIDTH / 5))


def _filled(mask: Pixels, square_widths: float) -> Pixels:
    """Returns a mask with the holes filled that are smaller than this."""
    _, holes, facts, _ = cv2.connectedComponentsWithStats((~mask).astype(np.uint8), connectivity=4)
    is_small = facts[:, cv2.CC_STAT_AREA] < square_widths * WIDTH**2
    return np.asarray(mask | is_small.take(holes), np.uint8)


def _too_big(likeness: Pixels, in_view: Pixels) -> Pixels:
    """Returns where there is a wheel, a plate or the floor."""
    strange = _filled((likeness > 0.4) | ~in_view, 0.6)
    cores = cv2.distanceTransform(strange, cv2.DIST_L2, 5) > 0.85 * WIDTH
    away = cv2.distanceTransform((~(cores & in_view)).astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(away < 0.95 * WIDTH)


def peaks(
    likeness: Pixels, side: float, most: int, barred: Pixels | None = None
) -> tuple[Pixels, Pixels]:
    """Returns where things of this width best stand out from what is round them, and how well."""
    half = int(0.7 * side)
    apart = np.hypot(*np.mgrid[-half : half + 1, -half : half + 1]) / side
    inside, ring = apart < 0.48, (apart > 0.54) & (apart < 0.7)
    stencil = (inside / inside.sum() - ring / ring.sum()).astype(np.float32)
    fit = cv2.filter2D(likeness.astype(np.float32), -1, stencil, borderType=cv2.BORDER_REPLICATE)
    if barred is not None:
        fit[barred] = 0
    middles, fits = [], []
    for _ in range(most):
        _, best, _, at = cv2.minMaxLoc(fit)
        middles.append(at)
        fits.append(best)
        cv2.circle(fit, at, round(0.8 * side), 0, -1)
    return np.array(middles, float), np.array(fits)


def outlines(solid: Pixels, middles: Pixels, tiles: Iterable[int]) -> tuple[Pixels, Pixels]:
    """Returns the true middles of these tiles, and the covariance of the pixels of each."""
    half = int(0.72 * WIDTH)
    offsets = np.mgrid[-half : half + 1, -half : half + 1][::-1].astype(np.float32)
    reach = np.hypot(*offsets) <= half
    found, spreads = middles.astype(float), np.tile(np.eye(2) * WIDTH**2 / 16, (len(middles), 1, 1))
    for tile in tiles:
        middle = middles[tile]
        own = cv2.getRectSubPix(solid * 255, reach.shape, middle.tolist()) > 127
        for x, y in middles - middle:
            if 0 < (square := x * x + y * y) < (2 * half) ** 2:  # It is shared out half way.
                own &= offsets[0] * x + offsets[1] * y < square / 2
        # This takes off a counter that juts out.
        body = cv2.morphologyEx((own & reach).astype(np.uint8), cv2.MORPH_OPEN, disc(0.45 * WIDTH))
        sums = cv2.moments(body)
        if sums["m00"] > 0.25 * WIDTH**2:
            found[tile] += np.array([sums["m10"], sums["m01"]]) / sums["m00"] - half
            spreads[tile] = [[sums["mu20"], sums["mu11"]], [sums["mu11"], sums["mu02"]]]
            spreads[tile] /= sums["m00"]
    return found, spreads

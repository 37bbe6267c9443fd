"""Find whole cards by their shape, in any light and however slightly they stand out from the table."""

import cv2
import numpy as np

from vision.images import Array, Image, halved
from vision.masks import Mask, above, filled, grown, opened, over, shrunk, sized_like
from vision.table.paper import DEEPEST_SHADOW, PAPER, SAME_HUE, WHITE, Paper

SIDES_MM = ((44, 58), (100, 140))
"""The least width and length, which allow for a neighbour that overlaps it, and the most."""
LEAST_FILL = 0.8
"""The share of its bounding rectangle that a card fills."""
SHADED_STEP = 0.15
"""In shadow, paper is told from a pale patch of the table only by standing out by this share."""
LIGHTER_PRINT = 1.17
"""A printed back has lines this much lighter than the rest of it. Nothing on a face is lighter than paper."""

_SHRINK = 4


def card_shapes(paper: Paper, free: Mask) -> Mask:
    """The things within `free` that have a card's shape and paper's hue."""
    light, dullest, brightest = (
        halved(halved(each)) for each in (paper.light, paper.dullest, paper.brightest)
    )
    least, most = paper.px(1) / _SHRINK * np.array(SIDES_MM)
    finder = cv2.MSER.create(1, round(LEAST_FILL * least.prod()), round(most.prod()), 0.25)
    # It finds what is brighter than its surroundings. The signs below turn the other cases into that.
    finder.setPass2Only(True)
    small = free[_SHRINK // 2 :: _SHRINK, _SHRINK // 2 :: _SHRINK]
    hued = small & over(dullest, brightest.clip(0, WHITE), 1 - SAME_HUE)
    lit, shaded = (hued & above(dullest, share * WHITE) for share in (PAPER, DEEPEST_SHADOW))
    found = np.zeros_like(small)
    hue = cv2.divide(dullest, brightest, scale=WHITE)
    for sign, papery in ((light, shaded), (255 - light, lit), (hue, shaded)):
        if cv2.countNonZero(papery) < LEAST_FILL * least.prod():
            continue
        picture = opened(cv2.min(cv2.medianBlur(sign, 3), small), 3)
        for region in finder.detectRegions(picture)[0]:
            points = np.asarray(region)
            at = points[:, 1], points[:, 0]
            if found[at].all() or papery[at].mean() < 128 or not _card_shaped(points, least, most):
                continue
            step = 1 if lit[at].mean() > 128 else SHADED_STEP * float(np.median(sign[at]))
            if _stands_out(picture, points, small, step) and not _is_a_back(paper, points):
                found[at] = 255
    return sized_like(found, free) & free


def _card_shaped(points: Array, least: Array, most: Array) -> bool:
    sides = np.sort(cv2.minAreaRect(cv2.convexHull(points))[1]) + 1
    return bool(((least < sides) & (sides < most)).all() and len(points) > LEAST_FILL * sides.prod())


def _stands_out(picture: Image, points: Array, free: Mask, step: float) -> bool:
    """Whether it differs from what lies round it by this much, and by more than it does from itself."""
    own = filled([cv2.convexHull(points)], free)
    ring = grown(own, 5) & ~grown(own, 3)
    around = picture[ring & shrunk(free, 3) > 0]
    if 3 * len(around) < cv2.countNonZero(ring):
        return False
    usual, most = np.percentile(picture[points[:, 1], points[:, 0]], (65, 95))
    return bool(usual - np.percentile(around, 60) > max(1.5 * (most - usual), step))


def _is_a_back(paper: Paper, points: Array) -> bool:
    x, y = (points.mean(axis=0) * _SHRINK).astype(int)
    reach = round(paper.px(18))
    middle = cv2.blur(paper.view.grey[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach], (3, 3))
    usual, lightest = np.percentile(middle, (70, 99))
    return bool(lightest > LIGHTER_PRINT * usual)

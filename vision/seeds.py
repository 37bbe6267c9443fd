"""Places where there is ink on paper that no known card accounts for."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.anatomy import BRIGHT, DIMMEST, FAINT_INK, INK, NOISE_LEVELS
from vision.images import Array, Image, halved, square
from vision.table.overhead import Overhead

LEAST_INK_PX = 4
ON_BRIGHT_PAPER = (0.27, 44)
IN_SHADOW = (0.48, 66)
"""The least share of even paper around a seed, and the least strength of its darkest ink, of 255. Wood
grain and the patterns on backs are about as bright as paper in shadow, so more is asked there."""
PALE_INK_GROUND = 0.88
"""A thin picture in grey toner is fainter than that. It counts on paper this bright, beside another card."""

_CELL_PX = 8


class Seeds(NamedTuple):
    places: Array
    promise: Array
    bright: Array
    """Plain ink on bright paper, which is worth a search wherever it lies."""


def find_seeds(view: Overhead, visible: Image, paper_white: float) -> Seeds:
    clear = cv2.erode(visible, square(3)) & _above(view.ground, DIMMEST * paper_white)
    strokes = view.strokes & clear
    lifted = cv2.convertScaleAbs(view.grey, alpha=1.07, beta=NOISE_LEVELS)
    even = cv2.compare(lifted, view.ground, cv2.CMP_GE) & clear
    pale = _above(strokes, FAINT_INK) & _above(view.ground, PALE_INK_GROUND * paper_white)
    inks, pales, evens, grounds = (
        halved(halved(halved(layer))) for layer in (_above(strokes, INK), pale, even, view.ground)
    )
    inked, tinted = (layer >= 255 * LEAST_INK_PX // _CELL_PX**2 for layer in (inks, pales))
    rows, columns = np.nonzero(inked | tinted)
    paper = cv2.blur(evens, (3, 3))[rows, columns] / 255
    strength = strokes.reshape(len(inks), _CELL_PX, -1, _CELL_PX)[rows, :, columns].max(
        axis=(1, 2), initial=0
    )
    bright = grounds[rows, columns] > BRIGHT * paper_white
    least = np.where(bright[:, None], ON_BRIGHT_PAPER, IN_SHADOW)
    plain = inked[rows, columns] & (strength > least[:, 1])
    kept = (paper > least[:, 0]) & (plain | (tinted[rows, columns] & bright))
    places = view.place((columns + 0.5 + 1j * (rows + 0.5)) * _CELL_PX)
    return Seeds(places[kept], (paper * strength * (1 + bright))[kept], (bright & plain)[kept])


def _above(layer: Image, level: float) -> Image:
    return cv2.threshold(layer, level, 255, cv2.THRESH_BINARY)[1]

"""Where, and at what angle, a card would best account for what lies around a point of the table."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.anatomy import BRIGHT, DIMMEST, INK
from vision.codes.codebook import CardShape
from vision.images import Array, Image, square
from vision.table.cards import Located
from vision.table.grouping import SEPARATE_WIDTHS
from vision.table.overhead import PX_PER_WIDTH, Overhead, ground_and_strokes, half_sizes

NEAR_WIDTHS = 2.5
IN_LINE_WIDTHS = 0.14
IN_LINE_DEG = 12
IN_LINE_MERIT = 0.35
LEAST_MERIT = 0.9
"""A whole, clean card has a merit of about 3."""
MOST_POSES = 4
SAME_POSE_WIDTHS = 0.06
FAINTEST_EDGE = 0.02
PLAIN_LINE = 0.035
DEEPEST_LINE = 0.22
"""All three as shares of the paper's brightness."""

Bend = tuple[complex, complex]
"""What a card's two axes are multiplied by when it is tipped out of the plane."""
FLAT: tuple[Bend, ...] = ((1, 1),)
TIPPED: tuple[Bend, ...] = (
    (1, 1.11), (1.11, 1), (1, 0.9), (0.9, 1), (1.08, 1.08), (0.92, 0.92),
    (1, 1 + 0.14j), (1, 1 - 0.14j), (1 + 0.14j, 1), (1 - 0.14j, 1),
)  # fmt: skip

_REACH_PX = 26
_WINDOW = (116, 116)
_ANGLE_WINDOW = (72, 72)


def parallel(card: Located, cards: Sequence[Located], within_deg: float = IN_LINE_DEG) -> list[Located]:
    """The cards near this one that point the same way."""
    return [
        other
        for other in cards
        if abs(other.centre - card.centre) < NEAR_WIDTHS
        and abs(cmath.phase((other.across / card.across) ** 2)) < 2 * math.radians(within_deg)
    ]


def in_line(card: Located, cards: Sequence[Located], shape: CardShape) -> bool:
    """Whether it continues a row or a column of these cards."""
    offsets = (np.abs(card.own(np.array(other.centre))) for other in parallel(card, cards))
    reach = (1 + SEPARATE_WIDTHS, shape.length + SEPARATE_WIDTHS)
    return any(offset.min() < IN_LINE_WIDTHS and (offset < reach).all() for offset in offsets)


class Poses:
    """Looks only at the `visible` part of the view, which these cards do not account for."""

    def __init__(self, view: Overhead, visible: Image, cards: Sequence[Located], shape: CardShape) -> None:
        self._view, self._visible, self._cards, self._shape = view, visible, cards, shape
        self._turn = cards[0].quarter_turn if cards else 1j

    def near(self, seed: complex, bends: Sequence[Bend] = FLAT) -> list[Located]:
        """The likeliest first."""
        windows = (self._window(seed, angle, bend) for angle in self._angles(seed) for bend in bends)
        tries = [fit for window in windows for fit in self._fits(window)]
        best: list[Located] = []
        for merit, card in sorted(tries, key=lambda fit: -fit[0]):
            if merit > LEAST_MERIT and all(card.apart(other) > SAME_POSE_WIDTHS for other in best):
                best.append(card)
        return best[:MOST_POSES]

    def _window(self, centre: complex, angle: float, bend: Bend) -> Located:
        across = cmath.exp(1j * angle)
        return Located(None, centre, across * bend[0], across * self._turn * bend[1])

    def _angles(self, seed: complex) -> list[float]:
        """The directions, to a quarter turn, in which most edges near the seed run."""
        window = Located(None, seed, 1, 1j)
        grey = self._view.picture(window, _ANGLE_WINDOW, PX_PER_WIDTH)
        visible = self._view.cut(self._visible, window, _ANGLE_WINDOW, PX_PER_WIDTH).astype(np.uint8)
        grey = cv2.GaussianBlur(grey.astype(np.float32), (5, 5), 0.9)
        size, angle = cv2.cartToPolar(cv2.Scharr(grey, -1, 1, 0), cv2.Scharr(grey, -1, 0, 1))
        weights = np.sqrt(np.maximum(size - 32, 0)) * (cv2.erode(visible, square(3)) > 0)
        votes = np.bincount(np.rint(np.degrees(angle)).astype(int).ravel() % 90, weights.ravel(), 90)
        pooled = np.convolve(np.tile(votes, 3), np.bartlett(9), "same")[90:180]
        angles = [math.radians(pooled.argmax())]
        if self._cards:
            nearest = min(self._cards, key=lambda card: abs(card.centre - seed))
            if (
                abs(nearest.centre - seed) < 2
                and abs(cmath.phase((nearest.across * cmath.exp(-1j * angles[0])) ** 4)) > 0.3
            ):
                angles.append(cmath.phase(nearest.across))
        return angles

    def _fits(self, window: Located) -> list[tuple[float, Located]]:
        """The best places for a card that lies as the window does, and for one across it, with merits."""
        view = self._view
        grey = view.picture(window, _WINDOW, PX_PER_WIDTH)
        seen = view.cut(self._visible, window, _WINDOW, PX_PER_WIDTH).astype(np.float32)
        ground, strokes = ground_and_strokes(cv2.GaussianBlur(grey, (3, 3), 0.5), PX_PER_WIDTH)
        middle = _WINDOW[0] // 2
        white = float(ground[middle, middle])
        level = grey.astype(np.float32)
        lit = seen * (ground > DIMMEST * white)
        paper = lit * (level > BRIGHT * np.maximum(ground, BRIGHT * white))
        ink = lit * (strokes > INK) * (ground > BRIGHT * white)
        areas = [_summed(layer) for layer in (2 * paper - seen, seen - paper, ink)]
        lying, upright = (
            (_summed(_lines(turned, white) * shown), _summed(_steps(turned, white) * shown))
            for turned, shown in ((level, seen), (cv2.transpose(level), seen.T))
        )
        beyond = _summed(~view.cut(view.in_frame, window, _WINDOW, PX_PER_WIDTH))
        fits = []
        for turned, along, across in ((False, lying, upright), (True, upright, lying)):
            tables = [table.T if turned else table for table in (*areas, beyond)]
            bonus = IN_LINE_MERIT * self._lined_up(window, turned)
            for merit in self._merits(tables, along, across):
                merit += bonus
                row, column = np.unravel_index(merit.argmax(), merit.shape)
                offset = np.array([row, column] if turned else [column, row]) - _REACH_PX
                centre = complex(window.at(offset / PX_PER_WIDTH))
                axes = (window.down, -window.across) if turned else (window.across, window.down)
                fits.append((float(merit[row, column]), Located(None, centre, *axes)))
        return fits

    def _lined_up(self, window: Located, turned: bool) -> Array:
        """Which of the places tried would put a card in a row or column with a neighbour."""
        steps = np.arange(-_REACH_PX, _REACH_PX + 1) / PX_PER_WIDTH
        lined = np.zeros((len(steps), len(steps)), np.bool_)
        for other in parallel(replace(window, across=window.down) if turned else window, self._cards):
            x, y = window.own(np.array(other.centre))
            lined |= (abs(steps - x) < IN_LINE_WIDTHS / 2) | (abs(steps - y) < IN_LINE_WIDTHS / 2)[:, None]
        return lined.T if turned else lined

    def _merits(
        self, areas: list[Array], along: tuple[Array, Array], across: tuple[Array, Array]
    ) -> tuple[Array, Array]:
        """For each place of an upright card, from summed-area tables of what it would cover: one merit
        that trusts its frame most, and one that trusts its edges."""
        papers, others, inks, beyond = areas
        x, y, frame_x, frame_y = half_sizes(self._shape, PX_PER_WIDTH)
        frame = _pair(along[0], frame_x, frame_y, frame_y + 1) + _pair(
            across[0].T, frame_y, frame_x, frame_x + 1, True
        )
        edges = _pair(along[1], x, y - 1, y + 1) + _pair(across[1].T, y, x - 1, x + 1, True)
        rim = _box(others, x, y) - _box(others, x - 2, y - 2) + _pair(others, x - 1, frame_y + 2, frame_y + 3)
        inside = _box(inks, x - 2, y - 2)
        spilt = _box(inks, x + 3, y + 3) - inside
        frame, edges, area = frame / (4 * (frame_x + frame_y)), edges / (4 * (x + y)), 4 * x * y
        rest = (
            0.3 * _box(papers, x, y) / area
            + 0.7 * inside / (inside.max() + 10)
            - (0.6 * rim + 0.5 * spilt) / (4 * (x + y))
            # What lies outside the picture is given the benefit of half the doubt.
            + 1.4 * np.minimum(_box(beyond, x, y) / area, 0.6)
        )
        return 2.5 * frame + 0.4 * edges + rest, 0.7 * frame + 1.7 * edges + rest


def _summed(layer: Array) -> Array:
    return cv2.integral(np.ascontiguousarray(layer, np.float32), sdepth=cv2.CV_32F)


def _span(table: Array, by: int) -> Array:
    """The rows of a table that lie this far below each place tried."""
    first = _WINDOW[0] // 2 - _REACH_PX + by
    return table[first : first + 2 * _REACH_PX + 1]


def _box(table: Array, x: int, y: int) -> Array:
    """Sums over a box that reaches this far each way."""
    columns = (_span(table, y) - _span(table, -y)).T
    return np.asarray((_span(columns, x) - _span(columns, -x)).T)


def _pair(table: Array, half: int, near: int, far: int, upright: bool = False) -> Array:
    """Sums over two strips, above and below each place or, if `upright`, to its left and right."""
    table = table.T if upright else table
    columns = (_span(table, far) - _span(table, near) + _span(table, -near) - _span(table, -far)).T
    sums = _span(columns, half) - _span(columns, -half)
    return np.asarray(sums if upright else sums.T)


def _lines(level: Array, white: float) -> Array:
    """How clearly each pixel lies on a thin, faint line that runs along its row."""
    smooth = cv2.blur(level, (3, 1))
    pair = cv2.dilate(smooth, np.ones((2, 1), np.uint8))
    depth = np.zeros_like(level)
    depth[1:-2] = np.minimum(pair[:-3], pair[3:]) - smooth[1:-2]
    return np.asarray(np.clip(depth / (PLAIN_LINE * white), 0, 1) * (depth < DEEPEST_LINE * white))


def _steps(level: Array, white: float) -> Array:
    """How clearly each pixel lies on an edge that runs along its row."""
    slope = cv2.blur(cv2.Sobel(level, -1, 0, 1, ksize=1), (7, 1))
    return np.asarray(np.minimum(abs(slope) / (2 * FAINTEST_EDGE * white + 2), 1))

"""Find face-up cards whose codes cannot even be seen: smudged, covered, blanked or out of the frame.

Ink on paper that no read card accounts for starts a search for the card-shaped thing that bears it.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from vision.anatomy import BRIGHT, DIMMEST, FRAMED, INK, examine, is_face_up, zones_of
from vision.cards import Located
from vision.codebook import CardShape
from vision.fans import hidden_cover
from vision.grouping import SEPARATE_WIDTHS
from vision.images import Array, Image, halved, square
from vision.overhead import PX_PER_WIDTH, Overhead, ground_and_strokes, half_sizes

MOST_SEARCHES = 24
LEAST_INK_PX = 4
SAME_CARD_WIDTHS = 0.2
IN_LINE_WIDTHS = 0.14
IN_LINE_DEG = 12
IN_LINE_MERIT = 0.35
FAINTEST_EDGE = 0.02
PLAIN_LINE = 0.035
"""Both as shares of the paper's brightness."""

_SEED_PX = 12
_REACH_PX = 26
_WINDOW_PX = 116
LEAST_MERIT = 0.6


class Unread:
    """Searches one view, given the cards already located in it."""

    def __init__(
        self, view: Overhead, cards: Sequence[Located], shape: CardShape, paper_white: float
    ) -> None:
        self._view, self._shape, self._white = view, shape, paper_white
        self._zones = zones_of(shape)
        self._cards = list(cards)
        self._turn = 1j if not cards or (cards[0].across.conjugate() * cards[0].down).imag > 0 else -1j
        self._visible = view.uncovered(cards, shape)
        self._found: list[Located] = []
        for card in cards:
            if (cover := hidden_cover(view, card, self._cards, shape)) is not None:
                self._visible |= cover.mask
                guesses = [cover.card] if cover.card else filter(self._is_card, self._between(card))
                if (guess := next(iter(guesses), None)) is not None:
                    self._add(guess)

    def find(self, wanted: Image) -> list[Located]:
        """`wanted` masks the part of the view in which to start searches."""
        seeds = self._seeds(wanted)
        for _ in range(MOST_SEARCHES):
            if not len(seeds):
                break
            card = self._card_at(complex(seeds[0]))
            if card is None:
                seeds = seeds[abs(seeds - seeds[0]) > 0.5]
                continue
            self._add(card)
            seeds = seeds[1:][~card.covers(seeds[1:], self._shape, 0.1)]
        return self._found

    def _between(self, card: Located) -> list[Located]:
        """Where a card would lie in an even fan, between this one and a neighbour, over its second code."""
        twin = card.at(-np.array(self._shape.code_centre))
        near = [other for other in self._parallel(card) if 0.5 < abs(other.centre - card.centre) < 1.5]
        middles = [
            replace(card, code=None, spots=(), centre=(card.centre + other.centre) / 2) for other in near
        ]
        return [middle for middle in middles if middle.covers(twin, self._shape)]

    def _add(self, card: Located) -> None:
        self._found.append(card)
        self._cards.append(card)
        self._visible &= self._view.uncovered([card], self._shape, 0.05)

    @cached_property
    def _frames_show(self) -> bool:
        whole = sorted(self._cards, key=lambda card: -len(card.spots))[:3]
        looks = [examine(self._view, card, self._view.in_frame, self._zones) for card in whole]
        return sum(look is not None and look.framing > FRAMED for look in looks) > len(whole) / 2

    def _in_shadow(self) -> bool:
        """Whether a shadow falls on any of the cards."""
        inner = self._view.point(
            np.array([card.at(0.7 * self._shape.corners) for card in self._cards])
        ).ravel()
        rows, columns = self._view.ground.shape
        grounds = self._view.ground[
            np.clip(inner.imag, 0, rows - 1).astype(int), np.clip(inner.real, 0, columns - 1).astype(int)
        ]
        return bool((grounds < BRIGHT * self._white).sum() > 1)

    def _seeds(self, wanted: Image) -> Array:
        """Places with ink on paper, those nearest to the cards first."""
        view = self._view
        clear = cv2.erode(self._visible, square(3)) & wanted & _above(view.ground, DIMMEST * self._white)
        dim = ~_above(view.ground, BRIGHT * self._white)
        # Noise, wood grain and the patterns on backs pass for faint ink, so off bright paper ink must stand out.
        texture = view.strokes[::4, ::4][(clear & dim)[::4, ::4] > 0]
        least = max(INK if self._in_shadow() else 1.5 * INK, 3.5 * np.median(texture) if len(texture) else 0)
        ink = clear & (_above(view.strokes, least) | (_above(view.strokes, INK) & ~dim))
        paper = clear & _above(cv2.divide(view.grey, view.ground, scale=255), 255 * BRIGHT)
        inks, papers, grounds = (halved(halved(halved(layer))) for layer in (ink, paper, view.ground))
        rows, columns = np.nonzero((inks > 255 * LEAST_INK_PX / 64) & (cv2.blur(papers, (3, 3)) > 255 * 0.25))
        seeds = view.place((columns + 0.5) * 8 + 8j * (rows + 0.5))
        centres = np.array([card.centre for card in self._cards] or [0])
        distances = abs(seeds[:, None] - centres).min(axis=1, initial=np.inf)
        bright = grounds[rows, columns] > BRIGHT * self._white
        order = np.argsort(distances + 2 * ~bright)
        return np.asarray(seeds[order[(bright | (distances < 1.7))[order]]])

    def _card_at(self, seed: complex) -> Located | None:
        tries = [fit for angle in self._angles(seed) for fit in self._fits(seed, angle)]
        best = sorted(tries, key=lambda fit: -fit[0])[:3]
        return next((card for merit, card in best if merit > LEAST_MERIT and self._is_card(card)), None)

    def _is_card(self, card: Located) -> bool:
        if any(card.apart(other) < SAME_CARD_WIDTHS for other in self._cards):
            return False
        looks = examine(self._view, card, self._visible, self._zones)
        return looks is not None and is_face_up(
            looks, self._white, self._in_line(card), lambda: self._frames_show
        )

    def _parallel(self, card: Located) -> list[Located]:
        """The cards near this one that point the same way."""
        return [
            other
            for other in self._cards
            if abs(other.centre - card.centre) < 2.5
            and abs(cmath.phase((other.across / card.across) ** 2)) < 2 * math.radians(IN_LINE_DEG)
        ]

    def _in_line(self, card: Located) -> bool:
        offsets = (np.abs(card.own(np.array(other.centre))) for other in self._parallel(card))
        reach = (1 + SEPARATE_WIDTHS, self._shape.length + SEPARATE_WIDTHS)
        return any(offset.min() < IN_LINE_WIDTHS and (offset < reach).all() for offset in offsets)

    def _upright(self, centre: complex, angle: float) -> Located:
        across = cmath.exp(1j * angle)
        return Located(None, centre, across, across * self._turn)

    def _angles(self, seed: complex) -> list[float]:
        """The directions, to a quarter turn, in which most edges near the seed run."""
        window = Located(None, seed, 1, 1j)
        grey = self._view.picture(window, (72, 72), PX_PER_WIDTH)
        visible = self._view.cut(self._visible, window, (72, 72), PX_PER_WIDTH).astype(np.uint8)
        grey = cv2.GaussianBlur(grey.astype(np.float32), (5, 5), 0.9)
        size, angle = cv2.cartToPolar(cv2.Scharr(grey, -1, 1, 0), cv2.Scharr(grey, -1, 0, 1))
        weights = np.sqrt(np.maximum(size - 32, 0)) * (cv2.erode(visible, square(3)) > 0)
        votes = np.bincount(np.rint(np.degrees(angle)).astype(int).ravel() % 90, weights.ravel(), 90)
        votes = np.convolve(np.tile(votes, 3), np.bartlett(9), "same")[90:180]
        angles = [math.radians(votes.argmax())]
        if self._cards:
            nearest = min(self._cards, key=lambda card: abs(card.centre - seed))
            if (
                abs(nearest.centre - seed) < 2
                and abs(cmath.phase((nearest.across * cmath.exp(-1j * angles[0])) ** 4)) > 0.3
            ):
                angles.append(cmath.phase(nearest.across))
        return angles

    def _fits(self, seed: complex, angle: float) -> list[tuple[float, Located]]:
        """The best place near the seed for a card at this angle, and for one across it, with their merits."""
        view, window = self._view, self._upright(seed, angle)
        grey = view.picture(window, (_WINDOW_PX, _WINDOW_PX), PX_PER_WIDTH)
        seen = view.cut(self._visible, window, (_WINDOW_PX, _WINDOW_PX), PX_PER_WIDTH).astype(np.float32)
        ground, strokes = ground_and_strokes(cv2.GaussianBlur(grey, (3, 3), 0.5), PX_PER_WIDTH)
        middle = _WINDOW_PX // 2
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
        fits = []
        for turned, along, across in ((False, lying, upright), (True, upright, lying)):
            merit = self._merit([table.T for table in areas] if turned else areas, along, across)
            merit += IN_LINE_MERIT * self._lined_up(window, turned)
            row, column = np.unravel_index(merit.argmax(), merit.shape)
            offset = np.array([row, column] if turned else [column, row]) - _REACH_PX
            centre = complex(window.at(offset / PX_PER_WIDTH))
            fits.append((float(merit[row, column]), self._upright(centre, angle + turned * math.pi / 2)))
        return fits

    def _lined_up(self, window: Located, turned: bool) -> Array:
        """Which of the places tried would put a card in a row or column with a neighbour."""
        steps = np.arange(-_REACH_PX, _REACH_PX + 1) / PX_PER_WIDTH
        lined = np.zeros((len(steps), len(steps)), np.bool_)
        for other in self._parallel(replace(window, across=window.down) if turned else window):
            x, y = window.own(np.array(other.centre))
            lined |= (abs(steps - x) < IN_LINE_WIDTHS / 2) | (abs(steps - y) < IN_LINE_WIDTHS / 2)[:, None]
        return lined.T if turned else lined

    def _merit(self, areas: list[Array], along: tuple[Array, Array], across: tuple[Array, Array]) -> Array:
        """For each place of an upright card, from summed-area tables of what it would cover."""
        papers, others, inks = areas
        x, y, frame_x, frame_y = half_sizes(self._shape, PX_PER_WIDTH)
        frame = _pair(along[0], frame_x, frame_y, frame_y + 1) + _pair(
            across[0].T, frame_y, frame_x, frame_x + 1, True
        )
        edges = _pair(along[1], x, y - 1, y + 1) + _pair(across[1].T, y, x - 1, x + 1, True)
        rim = _box(others, x, y) - _box(others, x - 2, y - 2) + _pair(others, x - 1, frame_y + 2, frame_y + 3)
        inside = _box(inks, x - 2, y - 2)
        spilt = _box(inks, x + 3, y + 3) - inside
        return np.asarray(
            2.5 * frame / (4 * (frame_x + frame_y))
            + (0.4 * edges - 0.6 * rim - 0.5 * spilt) / (4 * (x + y))
            + 0.3 * _box(papers, x, y) / (4 * x * y)
            + 0.7 * inside / (inside.max() + 10)
        )


def _above(layer: Image, level: float) -> Image:
    return cv2.threshold(layer, level, 255, cv2.THRESH_BINARY)[1]


def _summed(layer: Array) -> Array:
    return cv2.integral(np.ascontiguousarray(layer, np.float32), sdepth=cv2.CV_32F)


def _span(table: Array, by: int) -> Array:
    """The rows of a table that lie this far below each place tried."""
    first = _WINDOW_PX // 2 - _REACH_PX + by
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
    return np.asarray(np.clip(depth / (PLAIN_LINE * white), 0, 1) * (depth < 0.22 * white))


def _steps(level: Array, white: float) -> Array:
    """How clearly each pixel lies on an edge that runs along its row."""
    slope = cv2.blur(cv2.Sobel(level, -1, 0, 1, ksize=1), (7, 1))
    return np.asarray(np.minimum(abs(slope) / (2 * FAINTEST_EDGE * white + 2), 1))

"""The table as if seen from straight above, at a fixed scale, sorted into paper and ink."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from vision.codes.codebook import CardShape
from vision.codes.pyramid import Pyramid
from vision.images import Array, Image, Rect, square
from vision.table.cards import Located
from vision.table.plane import Plane

PX_PER_WIDTH = 40
FURTHEST_WIDTHS = 14
"""How far from the middle of the cards the view reaches, since a tilted camera may see to the horizon."""

CLOSE_UP_WIDTHS = 8
"""A frame that spans fewer card widths than this may well show cards held up to the camera."""
MARGIN_WIDTHS = 1
WIDEST_INK_WIDTHS = 0.42
WIDEST_STROKE_WIDTHS = 0.11

_MAP_STEP_PX = 8


class Overhead:
    def __init__(self, pyramid: Pyramid, plane: Plane, middle: complex, part: Rect) -> None:
        """Shows `part` of the frame, and enough around it to hold any card that reaches into it."""
        xs, ys = np.meshgrid(np.linspace(part.left, part.right, 3), np.linspace(part.top, part.bottom, 3))
        rim = plane.places(np.stack([xs, ys], axis=-1)).ravel() - middle
        low, high = (
            np.clip([bound(rim.real), bound(rim.imag)], -FURTHEST_WIDTHS, FURTHEST_WIDTHS)
            for bound in (np.min, np.max)
        )
        if part != Rect.of(pyramid.grey):
            low, high = low - MARGIN_WIDTHS, high + MARGIN_WIDTHS
        self._origin = middle + complex(*low) - (1 + 1j) * _MAP_STEP_PX / PX_PER_WIDTH
        columns, rows = ((high - low) * PX_PER_WIDTH / _MAP_STEP_PX).astype(int) + 3
        nodes = (np.arange(columns) + 0.5) + 1j * (np.arange(rows)[:, None] + 0.5)
        sparse = plane.pixels(self.place(nodes * _MAP_STEP_PX - (0.5 + 0.5j)))
        steps = plane.pixels(middle + np.array([0, 1, 1j]) / PX_PER_WIDTH)
        step_px = np.linalg.norm(steps[1:] - steps[0], axis=1).mean()
        self.close_up = bool(max(pyramid.grey.shape) < CLOSE_UP_WIDTHS * PX_PER_WIDTH * step_px)
        level = int(pyramid.halvings_for(step_px))
        sparse = ((sparse + 0.5) / 2**level - 0.5).astype(np.float32)
        dense = cv2.resize(sparse, None, fx=_MAP_STEP_PX, fy=_MAP_STEP_PX, interpolation=cv2.INTER_LINEAR)
        source = pyramid.level(level)
        unused: Any = None
        self.grey: Image = cv2.remap(source, dense, unused, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        self.in_frame: Image = cv2.inRange(dense, np.array([0.0, 0.0]), np.array(source.shape[::-1]) - 1.0)
        self.in_frame[:, :4] = self.in_frame[:, -4:] = self.in_frame[:4] = self.in_frame[-4:] = 0
        self.ground, self.strokes = ground_and_strokes(self.grey, PX_PER_WIDTH)
        self._pyramid, self._plane = pyramid, plane

    def place(self, points: Array) -> Array:
        """Places on the plane, for points of this view given as complex numbers."""
        return np.asarray(self._origin + points / PX_PER_WIDTH)

    def point(self, places: Array) -> Array:
        return np.asarray((places - self._origin) * PX_PER_WIDTH)

    def fill(self, mask: Image, places: Array, value: int) -> None:
        """Paint a convex shape on a mask of this view's size."""
        points = self.point(places) * 16
        corners = np.clip(np.stack([points.real, points.imag], axis=1), -1e6, 1e6).astype(np.int32)
        cv2.fillConvexPoly(mask, corners, (value,), shift=4)

    def uncovered(self, cards: Sequence[Located], shape: CardShape, margin: float = 0.02) -> Image:
        """A mask of what is in the frame and under none of these cards."""
        mask = self.in_frame.copy()
        corners = shape.grown(margin)
        for card in cards:
            self.fill(mask, card.at(corners), 0)
        return mask

    def cut(self, mask: Image, card: Located, size: tuple[int, int], px_per_width: int) -> Array:
        """The part of a mask around a card, with the card upright in its middle."""
        corner = self.point(card.at(-(np.array(size) - 1) / 2 / px_per_width))
        step = PX_PER_WIDTH / px_per_width
        matrix = np.array([[z.real, z.imag] for z in (card.across * step, card.down * step, corner)]).T
        return cv2.warpAffine(mask, matrix, size, flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP) > 0

    def picture(self, card: Located, size: tuple[int, int], px_per_width: int) -> Image:
        """Like `cut`, but of the frame itself: sampling it only once keeps thin lines."""
        corners = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size - 0.5).astype(np.float32)
        pixels = self._plane.pixels(card.at((corners - (np.array(size) - 1) / 2) / px_per_width))
        level = int(self._pyramid.halvings_for(np.linalg.norm(pixels[2] - pixels[0]) / math.hypot(*size)))
        matrix = cv2.getPerspectiveTransform(corners, ((pixels + 0.5) / 2**level - 0.5).astype(np.float32))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            self._pyramid.level(level), matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def shows(self, card: Located) -> bool:
        """Whether any of a card may be in this view."""
        point = complex(self.point(np.array(card.centre)))
        return Rect.of(self.grey).holds(np.array([point.real, point.imag]), -PX_PER_WIDTH * abs(card.across))


def ground_and_strokes(grey: Image, px_per_width: int) -> tuple[Image, Image]:
    """The brightness of whatever the ink lies on; and fine ink as a share of that, from 0 to 255."""
    ground, thin = (
        cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(round(widths * px_per_width) | 1))
        for widths in (WIDEST_INK_WIDTHS, WIDEST_STROKE_WIDTHS)
    )
    return ground, cv2.divide(cv2.subtract(thin, grey), ground, scale=255)


def half_sizes(shape: CardShape, px_per_width: int) -> tuple[int, int, int, int]:
    """Whole pixels from a card's middle to its side, its end, and the side and end of its frame."""
    _, top, _, height = shape.code
    quiet, scale = top, px_per_width / shape.width_mm
    band = shape.height_mm / 2 - height - 2 * quiet
    sizes = (shape.width_mm / 2, shape.height_mm / 2, shape.width_mm / 2 - quiet, band)
    side, end, frame_side, frame_end = (mm * scale for mm in sizes)
    return round(side), round(end), int(frame_side - 0.3), int(frame_end - 0.3)

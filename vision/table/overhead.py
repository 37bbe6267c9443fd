"""The table as if seen from straight above, at a fixed scale."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import cv2
import numpy as np

from vision.codes.pyramid import Pyramid
from vision.images import Array, Image, Rect, to_grey
from vision.masks import Mask
from vision.table.cards import Located
from vision.table.plane import Plane

PX_PER_WIDTH = 80
MARGIN_WIDTHS = 1.6
"""Enough to hold any card that reaches into the part shown."""
FURTHEST_WIDTHS = 12
"""How far beyond the outermost cards the view reaches, since a tilted camera may see to the horizon."""
CELL_PX = 16
"""The view's sides are multiples of this."""


class Overhead:
    def __init__(self, frame: Pyramid, plane: Plane, part: Rect, cards: Sequence[Located]) -> None:
        """Shows `part` of the frame, with a margin."""
        self._plane = plane
        middle = _rim(plane, part)[4]
        centres = np.array([card.centre for card in cards] or [middle])
        low, high = _bounds(_rim(plane, part), MARGIN_WIDTHS)
        for least, most in (_bounds(_rim(plane, Rect.of(frame.image)), 0), _bounds(centres, FURTHEST_WIDTHS)):
            low, high = np.maximum(low, least), np.minimum(high, most)
        self._origin = complex(*low) - (1 + 1j) * CELL_PX / 2 / PX_PER_WIDTH
        columns, rows = np.maximum((high - low) * PX_PER_WIDTH / CELL_PX, 0).astype(int) + 2
        nodes = (np.arange(columns) + 0.5) + 1j * (np.arange(rows)[:, None] + 0.5)
        sparse = plane.pixels(self.place(nodes * CELL_PX - (0.5 + 0.5j)))
        steps = plane.pixels(middle + np.array([0, 1, 1j]) / PX_PER_WIDTH)
        step_px = np.linalg.norm(steps[1:] - steps[0], axis=1).mean()
        self.frame_widths = float(max(plane.size) / step_px / PX_PER_WIDTH)
        """How many card widths the frame spans."""
        level = int(frame.halvings_for(step_px))
        sparse = ((sparse + 0.5) / 2**level - 0.5).astype(np.float32)
        dense = cv2.resize(sparse, None, fx=CELL_PX, fy=CELL_PX, interpolation=cv2.INTER_LINEAR)
        source = frame.level(level)
        unused: Any = None
        picture = cv2.remap(source, dense, unused, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        self.in_colour = picture.ndim == 3
        self.picture, self.grey = picture, to_grey(picture)
        self.in_frame = cast(Mask, cv2.inRange(dense, np.zeros(2), np.array(source.shape[1::-1]) - 1.0))
        rim = CELL_PX // 2
        self.in_frame[:, :rim] = self.in_frame[:, -rim:] = self.in_frame[:rim] = self.in_frame[-rim:] = 0

    def place(self, points: Array) -> Array:
        """Places on the plane, for points of this view given as complex numbers."""
        return np.asarray(self._origin + points / PX_PER_WIDTH)

    def point(self, places: Array) -> Array:
        return np.asarray((places - self._origin) * PX_PER_WIDTH)

    def sample(self, image: Image, places: Array) -> Array:
        """What a picture of this view's size holds at these places, and 0 beyond it."""
        points = self.point(places).astype(np.complex64).reshape(len(places), -1)
        found = cv2.remap(image, points.real.copy(), points.imag.copy(), cv2.INTER_LINEAR)
        return np.asarray(found.reshape(places.shape + image.shape[2:]), np.float32)

    def fill(self, mask: Image, places: Array, value: int) -> None:
        """Paint a convex shape on a mask of this view's size."""
        points = self.point(places) * 16
        corners = np.clip(np.stack([points.real, points.imag], axis=1), -1e6, 1e6).astype(np.int32)
        cv2.fillConvexPoly(mask, corners, (value,), shift=4)

    def dot(self, mask: Image, places: Array, radius_px: int) -> None:
        for point in self.point(places).tolist():
            cv2.circle(mask, (round(point.real), round(point.imag)), radius_px, (255,), cv2.FILLED)

    def mask_of(self, shapes: Iterable[Array]) -> Mask:
        """What is in the frame and within any of these convex shapes."""
        mask = np.zeros_like(self.in_frame)
        for places in shapes:
            self.fill(mask, places, 255)
        return mask & self.in_frame

    def coarseness(self, cards: Sequence[Located]) -> Array:
        """How many card widths a pixel of the frame spans at each card, the way that it spans most."""
        centres = np.array([card.centre for card in cards], np.complex128)
        pixels = self._plane.pixels(centres[:, None] + np.array([0, 1, 1j]) / PX_PER_WIDTH)
        return np.asarray(1 / np.linalg.norm(pixels[:, 1:] - pixels[:, :1], -2, axis=(1, 2)) / PX_PER_WIDTH)

    def shows(self, card: Located) -> bool:
        """Whether any of a card may be in this view."""
        point = complex(self.point(np.array(card.centre)))
        return Rect.of(self.grey).holds(np.array([point.real, point.imag]), -PX_PER_WIDTH * abs(card.across))


def _rim(plane: Plane, part: Rect) -> Array:
    xs, ys = np.meshgrid(np.linspace(part.left, part.right, 3), np.linspace(part.top, part.bottom, 3))
    return plane.places(np.stack([xs, ys], axis=-1)).ravel()


def _bounds(places: Array, margin: float) -> tuple[Array, Array]:
    points = np.array([places.real, places.imag])
    return points.min(axis=1) - margin, points.max(axis=1) + margin

"""The table as if seen from straight above, at a fixed scale, sorted into paper and ink."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards import Located
from vision.codebook import CardShape
from vision.images import Array, Image, Rect, square
from vision.plane import Plane
from vision.pyramid import Pyramid

PX_PER_WIDTH = 40
FURTHEST_WIDTHS = 14
"""How far from the middle of the cards the view reaches, since a tilted camera may see to the horizon."""

MARGIN_WIDTHS = 1

_MAP_STEP_PX = 8
_WIDEST_INK = square(17)
_WIDEST_STROKE = square(5)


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
        level = int(pyramid.halvings_for(np.linalg.norm(steps[1:] - steps[0], axis=1).mean()))
        sparse = ((sparse + 0.5) / 2**level - 0.5).astype(np.float32)
        dense = cv2.resize(sparse, None, fx=_MAP_STEP_PX, fy=_MAP_STEP_PX, interpolation=cv2.INTER_LINEAR)
        source = pyramid.level(level)
        self.grey: Image = cv2.remap(source, dense, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
        self.in_frame: Image = cv2.inRange(dense, np.array([0.0, 0.0]), np.array(source.shape[::-1]) - 1.0)
        self.in_frame[:, :4] = self.in_frame[:, -4:] = self.in_frame[:4] = self.in_frame[-4:] = 0
        self.ground: Image = cv2.morphologyEx(self.grey, cv2.MORPH_CLOSE, _WIDEST_INK)
        """The brightness of whatever the ink lies on."""
        thin = cv2.morphologyEx(self.grey, cv2.MORPH_CLOSE, _WIDEST_STROKE)
        self.strokes: Image = cv2.divide(cv2.subtract(thin, self.grey), self.ground, scale=255)
        """How much fine ink there is, as a share of the ground's brightness, from 0 to 255."""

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
        corners = shape.corners + margin * np.sign(shape.corners)
        for card in cards:
            self.fill(mask, card.at(corners), 0)
        return mask

    def cut(self, layer: Image, card: Located, size: tuple[int, int]) -> Image:
        """The part of a layer around a card, with the card upright in its middle."""
        corner = self.point(card.at(-(np.array(size) - 1) / 2 / PX_PER_WIDTH))
        matrix = np.array([[z.real, z.imag] for z in (card.across, card.down, corner)]).T
        return cv2.warpAffine(layer, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    def shows(self, card: Located) -> bool:
        """Whether any of a card may be in this view."""
        point = complex(self.point(np.array(card.centre)))
        return Rect.of(self.grey).holds(np.array([point.real, point.imag]), -PX_PER_WIDTH * abs(card.across))


def card_px(shape: CardShape) -> tuple[int, int]:
    """A card's size in the view, in even numbers so that it has a middle."""
    return PX_PER_WIDTH, 2 * math.floor(PX_PER_WIDTH * shape.length / 2 + 0.5)

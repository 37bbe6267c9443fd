"""From the codes in a frame to everything on the table: cards read and unread, backs, and foreign codes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.anatomy import bears_a_code, examine, zones_of
from vision.cards import Located
from vision.cascade import Spot
from vision.codebook import CardShape, Codebook
from vision.images import Array, Image, Rect, halved, square
from vision.overhead import PX_PER_WIDTH, Overhead
from vision.plane import Plane
from vision.pyramid import Pyramid
from vision.symbol import MODULES
from vision.unread import Unread

BACK_TOLERANCE = 0.16
"""How far a face-down card or an untidy pile may be from a card's size, as a share of it."""
BACK_CONTRASTS = (0.2, 0.08)
"""How strong an edge may outline one, as shares of the brightness there."""
SMALLEST_PRINT = 0.8
"""A code smaller than this share of the size of those on the table is on something else."""


class Survey(NamedTuple):
    cards: list[Located]
    foreign: list[Spot]
    face_down: list[complex]


def trusted_warps(spots: Sequence[Spot], codebook: Codebook) -> Array:
    """What to fit a plane to. Known codes are surely on cards; the rest serve only when there are none."""
    return np.array([spot.warp for spot in [spot for spot in spots if spot.text in codebook] or spots])


class Surveyor:
    """Works on one frame whose plane is known."""

    def __init__(
        self, pyramid: Pyramid, plane: Plane, shape: CardShape, codebook: Codebook, hasty: bool = False
    ) -> None:
        """Be `hasty` with a frame in which things are moving, and which will be looked at again."""
        self._hasty = hasty
        self._pyramid, self._plane, self._shape, self._codebook = pyramid, plane, shape, codebook

    def survey(self, cards: Sequence[Located], foreign: Sequence[Spot], part: Rect, white: float) -> Survey:
        """Check the cards already located, and look for more, in one part of the frame.

        `white` is the brightness of paper. All the cards and foreign codes given are handed back.
        """
        plane, shape = self._plane, self._shape
        middle = complex(plane.places(part.corners.mean(axis=0)))
        view = Overhead(self._pyramid, plane, middle, part)
        doubtful = [
            card
            for card in cards
            if card.code not in self._codebook
            and card.spots
            and part.holds(card.spots[0].warp[:, 2])
            and not _on_a_card(view, card, cards, shape)
        ]
        cards = [card for card in cards if card not in doubtful]
        foreign = [*foreign, *(replace(card.spots[0], foreign=True) for card in doubtful if card.code)]
        near = [card for card in cards if view.shows(card)]
        wanted = np.zeros_like(view.in_frame)
        view.fill(wanted, plane.places(part.corners), 255)
        for spot in foreign:
            view.fill(wanted, plane.places(_around(spot)), 0)
        labels = plane.places(np.array([spot.warp[:, 2] for spot in foreign]).reshape(-1, 2))
        for card in Unread(view, near, shape, white, self._codebook.apart).find(wanted, self._hasty):
            if not card.covers(labels, shape).any():
                cards.append(replace(card, held=_in_a_hand(card, near, shape)))
                near.append(cards[-1])
        return Survey(cards, foreign, _backs(view, near, shape))


def paper_white(pyramid: Pyramid, spots: Sequence[Spot]) -> float:
    """The brightness of well-lit paper, going by the quiet zones of these codes."""
    ring = np.array([(x, y, 1) for x in (-12.5, 0, 12.5) for y in (-12.5, 0, 12.5) if x or y], np.float32)
    samples = np.sort(pyramid.sample(np.array([spot.warp for spot in spots]), ring.T, 1.5))
    return float(np.sort(samples[:, 4])[len(spots) * 2 // 3])


def _around(spot: Spot) -> Array:
    corners = 0.6 * MODULES * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return np.asarray(corners @ spot.warp[:, :2].T + spot.warp[:, 2])


def _on_a_card(view: Overhead, card: Located, cards: Sequence[Located], shape: CardShape) -> bool:
    """Whether a code that is not in the codebook is a card's, and not on a worksheet or a label."""
    if abs(card.across) < SMALLEST_PRINT and len(card.spots) < 2:
        return False
    if len(card.spots) == 2:
        return True
    zones = zones_of(shape)
    visible = view.uncovered([other for other in cards if other is not card], shape)
    return bears_a_code(examine(view, card, visible, zones))


def _in_a_hand(card: Located, cards: Sequence[Located], shape: CardShape) -> bool:
    """An unread card shows no size. It is held only if all its neighbours are, so that no book escapes it."""
    near = [other for other in cards if abs(other.centre - card.centre) < shape.length + 0.4]
    return bool(near) and all(other.held for other in near)


def _backs(view: Overhead, cards: Sequence[Located], shape: CardShape) -> list[complex]:
    """Card-sized things that stand out from the table and are not face-up cards."""
    small, scale = halved(view.grey), PX_PER_WIDTH / 2
    contrast: Image = cv2.divide(
        cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square(2)), halved(view.ground), scale=255
    )
    contrast &= cv2.resize(
        view.uncovered(cards, shape, 0.1), small.shape[::-1], interpolation=cv2.INTER_NEAREST
    )
    places: list[complex] = []
    for share in BACK_CONTRASTS:
        marks = cv2.threshold(contrast, 255 * share, 255, cv2.THRESH_BINARY)[1]
        for contour in cv2.findContours(marks, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(contour) < 4 or (area := cv2.contourArea(contour)) < scale**2:
                continue
            (x, y), sides, _ = cv2.minAreaRect(contour)
            sizes = (np.sort(sides) - 0.5) / scale / (1, shape.length)
            place = complex(view.place(np.array(2 * complex(x, y))))
            fits = (abs(sizes - 1) < BACK_TOLERANCE).all() and area > 0.82 * sides[0] * sides[1]
            if fits and all(abs(place - other) > 0.5 for other in places):
                places.append(place)
    return places

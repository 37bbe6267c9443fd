"""From the codes in a frame to everything on the table: cards read and unread, backs, and foreign codes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.anatomy import examine, zones_of
from vision.codes.cascade import Spot, warps_of
from vision.codes.codebook import CardShape, Codebook
from vision.codes.pyramid import Pyramid
from vision.codes.symbol import MODULES
from vision.face_up import bears_a_code
from vision.images import Array, Rect
from vision.table.backs import find_backs
from vision.table.cards import Located, neighbours
from vision.table.overhead import Overhead
from vision.table.plane import Plane
from vision.unread import Unread

SMALLEST_PRINT = 0.8
"""A code smaller than this share of the size of those on the table is on something else."""


class Survey(NamedTuple):
    cards: list[Located]
    foreign: list[Spot]
    face_down: list[complex]


def trusted_warps(spots: Sequence[Spot], codebook: Codebook) -> Array:
    """What to fit a plane to. Known codes are surely on cards; the rest serve only when there are none."""
    return warps_of([spot for spot in spots if spot.text in codebook] or spots)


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
        labels = plane.places(warps_of(foreign)[:, :, 2])
        for card in Unread(view, near, shape, white, self._codebook.apart).find(wanted, self._hasty):
            if not card.covers(labels, shape).any():
                cards.append(replace(card, held=_in_a_hand(card, near, shape)))
                near.append(cards[-1])
        return Survey(cards, foreign, find_backs(view, near, shape))


def paper_white(pyramid: Pyramid, spots: Sequence[Spot]) -> float:
    """The brightness of well-lit paper, going by the quiet zones of these codes."""
    ring = np.array([(x, y, 1) for x in (-12.5, 0, 12.5) for y in (-12.5, 0, 12.5) if x or y], np.float32)
    samples = np.sort(pyramid.sample(warps_of(spots), ring.T, 1.5))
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
    near = neighbours(card, cards, shape)
    return bool(near) and all(other.held for other in near)

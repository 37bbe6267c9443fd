"""In a fan, an unread card can lie wholly inside its neighbours' outlines. It gives itself away by hiding a
code of the card below it that no read card hides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.anatomy import CLOSE_PX_PER_WIDTH, Zones, zones_of
from vision.codes.codebook import CardShape
from vision.images import Array, Image
from vision.table.cards import Located
from vision.table.overhead import Overhead, ground_and_strokes

LEAST_PX = 100
"""Too little of a code or a corner shows to judge it, below this area."""
PALER = 0.7
"""A code's place that is at most this dark, against the card's other code, does not show the code."""
SAME_CORNER = 0.6
SAME_LABEL = 0.62
SURELY_SAME_LABEL = 0.74
"""These three are correlations."""
BLANK_LABEL = 5
"""Strokes whose standard deviation is below this, of 255, are no label."""
CONTRASTS = (0.6, 1.6)
"""The least and the most that a second label's ink may be, against the first's."""


class Cover(NamedTuple):
    mask: Image
    """The half of the card on which something lies."""
    card: Located | None
    """That something, if it is plainly another card."""


def hidden_cover(view: Overhead, card: Located, cards: Sequence[Located], shape: CardShape) -> Cover | None:
    """What hides this card's second code, unless that is another of the cards, or covers the code alone."""
    if len(card.spots) != 1 or card.held:
        return None
    twin = card.at(-np.array(shape.code_centre))
    others = [other for other in cards if other is not card and abs(other.centre - card.centre) < 2]
    if not others or any(other.covers(twin, shape, -0.1) for other in others):
        return None
    zones, free = zones_of(shape), view.uncovered(others, shape)
    seen = view.cut(free, card, zones.size, CLOSE_PX_PER_WIDTH)
    grey = view.picture(card, zones.size, CLOSE_PX_PER_WIDTH)
    ground, strokes = ground_and_strokes(grey, CLOSE_PX_PER_WIDTH)
    dark = cv2.GaussianBlur(1 - grey / np.maximum(ground, 1).astype(np.float32), (9, 9), 1.9)
    # A card's two ends are alike but for a half turn.
    opposite = dark[::-1, ::-1]
    code = zones.codes[1] & seen
    if (
        np.count_nonzero(code) < LEAST_PX
        or _correlation(strokes[code], strokes[::-1, ::-1][code]) > SAME_CORNER
    ):
        return None
    paler = dark[code].mean() < PALER * opposite[code].mean()
    mask = np.zeros_like(free)
    if (shift := _second_label(strokes, seen, zones, SAME_LABEL if paler else SURELY_SAME_LABEL)) is not None:
        return Cover(mask, replace(card, code=None, spots=(), centre=complex(card.at(shift))))
    if not paler:
        return None

    end = shape.length / 2 + 0.04
    sideways = (~seen[:, :12]).mean() >= (~seen[-12:]).mean()
    corner = zones.corners[0] & seen
    if np.count_nonzero(corner) > LEAST_PX and _correlation(dark[corner], opposite[corner]) > SAME_CORNER:
        return None
    top, right = (-end, 0) if sideways else (0, 0.54)
    view.fill(mask, card.at(np.array([(-0.54, top), (right, top), (right, end), (-0.54, end)])), 255)
    return Cover(mask & free, None)


def _second_label(strokes: Image, seen: Array, zones: Zones, least: float) -> Array | None:
    """How far from the card, in its own widths, lies another whose corner shows where its code should be."""
    turned = cv2.GaussianBlur(cv2.flip(strokes, -1), (3, 3), 0.8)
    label = zones.label
    beside = label._replace(left=label.right, right=zones.size[0], top=label.top - 8, bottom=label.bottom + 8)
    if turned[label.slices].std() < BLANK_LABEL:
        return None
    turned[beside.slices] *= seen[::-1, ::-1][beside.slices]
    scores = cv2.matchTemplate(turned[beside.slices], turned[label.slices], cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, y) = cv2.minMaxLoc(scores)
    copy = turned[beside.slices][y : y + label.bottom - label.top, x : x + label.right - label.left]
    if best < least or not CONTRASTS[0] < copy.std() / turned[label.slices].std() < CONTRASTS[1]:
        return None
    return np.asarray(
        -np.array([x + beside.left - label.left, y + beside.top - label.top]) / CLOSE_PX_PER_WIDTH
    )


def _correlation(one: Array, other: Array) -> float:
    one, other = one - one.mean(), other - other.mean()
    return float(one @ other / max(float(np.linalg.norm(one) * np.linalg.norm(other)), 1e-6))

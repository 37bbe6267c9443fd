"""Put scraps of unexplained paper together into pieces, each of which could be one card."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.codes.codebook import CardShape
from vision.images import Array
from vision.table.cards import Located

STACKED_WIDTHS = 0.25
"""A scrap that reaches no further than this from a card may be the edge of a stack beneath it."""
ONE_CARD = 1.1
"""How much larger than a card a piece may be."""
THINNEST_WIDTHS = 0.025


class Scrap(NamedTuple):
    places: Array
    """Points on its outline."""
    blank: bool


def pieces_of(scraps: Sequence[Scrap], cards: Sequence[Located], shape: CardShape) -> list[Located]:
    """A box round each piece. Scraps round one card, or that one card could cover, are one piece."""
    joined: list[tuple[Scrap, Located | None]] = []
    for scrap in scraps:
        top = _top_of(scrap, cards, shape)
        for n, (piece, other_top) in enumerate(joined):
            both = Scrap(np.concatenate([piece.places, scrap.places]), piece.blank and scrap.blank)
            if top is other_top and (top or _fits_a_card(both, shape)):
                joined[n] = both, top
                break
        else:
            joined.append((scrap, top))
    return [_boxed(piece, top, shape) for piece, top in joined]


def _top_of(scrap: Scrap, cards: Sequence[Located], shape: CardShape) -> Located | None:
    def beyond(card: Located) -> Array:
        x, y = card.own(scrap.places)
        return np.asarray(np.maximum(abs(x) - 0.5, abs(y) - shape.length / 2).clip(0))

    near = [card for card in cards if abs(card.centre - scrap.places[0]) < 1.5 * card.size]
    top = min(near, key=lambda card: float(beyond(card).mean()), default=None)
    return top if top and beyond(top).max() < STACKED_WIDTHS else None


def _least_box(scrap: Scrap) -> tuple[Sequence[float], float]:
    _, sides, degrees = cv2.minAreaRect(
        np.column_stack([scrap.places.real, scrap.places.imag]).astype(np.float32)
    )
    return sorted(sides), math.radians(degrees + 90 * (sides[0] > sides[1]))


def _fits_a_card(scrap: Scrap, shape: CardShape) -> bool:
    width, length = _least_box(scrap)[0]
    return width < ONE_CARD and length < ONE_CARD * shape.length


def _boxed(piece: Scrap, top: Located | None, shape: CardShape) -> Located:
    turn = cmath.rect(1, cmath.phase(top.across) if top else _least_box(piece)[1])
    own = piece.places / turn
    low, high = (complex(bound(own.real), bound(own.imag)) for bound in (np.min, np.max))
    size = high - low + THINNEST_WIDTHS * (1 + 1j)
    across, down = size.real * turn, 1j * size.imag * turn / shape.length
    return Located(
        None, (low + high) / 2 * turn, across, down, blank=piece.blank, beneath=top.code if top else None
    )

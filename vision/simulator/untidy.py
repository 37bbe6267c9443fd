"""What children make of a tidy row, and how much of each card then shows."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.simulator.items import Card

Untidying = Callable[[Sequence[Card], np.random.Generator], list[Card]]
"""Takes cards that lie side by side, and gives them back from the bottom up."""

_PX_PER_MM = 2
_CANVAS_MM = 220


def overlapping(cards: Sequence[Card], rng: np.random.Generator) -> list[Card]:
    """A crooked row in which each card covers about half of the last."""
    along = cmath.rect(1, math.radians(cards[0].angle_deg)) * rng.choice([1, 1, -1])
    steps = np.cumsum(rng.uniform(20, 44, len(cards)))
    offsets = (steps - steps.mean() + 1j * rng.normal(0, 10, len(cards))) * along
    return [
        _put(card, _middle(cards) + offset, cards[0].angle_deg + rng.normal(0, 17) + 180 * rng.integers(2))
        for card, offset in zip(cards, offsets.tolist(), strict=True)
    ]


def heaped(cards: Sequence[Card], rng: np.random.Generator) -> list[Card]:
    return [
        _put(card, _middle(cards) + complex(*rng.normal(0, (24, 14))), rng.uniform(0, 360)) for card in cards
    ]


def peeking(cards: Sequence[Card], rng: np.random.Generator) -> list[Card]:
    """The last card is pushed under another, and sticks out by 5 to 25 mm."""
    *row, last = cards
    cover = row[rng.integers(len(row))]
    out = cmath.rect(rng.uniform(5, 25), rng.uniform(0, 2 * math.pi))
    return [_put(last, _middle([cover]) + out, cover.angle_deg + rng.normal(0, 5)), *row]


def resized(cards: Sequence[Card], rng: np.random.Generator) -> list[Card]:
    """One card is from another printing, at 80% to 145%."""
    odd = rng.integers(len(cards))
    return [
        replace(card, width_mm=card.width_mm * rng.uniform(0.8, 1.45)) if n == odd else card
        for n, card in enumerate(cards)
    ]


def washed_out(cards: Sequence[Card], rng: np.random.Generator) -> list[Card]:
    """One card has a fifth of its ink left, or less, or none."""
    odd = rng.integers(len(cards))
    return [
        replace(card, ink=max(0, rng.uniform(-0.1, 0.2))) if n == odd else card
        for n, card in enumerate(cards)
    ]


UNTIDY: dict[str, Untidying] = {
    "overlapping": overlapping,
    "heaped": heaped,
    "peeking": peeking,
    "resized": resized,
    "washed out": washed_out,
}


def showing_mm2(card: Card, above: Sequence[Card]) -> float:
    """How much of a card those that lie on it leave in view, at full size."""
    canvas = np.zeros((_CANVAS_MM * _PX_PER_MM,) * 2, np.uint8)
    for each, value in ((card, 1), *((other, 0) for other in above)):
        centre = (each.x_mm - card.x_mm + _CANVAS_MM / 2, each.y_mm - card.y_mm + _CANVAS_MM / 2)
        size = (each.width_mm, each.width_mm * each.image.shape[0] / each.image.shape[1])
        corners = cv2.boxPoints((centre, size, each.angle_deg)) * _PX_PER_MM
        cv2.fillConvexPoly(canvas, np.rint(corners * 16).astype(np.int32), (value,), shift=4)
    return cv2.countNonZero(canvas) / _PX_PER_MM**2


def _middle(cards: Sequence[Card]) -> complex:
    return sum(complex(card.x_mm, card.y_mm) for card in cards) / len(cards)


def _put(card: Card, place: complex, angle_deg: float) -> Card:
    return replace(card, x_mm=place.real, y_mm=place.imag, angle_deg=float(angle_deg))

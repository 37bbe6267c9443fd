"""Books beside an unreadable card, which must count, or beside clutter, which must not."""

import math
from dataclasses import replace

import numpy as np

from tests.vision.cards import SHAPE, back
from tests.vision.scenes import book, in_view
from vision.simulator import Card, Glare, Hand, Paper, Pencil, Thumb
from vision.simulator.damage import DAMAGES, spoil

RUINS = (*DAMAGES, "thumbs", "glare")
CLUTTER = (
    "back",
    "hand",
    "pencil",
    "paper",
    "blank paper",
    "one code",
)


def point_on(card, x_mm, y_mm):
    """Where a point of a card, counted from its centre, lies on the table."""
    cos, sin = math.cos(math.radians(card.angle_deg)), math.sin(math.radians(card.angle_deg))
    return card.x_mm + x_mm * cos - y_mm * sin, card.y_mm + x_mm * sin + y_mm * cos


def ruined(card, how, rng):
    """The card with both codes out of action, and whatever lies over them."""
    if how == "thumbs":
        tone = int(rng.integers(5))
        return [card] + [
            Thumb(*point_on(card, 17 * s, -28 * s), card.angle_deg + 90 + 90 * s, tone=tone) for s in (1, -1)
        ]
    if how == "glare":
        return [card] + [Glare(*point_on(card, 17 * s, -29.5 * s), 32) for s in (1, -1)]
    return [replace(card, image=spoil(card.image, SHAPE, how, rng))]


def with_ruin(cards, how, rng):
    """The things to film, and the card that was ruined."""
    odd = int(rng.integers(len(cards)))
    return [*cards[:odd], *ruined(cards[odd], how, rng), *cards[odd + 1 :]], cards[odd]


def at_the_edge(studio, rng, codes):
    """A row of which the last card is half out of the frame, with its codes smudged, and that card."""
    for _ in range(200):
        cards = book(rng, codes, 0, 0)
        angle = rng.uniform(0, 2 * math.pi)
        for step in np.arange(0.05, 0.7, 0.006) * studio.condition.view_mm:
            moved = [
                replace(c, x_mm=c.x_mm + step * math.cos(angle), y_mm=c.y_mm + step * math.sin(angle))
                for c in cards
            ]
            middle = studio.outline(moved[-1]).mean(axis=0)
            if not ((middle > 0).all() and (middle < studio.condition.size).all()):
                break
        if all(in_view(studio, card) for card in moved[:-1]) and step > 0.06 * studio.condition.view_mm:
            return [*moved[:-1], *ruined(moved[-1], "smudge", rng)], moved[-1]
    raise AssertionError("No such row fits this view")


def with_clutter(cards, what, rng):
    """The things to film, with clutter touching the book but hiding no card's last code."""
    first, last = cards[0], cards[-1]
    away = math.atan2(last.y_mm - cards[-2].y_mm, last.x_mm - cards[-2].x_mm) if last is not first else 0

    def beyond(mm):
        return last.x_mm + mm * math.cos(away), last.y_mm + mm * math.sin(away)

    angle = last.angle_deg + rng.normal(0, 6)
    if what == "back":
        return [Card(back(), *beyond(rng.uniform(45, 75)), angle), *cards]
    if what == "hand":
        return [*cards, Hand(*beyond(rng.uniform(22, 45)), math.degrees(away) - 90, 5, int(rng.integers(5)))]
    if what == "pencil":
        return [*cards, Pencil(*beyond(rng.uniform(25, 50)), math.degrees(away) + 90 + rng.normal(0, 10))]
    if what == "one code":
        x, y = point_on(last, 17, -29)
        return [
            *cards,
            Glare(x, y)
            if rng.random() < 0.5
            else Thumb(x, y, last.angle_deg + 180, tone=int(rng.integers(5))),
        ]
    size = [(148, 210), (210, 297), (105, 148)][rng.integers(3)]
    return [Paper(*beyond(size[0] / 2 + rng.uniform(0, 45)), angle, size, what != "blank paper"), *cards]

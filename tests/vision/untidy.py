"""Seeded untidy and cluttered tables, and what became of each book on them."""

import cmath
import math
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from tests.vision.cards import back
from tests.vision.scenes import book, clear_of, deal, flat, row
from tests.vision.trials import worn
from vision.simulator import CONDITIONS, Card, Hand, Paper, Pencil, Studio, Thumb
from vision.simulator.untidy import UNTIDY, showing_mm2

PLAIN_MM2 = 400
DRAWN_TOPS = ("dark", "wood", "white", "white", "speckled", "checked")
STOCKS = ((0.62, 0.95, 1), (0.85, 0.78, 1), (1, 0.9, 0.72), (0.75, 0.97, 0.78))
ABOUT = ("hand", "pencil", "worksheet", "blank paper", "face-down pile", "thumb")


class Book(NamedTuple):
    kind: str
    codes: list
    plain: list
    """The codes of the cards of which enough shows that they must not be left out."""


def studios(seed, photos=(), first=0):
    """The nine conditions in turn. Half are worn, half have thrown shadows, and a fifth coloured card."""
    for number in count(first):
        rng = np.random.default_rng([seed, number])
        name = list(CONDITIONS)[number % len(CONDITIONS)]
        condition = replace(
            worn(CONDITIONS[name], rng) if rng.random() < 0.5 else CONDITIONS[name],
            shadow_mm=rng.uniform(0.4, 1.5) if rng.random() < 0.5 else 0,
            stock=STOCKS[rng.integers(len(STOCKS))] if rng.random() < 0.2 else (1, 1, 1),
        )
        tops = photos if len(photos) and rng.random() < 0.5 else DRAWN_TOPS
        top = tops[rng.integers(len(tops))]
        studio = Studio(condition, top, int(rng.integers(2**31)), takes=1)
        yield name, top if isinstance(top, str) else "photo", studio, rng


def untidy_table(studio, rng):
    """The things to film, and the books among them."""
    kinds = {}

    def lay(rng, codes, x, y):
        # A book that does not fit is tried elsewhere as the same kind, or heaps would outnumber rows.
        kind = kinds.setdefault(codes[0], list(UNTIDY)[rng.integers(len(UNTIDY))])
        return UNTIDY[kind](row(codes, x, y, rng.uniform(0, 360), rng.uniform(64, 76)), rng)

    books = deal(studio, rng, lay=lay, sizes=(3, 4, 4), margin=60)
    return flat(books), [
        Book(
            next(kinds[card.code] for card in cards if card.code in kinds),
            [card.code for card in cards],
            plainly_showing(cards, studio.condition.print_scale),
        )
        for cards in books
    ]


def plainly_showing(cards, scale=1):
    cards = [replace(card, width_mm=scale * card.width_mm) for card in cards]
    return [card.code for n, card in enumerate(cards) if showing_mm2(card, cards[n + 1 :]) >= PLAIN_MM2]


def tidy_table(studio, rng, cluttered):
    """Tidy rows. If `cluttered`, each has something up to 60 mm from its end, or a thumb on it."""

    def lay(rng, codes, x, y):
        return book(rng, codes, x, y)

    laid = deal(studio, rng, lay=lay, sizes=(3, 4, 4), margin=110 if cluttered else 48)
    under, over, books = [], [], []
    for cards in laid:
        kind = ABOUT[rng.integers(len(ABOUT))] if cluttered else "clear"
        things = _beside(cards, kind, rng) if cluttered else []
        others = [card for card in flat(laid) if card not in cards]
        if all(clear_of([_footprint(thing)], others, 10) for thing in things):
            (over if kind in ("hand", "thumb", "pencil") else under).extend(things)
            books.append(Book(kind, *[[card.code for card in cards]] * 2))
    return [*under, *flat(laid), *over], books


def _footprint(thing):
    """About the table that a thing covers."""
    if isinstance(thing, Hand):
        middle = complex(thing.x_mm, thing.y_mm) + cmath.rect(400, math.radians(thing.angle_deg + 90))
        return Paper(middle.real, middle.imag, thing.angle_deg, (130, 800))
    if isinstance(thing, Pencil | Thumb):
        return Paper(
            thing.x_mm, thing.y_mm, thing.angle_deg, (170, 9) if isinstance(thing, Pencil) else (26, 100)
        )
    return thing


def _beside(cards, kind, rng):
    last, gap, tone = cards[-1], rng.uniform(0, 60), int(rng.integers(5))
    end = complex(last.x_mm, last.y_mm)
    away = cmath.phase(end - complex(cards[-2].x_mm, cards[-2].y_mm))

    def beyond(mm, sway_deg=10):
        place = end + cmath.rect(31.5 + mm, away)
        return place.real, place.imag, math.degrees(away) + rng.normal(0, sway_deg)

    if kind == "face-down pile":
        return [Card(back(), *beyond(gap + 36 + rng.normal(0, 2), 4)) for _ in range(4)]
    if kind in ("hand", "thumb", "pencil"):
        x, y, angle = beyond(-8 if kind == "thumb" else gap)
        if kind == "pencil":
            return [Pencil(x, y, angle + 90)]
        return [(Hand if kind == "hand" else Thumb)(x, y, angle - 90, 3, tone)]
    size = [(148, 210), (210, 297)][rng.integers(2)]
    return [Paper(*beyond(gap + size[0] / 2, 5), size, kind == "worksheet")]


def fate_of(book, reading):
    """ "short" if it would be judged without a card that plainly shows, else "whole" or "held up"."""
    groups = [group for group in reading.groups if set(book.codes) & set(group.codes) and not group.held]

    def split(group):
        return any(reading.groups[other] in groups for other in group.doubtful)

    judged = [
        set(group.codes) for group in groups if group.complete and len(group.cards) > 1 and not split(group)
    ]
    if any(not codes.issuperset(book.plain) for codes in judged):
        return "short"
    return "whole" if judged else "held up"

"""Seeded tables of books, laid as children might lay them."""

import math
from dataclasses import replace

import cv2
import numpy as np

from tests.vision.cards import printed
from vision.simulator import CONDITIONS, Card

TABLES = ("dark", "wood", "white")
CLEAR_MM = 48
SMALL = replace(CONDITIONS["desk"], size=(960, 540), view_mm=560)


def codes(count, start=0):
    return list(printed())[start : start + count]


def row(codes, x=0, y=0, angle=0, pitch=68, images=None, **more):
    """Cards in a straight row about its middle. A pitch under 63 mm makes a fan."""
    images = images or printed()
    along = [(n - (len(codes) - 1) / 2) * pitch for n in range(len(codes))]
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return [
        Card(images[code], x + step * cos, y + step * sin, angle, code=code, **more)
        for code, step in zip(codes, along, strict=True)
    ]


def column(codes, x=0, y=0, angle=0, pitch=35):
    """Cards that overlap from end to end, as in patience."""
    return [replace(card, angle_deg=angle) for card in row(codes, x, y, angle + 90, pitch)]


def arc(codes, x=0, y=0, angle=0, step_deg=9, pitch=38):
    """A fan that curves, about the middle of its arc."""
    radius = pitch / math.radians(abs(step_deg))
    turns = [math.radians(angle + (n - (len(codes) - 1) / 2) * step_deg) for n in range(len(codes))]
    x, y = x - radius * math.sin(math.radians(angle)), y + radius * math.cos(math.radians(angle))
    return [
        Card(
            printed()[code],
            x + radius * math.sin(turn),
            y - radius * math.cos(turn),
            math.degrees(turn),
            code=code,
        )
        for code, turn in zip(codes, turns, strict=True)
    ]


def overlapped(rng, codes, x, y):
    """A straight fan, a curved one or a column, at any angle and spread either way."""
    angle, way = rng.uniform(0, 360), rng.choice([1, -1])
    cards = [
        row(codes, x, y, angle, way * rng.uniform(30, 42)),
        arc(codes, x, y, angle, way * rng.uniform(5, 11), 42),
        column(codes, x, y, angle, way * rng.uniform(30, 42)),
    ][rng.integers(3)]
    return [
        replace(card, x_mm=card.x_mm + rng.normal(0, 0.7), angle_deg=card.angle_deg + rng.normal(0, 1))
        for card in cards
    ]


def book(rng, codes, x, y, showing=None, images=None):
    """An untidy row or block at any angle, or a fan with `showing` millimetres of each card in view."""
    angle = rng.uniform(0, 360) if rng.random() < 0.5 else rng.normal(0, 8) + 180 * rng.integers(2)
    if showing:
        cards = row(codes, x, y, angle, showing * rng.choice([1, 1, -1]), images)
    elif len(codes) == 4 and rng.random() < 0.25:
        dx, dy = -47 * math.sin(math.radians(angle)), 47 * math.cos(math.radians(angle))
        cards = row(codes[:2], x - dx, y - dy, angle, 69, images) + row(
            codes[2:], x + dx, y + dy, angle, 69, images
        )
    else:
        cards = row(codes, x, y, angle, rng.uniform(63, 76), images)
    sway = 0.5 if showing else 1.5
    return [
        replace(
            card,
            x_mm=card.x_mm + rng.normal(0, sway),
            y_mm=card.y_mm + rng.normal(0, sway),
            angle_deg=card.angle_deg + rng.normal(0, 2 * sway) + 180 * rng.integers(2),
        )
        for card in cards
    ]


def footprint(card, margin=0):
    width, length = (card.width_mm, card.width_mm * 88 / 63) if isinstance(card, Card) else card.size_mm
    return (card.x_mm, card.y_mm), (width + margin, length + margin), card.angle_deg


def in_view(studio, card):
    outline = studio.outline(card)
    return bool((outline > 2).all() and (outline < np.array(studio.condition.size) - 2).all())


def clear_of(cards, others, margin=CLEAR_MM):
    return not any(
        cv2.rotatedRectangleIntersection(footprint(a, 2 * margin), footprint(b))[0]
        for a in cards
        for b in others
    )


def deal(studio, rng, images=None, most=9, lay=None, sizes=(2, 3, 3, 4, 4, 4), margin=CLEAR_MM):
    """As many books as fit in the studio's view, well apart. `lay` lays one, in place of `book`."""
    images = images or printed()
    codes = [str(code) for code in rng.permutation(list(images))]
    reach = studio.condition.view_mm / 2
    books = []
    for _ in range(250):
        count = int(rng.choice(sizes))
        x, y = rng.uniform(-reach, reach), rng.uniform(-0.7 * reach, 0.55 * reach)
        laying = (rng, codes[:count], x, y)
        cards = lay(*laying) if lay else book(*laying, studio.condition.showing_mm, images)
        if clear_of(cards, flat(books), margin) and all(in_view(studio, card) for card in cards):
            books.append(cards)
            codes = codes[count:]
            if len(books) == most:
                break
    return books


def flat(books):
    return [card for cards in books for card in cards]


def groups_of(reading):
    """The complete groups, as sets of codes."""
    return {frozenset(group.codes) for group in reading.groups if group.complete and not group.held}


def write_video(path, frames, rate):
    """Each frame is ten grey levels lighter than the one before."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (64, 48))
    for number in range(frames):
        writer.write(np.full((48, 64, 3), 10 * number, np.uint8))
    writer.release()
    return path


def laid(books):
    return {frozenset(card.code for card in cards) for cards in books}

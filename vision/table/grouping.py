"""Which cards lie together, measured on the table's plane."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from vision.sightings import Group, Reading, Sighting

JOINED_WIDTHS = 1 / 3
SEPARATE_WIDTHS = 2 / 3
PIECE_JOINED_WIDTHS = 1 / 2
"""Only the ink of an unread card may be seen, and its edge is then nearer than its box."""
FEWEST_IN_A_FAN = 3


def gap(one: Sighting, other: Sighting) -> float:
    """The bare table between two cards, in card widths; zero when they touch or overlap."""
    (first_clear, first), (second_clear, second) = _reach(one, other), _reach(other, one)
    return min(first, second) if first_clear or second_clear else 0.0


def group_cards(cards: Sequence[Sighting]) -> tuple[Group, ...]:
    """Group all but the markers, from the top of the table down."""
    loose = [card for card in cards if not card.apart]
    label = list(range(len(loose)))
    near, beside = [], []
    reach = SEPARATE_WIDTHS + max((math.hypot(card.width, card.length) for card in loose), default=0)
    for (i, one), (j, other) in combinations(enumerate(loose), 2):
        if math.dist(one.place, other.place) > reach:
            continue
        between = gap(one, other)
        if one.held != other.held:
            beside += [(i, j) if other.held else (j, i)] * (between < SEPARATE_WIDTHS)
        elif between <= (JOINED_WIDTHS if one.code and other.code else PIECE_JOINED_WIDTHS):
            old, new = label[j], label[i]
            label = [new if value == old else value for value in label]
        elif between < SEPARATE_WIDTHS:
            near.append((i, j))
    members: dict[int, list[Sighting]] = {}
    for i in sorted(range(len(loose)), key=lambda i: loose[i].place[::-1]):
        members.setdefault(label[i], []).append(loose[i])
    index = {value: n for n, value in enumerate(members)}
    doubts = {(index[label[i]], index[label[j]]) for i, j in near if label[i] != label[j]}
    doubts |= {(b, a) for a, b in doubts}
    read = Counter(label[i] for i, card in enumerate(loose) if card.code)
    overhung = {label[lying] for lying, held in beside if 0 < read[label[held]] < FEWEST_IN_A_FAN}
    return tuple(
        Group(
            _along_row(group),
            all(card.settled for card in group),
            tuple(sorted(b for a, b in doubts if a == n)),
            value in overhung,
        )
        for n, (value, group) in enumerate(members.items())
    )


def as_shown(reading: Reading) -> Reading:
    """A photo of cards that were held up on purpose, so that none is left out for being in a hand."""
    cards = tuple(replace(card, held=False) for card in reading.cards)
    return reading if cards == reading.cards else replace(reading, cards=cards, groups=group_cards(cards))


def _along_row(cards: list[Sighting]) -> tuple[Sighting, ...]:
    xs, ys = zip(*(card.place for card in cards), strict=True)
    axis = 0 if max(xs) - min(xs) >= max(ys) - min(ys) else 1
    return tuple(sorted(cards, key=lambda card: card.place[axis]))


def _reach(card: Sighting, other: Sighting) -> tuple[bool, float]:
    """Whether the other card lies wholly beyond one side of this one, and how near its corners come."""
    back = cmath.rect(1, -card.direction)
    centre = (complex(*other.place) - complex(*card.place)) * back
    along = cmath.rect(0.5, other.direction) * back
    across, down, side, end = along * other.width, along * 1j * other.length, card.width / 2, card.length / 2
    clear = (
        abs(centre.real) - abs(across.real) - abs(down.real) > side
        or abs(centre.imag) - abs(across.imag) - abs(down.imag) > end
    )
    corners = (centre + across + down, centre + across - down, centre - across + down, centre - across - down)
    return clear, min(math.hypot(max(abs(z.real) - side, 0), max(abs(z.imag) - end, 0)) for z in corners)

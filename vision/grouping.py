"""Which cards lie together, measured on the table's plane."""

import math
from collections.abc import Sequence
from itertools import combinations

from vision.sightings import Group, Outline, Sighting

JOINED_WIDTHS = 1 / 3
SEPARATE_WIDTHS = 2 / 3


def gap(one: Sighting, other: Sighting) -> float:
    """The bare table between two cards, in card widths; zero when they touch or overlap."""
    first, second = one.footprint, other.footprint
    if not (_clear_of(first, second) or _clear_of(second, first)):
        return 0.0
    return min(_nearest(first, second), _nearest(second, first))


def group_cards(cards: Sequence[Sighting]) -> tuple[Group, ...]:
    """Group all but the markers, from the top of the table down."""
    loose = [card for card in cards if not card.apart]
    label = list(range(len(loose)))
    near = []
    for (i, one), (j, other) in combinations(enumerate(loose), 2):
        reach = math.hypot(1, one.length) + SEPARATE_WIDTHS
        if one.held != other.held or math.dist(one.place, other.place) > reach:
            continue
        between = gap(one, other)
        if between <= JOINED_WIDTHS:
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
    return tuple(
        Group(
            _along_row(group),
            all(card.settled for card in group),
            tuple(sorted(b for a, b in doubts if a == n)),
        )
        for n, group in enumerate(members.values())
    )


def _along_row(cards: list[Sighting]) -> tuple[Sighting, ...]:
    xs, ys = zip(*(card.place for card in cards), strict=True)
    axis = 0 if max(xs) - min(xs) >= max(ys) - min(ys) else 1
    return tuple(sorted(cards, key=lambda card: card.place[axis]))


def _clear_of(first: Outline, second: Outline) -> bool:
    """Whether all of `second` lies outside one edge of `first`."""
    for k in range(4):
        (ax, ay), (bx, by) = first[k - 1], first[k]
        if all((bx - ax) * (y - ay) < (by - ay) * (x - ax) for x, y in second):
            return True
    return False


def _nearest(edges: Outline, corners: Outline) -> float:
    best = math.inf
    for k in range(4):
        (ax, ay), (bx, by) = edges[k - 1], edges[k]
        dx, dy = bx - ax, by - ay
        for x, y in corners:
            along = min(1.0, max(0.0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
            best = min(best, math.hypot(x - ax - along * dx, y - ay - along * dy))
    return best

"""Where one more card would lie among those that were read, going by how they are spaced."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from vision.codes.codebook import CardShape
from vision.table.cards import Located

OWN_PLACE_WIDTHS = 0.25
"""A card this near a known one is that card."""
ROOM_BETWEEN_WIDTHS = 0.7
LONGEST_STEP_WIDTHS = 1.8
LONGEST_SKIP_WIDTHS = 1.45
"""Between cards further apart, one that was there would be in plain view, and so is not merely supposed."""
EVEN_WIDTHS = 0.1
"""How far from its place a card of an evenly spread fan may be."""
ALIGNED_DEG = 40


class Gap(NamedTuple):
    card: Located
    skipped: bool
    """An even fan or column takes a double step here."""


def gaps(cards: Sequence[Located], shape: CardShape) -> list[Gap]:
    """The free places between two cards whose codes were seen, and then those next in their line."""
    between, beyond = [], []
    for one, other in combinations([card for card in cards if card.spots], 2):
        step = other.centre - one.centre
        if not OWN_PLACE_WIDTHS < abs(step) < LONGEST_STEP_WIDTHS:
            continue
        turn = cmath.phase((other.across / one.across) ** 2) / 2
        if abs(turn) > math.radians(ALIGNED_DEG):
            continue
        bend = cmath.rect(1, turn)
        beyond += [(other, other.moved(step * bend, turn)), (one, one.moved(-step / bend, -turn))]
        if abs(step) > ROOM_BETWEEN_WIDTHS and min(len(one.spots), len(other.spots)) < 2:
            middle = one.moved(step / 2, turn / 2)
            # A card between two lies on one of them, so it cannot hide a code of each.
            if not (middle.hides_a_code_of(one, shape) and middle.hides_a_code_of(other, shape)):
                between.append((middle, (one, other) if abs(step) < LONGEST_SKIP_WIDTHS else ()))
    found: list[Gap] = []
    taken = [card.centre for card in cards]
    for place, sides in (*between, *((far, ()) for _, far in beyond)):
        if all(abs(place.centre - centre) > OWN_PLACE_WIDTHS for centre in taken):
            taken.append(place.centre)
            # Only a step onwards from one of its own two neighbours shows that the fan is even.
            onwards = (far for last, far in beyond if any(last is side for side in sides))
            even = any(abs(place.centre - far.centre) < EVEN_WIDTHS for far in onwards)
            found.append(Gap(place, even))
    return found

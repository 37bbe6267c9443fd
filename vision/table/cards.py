"""From codes to the cards that bear them."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from vision.codes.cascade import Spot, warps_of
from vision.codes.codebook import CardShape, Codebook
from vision.codes.pyramid import warp_of
from vision.images import Array
from vision.sightings import Outline, Sighting
from vision.table.plane import HELD_MAGNIFICATION, Plane

TWIN_WIDTHS = 0.3
"""How far a card's second code may lie from where the first one puts it."""
UNREAD_TWIN_WIDTHS = 0.1
FLAT_SKEW = 0.06
"""A card that looks less skewed than this is taken to lie flat, and the rest put down to error."""
BESIDE_MAGNIFICATION = 1.09
ALONE_MAGNIFICATION = 1.2
"""How much larger than the cards beside it a hand of cards must look, and one card alone."""
NEIGHBOUR_GAP_WIDTHS = 0.4


@dataclass(frozen=True, eq=False)
class Located:
    """A card on the plane, whose points are complex numbers of card widths."""

    code: str | None
    centre: complex
    across: complex
    """One card width along its top edge, as it appears."""
    down: complex
    """One card width down its side."""
    spots: tuple[Spot, ...] = ()
    """Its codes. The first, if any, is at its top right."""
    held: bool = False

    @property
    def size(self) -> float:
        """How much larger it looks than a card lying on the table."""
        return math.sqrt(abs((self.across.conjugate() * self.down).imag))

    @property
    def misfit(self) -> float:
        """How far it is from lying flat on the plane, as a share of its size."""
        return max(abs(self.size - 1), _skew(self.across, self.down))

    @property
    def quarter_turn(self) -> complex:
        return _right_angle(self.across, self.down)

    def at(self, own: Array) -> Array:
        """The places of points given in card widths from its centre."""
        return np.asarray(self.centre + own[..., 0] * self.across + own[..., 1] * self.down)

    def own(self, places: Array) -> tuple[Array, Array]:
        """The inverse of `at`, as x and y."""
        area = (self.across.conjugate() * self.down).imag
        offset = np.conj(places - self.centre)
        return (offset * self.down).imag / area, -(offset * self.across).imag / area

    def apart(self, other: "Located") -> float:
        """About how far a corner moves from one pose to the other, in card widths. Half a turn is no move."""
        return abs(self.centre - other.centre) + 0.4 * abs(cmath.phase((self.across / other.across) ** 2))

    def covers(self, places: Array, shape: CardShape, margin: float = 0) -> Array:
        x, y = self.own(places)
        return np.asarray((abs(x) < 0.5 + margin) & (abs(y) < shape.length / 2 + margin))

    def hides_a_code_of(self, other: "Located", shape: CardShape) -> bool:
        """Whether, laid on the other card, it would cover a code that was seen there."""
        codes = np.outer((1, -1), shape.code_centre)[: len(other.spots)]
        return bool(self.covers(other.at(codes), shape).any())

    def moved(self, step: complex, radians: float = 0) -> "Located":
        """An unread card that lies as this one would if it were slid and turned."""
        turn = cmath.rect(1, radians)
        return Located(None, self.centre + step, self.across * turn, self.down * turn)


def locate(spots: Sequence[Spot], plane: Plane, shape: CardShape, may_be_held: bool) -> list[Located]:
    """One card for each code, or for each pair of codes that lie as a card's two do."""
    spots = sorted(spots, key=lambda spot: spot.text is None)
    if not spots:
        return []
    warps = warps_of(spots)
    arms = 10.0 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    tips = plane.places(arms @ warps[:, :, :2].transpose(0, 2, 1) + warps[:, None, :, 2])
    middles = tips.mean(axis=1).tolist()
    acrosses = ((tips[:, 0] - tips[:, 1]) / (20 * shape.module)).tolist()
    downs = ((tips[:, 2] - tips[:, 3]) / (20 * shape.module)).tolist()
    x, y = shape.code_centre
    axes = [_squared_up(across, down) for across, down in zip(acrosses, downs, strict=True)]
    centres = [middle - x * across - y * down for middle, (across, down) in zip(middles, axes, strict=True)]

    cards, taken = [], set()
    for n, spot in enumerate(spots):
        if n in taken:
            continue
        (across, down), centre, own = axes[n], centres[n], [spot]
        for m in range(n + 1, len(spots)):
            text = spots[m].text
            reach = UNREAD_TWIN_WIDTHS if text is None else TWIN_WIDTHS
            if m in taken or text not in (None, spot.text) or abs(centres[m] - centre) > reach * abs(across):
                continue
            if abs(axes[m][0] + across) < 0.5 * abs(across):
                taken.add(m)
                own.append(spots[m])
                across, down = _squared_up((acrosses[n] - acrosses[m]) / 2, (downs[n] - downs[m]) / 2)
                # The line between the two codes is much longer than either, so it sets size and direction.
                mend = (middles[n] - middles[m]) / 2 / (x * across + y * down)
                across, down, centre = across * mend, down * mend, (middles[n] + middles[m]) / 2
                break
        cards.append(Located(spot.text, centre, across, down, tuple(own)))
    return _with_held(cards, shape) if may_be_held else cards


def neighbours(card: Located, cards: Sequence[Located], shape: CardShape) -> list[Located]:
    """The cards near enough to be in one hand or one book with it."""
    reach = shape.length + NEIGHBOUR_GAP_WIDTHS
    return [other for other in cards if abs(other.centre - card.centre) < reach]


def _with_held(cards: list[Located], shape: CardShape) -> list[Located]:
    """A card is held when it looks larger both than the plane says and than the cards lying beside it, so
    that no error in the plane can lift the odd card out of a book."""
    lifted = [card for card in cards if card.size > HELD_MAGNIFICATION]

    def level_with_a_neighbour(card: Located) -> bool:
        near = [other for other in neighbours(card, cards, shape) if other.centre != card.centre]
        step = BESIDE_MAGNIFICATION if any(other in lifted for other in near) else ALONE_MAGNIFICATION
        return any(other not in lifted and card.size < step * other.size for other in near)

    while level := list(filter(level_with_a_neighbour, lifted)):
        lifted = [card for card in lifted if card not in level]
    return [replace(card, held=True) if card in lifted else card for card in cards]


def code_warps(cards: Sequence[Located], plane: Plane, shape: CardShape) -> Array:
    """Where the two codes of each card should be."""
    corners = np.array(shape.code_centre) + np.sign(shape.corners) * shape.module
    quads = (plane.pixels(card.at(side * corners)) for card in cards for side in (1, -1))
    return np.array([warp_of(quad, 2) for quad in quads]).reshape(-1, 2, 3)


def sightings_of(
    cards: Sequence[Located], plane: Plane, shape: CardShape, codebook: Codebook, shrink: int
) -> list[Sighting]:
    """`shrink` is how many of the frame's pixels each of the plane's spans."""
    if not cards:
        return []
    outlines = np.round(
        shrink * plane.pixels(np.array([card.at(shape.corners) for card in cards])), 1
    ).tolist()
    return [
        Sighting(
            code=card.code,
            known=card.code in codebook,
            outline=cast(Outline, tuple(map(tuple, outline))),
            place=(card.centre.real, card.centre.imag),
            direction=(cmath.phase(card.across) + math.pi / 2) % math.pi - math.pi / 2,
            length=shape.length,
            apart=card.code in codebook.apart,
            held=card.held,
        )
        for card, outline in zip(cards, outlines, strict=True)
    ]


def _right_angle(across: complex, down: complex) -> complex:
    """The quarter turn from across to down, which a mirror reverses."""
    return 1j if (across.conjugate() * down).imag > 0 else -1j


def _skew(across: complex, down: complex) -> float:
    other = down / _right_angle(across, down)
    return abs(across - other) / abs(across + other)


def _squared_up(across: complex, down: complex) -> tuple[complex, complex]:
    if _skew(across, down) > FLAT_SKEW / 2:
        return across, down
    turn = _right_angle(across, down)
    mean = (across + down / turn) / 2
    return mean, mean * turn

"""Know a card by the label in its free corners: the set's symbol and letter, and the deck's name.

Every card of a deck bears much the same label, so the cards that were read show what it looks like in this
very picture. A strip of card that is wide enough for a code shows a label too, however the cards overlap.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.anatomy import BLOWN_OUT, CLOSE_PX_PER_WIDTH, DIMMEST, FAINT_INK
from vision.codes.codebook import CardShape
from vision.gaps import OWN_PLACE_WIDTHS
from vision.images import Array, square
from vision.table.cards import Located
from vision.table.overhead import PX_PER_WIDTH, Overhead

LABEL_PX = (26, 13)
LABEL_FROM_CORNER_WIDTHS = (0.22, 0.325)
"""The middle of the label, from the card's top left corner."""
MOST_SAMPLES = 6
ALIKE = 0.62
"""The correlation above which two corners of read cards both show a label."""
HINTED = 0.55
WORTH_TURNING = 0.62
"""Correlations with the usual label at which a place is worth a closer look, and one at other angles."""
LABELLED = 0.75
UNLABELLED = 0.55
"""Scores, which correlate fine detail alone: any short line of writing has a label's rough shape. Writing,
grain and codes seldom pass 0.7, and most labels pass 0.85."""
LABELLED_SHARE = 0.78
LABELLED_IN_NOISE = 0.58
"""Noise lowers every score, so this share of what the read cards' labels reach will do, down to this."""
LEGIBLE = 0.85
CONTRASTS = (0.4, 1.3)
"""The least and the most that a label's ink may be, against those that were read."""
TURN_DEG = 5
MOST_TURNS = 3
LABEL_REACH_WIDTHS = 0.2
LEAST_INK_PX = 5
PALEST_INK = 0.5
"""As a share of the darkest ink in the read cards' labels."""


class Fit(NamedTuple):
    score: float
    card: Located


class Labels:
    """Compares places in one view with the labels of the cards that were read in it."""

    def __init__(
        self, view: Overhead, cards: Sequence[Located], shape: CardShape, paper_white: float
    ) -> None:
        self._view, self._shape, self._white = view, shape, paper_white
        self._read = [card for card in cards if card.spots]
        self._offset = (LABEL_FROM_CORNER_WIDTHS[0] - 0.5, LABEL_FROM_CORNER_WIDTHS[1] - shape.length / 2)

    def _place(self, card: Located) -> complex:
        """The middle of its top label."""
        return card.centre + self._offset[0] * card.across + self._offset[1] * card.down

    @cached_property
    def _clarity(self) -> float:
        """What a true label scores in this picture."""
        if self._usual is None:
            return 0
        return float(np.median([_likeness(ink, self._usual) for ink in self._alike]))

    @property
    def legible(self) -> bool:
        """Whether labels show so plainly in this picture that the lack of one means something."""
        return len(self._alike) > 2 and self._clarity > LEGIBLE

    def convinces(self, fit: Fit) -> bool:
        return fit.score > LABELLED_IN_NOISE and fit.score > min(LABELLED, LABELLED_SHARE * self._clarity)

    def dazzled(self, guess: Located) -> bool:
        """Whether glare lies where either of its labels would be."""
        parts = (self._view.grey[self._part(self._place(end))] for end in _ends(guess))
        return any(2 * np.count_nonzero(part >= BLOWN_OUT) > part.size for part in parts)

    def _part(self, place: complex, reach_widths: float = LABEL_REACH_WIDTHS) -> tuple[slice, slice]:
        """The part of the view about a place. It is empty beyond the view."""
        point, reach = complex(self._view.point(np.array(place))), reach_widths * PX_PER_WIDTH
        rows, columns = (
            slice(max(0, int(at - reach)), max(0, int(at + reach))) for at in (point.imag, point.real)
        )
        return rows, columns

    @cached_property
    def _least_ink(self) -> float:
        """In the measure of the view's strokes. A bold face or a code may stray into some of the samples."""
        ends = [end for card in self._read[:MOST_SAMPLES] for end in _ends(card)]
        parts = [self._part(self._place(end), LABEL_REACH_WIDTHS / 2) for end in ends]
        inks = sorted(int(self._view.strokes[part].max(initial=0)) for part in parts)
        return max(FAINT_INK, PALEST_INK * inks[len(inks) // 4]) if inks else 255

    def _may_show(self, guess: Located, reach_widths: float) -> bool:
        """Whether there is ink as strong as a label's about its place, which is quick to tell."""
        part = self._part(self._place(guess), max(LABEL_REACH_WIDTHS, reach_widths * 0.7))
        inked = (self._view.strokes[part] > self._least_ink) & (
            self._view.ground[part] > DIMMEST * self._white
        )
        return bool(np.count_nonzero(inked) >= LEAST_INK_PX)

    def best(self, guess: Located, reach_widths: float, cards: Sequence[Located]) -> Fit:
        """The likeliest card about where the guess lies that is none of `cards`."""
        return max((self._search(end, reach_widths, cards) for end in _ends(guess)), key=_score)

    def around(self, place: complex, like: Located, reach_widths: float, cards: Sequence[Located]) -> Fit:
        """The likeliest card that has a label about this place, and points much as `like` does."""
        return max(
            (self._search(self._at(place, end), reach_widths, cards) for end in _ends(like)), key=_score
        )

    def _at(self, place: complex, card: Located) -> Located:
        return card.moved(place - self._place(card))

    def _search(self, guess: Located, reach_widths: float, cards: Sequence[Located]) -> Fit:
        if not self._may_show(guess, reach_widths):
            return Fit(0, guess)
        best = self._fit(guess, reach_widths, cards)
        for way in (1, -1):
            for _ in range(MOST_TURNS if best.score > WORTH_TURNING else 0):
                turned = best.card.moved(0, way * math.radians(TURN_DEG))
                fit = self._fit(self._at(self._place(best.card), turned), 0.05, cards)
                if fit.score <= best.score:
                    break
                best = fit
        if self._usual is None or best.score < HINTED:
            return Fit(0, guess)
        return Fit(_likeness(self._ink(best.card, 0), self._usual), best.card)

    @cached_property
    def _alike(self) -> Array:
        """The largest set of like labels. The rest are covered."""
        samples = sorted(self._read, key=lambda card: -len(card.spots))[:MOST_SAMPLES]
        inks = np.array([self._ink(end, 0) for card in samples for end in _ends(card)])
        if not len(inks):
            return inks
        units = (inks - inks.mean(axis=(1, 2), keepdims=True)).reshape(len(inks), -1)
        units /= np.maximum(np.linalg.norm(units, axis=1, keepdims=True), 1e-6)
        likeness = units @ units.T
        commonest = np.where(likeness > ALIKE, likeness, 0).sum(axis=1).argmax()
        return np.asarray(inks[likeness[commonest] > ALIKE])

    @cached_property
    def _usual(self) -> Array | None:
        return self._alike.mean(axis=0) if len(self._alike) > 1 else None

    @cached_property
    def _contrast(self) -> float:
        return float(np.median(self._alike.std(axis=(1, 2))))

    def _ink(self, card: Located, reach_px: int) -> Array:
        """Darkness as a share of the paper's brightness, over the top label and this far around it."""
        rim = 4
        size = (LABEL_PX[0] + 2 * (reach_px + rim), LABEL_PX[1] + 2 * (reach_px + rim))
        window = replace(card, centre=self._place(card))
        grey = cv2.GaussianBlur(self._view.picture(window, size, CLOSE_PX_PER_WIDTH), (5, 5), 0.8)
        paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(2 * rim + 1))
        return np.asarray(1 - grey / np.maximum(paper, 1).astype(np.float32))[rim:-rim, rim:-rim]

    def _fit(self, guess: Located, reach_widths: float, cards: Sequence[Located]) -> Fit:
        if (usual := self._usual) is None:
            return Fit(0, guess)
        reach = round(reach_widths * CLOSE_PX_PER_WIDTH)
        ink = self._ink(guess, reach)
        scores = cv2.matchTemplate(ink, usual, cv2.TM_CCOEFF_NORMED)
        for _ in range(4):
            _, score, _, (x, y) = cv2.minMaxLoc(scores)
            if score < HINTED:
                break
            card = replace(guess, centre=complex(guess.at((np.array([x, y]) - reach) / CLOSE_PX_PER_WIDTH)))
            contrast = ink[y : y + LABEL_PX[1], x : x + LABEL_PX[0]].std() / self._contrast
            if CONTRASTS[0] < contrast < CONTRASTS[1] and self._could_lie(card, cards):
                return Fit(score, card)
            cv2.circle(scores, (x, y), 4, (0,), -1)
        return Fit(0, guess)

    def _could_lie(self, card: Located, cards: Sequence[Located]) -> bool:
        """A card whose label shows within another's outline lies on it, and must leave it its codes."""
        label = np.array(self._place(card))
        return not any(
            abs(card.centre - other.centre) < OWN_PLACE_WIDTHS
            or (other.covers(label, self._shape) and card.hides_a_code_of(other, self._shape))
            for other in cards
            if abs(card.centre - other.centre) < 2
        )


def _ends(card: Located) -> Iterator[Located]:
    yield card
    yield replace(card, across=-card.across, down=-card.down)


def _likeness(one: Array, other: Array) -> float:
    fine, other_fine = (ink - cv2.GaussianBlur(ink, (0, 0), 2) for ink in (one, other))
    return float(cv2.matchTemplate(fine, other_fine, cv2.TM_CCOEFF_NORMED)[0, 0])


def _score(fit: Fit) -> float:
    return fit.score

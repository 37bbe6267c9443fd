"""Find face-up cards whose codes cannot even be seen: smudged, covered, blanked or out of the frame.

Ink on paper that no read card accounts for starts a search for the card-shaped thing that bears it.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np

from vision.anatomy import Looks, examine, zones_of
from vision.codes.codebook import CardShape
from vision.face_up import FRAMED, WHOLLY_IN_VIEW, is_face_up, is_printed_paper
from vision.fans import hidden_cover
from vision.gaps import gaps
from vision.images import Array, Image
from vision.labels import UNLABELLED, Labels
from vision.poses import TIPPED, Poses, in_line, parallel
from vision.seeds import Seeds, find_seeds
from vision.table.cards import Located
from vision.table.overhead import Overhead

MOST_SEARCHES = 40
MOST_VAIN_SEARCHES = 5
MOST_HASTY_SEARCHES = 2
MOST_TIPPED_SEARCHES = 3
UNEVEN = 0.03
"""In the measure of `Located.misfit`."""
SPLAYED_DEG = 7
BESIDE_WIDTHS = 1.7
OVERLAPPING_WIDTHS = 1.05
DOUBLE_STEP_WIDTHS = (0.5, 1.5)
"""Between the centres of two cards of a fan that has a third between them."""
SEED_SPACING_WIDTHS = 0.5
SAME_CARD_WIDTHS = 0.2
GAP_REACH_WIDTHS = 0.3
POSE_REACH_WIDTHS = 0.45
SEED_REACH_WIDTHS = 0.55
"""How far a label may lie from where a gap, a guessed outline or a seed puts it."""
WELL_LIT = 0.65
"""As a share of the brightness of the read cards' paper."""
OPEN_TO_VIEW = 0.8
SPILT_INK = 0.03
"""Shares of a card's area, and of the paper around it."""


class Unread:
    """Searches one view, given the cards already located in it."""

    def __init__(
        self,
        view: Overhead,
        cards: Sequence[Located],
        shape: CardShape,
        paper_white: float,
        markers: Container[str | None],
    ) -> None:
        self._view, self._shape, self._white = view, shape, paper_white
        self._zones = zones_of(shape)
        self._cards = list(cards)
        self._visible = view.uncovered(cards, shape)
        self._tipped_searches = 0
        self._found: list[Located] = []
        # Markers bear no label, and would teach a wrong one.
        self._labels = Labels(view, [card for card in cards if card.code not in markers], shape, paper_white)
        self._fill_gaps()
        for card in cards:
            if (cover := hidden_cover(view, card, self._cards, shape)) is not None:
                self._visible |= cover.mask
                guesses = [cover.card] if cover.card else filter(self._is_card, self._between(card))
                if (guess := next(iter(guesses), None)) is not None:
                    self._add(guess)

    def find(self, wanted: Image, hasty: bool) -> list[Located]:
        """`wanted` masks where searches may start. If `hasty`, only the likeliest few are made."""
        seeds = self._nearest_first(find_seeds(self._view, self._visible & wanted, self._white))
        for search in range(MOST_SEARCHES):
            if search - len(self._found) >= MOST_VAIN_SEARCHES:
                # This is a busy table. Only a card beside another can change a verdict, so keep to those.
                seeds = seeds[self._distances(seeds) < BESIDE_WIDTHS]
            if not len(seeds) or (hasty and search - len(self._found) >= MOST_HASTY_SEARCHES):
                break
            card = self._card_at(complex(seeds[0]))
            if card is None:
                seeds = seeds[abs(seeds - seeds[0]) > SEED_SPACING_WIDTHS]
                continue
            self._add(card)
            seeds = seeds[1:][~card.covers(seeds[1:], self._shape, 0.1)]
        return self._found

    def _fill_gaps(self) -> None:
        """Look for a label wherever one more card would fit. A double step in an even fan needs less."""
        labels = self._labels
        for gap, skipped in gaps(self._cards, self._shape):
            fit = labels.best(gap, GAP_REACH_WIDTHS, self._cards)
            if labels.convinces(fit):
                self._add(fit.card)
            elif skipped and (fit.score > UNLABELLED or not labels.legible or labels.dazzled(gap)):
                self._add(gap)

    def _between(self, card: Located) -> list[Located]:
        """Where a card would lie in an even fan, between this one and a neighbour, over its second code."""
        twin = card.at(-np.array(self._shape.code_centre))
        least, most = DOUBLE_STEP_WIDTHS
        near = [
            other for other in parallel(card, self._cards) if least < abs(other.centre - card.centre) < most
        ]
        middles = [
            replace(card, code=None, spots=(), centre=(card.centre + other.centre) / 2) for other in near
        ]
        return [middle for middle in middles if middle.covers(twin, self._shape)]

    def _add(self, card: Located) -> None:
        self._found.append(card)
        self._cards.append(card)
        self._visible &= self._view.uncovered([card], self._shape, 0.05)

    @cached_property
    def _frames_show(self) -> bool:
        """Taken to be so unless cards that lie whole in the view say otherwise."""
        whole = [card for card in self._cards if len(card.spots) == 2][:4]
        looks = (examine(self._view, card, self._view.in_frame, self._zones) for card in whole)
        framings = [look.framing for look in looks if look is not None and look.in_view > WHOLLY_IN_VIEW]
        return not framings or 2 * sum(framing > FRAMED for framing in framings) >= len(framings)

    def _nearest_first(self, seeds: Seeds) -> Array:
        beside = self._distances(seeds.places) < BESIDE_WIDTHS
        order = np.lexsort((-seeds.promise, ~beside))
        return np.asarray(seeds.places[order[(beside | seeds.bright)[order]]])

    def _distances(self, seeds: Array) -> Array:
        """From each seed to the nearest card's centre."""
        centres = np.array([card.centre for card in self._cards], np.complex128)
        return np.asarray(abs(seeds[:, None] - centres).min(axis=1, initial=99))

    def _card_at(self, seed: complex) -> Located | None:
        if (labelled := self._labelled_near(seed)) is not None:
            return labelled
        poses = Poses(self._view, self._visible, self._cards, self._shape)
        flat = poses.near(seed)
        card = next(filter(self._is_card, flat), None)
        if card is None and self._tipped_searches < MOST_TIPPED_SEARCHES and self._uneven(seed):
            self._tipped_searches += 1
            tipped = poses.near(seed, TIPPED)
            card = next(filter(self._is_card, tipped), None) or next(
                filter(self._is_fanned, tipped + flat), None
            )
        return card

    def _labelled_near(self, seed: complex) -> Located | None:
        """A card that lies about as its neighbour does, with a label near the seed."""
        beside = min(self._cards, key=lambda card: abs(card.centre - seed), default=None)
        if beside is None or abs(beside.centre - seed) > BESIDE_WIDTHS:
            return None
        fit = self._labels.around(seed, beside, SEED_REACH_WIDTHS, self._cards)
        return fit.card if self._labels.convinces(fit) else None

    def _uneven(self, seed: complex) -> bool:
        """Whether the cards here are splayed in a hand or badly curled, so that no two share a plane."""
        near = [card for card in self._cards if abs(card.centre - seed) < 2 * BESIDE_WIDTHS]
        pairs = (
            pair
            for pair in combinations(near, 2)
            if abs(pair[0].centre - pair[1].centre) < OVERLAPPING_WIDTHS
        )
        splayed = any(not parallel(one, [other], SPLAYED_DEG) for one, other in pairs)
        return self._view.close_up and (splayed or sum(card.misfit > UNEVEN for card in near) > len(near) / 2)

    def _is_fanned(self, card: Located) -> bool:
        if (
            not SAME_CARD_WIDTHS
            < min(abs(other.centre - card.centre) for other in self._cards)
            < OVERLAPPING_WIDTHS
        ):
            return False
        looks = examine(self._view, card, self._visible, self._zones)
        return looks is not None and is_printed_paper(looks, self._white)

    def _is_card(self, card: Located) -> bool:
        if any(card.apart(other) < SAME_CARD_WIDTHS for other in self._cards):
            return False
        looks = examine(self._view, card, self._visible, self._zones)
        lined = in_line(card, self._cards, self._shape)
        if looks is None or not is_face_up(looks, self._white, lined, lambda: self._frames_show):
            return False
        return not self._is_clutter(card, looks, lined)

    def _is_clutter(self, card: Located, looks: Looks, lined: bool) -> bool:
        """A note or a back can pass for a card, but lies in full view with neither frame nor label."""
        open_to_view = looks.in_view > OPEN_TO_VIEW and looks.white > WELL_LIT * self._white
        # Something card-shaped that continues a row may be a card that is ruined from end to end.
        misplaced = not lined or looks.surround_ink > SPILT_INK
        if not (open_to_view and misplaced and looks.framing < FRAMED and self._labels.legible):
            return False
        return self._labels.best(card, POSE_REACH_WIDTHS, self._cards).score < UNLABELLED

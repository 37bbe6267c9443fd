"""Read a table from one picture."""

from collections import Counter

import numpy as np

from vision.cards import locate, sightings_of
from vision.cascade import find_codes
from vision.codebook import CardShape, Codebook
from vision.grouping import group_cards
from vision.images import Image, to_grey
from vision.plane import fit_plane
from vision.pyramid import Pyramid
from vision.sightings import Reading


class Reader:
    """Holds nothing between pictures, so threads may share one."""

    def __init__(self, shape: CardShape, codebook: Codebook) -> None:
        self.shape = shape
        self.codebook = codebook

    def read(self, image: Image, quick: bool = False) -> Reading:
        """`quick` does without zbar, which needs a process of its own."""
        grey = to_grey(image)
        size = (grey.shape[1], grey.shape[0])
        spots = find_codes(Pyramid(grey), self.codebook, (max(18, max(size) / 80), min(size) / 1.2))
        foreign = tuple(spot.text for spot in spots if spot.foreign and spot.text is not None)
        ours = [spot for spot in spots if not spot.foreign]
        if not ours:
            return Reading(foreign=foreign, size=size)
        plane = fit_plane(np.array([spot.warp for spot in ours]), self.shape.module, size)
        cards = sightings_of(locate(ours, plane, self.shape, True), plane, self.shape, self.codebook)
        counts = Counter(card.code for card in cards if card.code is not None)
        return Reading(
            tuple(cards), group_cards(cards), tuple(c for c, n in counts.items() if n > 1), foreign, size=size
        )

"""Read a table from one picture."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from vision.codes.aligning import landmarks
from vision.codes.cascade import Spot, find_codes, ours_and_foreign, with_codes_at, with_last_opinions
from vision.codes.codebook import CardShape, Codebook
from vision.codes.matching import model_for
from vision.codes.pyramid import Pyramid
from vision.errors import VisionError
from vision.images import Image, Rect, halved, to_grey
from vision.sightings import Reading, Sighting
from vision.table.cards import code_warps, locate, sightings_of
from vision.table.grouping import group_cards
from vision.table.plane import Plane, fit_plane
from vision.table.survey import Survey, Surveyor, paper_white, trusted_warps

MOST_PIXELS = 9_000_000
"""Larger photos are halved until they fit; a code is then still 35 pixels wide across 1.2 m of table."""
LONGEST_SIDE_PX = 30_000
"""OpenCV cannot remap a picture with a side of 32,767 or more."""
SMALLEST_CODE_PX = 18
MOST_CODES_ACROSS = 90
SMALLEST_FRAME_PX = 32


class Reader:
    """Holds nothing between pictures, so threads may share one."""

    def __init__(self, shape: CardShape, codebook: Codebook) -> None:
        self.shape = shape
        self.codebook = codebook

    def warm(self) -> None:
        """Do now the half second of set-up that the first frames would otherwise wait for."""
        landmarks()
        _ = model_for(self.codebook).unusual

    def read(self, image: Image, quick: bool = False) -> Reading:
        """`quick` does without zbar, which needs a process of its own."""
        grey, shrink = working_grey(image)
        size = (image.shape[1], image.shape[0])
        if min(grey.shape) < SMALLEST_FRAME_PX:
            return Reading(size=size)
        pyramid, working = Pyramid(grey), (grey.shape[1], grey.shape[0])
        spots = find_codes(pyramid, self.codebook, code_sides(working))
        plane, found = self._survey(pyramid, spots, working)
        codeless = [card for card in found.cards if not card.spots]
        if plane is not None and codeless:
            # A code that touches a thumb, a shadow or the next card makes no clean square, but may match.
            named = with_codes_at(pyramid, self.codebook, spots, code_warps(codeless, plane, self.shape))
            if named != spots:
                spots = named
                plane, found = self._survey(pyramid, spots, working)
        unread = [spot for card in found.cards if card.code is None for spot in card.spots]
        if unread and not quick and (named := with_last_opinions(pyramid, spots, unread)) != spots:
            plane, found = self._survey(pyramid, named, working)
        cards = [] if plane is None else sightings_of(found.cards, plane, self.shape, self.codebook, shrink)
        return reading_of(cards, found.foreign, found.face_down, size)

    def _survey(
        self, pyramid: Pyramid, spots: list[Spot], size: tuple[int, int]
    ) -> tuple[Plane | None, Survey]:
        ours, foreign = ours_and_foreign(spots)
        if not ours:
            return None, Survey([], foreign, [])
        plane = fit_plane(trusted_warps(ours, self.codebook), self.shape.module, size)
        cards = locate(ours, plane, self.shape, may_be_held=True)
        surveyor = Surveyor(pyramid, plane, self.shape, self.codebook)
        return plane, surveyor.survey(cards, foreign, Rect.of(pyramid.grey), paper_white(pyramid, ours))


def working_grey(image: Image) -> tuple[Image, int]:
    """The grey frame to work on, and how many of the image's pixels each of its own spans."""
    if image.dtype != np.uint8 or image.shape[2:] not in ((), (3,), (4,)) or image.ndim < 2 or not image.size:
        raise VisionError("A frame must be an array of 8-bit grey or colour pixels.")
    grey, shrink = to_grey(image), 1
    while grey.size > MOST_PIXELS or max(grey.shape) > LONGEST_SIDE_PX:
        grey, shrink = (halved(grey) if min(grey.shape) > 1 else grey[:1, :1]), 2 * shrink
    return grey, shrink


def code_sides(size: tuple[int, int]) -> tuple[float, float]:
    """The smallest and largest codes worth looking for in a frame, in pixels."""
    return max(SMALLEST_CODE_PX, max(size) / MOST_CODES_ACROSS), min(size) / 1.2


def reading_of(
    cards: Sequence[Sighting], foreign: Sequence[Spot], face_down: Sequence[complex], size: tuple[int, int]
) -> Reading:
    counts = Counter(card.code for card in cards if card.visible)
    return Reading(
        cards=tuple(cards),
        groups=group_cards(cards),
        duplicates=tuple(code for code, count in counts.items() if code is not None and count > 1),
        foreign=tuple(dict.fromkeys(spot.text for spot in foreign if spot.text is not None)),
        face_down=tuple((place.real, place.imag) for place in face_down),
        size=size,
    )

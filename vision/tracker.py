"""Follow cards through video."""

from dataclasses import replace

import cv2

from vision.grouping import group_cards
from vision.images import Image, to_grey
from vision.reader import Reader
from vision.sightings import Reading


class Tracker:
    def __init__(self, reader: Reader, fixed: bool = True) -> None:
        self._reader, self._fixed = reader, fixed
        self._small: Image | None = None
        self._reading = Reading()
        self._since: dict[str | None, tuple[int, float]] = {}
        self._count = 0

    def update(self, frame: Image, seconds: float) -> Reading:
        small = cv2.resize(to_grey(frame), (160, 90), interpolation=cv2.INTER_AREA)
        if self._small is None or cv2.absdiff(small, self._small).max() > 14:
            self._small, self._reading = small, self._reader.read(frame, quick=True)
        self._count += 100
        self._since = {
            card.code: self._since.get(card.code, (self._count + n, seconds))
            for n, card in enumerate(self._reading.cards)
        }
        cards = tuple(
            replace(
                card,
                track=track,
                arrived=since,
                settled=seconds - since > 0.29,
                held=card.held and self._fixed,
            )
            for card in self._reading.cards
            for track, since in [self._since[card.code]]
        )
        return replace(self._reading, cards=cards, groups=group_cards(cards))

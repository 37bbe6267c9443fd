"""Cards of the last round that still lie on the table when the next is dealt."""

import math
from dataclasses import replace

from assistant.decks.codes import MARKERS
from assistant.referee.memory import PICKED_UP_SECONDS
from vision.sightings import Point, Reading
from vision.table.grouping import group_cards

CAMERA_OFF_SECONDS = 5.0
SAME_PLACE_WIDTHS = 0.5


class Leftovers:
    """Keeps them from the referee until they have been picked up."""

    def __init__(self) -> None:
        self._places: dict[str, Point] = {}
        self._seconds = -math.inf
        self._last_seen: dict[str, float] = {}

    def deal(self) -> None:
        self._last_seen = dict.fromkeys(self._places, self._seconds)

    def without(self, reading: Reading, seconds: float) -> Reading:
        """Give it every frame."""
        places = {card.code: card.place for card in reading.cards if card.code and card.code not in MARKERS}
        was_off = seconds - self._seconds > CAMERA_OFF_SECONDS
        for code, last_seen in list(self._last_seen.items()):
            if was_off:
                # It may have been dealt and played meanwhile, unless it lies just where it did.
                before, now = self._places.get(code), places.get(code)
                stays = before is not None and now is not None and math.dist(before, now) < SAME_PLACE_WIDTHS
            else:
                stays = code in places or seconds - last_seen < PICKED_UP_SECONDS
            if not stays:
                del self._last_seen[code]
            elif code in places:
                self._last_seen[code] = seconds
        self._places, self._seconds = places, seconds
        if self._last_seen.keys().isdisjoint(places):
            return reading
        cards = tuple(card for card in reading.cards if card.code not in self._last_seen)
        return replace(reading, cards=cards, groups=group_cards(cards))

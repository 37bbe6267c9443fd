"""In Concentration, a pair that was won unseen can turn up later, when its owner counts their cards."""

import math

from assistant.games.dealing import PAIR
from assistant.referee.look import Look
from assistant.referee.scene import Cards
from vision.sightings import Point

# The last pair needs no thought, so a pause before it suggests that the table is bare already.
LAST_PAIR_SECONDS = 4.0
MOVED_WIDTHS = 1.5


class Winnings:
    def __init__(self) -> None:
        self.being_counted = False
        """The table has seemed bare, or cards that were won have come back into view."""
        self._paused = False
        self._places: dict[str | None, Point] = {}
        self._vouched = False
        """A card of this turn lies where it has been seen before."""

    def notice(self, look: Look, face_up: int, left: int) -> None:
        empty = not face_up and not look.reading.face_down
        self._paused |= empty and left <= PAIR and look.waited("last pair", LAST_PAIR_SECONDS)

    def may_hold(self, turned: Cards, first: bool) -> bool:
        """Whether cards that have just been turned may have come from someone's winnings, not the table."""
        known = [card for card in turned if card.code in self._places]
        moved = any(math.dist(card.place, self._places[card.code]) > MOVED_WIDTHS for card in known)
        self._places.update((card.code, card.place) for card in turned)
        self._vouched = bool(known) or (self._vouched and not first)
        whole = not first or len(turned) == PAIR
        return self.being_counted or moved or (self._paused and whole and not self._vouched)

"""What the face-down cards say about a game of Concentration. The camera may make out only some, or none."""

from assistant.games.dealing import PAIR
from assistant.referee.look import Look

FEWEST_DEALT = 3
DEALING_PAUSE_SECONDS = 10.0
BARE_SECONDS = 4.0
IDLE_SECONDS = 15.0
LONG_IDLE_SECONDS = 45.0
FEW_PAIRS = 3


class Backs:
    def __init__(self) -> None:
        self._at_first: int | None = None
        self._most = 0
        self._show = False
        """The camera has made out nearly all of them, so a table with none in view is bare."""

    def being_dealt(self, look: Look, face_up: int, cards: int) -> bool:
        """Whether they have been growing in number, and are not yet all there."""
        backs = len(look.reading.face_down)
        self._at_first = backs if self._at_first is None else self._at_first
        self._most = max(self._most, backs)
        if self._most - self._at_first < FEWEST_DEALT or max(self._most, backs + face_up) >= cards:
            return False
        return not look.waited(("dealt", self._most), DEALING_PAUSE_SECONDS)

    def cleared(self, look: Look, face_up: int, left: int) -> bool:
        """Whether the table seems bare, though some pairs are still to be counted."""
        backs = len(look.reading.face_down)
        self._show |= backs > PAIR and backs >= left - PAIR
        last = look.round.last
        if (self._show and backs) or face_up or last is None or look.round.blank:
            return False
        # Some backs cannot be told from the table, and then only a long pause hints that it is bare.
        if left > PAIR * FEW_PAIRS:
            seconds = IDLE_SECONDS if self._show else LONG_IDLE_SECONDS
        else:
            seconds = BARE_SECONDS if self._show or left <= 0 else IDLE_SECONDS
        return look.waited(("bare", last.sequence), seconds)

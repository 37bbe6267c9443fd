"""Pig: the four cards behind each signal."""

from assistant.catalogue import Catalogue
from assistant.games.books import Books
from assistant.games.dealing import FULL_BOOK
from assistant.games.round import Round
from assistant.referee.laying import LayingReferee
from assistant.referee.look import Look
from assistant.referee.scene import codes_of
from vision.sightings import Sighting

GATHERED_SECONDS = 1.0


class PigReferee(LayingReferee):
    """After a signal everyone throws their cards in, so nothing counts until the table has been cleared."""

    fewest = most = FULL_BOOK

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        super().__init__(round_, catalogue)
        self._cleared_after = 0

    def books(self, look: Look) -> Books:
        return Books()

    def follow(self, look: Look) -> None:
        round_ = look.round
        signal = next((event.sequence for event in reversed(round_.events) if event.kind == "lay"), 0)
        if signal > self._cleared_after:
            bare = all(len(codes_of(group.cards)) < 2 for group in look.groups)
            if look.still or (bare and look.waited("cleared", GATHERED_SECONDS)):
                self._cleared_after = signal
        if signal > self._cleared_after or round_.finished or round_.state.signal:
            return
        logged = round_.last
        for group in self.laid_groups(look):
            if look.round.last is logged:
                self.follow_group(look, group)

    def split(self, look: Look, loose: list[Sighting]) -> list[Sighting]:
        return loose

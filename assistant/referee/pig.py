"""Pig: the four cards behind each signal."""

from assistant.catalogue import Catalogue
from assistant.games.books import Books
from assistant.games.dealing import FULL_BOOK
from assistant.games.events import Event
from assistant.games.round import Round
from assistant.referee.laying import LayingReferee
from assistant.referee.look import Look
from vision.sightings import Sighting

GATHERED_SECONDS = 1.0


class PigReferee(LayingReferee):
    """After a signal everyone throws their cards in, so nothing counts until the table has been cleared."""

    fewest = most = FULL_BOOK

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        super().__init__(round_, catalogue)
        self._cleared: Event | None = None

    def books(self, look: Look) -> Books:
        return Books()

    def follow(self, look: Look) -> None:
        round_ = look.round
        signal = next((event for event in reversed(round_.events) if event.kind == "lay"), None)
        if signal and signal is not self._cleared:
            bare = look.in_view.isdisjoint(signal.cards) and all(len(g.codes) < 2 for g in look.groups)
            if not look.still and not (bare and look.waited("cleared", GATHERED_SECONDS)):
                return
            self._cleared = signal
        if round_.finished or round_.state.signal:
            return
        logged = round_.last
        for group in self.laid_groups(look):
            if look.round.last is logged:
                self.follow_group(look, group)

    def split(self, look: Look, loose: list[Sighting]) -> list[Sighting]:
        return loose

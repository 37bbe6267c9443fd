"""Telling a card that has just been turned up from one that was there before."""

from collections.abc import Iterable

from assistant.referee.look import Look
from vision.sightings import Sighting

# Children keep a finger on the card they have turned. One that is read and stays put need not settle.
STAYED_SECONDS = 0.55


class Flips:
    """Knows the cards that have been logged and not yet taken away, even if their flip was undone."""

    def __init__(self, gone_seconds: float, piled: bool = True) -> None:
        """Unless cards are `piled`, one that shows again in its old place has been turned up again."""
        self._piled = piled
        self.lying: set[str] = set()
        self._gone_seconds = gone_seconds
        self._read = 0

    def new(self, look: Look) -> list[Sighting]:
        """The cards that have come to rest and have not been logged, earliest first."""
        events = look.round.events[self._read :]
        logged = {code for event in events if event.kind == "flip" for code in event.cards}
        # When a round is taken up from its log, most of its flips are long gone.
        self.lying |= logged if self._read else logged & look.in_view
        self._read += len(events)
        self.lying -= {
            code for code in self.lying - look.in_view if look.waited(("gone", code), self._gone_seconds)
        }
        fresh = (card for card in played(look, self._piled) if card.code not in self.lying)
        return in_order(c for c in fresh if c.settled or look.waited((c.code, c.arrived), STAYED_SECONDS))


def played(look: Look, piled: bool = True) -> list[Sighting]:
    """The table's own cards that someone has put where they are. One that was merely uncovered is not."""
    return [
        card
        for card in look.cards
        if card.visible and not (piled and card.uncovered) and look.ours(card.code)
    ]


def in_order(cards: Iterable[Sighting]) -> list[Sighting]:
    return sorted(cards, key=lambda card: card.arrived or 0)


def point_out_illegible(look: Look) -> None:
    """Give a hint for each card on its own that cannot be read, or is not this table's."""
    unplayed = not any(event.cards for event in look.round.standing)
    first = (look.cards[0].code or "") if unplayed and len(look.cards) == 1 else ""
    if look.catalogue.holds(first) and not look.ours(first):
        # With a second card of that set, the table takes it up.
        look.hint(f"That card is from set {first[-1]}. Turn another, so I can tell which set you have.")
        return
    for group in look.groups:
        for card in group.cards:
            if card.settled and not look.ours(card.code) and (card.code or len(group.cards) == 1):
                look.hint(look.fault_in([card]).text if card.code else "I can't see that card. Lay it flat.")

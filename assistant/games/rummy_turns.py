"""Following Rummy turn by turn: whose go it is, and how many cards are where."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from assistant.games.events import Setup
from assistant.games.game import left_of, put

HAND_SIZE = 7


@dataclass(frozen=True)
class Turns:
    seat: int
    hands: tuple[int, ...]
    draw_pile: int
    discards: tuple[str | None, ...] = (None,)
    """From the bottom up. None is a card that was not seen."""
    reshuffles_left: int = 0
    began_at: float = 0
    drew: Literal["nothing", "unseen", "pile", "discard"] = "nothing"
    """A draw is seldom seen, so it is `unseen` until the turn shows where the card came from."""
    owes: bool = False
    """The discard was taken and has not been laid."""
    taken: str | None = None
    books_laid: tuple[int, ...] = ()
    cards_added: int = 0
    claimed_falsely: bool = False

    @classmethod
    def dealt(cls, setup: Setup) -> Turns:
        hands = (HAND_SIZE,) * len(setup.players)
        draw_pile = max(sum(setup.book_sizes) - sum(hands) - 1, 0)
        return cls(left_of(setup.dealer, setup), hands, draw_pile, (None,), int(setup.options["reshuffle"]))

    @property
    def hand(self) -> int:
        return self.hands[self.seat]

    @property
    def top(self) -> str | None:
        return self.discards[-1] if self.discards else None

    @property
    def last_chance(self) -> bool:
        """The draw pile is gone: the player uses the top discard, or the round ends."""
        return not self.draw_pile and self.drew == "nothing"

    def gaining(self, cards: int, seat: int | None = None) -> Turns:
        seat = self.seat if seat is None else seat
        return replace(self, hands=put(self.hands, seat, max(self.hands[seat] + cards, 0)))

    def drawn(self, cards: tuple[str, ...] = ()) -> Turns:
        """Make sure that the turn's card is in the hand. The `cards` being laid may show its source."""
        if self.drew in ("nothing", "unseen") and (self.top in cards or self.last_chance):
            return self.took()
        if self.drew != "nothing":
            return self
        return replace(self.gaining(1), draw_pile=self.draw_pile - 1, drew="unseen")

    def took(self) -> Turns:
        if not self.discards:
            return self
        turns = replace(self, draw_pile=self.draw_pile + 1) if self.drew == "unseen" else self.gaining(1)
        return replace(turns, discards=self.discards[:-1], drew="discard", owes=True, taken=self.top)

    def put_back(self) -> Turns:
        if not self.owes:
            return self
        discards = (*self.discards, self.taken)
        return replace(self.gaining(-1), discards=discards, drew="nothing", owes=False, taken=None)

    def laying(self, cards: tuple[str, ...]) -> Turns:
        paid = self.taken is None or self.taken in cards
        return replace(self.gaining(-len(cards)), owes=self.owes and not paid)

    def discarding(self, card: str | None, at: float, setup: Setup) -> Turns:
        turns = self.drawn()
        discards = (*turns.discards, card) if turns.hand else turns.discards
        draw_pile, reshuffles_left = turns.draw_pile, turns.reshuffles_left
        if not draw_pile and reshuffles_left and len(discards) > 1:
            draw_pile, discards, reshuffles_left = len(discards) - 1, discards[-1:], reshuffles_left - 1
        hands = turns.gaining(-1).hands
        return Turns(left_of(self.seat, setup), hands, draw_pile, discards, reshuffles_left, at)

    def skipping_to(self, seat: int, at: float, setup: Setup) -> Turns:
        """Catch up on turns that went unseen. Each was a draw and a discard."""
        turns = self
        while turns.seat != seat:
            turns = turns.discarding(None, at, setup)
        return turns

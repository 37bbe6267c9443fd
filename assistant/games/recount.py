"""Once the camera is known to have missed something, only the cards themselves can say who won."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.games.events import Event, Move, Setup
from assistant.games.game import noting, put, seat_of
from assistant.games.summary import Question, how_many_cards


@dataclass(frozen=True)
class Recount:
    """Everyone counts when play stops. Until then the camera's score is only a guide."""

    counts: tuple[int | None, ...]
    begun: bool = False
    repeated: bool = False

    @classmethod
    def due(cls, setup: Setup, begun: bool = False) -> Recount:
        return cls((None,) * len(setup.players), begun)

    @property
    def done(self) -> bool:
        return None not in self.counts

    def after(self, event: Event, setup: Setup) -> Recount:
        """Counts that do not add up are taken again. If they are still short, a card is on the floor."""
        counts = put(self.counts, seat_of(event.player, setup), event.details["cards"])
        total = sum(count or 0 for count in counts)
        short = total < event.details["expected"] and not self.repeated
        if None not in counts and (short or total > sum(setup.book_sizes)):
            return replace(Recount.due(setup, begun=True), repeated=True)
        return replace(self, counts=counts, begun=True)

    def scores(self, followed: Sequence[int]) -> tuple[int, ...]:
        return tuple(a if b is None else b for a, b in zip(followed, self.counts, strict=True))

    def questions(self, setup: Setup) -> tuple[Question, ...]:
        asked = [player for player, count in zip(setup.players, self.counts, strict=True) if count is None]
        again = self.repeated and len(asked) == len(setup.players)
        lead = "Those did not add up, so count again. " * again
        return tuple(replace(each, text=lead + each.text) for each in map(how_many_cards, asked))


def as_recount(count: Move, expected: int) -> Move:
    """Marks a count as part of the recount, in which the players should have so many cards between them."""
    return noting(count, expected=expected)


def after_count(recount: Recount | None, count: Event, setup: Setup) -> Recount:
    """The move that called for the recount may have been undone since."""
    return (recount or Recount.due(setup)).after(count, setup)


def is_recount(event: Event) -> bool:
    return event.kind == "count" and "expected" in event.details

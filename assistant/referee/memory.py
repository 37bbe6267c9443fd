"""What the camera must not do again while the same cards still lie on the table."""

import math
from collections.abc import Collection, Iterable

from assistant.games.books import fresh_cards
from assistant.games.events import Event
from assistant.games.round import Round
from assistant.games.summary import FALSE_VERDICTS

# Cards that are out of view for this long have been picked up, and count afresh when they come back.
PICKED_UP_SECONDS = 2.0


class Memory:
    """Read from the log, so that a restart forgets nothing."""

    def __init__(self) -> None:
        self._read = 0
        self._asked: dict[str, Event] = {}
        self._undone: dict[int, Event] = {}
        self._false: dict[int, Event] = {}
        self._dismissed: dict[int, Event] = {}
        self._missed_since: dict[str, float] = {}

    def catch_up(self, round_: Round) -> None:
        for event in round_.events[self._read :]:
            if event.kind in ("undo", "overrule"):
                self._changed(round_.events[event.details["sequence"] - 1], event)
            elif event.kind == "ask":
                self._asked[event.details["key"]] = event
            elif event.kind == "dismiss" and event.source != "camera":
                self._dismissed[event.sequence] = self._asked[event.details["key"]]
            elif event.verdict in FALSE_VERDICTS:
                self._false[event.sequence] = event
        self._read = len(round_.events)

    def _changed(self, event: Event, change: Event) -> None:
        self._false.pop(event.sequence, None)
        self._dismissed.pop(event.sequence, None)
        if change.kind == "undo" and event.cards:
            self._undone[event.sequence] = event
        elif change.kind == "overrule" and not change.details["match"]:
            self._false[event.sequence] = event

    def notice(self, in_view: Collection[str], seconds: float) -> float:
        """Forget the moves whose cards have been picked up. Returns when more may have been."""
        stores = (self._undone, self._false, self._dismissed)
        watched = {code for kept in stores for event in kept.values() for code in fresh_cards(event)}
        self._missed_since = {
            code: self._missed_since.get(code, seconds) for code in watched if code not in in_view
        }
        gone = {code for code, since in self._missed_since.items() if seconds >= since + PICKED_UP_SECONDS}
        for kept in stores:
            for sequence, event in list(kept.items()):
                if gone.intersection(fresh_cards(event)):
                    del kept[sequence]
        waiting = (since for code, since in self._missed_since.items() if code not in gone)
        return min(waiting, default=math.inf) + PICKED_UP_SECONDS

    def forget_undone(self) -> None:
        self._undone.clear()

    def dismissed(self, key: str) -> bool:
        """Whether somebody has waved this question away."""
        return any(event.details["key"] == key for event in self._dismissed.values())

    def undone(self, kind: str, cards: Iterable[str]) -> bool:
        """Whether a move of this kind was undone, and all its cards are among these."""
        among = set(cards)
        return any(e.kind == kind and among.issuperset(fresh_cards(e)) for e in self._undone.values())

    def part_of_false(self, cards: Iterable[str]) -> bool:
        among = set(cards)
        return any(among < set(event.cards) for event in self._false.values())

    def found_false(self, cards: Iterable[str]) -> bool:
        """Whether these cards are, or hold, a claim that has been found false."""
        among = set(cards)
        return any(among.issuperset(event.cards) for event in self._false.values())

"""What the rules ask about cards. To the rules themselves a card is only its code."""

from collections.abc import Sequence
from typing import Protocol

from assistant.maths.verdicts import Judgement


class Comparison(Protocol):
    @property
    def order(self) -> int | None:
        """1 if the first card is higher, -1 if the second is, 0 if they are equal, None if unsure."""

    @property
    def reason(self) -> str: ...


class Umpire(Protocol):
    def holds(self, code: str) -> bool:
        """Whether this is a card of the round's deck, in any set, or the Old Maid."""

    def judge(self, codes: Sequence[str]) -> Judgement: ...

    def compare(self, first: str, second: str, x: int) -> Comparison:
        """Order two cards' values, with every letter standing for x."""

    def in_words(self, code: str) -> bool:
        """Whether the card's face has any words on it."""

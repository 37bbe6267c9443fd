"""What can be wrong with a deck, and the changes that put it right."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from assistant.decks.model import Deck


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Mend:
    """One click's change. Books and cards are counted from 0, as in `Deck.rows`."""

    label: str
    rows: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """Each book that changes, with the cards it should hold. A book left with none is removed."""
    assume: str = ""
    """The name of an assumption to make."""


@dataclass(frozen=True)
class Problem:
    severity: Severity
    row: int | None
    """As numbered in the file, from 1; None when it concerns the whole deck."""
    message: str
    card: int | None = None
    """The place among its book's cards, from 0."""
    mends: tuple[Mend, ...] = ()


@dataclass(frozen=True)
class DeckFile:
    """A deck as it was read, with whatever was doubtful in the reading."""

    deck: Deck
    row_numbers: tuple[int, ...]
    """The file's row for each book."""
    problems: tuple[Problem, ...] = ()


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity is Severity.ERROR]

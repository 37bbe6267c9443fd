"""What a generator is, and the notation that generators share."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from assistant.maths.verdicts import NO_ASSUMPTIONS, Assumptions


class Book(NamedTuple):
    value: Hashable
    """Equal for two books of a topic exactly when they mean the same."""
    cards: list[str]
    """The first is always dealt, with three of the rest."""


Family = Iterator[Book]


@dataclass(frozen=True)
class Topic:
    id: str
    title: str
    grade: str
    family: Callable[[Random, int], Family]
    """Makes a few books that are near misses of each other, at a level from 0 to 2."""
    assumptions: Assumptions = NO_ASSUMPTIONS


def terms(*parts: tuple[int, str]) -> str:
    """A sum as it is written by hand: (2, "x"), (-1, "y"), (0, "") is 2x - y."""
    text = ""
    for count, name in parts:
        if count:
            sign = (" - " if text else "-") if count < 0 else (" + " if text else "")
            text += sign + (name if abs(count) == 1 and name else f"{abs(count)}{name}")
    return text or "0"


def linear(slope: int, constant: int) -> str:
    return terms((slope, "x"), (constant, ""))


def bracketed(number: int) -> str:
    return f"({number})" if number < 0 else str(number)

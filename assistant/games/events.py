"""What a round's log holds. These fields are stored, so they may be added to but never changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from assistant.maths.verdicts import Verdict

EVENT_VERSION = 1

Source = Literal["camera", "tap", "teacher", "clock"]


@dataclass(frozen=True)
class Setup:
    """All that the rules know before the first event."""

    game: str
    players: tuple[str, ...]
    """Each seat's animal, in the order of play. Who sits there is kept apart, so the log holds no names."""
    book_sizes: tuple[int, ...]
    """How many cards of each book are in play."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Every option's value, defaults too, so that a later default rewrites no old score."""
    dealer: int = 0
    sets: tuple[str, ...] = ("A",)


@dataclass(frozen=True)
class Move:
    """What a player or the camera says happened. The rules refuse it, or make it an event."""

    kind: str
    player: str | None = None
    cards: tuple[str, ...] = ()
    """Card codes."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else this kind needs, as JSON values."""
    source: Source = "tap"


def undoing(sequence: int, source: Source = "tap") -> Move:
    return Move("undo", details={"sequence": sequence}, source=source)


@dataclass(frozen=True)
class Event:
    """An accepted move with the verdict it was given. Replaying a log never asks the judge again."""

    sequence: int
    """Its place in the round's log, from 1."""
    at: float
    """Seconds since 1970."""
    kind: str
    player: str | None = None
    cards: tuple[str, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    source: Source = "tap"
    verdict: Verdict | None = None
    reason: str = ""
    mistake: str | None = None
    version: int = EVENT_VERSION

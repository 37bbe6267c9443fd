"""The choices made when a round is set up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.english import listed
from assistant.games.refusals import Refusal

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Switch:
    id: str
    label: str
    help: str = ""
    offered: bool = False
    """Shown at set-up without being asked for."""
    default: bool = False

    def accept(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Refusal(f"“{self.label}” is either on or off.")
        return value


@dataclass(frozen=True)
class Alternative:
    id: str
    label: str
    help: str = ""


@dataclass(frozen=True)
class Choice:
    id: str
    label: str
    alternatives: tuple[Alternative, ...]
    """The first is the default."""
    help: str = ""
    offered: bool = True

    @property
    def default(self) -> str:
        return self.alternatives[0].id

    def accept(self, value: object) -> str:
        ids = [alternative.id for alternative in self.alternatives]
        if not isinstance(value, str) or value not in ids:
            raise Refusal(f"For “{self.label}”, choose one of {listed(ids)}.")
        return value


@dataclass(frozen=True)
class Number:
    id: str
    label: str
    least: int
    most: int
    default: int
    help: str = ""
    offered: bool = False

    def accept(self, value: object) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise Refusal(f"“{self.label}” must be a whole number from {self.least} to {self.most}.")
        return value


@dataclass(frozen=True)
class Word:
    id: str
    label: str
    longest: int
    default: str
    help: str = ""
    offered: bool = True

    def accept(self, value: object) -> str:
        word = value.strip().upper() if isinstance(value, str) else ""
        if not word.isalpha() or len(word) > self.longest:
            raise Refusal(f"“{self.label}” must be one word of up to {self.longest} letters.")
        return word


Option = Switch | Choice | Number | Word

LONGEST_ROUND_MINUTES = 180
TIMER = Number("minutes", "Round timer, in minutes", 0, LONGEST_ROUND_MINUTES, 0, "0 means no timer.")
NOT_YET = Switch(
    "not_yet", "Say only “not yet” at first", "The players think again, then ask for the reason."
)


def complete(options: Sequence[Option], chosen: Options) -> dict[str, Any]:
    """Every option's value: checked where it was chosen, and the default where it was not."""
    known = [option.id for option in options]
    for key in chosen:
        if key not in known:
            raise Refusal(f"This game has no option “{key}”. It has {listed(known)}.")
    return {option.id: option.accept(chosen.get(option.id, option.default)) for option in options}

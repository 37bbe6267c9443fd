"""What the referee says when it cannot tell."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from assistant.games.events import Move
from assistant.games.summary import Answer
from assistant.games.words import name


@dataclass(frozen=True)
class Hint:
    """Something that would help the camera. It is no verdict, and holds nothing up."""

    text: str
    cards: tuple[str, ...] = ()


@dataclass(frozen=True)
class Doubt:
    """A question for the players. It goes in the log, where it holds back the winner."""

    topic: str
    text: str
    cards: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    no: str = "Leave it out"
    """The label of the answer that changes nothing."""
    no_picture: str = ""

    @property
    def key(self) -> str:
        return " ".join([self.topic, *sorted(self.cards)])

    @property
    def move(self) -> Move:
        answers = (*self.answers, Answer(self.no, dismissal(self.key), self.no_picture))
        stored = [
            {
                "label": answer.label,
                "picture": answer.picture,
                "kind": answer.move.kind,
                "player": answer.move.player,
                "cards": list(answer.move.cards),
                "details": dict(answer.move.details),
            }
            for answer in answers
        ]
        return Move(
            "ask", None, self.cards, {"key": self.key, "text": self.text, "answers": stored}, "camera"
        )


WHOSE = "whose"
"""The topic of a question that outlasts its cards, which may be put away before anyone taps."""


def dismissal(key: str) -> Move:
    return Move("dismiss", details={"key": key})


def topic_of(key: str) -> str:
    return key.partition(" ")[0]


def each_player(move: Move, players: Iterable[str], label: Callable[[str], str] = name) -> tuple[Answer, ...]:
    return tuple(Answer(label(player), replace(move, player=player)) for player in players)

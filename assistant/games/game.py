"""What each game's file provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from assistant.decks.codes import ANIMALS, SETS
from assistant.english import counted
from assistant.games.dealing import DeckFacts, Preparation
from assistant.games.events import Event, Move, Setup
from assistant.games.layout import Spot
from assistant.games.moves import Shape
from assistant.games.options import Option, Options, complete
from assistant.games.refusals import Refusal, Unseen
from assistant.games.summary import Summary
from assistant.games.umpire import Umpire
from assistant.maths.verdicts import Judgement, Verdict

State = TypeVar("State")
Item = TypeVar("Item")


@dataclass(frozen=True)
class Context:
    """What a rule may consult besides the state."""

    setup: Setup
    umpire: Umpire
    at: float
    stopped: bool
    """The round was ended early, or its time ran out."""

    def judge(self, cards: Sequence[str]) -> Judgement:
        judgement = self.umpire.judge(cards)
        if judgement.verdict is Verdict.INCOMPLETE:
            raise Unseen("I can't see all of those cards. Spread them out and try again.")
        return judgement


@dataclass(frozen=True)
class Ruling:
    """A move that the rules accept, with whatever they worked out about it."""

    move: Move
    judgement: Judgement | None = None


@dataclass(frozen=True)
class Countdown:
    since: float
    seconds: float
    kind: str
    """The kind of event that it ends in."""


@dataclass(frozen=True)
class Sheet:
    """The words of a one-page rules sheet."""

    aim: str
    set_up: tuple[str, ...]
    play: tuple[str, ...]
    winning: tuple[str, ...]
    camera: str
    variations: tuple[str, ...] = ()


class Game(ABC, Generic[State]):
    id: ClassVar[str]
    title: ClassVar[str]
    fewest_players: ClassVar[int] = 2
    most_players: ClassVar[int] = len(ANIMALS)
    usual_players: ClassVar[int] = 4
    usual_deck: ClassVar[str]
    unit: ClassVar[str]
    """What a score counts, in the singular."""
    options: ClassVar[tuple[Option, ...]]
    sheet: ClassVar[Sheet]
    moves: ClassVar[Mapping[str, Shape]]
    waits_for_teacher: ClassVar[bool] = False
    """Whether what happens next hangs on each verdict, so that an unsure one holds up play."""
    ranks_cards: ClassVar[bool] = False
    """Whether a verdict says whose card is higher, in the event's `winner`."""

    @abstractmethod
    def choose_cards(self, deck: DeckFacts, players: int, options: Options) -> Preparation:
        """Refuses a deck that will not do."""

    @abstractmethod
    def layout(self, players: Sequence[str]) -> tuple[Spot, ...]: ...

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    @abstractmethod
    def rule(self, state: State, move: Move, context: Context) -> Ruling:
        """Accept a well-formed move, or refuse it."""

    @abstractmethod
    def apply(self, state: State, event: Event, setup: Setup) -> State:
        """Follow an accepted event.

        Old logs must always replay, so this enforces no rule. It refuses only what real cards
        cannot do, which is how a change to an earlier event is found to clash with a later one.
        """

    @abstractmethod
    def finished(self, state: State) -> bool: ...

    @abstractmethod
    def summarise(self, state: State, setup: Setup, stopped: bool) -> Summary:
        """The round adds the claims, and withholds the winners while a question is open."""

    def countdown(self, state: State) -> Countdown | None:
        return None

    def counts_needed(self, players: int) -> int:
        """How many players' counts settle a round that was played away from the screen, if any can."""
        return 0

    def is_claim(self, event: Event) -> bool:
        return event.verdict is not None

    def prepare(self, deck: DeckFacts, players: int, options: Options | None = None) -> Preparation:
        """What to take out and how to deal. Refuses a deck, a choice or a number that will not do."""
        if not self.fewest_players <= players <= self.most_players:
            span = f"{self.fewest_players} to " if self.fewest_players < self.most_players else ""
            raise Refusal(f"{self.title} is for {span}{self.most_players} players, not {players}.")
        return self.choose_cards(deck, players, complete(self.options, options or {}))

    def objection(self, deck: DeckFacts, players: int | None = None) -> str | None:
        """Why the deck will not do for so many players, or for even the fewest."""
        try:
            self.prepare(deck, players or self.fewest_players)
        except Refusal as refusal:
            return str(refusal)
        return None

    def set_up(
        self,
        deck: DeckFacts,
        players: Sequence[str],
        options: Options | None = None,
        dealer: int | None = None,
        sets: Sequence[str] | None = None,
    ) -> Setup:
        """Check a teacher's choices. Unless told, the last seat deals, so that the first seat starts."""
        if any(player not in ANIMALS for player in players) or len(set(players)) < len(players):
            raise Refusal(f"Give each player a different animal: {', '.join(ANIMALS)}.")
        preparation = self.prepare(deck, len(players), options)
        letters = tuple(SETS[: preparation.sets] if sets is None else sets)
        if any(letter not in set(SETS) for letter in letters):
            raise Refusal("A set is named by the one letter or digit printed in its cards' corners.")
        if len(set(letters)) < preparation.sets:
            needed = counted(preparation.sets, "set")
            raise Refusal(f"{self.title} for {len(players)} needs {needed} of cards. Give each one's letter.")
        if dealer is not None and dealer not in range(len(players)):
            raise Refusal("The dealer must be one of the players.")
        return Setup(
            self.id,
            tuple(players),
            preparation.book_sizes,
            complete(self.options, options or {}),
            len(players) - 1 if dealer is None else dealer,
            tuple(dict.fromkeys(letters)),
        )


def seat_of(player: str | None, setup: Setup) -> int:
    return setup.players.index(player or "")


def left_of(seat: int, setup: Setup) -> int:
    return (seat + 1) % len(setup.players)


def deal_all(setup: Setup) -> tuple[int, ...]:
    """Each seat's share when every card is dealt, one at a time from the dealer's left."""
    count = len(setup.players)
    share, spare = divmod(sum(setup.book_sizes), count)
    return tuple(share + ((seat - setup.dealer - 1) % count < spare) for seat in range(count))


def put(items: tuple[Item, ...], place: int, item: Item) -> tuple[Item, ...]:
    return (*items[:place], item, *items[place + 1 :])


def best(setup: Setup, scores: Sequence[Any]) -> tuple[str, ...]:
    """The players with the highest score. Ties are shared."""
    highest = max(scores)
    return tuple(player for player, score in zip(setup.players, scores, strict=True) if score == highest)


def noting(move: Move, **details: Any) -> Move:
    return replace(move, details={**move.details, **details})

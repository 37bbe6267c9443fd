"""A round of any game. Undo, overrule, timers and ending early live here, so they work alike in all."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from assistant.games import asking
from assistant.games.books import fresh_cards
from assistant.games.events import EVENT_VERSION, Event, Move, Setup, undoing
from assistant.games.game import Context, Game, Ruling, noting
from assistant.games.history import Step, follow
from assistant.games.moves import Shape, check_move
from assistant.games.options import LONGEST_ROUND_MINUTES
from assistant.games.refusals import ENDED, Refusal
from assistant.games.registry import game_named
from assistant.games.summary import OPEN_VERDICTS, Answer, Claim, Question, Summary, how_many_cards
from assistant.games.umpire import Umpire
from assistant.games.words import name
from assistant.maths.verdicts import Verdict

# Two children may buzz on the same sight of the page, and neither tap is stale.
RACING_KINDS = frozenset({"call"})

_NO_PLAY = frozenset({"start", "end", "timer", "time", "ask", "dismiss"})
_SHARED_MOVES = {
    "start": Shape(),
    "end": Shape(),
    "ask": Shape(late=True),
    "dismiss": Shape(needs={"key": "text"}, late=True),
    "timer": Shape(needs={"seconds": "number"}),
    "undo": Shape(takes={"sequence": "number"}, late=True),
    "allow": Shape(needs={"sequence": "number"}, late=True),
    "overrule": Shape(needs={"sequence": "number", "match": "switch"}, takes={"winner": "player"}, late=True),
}


@dataclass(frozen=True)
class Round:
    setup: Setup
    events: tuple[Event, ...]
    """The whole log. It only ever grows: an undo is one more event."""
    _head: Step = field(compare=False, repr=False)
    _undone_at: float = field(default=0, compare=False, repr=False)
    _timed_out: int = field(default=0, compare=False, repr=False)
    """The sequence number of the last event that said time was up."""

    @classmethod
    def replay(cls, setup: Setup, events: Iterable[Event] = ()) -> Round:
        round_ = cls(setup, (), Step(game_named(setup.game).start(setup)))
        for event in events:
            known = event.kind in round_.game.moves or event.kind in _SHARED_MOVES or event.kind == "time"
            if event.version > EVENT_VERSION or not known:
                raise Refusal("This round was played with a newer cardtable. Update the program to open it.")
            round_ = round_._after(event)
        return round_

    @property
    def game(self) -> Game[Any]:
        return game_named(self.setup.game)

    @property
    def state(self) -> Any:
        """The game's own state, of the class in its file."""
        return self._head.state

    @property
    def started(self) -> bool:
        return self._head.started_at is not None

    @property
    def played(self) -> bool:
        """Whether any move with a card stands."""
        return any(event.cards for event in self.standing if not asking.is_aside(event))

    @property
    def blank(self) -> bool:
        """Whether nothing stands but the clock's starting and stopping, and questions."""
        return all(event.kind in _NO_PLAY for event in self.standing)

    @property
    def finished(self) -> bool:
        """Play has stopped. `summary.over` says whether the result is settled too."""
        return self._head.stopped or self.game.finished(self.state)

    @property
    def last(self) -> Event | None:
        """The event that an undo would take back. The camera's own questions are passed over."""
        events = (step.event for step in self._head.backwards() if step.event)
        return next((event for event in events if not asking.is_aside(event)), None)

    @property
    def asked(self) -> tuple[Event, ...]:
        """The camera's questions that are still open."""
        return self._head.asked

    @property
    def played_past(self) -> tuple[Event, ...]:
        """Those of them that the children have left unanswered, and played on."""
        last = None if self.finished else self.last
        return tuple(ask for ask in self.asked if last and last.sequence > ask.sequence)

    @cached_property
    def standing(self) -> tuple[Event, ...]:
        """The events that have not been undone, with the teacher's verdicts in place of the judge's."""
        return tuple(step.event for step in self._head.backwards() if step.event)[::-1]

    @cached_property
    def summary(self) -> Summary:
        game, head = self.game, self._head
        summary = game.summarise(self.state, self.setup, head.stopped)
        layers = {
            card: layer for book in summary.books for card, layer in zip(book.cards, book.layers, strict=True)
        }
        claims = (_claim(e, layers) for e in self.standing if e.verdict and e.player and game.is_claim(e))
        summary = replace(summary, claims=tuple(claims))
        if self.finished:
            summary = self._if_unseen(replace(summary, finished=True, turn=None))
        else:
            summary = replace(summary, winners=(), losers=(), outcome="")
        return summary.asking(
            [
                *map(self._for_teacher, head.unsure),
                *map(_query, head.queried),
                *map(asking.question, head.asked),
            ]
        )

    @property
    def ends_at(self) -> float | None:
        """When the round's timer runs out. Undoing "time is up" plays on without that timer."""
        timer, started_at = self._head.timer, self._head.started_at
        if self.finished or started_at is None or self._timed_out > (timer.sequence if timer else 0):
            return None
        seconds: int = timer.details["seconds"] if timer else 60 * self.setup.options.get("minutes", 0)
        return (timer.at if timer else started_at) + seconds if seconds else None

    @property
    def countdown_ends_at(self) -> float | None:
        """When a wait inside the game runs out. An undo starts it afresh."""
        countdown, latest = self.game.countdown(self.state), self._head.event
        if countdown is None or self.finished or self._head.unsure or self._head.queried or self.asked:
            return None
        return max(countdown.since, self._undone_at, latest.at if latest else 0) + countdown.seconds

    @property
    def due_at(self) -> float | None:
        """When `tick` will next have something to do."""
        return min((at for at in (self.ends_at, self.countdown_ends_at) if at is not None), default=None)

    def undoes_teacher(self, move: Move) -> bool:
        """Whether the move would take back something that the teacher did or ruled on."""
        target = move.details.get("sequence", self.last and self.last.sequence)
        return move.kind == "undo" and any(
            event.sequence == target and (event.source == "teacher" or "overruled" in event.details)
            for event in self.standing
        )

    def tick(self, at: float) -> Round:
        """Let the clock have its say. Returns this same round unless something was due."""
        due_at, countdown = self.due_at, self.game.countdown(self.state)
        if due_at is None or at < due_at:
            return self
        kind = countdown.kind if countdown and due_at != self.ends_at else "time"
        return self._after(Event(len(self.events) + 1, at, kind, source="clock"))

    def play(self, move: Move, umpire: Umpire, at: float) -> Round:
        """Add exactly one event to the log, or raise `Refusal`."""
        game = self.game
        kind = move.kind if isinstance(move.kind, str) else ""
        shape = _SHARED_MOVES.get(kind) or game.moves.get(kind)
        if shape is None:
            raise Refusal(f"That is not a move in {game.title}.")
        if kind == "ask":
            asking.check(move, self.asked)
        else:
            check_move(move, shape, self.setup, umpire)
        if self.finished and not shape.late:
            raise Refusal(ENDED)
        if move.kind in _SHARED_MOVES:
            ruling = Ruling(self._shared(move))
        elif self._head.unsure and game.waits_for_teacher:
            raise Refusal("Wait for the teacher to decide about the last cards, or undo them.")
        else:
            ruling = game.rule(self.state, move, Context(self.setup, umpire, at, self._head.stopped))
        move, judged = ruling.move, ruling.judgement
        cards, details = tuple(move.cards), dict(move.details)
        verdict = (judged.verdict, judged.reason, judged.mistake) if judged else (None, "", None)
        event = Event(len(self.events) + 1, at, kind, move.player, cards, details, move.source, *verdict)
        try:
            return self._after(event)
        except Refusal as clash:
            if move.kind not in _SHARED_MOVES:
                raise
            raise Refusal(f"A later move rests on that one, so undo it first. {clash}") from None

    def _if_unseen(self, summary: Summary) -> Summary:
        """A round that was played away from the screen is settled by counting, or has no winner."""
        if self.game.finished(self.state) or any(map(self._shows_following, self.standing)):
            return summary
        players, counted = self.setup.players, {e.player for e in self.standing if e.kind == "count"}
        lacking = max(self.game.counts_needed(len(players)) - len(counted), 0)
        asked = [player for player in players if player not in counted][:lacking]
        if not (counted or summary.questions or any(standing.score for standing in summary.players)):
            nobody = tuple(replace(standing, points=0) for standing in summary.players)
            outcome = "Nothing was scored, so this round has no winner."
            summary = replace(summary, players=nobody, winners=(), outcome=outcome)
        return summary.asking([how_many_cards(player) for player in asked])

    def _shows_following(self, event: Event) -> bool:
        """A book brought to the check station does not, since its table may bring only some."""
        if event.source == "tap":
            return event.kind not in ("lay", "reassign", "count")
        return event.kind in self.game.moves

    def _after(self, event: Event) -> Round:
        return Round(
            self.setup,
            (*self.events, event),
            follow(self._head, event, self.game, self.setup),
            event.at if event.kind == "undo" else self._undone_at,
            event.sequence if event.kind == "time" else self._timed_out,
        )

    def _shared(self, move: Move) -> Move:
        match move.kind:
            case "start" if self.started:
                raise Refusal("The round has already started.")
            case "timer" if move.details["seconds"] > 60 * LONGEST_ROUND_MINUTES:
                raise Refusal(f"A timer can run for {LONGEST_ROUND_MINUTES} minutes at most.")
            case "undo" if "sequence" in move.details:
                self._find(move)
            case "undo":
                if self.last is None:
                    raise Refusal("There is nothing to undo.")
                return noting(move, sequence=self.last.sequence)
            case "allow" if self._find(move) not in self._head.queried:
                raise Refusal("That question has been answered already.")
            case "dismiss" if all(ask.details["key"] != move.details["key"] for ask in self.asked):
                raise Refusal("That question has been answered already.")
            case "overrule":
                self._check_overrule(move, self._find(move))
        return move

    def _find(self, move: Move) -> Event:
        for event in self.standing:
            if event.sequence == move.details["sequence"]:
                return event
        raise Refusal("That move is not in this round, or it has been undone.")

    def _check_overrule(self, move: Move, event: Event) -> None:
        if move.source != "teacher":
            raise Refusal("Only the teacher can change a verdict.")
        if event.verdict is None or len(event.cards) < 2:
            raise Refusal("No cards were compared in that move, so it has no verdict to change.")
        match, winner = move.details["match"], move.details.get("winner")
        if self.game.ranks_cards and not match and not winner:
            raise Refusal("Say whose card is higher.")
        same_winner = match or not self.game.ranks_cards or winner == event.details.get("winner")
        if (
            event.verdict not in OPEN_VERDICTS
            and match == (event.verdict is Verdict.EQUIVALENT)
            and same_winner
        ):
            raise Refusal("That is the verdict already.")

    def _for_teacher(self, event: Event) -> Question:
        def overrule(label: str, **details: Any) -> Answer:
            return Answer(
                label, Move("overrule", None, (), {"sequence": event.sequence, **details}, "teacher")
            )

        if self.game.ranks_cards:
            text = "Ask the teacher which card is higher."
            answers = [overrule(f"{name(p)}'s is higher", match=False, winner=p) for p in self.setup.players]
            answers.append(overrule("They are equal", match=True))
        else:
            text = "Ask the teacher whether these cards match."
            answers = [overrule("They match", match=True), overrule("They do not match", match=False)]
        answers.append(Answer("Take them back", undoing(event.sequence)))
        return Question(f"{text} {event.reason}", tuple(answers), event.cards, event.player, for_teacher=True)


def _claim(event: Event, layers: Mapping[str, str]) -> Claim:
    """A true claim goes with its cards, when they are all credited to someone else."""
    assert event.player and event.verdict
    player, credited = event.player, {layers.get(card) for card in fresh_cards(event)}
    if event.verdict is Verdict.EQUIVALENT and len(credited) == 1:
        player = credited.pop() or player
    overruled = "overruled" in event.details
    return Claim(event.sequence, player, event.cards, event.verdict, event.reason, event.mistake, overruled)


def _query(event: Event) -> Question:
    answers = (
        Answer("Let it stand", Move("allow", details={"sequence": event.sequence})),
        Answer("Take it back", undoing(event.sequence)),
    )
    return Question(event.details["query"], answers, event.cards, event.player)

"""The events that still stand, each with the state that it led to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.games import asking
from assistant.games.events import Event, Setup
from assistant.games.game import Game
from assistant.games.summary import OPEN_VERDICTS
from assistant.games.words import name
from assistant.maths.verdicts import Verdict

_TABLE_KINDS = frozenset({"start", "end", "time", "timer", "allow", "overrule", "ask", "dismiss"})


@dataclass(frozen=True, eq=False)
class Step:
    """A link in a chain, so that undoing the last move costs nothing however long the round is."""

    state: Any
    event: Event | None = None
    """As it counts now, with the teacher's verdict if there is one."""
    logged: Event | None = None
    """As the log has it."""
    previous: Step | None = field(default=None, repr=False)
    stopped: bool = False
    started_at: float | None = None
    timer: Event | None = None
    unsure: tuple[Event, ...] = ()
    queried: tuple[Event, ...] = ()
    asked: tuple[Event, ...] = ()

    def backwards(self) -> Iterator[Step]:
        step = self
        while step.previous is not None:
            yield step
            step = step.previous

    def then(self, logged: Event, game: Game[Any], setup: Setup, overrule: Event | None = None) -> Step:
        event = logged if overrule is None else _overruled(logged, overrule)
        queried = self.queried
        if event.kind == "allow":
            queried = tuple(query for query in queried if query.sequence != event.details["sequence"])
        elif "query" in event.details:
            queried = (*queried, event)
        asked = tuple(ask for ask in self.asked if not asking.settles(event, ask))
        return Step(
            self.state if event.kind in _TABLE_KINDS else game.apply(self.state, event, setup),
            event,
            logged,
            self,
            self.stopped or event.kind in ("end", "time"),
            event.at if self.started_at is None and not asking.is_aside(event) else self.started_at,
            event if event.kind == "timer" else self.timer,
            (*self.unsure, event) if event.verdict in OPEN_VERDICTS else self.unsure,
            queried,
            (*asked, event) if event.kind == "ask" else asked,
        )


def follow(head: Step, event: Event, game: Game[Any], setup: Setup) -> Step:
    """Take in the log's next event. Undoing and overruling tell the story again with one change."""
    if event.kind not in ("undo", "overrule"):
        return head.then(event, game, setup)
    target = event.details["sequence"]
    last = head.logged
    if (
        event.kind == "undo"
        and last
        and head.previous
        and last.sequence == target
        and last.kind != "overrule"
    ):
        return head.previous
    story = [step.logged for step in head.backwards() if step.logged][::-1]
    if event.kind == "overrule":
        story.append(event)
    else:
        story = [told for told in story if target not in (told.sequence, told.details.get("sequence"))]
    overrules = {told.details["sequence"]: told for told in story if told.kind == "overrule"}
    step = Step(game.start(setup))
    for told in story:
        step = step.then(told, game, setup, overrules.get(told.sequence))
    return step


def _overruled(event: Event, overrule: Event) -> Event:
    match, winner = overrule.details["match"], overrule.details.get("winner")
    if match:
        reason = "The teacher says that these match."
    elif winner:
        reason = f"The teacher says that {name(winner)}'s card is higher."
    else:
        reason = "The teacher says that these do not match."
    return replace(
        event,
        verdict=Verdict.EQUIVALENT if match else Verdict.DIFFERENT,
        reason=reason,
        mistake=None,
        details={**event.details, "overruled": True, "winner": None if match else winner},
    )

"""Turns of War and Concentration that were too quick to see.

The players count their cards at the end, so an answer here only keeps the running score right.
"""

from dataclasses import replace

from assistant.games.events import Event, Move
from assistant.games.round import Round
from assistant.games.summary import Answer
from assistant.referee.look import Look
from assistant.referee.questions import Doubt, topic_of

MISSED = "missed"
ALL_PLAYED = (Answer("Yes", Move("ran_out"), "tick"),)
_OVER = "over"
ASK_AGAIN_SECONDS = 60.0


def ask_about_half_seen(look: Look, doubt: Doubt, card: str) -> None:
    """Log that a turn was half seen, and ask at once. Play does not wait for the answer."""
    if look.attempt(Move("half_seen", cards=(card,))) is None:
        look.attempt(replace(doubt, topic=f"{MISSED} {len(look.round.events)}").move)


def ask_if_over(look: Look, text: str, answers: tuple[Answer, ...] = ALL_PLAYED) -> None:
    """For when the children seem to have finished, and the camera's count says that they have not."""
    round_, last = look.round, look.round.last
    if last is None or any(is_about_a_miss(ask) and ask not in round_.played_past for ask in round_.asked):
        return
    declined = last.kind == "dismiss" and topic_of(last.details["key"]) == _OVER
    if not declined or look.waited(("declined", last.sequence), ASK_AGAIN_SECONDS):
        look.ask(Doubt(f"{_OVER} {last.sequence}", text, (), answers, "No, play on"))


def call_for_a_count(look: Look) -> None:
    """Something may have been missed, though there is nothing to ask."""
    if not look.round.state.recount:
        look.attempt(Move("lost_sight"))


def is_about_a_miss(ask: Event) -> bool:
    return topic_of(ask.details["key"]) == MISSED


def outdated(ask: Event, round_: Round) -> bool:
    """Whether its turn has been undone or put right, or is too far back for anyone to remember."""
    first, *since = (event.kind for event in round_.standing if event.sequence >= ask.sequence - 1)
    return round_.finished or first != "half_seen" or not {"half_seen", "turn", "count"}.isdisjoint(since)

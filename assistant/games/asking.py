"""The camera's questions. They are kept in the log, so a restart forgets none and names no winner early."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from assistant.games.events import Event, Move
from assistant.games.refusals import Refusal
from assistant.games.summary import Answer, Question

LONGEST_QUESTION = 20_000
"""Characters of JSON, answers and all."""


def check(move: Move, asked: Sequence[Event]) -> None:
    if move.source != "camera":
        raise Refusal("Only the camera asks questions.")
    try:
        size = len(json.dumps([move.player, move.cards, move.details], allow_nan=False))
        asks = question(move)
        texts = [asks.key, asks.text, *asks.cards]
        texts += [text for answer in asks.answers for text in (answer.label, answer.picture)]
        sound = size <= LONGEST_QUESTION and all(isinstance(text, str) for text in texts)
    except (KeyError, TypeError, ValueError, AttributeError):
        sound = False
    if not sound or not set(move.details).isdisjoint({"query", "sequence"}):
        raise Refusal("A question needs a key, its text, and a label and a kind for each answer.")
    if any(ask.details["key"] == move.details["key"] for ask in asked):
        raise Refusal("That question has been asked already.")


def question(ask: Event | Move) -> Question:
    key = ask.details["key"]
    answers = [_answer(stored) for stored in ask.details.get("answers", ())]
    if all(answer.move.kind != "dismiss" for answer in answers):
        answers.append(Answer("Leave it out", Move("dismiss", details={"key": key})))
    return Question(ask.details["text"], tuple(answers), tuple(ask.cards), ask.player, key=key)


def _answer(stored: Mapping[str, Any]) -> Answer:
    cards, details = tuple(stored.get("cards", ())), stored.get("details", {})
    move = Move(stored["kind"], stored.get("player"), cards, details)
    return Answer(stored["label"], move, stored.get("picture", ""))


def settles(event: Event, ask: Event) -> bool:
    """A question is closed by its dismissal, by one of its answers, or by any move with its cards."""
    if event.kind in ("ask", "dismiss"):
        return event.kind == "dismiss" and event.details["key"] == ask.details["key"]
    return not set(ask.cards).isdisjoint(event.cards) or any(
        answer.move.kind == event.kind
        and answer.move.player in (None, event.player)
        and set(answer.move.cards) <= set(event.cards)
        for answer in question(ask).answers
    )


def is_aside(event: Event) -> bool:
    """Whether this is the camera talking to itself, which neither starts a round nor is worth an undo."""
    return event.kind in ("ask", "dismiss") and event.source == "camera"

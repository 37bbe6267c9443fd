"""What every game's referee does alike: when to look, and keeping the log's questions up to date."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import ClassVar

from assistant.catalogue import Catalogue
from assistant.games.events import Event
from assistant.games.round import Round
from assistant.games.words import PLAY_AGAIN
from assistant.referee.look import Look, Table
from assistant.referee.memory import Memory
from assistant.referee.missed import is_about_a_miss, outdated
from assistant.referee.questions import WHOSE, Hint, dismissal, topic_of
from vision.sightings import Reading
from vision.table.grouping import as_shown

# A question waits this long to be asked, and to be withdrawn, so that a flicker leaves nothing in the log.
QUESTION_SECONDS = 0.6
# The last book may still be settling when its player says "out". After this, cards are being tidied away.
LAST_LOOK_SECONDS = 3.0
# A card that comes down this long after the winner was named is probably part of a new game.
NEW_GAME_SECONDS = 15.0
_STEPS_A_WIDTH = 4


class Referee(ABC):
    """Follows one round. It may be made at any point, since all that matters is in the log."""

    needless_advice: ClassVar[tuple[str, ...]] = ()
    """The kinds of the camera's advice that would mislead in this game."""

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        self.hints: tuple[Hint, ...] = ()
        self.tidying = round_.finished
        """Play stopped a while ago, so only cards that have been asked about still matter."""
        self._catalogue = catalogue
        self._memory = Memory()
        self._waiting: dict[Hashable, float] = {}
        self._latest: tuple[Reading, float, bool] | None = None
        self._seen: object = None
        self._again_at = math.inf

    @abstractmethod
    def follow(self, look: Look) -> None:
        """Turn what lies on the table into moves, questions and hints."""

    def watch(self, reading: Reading, seconds: float, table: Table, fixed: bool = True) -> None:
        """Take in a video frame. A frame like the last costs one comparison."""
        self._latest = reading, seconds, fixed
        self.review(table)

    def review(self, table: Table) -> None:
        """Look at the latest frame again, so that a tap that ends the round names no winner too soon."""
        if self._latest:
            finished = table.round.finished
            self._look(*self._latest, table)
            if table.round.finished != finished:
                self._look(*self._latest, table)

    def photo(self, reading: Reading, table: Table, named: bool = True) -> None:
        """Take in a still. What an earlier photo or a tap has credited is not credited again.

        Unless the players were `named`, they are just the markers that it shows.
        """
        fixed = table.round.setup.options.get("camera") != "show"
        reading = reading if fixed else as_shown(reading)
        look = Look(reading, table, self._catalogue, self._memory, still=True, fixed=fixed, named=named)
        self._memory.catch_up(table.round)
        if look.cards or look.seating.markers:
            self.follow(look)
            self._speak(look)
            self.after_photo(look)
        else:
            self.hints = (Hint("I can't see any cards in that photo. Move closer, and take another."),)

    def start_afresh(self, round_: Round) -> None:
        """The moves that were undone came from the wrong photo, so the same cards may count again."""
        self._memory.catch_up(round_)
        self._memory.forget_undone()

    def after_photo(self, look: Look) -> None:  # noqa: B027
        """Called once the photo's moves and questions are all in the log."""

    def _look(self, reading: Reading, seconds: float, fixed: bool, table: Table) -> None:
        round_ = table.round
        way = round_.setup.options.get("camera")
        if way == "photo":
            return
        seen = (_gist(reading), len(round_.events))
        if seen == self._seen and seconds < self._again_at:
            return
        fixed = fixed and way != "show"
        look = Look(reading, table, self._catalogue, self._memory, seconds, False, fixed, self._waiting)
        self._memory.catch_up(round_)
        forget_at = self._memory.notice(look.in_view, seconds)
        self.tidying = round_.finished and (self.tidying or look.waited("finished", LAST_LOOK_SECONDS))
        if self.tidying and round_.summary.over:
            _point_to_next_round(look)
        else:
            self.follow(look)
        self._speak(look)
        # `seen` has the log's length from before any move, so a move is followed by another look.
        self._seen, self._waiting = seen, look.waiting
        self._again_at = min(look.again_at, forget_at)

    def _speak(self, look: Look) -> None:
        """New questions go in before old ones come out, so that no winner is named in between."""
        doubts = {doubt.key: doubt for doubt in look.doubts}
        before = look.round.asked
        asked = {event.details["key"] for event in before}
        for key, doubt in doubts.items():
            urgent = look.scoring or doubt.topic == WHOSE
            if key not in asked and (urgent or look.waited(key, QUESTION_SECONDS)):
                look.attempt(doubt.move)
        for event in before:
            key = event.details["key"]
            if is_about_a_miss(event):
                gone = outdated(event, look.round)
            else:
                gone = (
                    key not in doubts
                    and _lapsed(event, look)
                    and look.waited(event.sequence, QUESTION_SECONDS)
                )
            if gone:
                look.attempt(dismissal(key))
        self.hints = tuple(look.hints)


def _point_to_next_round(look: Look) -> None:
    if look.waited("over", NEW_GAME_SECONDS):
        latest = max((card.arrived or 0 for card in look.cards if look.ours(card.code)), default=0)
        # The hint comes and goes with the cards, so it is spoken again for as long as they are being played.
        if latest > look.waiting["over"] + NEW_GAME_SECONDS and not look.waited(latest, NEW_GAME_SECONDS):
            look.hint(f"This round is over. {PLAY_AGAIN}")


def _lapsed(question: Event, look: Look) -> bool:
    """Whether a question that this look did not raise has been put right, rather than gone out of sight."""
    cards = set(question.cards)
    if topic_of(question.details["key"]) == WHOSE:
        rivals = [d for d in look.doubts if topic_of(d.key) == WHOSE and not cards.issuperset(d.cards)]
        return any(not look.fixed or cards.intersection(doubt.cards) for doubt in rivals)
    if look.still:
        return look.seating.complete or bool(cards & look.in_view)
    if look.scoring and cards and not cards & look.in_view:
        return False
    return all(group.settled for group in look.groups if not cards or cards.intersection(group.codes))


def _gist(reading: Reading) -> object:
    return (
        [
            (
                card.code,
                card.held,
                card.visible,
                card.settled,
                card.arrived,
                round(card.place[0] * _STEPS_A_WIDTH),
                round(card.place[1] * _STEPS_A_WIDTH),
            )
            for card in reading.cards
        ],
        [(len(group.cards), group.settled, group.doubtful, group.overhung) for group in reading.groups],
        len(reading.face_down),
        reading.moving,
    )

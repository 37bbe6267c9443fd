"""Rummy's discard pile: where it lies, and the turns that it tells of."""

import math
from collections.abc import Sequence

from assistant.decks.codes import DISCARD
from assistant.games.events import Move
from assistant.games.round import Round
from assistant.games.rummy_turns import Turns
from assistant.games.summary import Answer
from assistant.games.words import name
from assistant.referee.flips import in_order
from assistant.referee.look import Look
from assistant.referee.questions import Doubt
from assistant.referee.scene import codes_of, discard_pile, distance, middle
from vision.sightings import Group, Point, Sighting
from vision.table.grouping import SEPARATE_WIDTHS

# The top card has been taken, and not merely lifted to be looked at.
TAKEN_SECONDS = 0.6
UNREAD_DISCARD_SECONDS = 2.5
# A card that lands this soon after a tap on "discard" is the one that was tapped for.
TAPPED_SECONDS = 4.0
DRIFT_WIDTHS = 1.2


class Discards:
    def __init__(self, round_: Round) -> None:
        self._spent = {
            code for event in round_.standing if event.kind in ("discard", "top") for code in event.cards
        }
        """Cards that may still lie in the pile although the rules have reshuffled them."""
        self._top: tuple[int, str | None] | None = None
        self._top_since = 0.0
        self._top_seen = False
        self._offset: Point | None = None
        """Where the pile was last seen, from its marker."""
        self._last_seen: set[str] = set()

    def pile(self, look: Look) -> list[Group]:
        """The pile's groups. When its only card has been taken, the nearest book does not become the pile."""
        pile = [look.reading.groups[index] for index in discard_pile(look.reading)]
        if not pile or look.still:
            return pile
        cards, marker = [card for group in pile for card in group.cards], look.seating.markers[DISCARD]
        x, y = middle(cards)
        offset = x - marker.place[0], y - marker.place[1]
        in_place = self._offset is None or math.dist(offset, self._offset) < DRIFT_WIDTHS
        moved_whole = len(self._last_seen.intersection(codes_of(cards))) > 1
        if not (in_place or moved_whole or distance(cards, marker) < SEPARATE_WIDTHS):
            return []
        if all(group.settled for group in pile) and codes_of(cards):
            self._offset, self._last_seen = offset, set(codes_of(cards))
        return pile

    def arrivals(self, look: Look, pile: Sequence[Group]) -> list[Sighting]:
        """The cards that have been put on the pile and are not yet in the log, earliest first."""
        turns, books = _turns(look), look.round.state.books
        cards = [card for group in pile for card in group.cards]
        if self._top != (len(turns.discards), turns.top):
            self._top, self._top_since, self._top_seen = (len(turns.discards), turns.top), look.seconds, False
        self._top_seen |= turns.top in codes_of(cards)
        if DISCARD in look.seating.markers and all(group.settled for group in pile):
            self._spent &= set(codes_of(cards))
        self._spent |= {code for code in turns.discards if code}
        self._spent -= {turns.taken}
        new = [
            card
            for group in pile
            if group.settled
            for card in group.cards
            if card.code
            and look.ours(card.code)
            and card.code not in self._spent
            and not books.holding(card.code)
            and not look.memory.undone("discard", [card.code])
            and (card.code == turns.taken or not card.uncovered)
        ]
        return in_order(new)

    def follow(self, look: Look, pile: Sequence[Group], new: list[Sighting]) -> None:
        turns = _turns(look)
        cards = [card for group in pile for card in group.cards]
        if DISCARD not in look.seating.markers:
            if look.seating.markers or look.cards:
                look.hint("I can't see the discard marker. Put it beside the discard pile.")
        elif turns.owes and new and turns.taken in codes_of(cards):
            if codes_of(new) != (turns.taken,) or not look.just_undone:
                look.attempt(Move("put_back"))
        elif self._is_back(look, cards):
            look.attempt(Move("put_back"))
        elif len(new) > 1 and (look.still or new[0].arrived == new[1].arrived):
            self._ask_order(look, new)
        elif new:
            self._arrive(look, new[0])
        elif all(group.settled for group in pile):
            self._nothing_new(look, cards)

    def _is_back(self, look: Look, cards: list[Sighting]) -> bool:
        """Whether the taken card shows in the pile again, where it may be covered before it settles."""
        turns = _turns(look)
        shows = turns.owes and any(card.visible and card.code and card.code == turns.taken for card in cards)
        return shows and not look.just_undone and look.waited(("back", turns.taken), TAKEN_SECONDS)

    def _arrive(self, look: Look, card: Sighting) -> None:
        turns, codes = _turns(look), codes_of([card])
        first = not any(event.kind in ("discard", "turn") for event in look.round.standing)
        just_tapped = look.still or (card.arrived or 0) < self._top_since + TAPPED_SECONDS
        if turns.discards and turns.top is None and (first or just_tapped):
            look.play(Move("top", cards=codes))
        else:
            look.play(Move("discard", cards=codes))

    def _ask_order(self, look: Look, new: list[Sighting]) -> None:
        """Several cards have come unseen, so turns have passed that were not followed."""
        codes, seat = codes_of(new), _turns(look).seat
        answers = tuple(
            Answer(f"{name(player)}'s", Move("turn", player))
            for place, player in enumerate(look.players)
            if place != seat
        )
        text = "I have lost track of the discards. Whose turn is it?"
        doubt = Doubt("lost", text, codes, answers, f"{name(look.players[seat])}'s", look.players[seat])
        last = look.round.last
        if look.memory.dismissed(doubt.key) or (last and last.kind == "turn"):
            self._spent.update(codes)
        else:
            look.ask(doubt)

    def _nothing_new(self, look: Look, cards: list[Sighting]) -> None:
        turns = _turns(look)
        player = look.players[turns.seat]
        puzzles = [
            card
            for card in cards
            if not look.ours(card.code) and not card.uncovered and (card.arrived or 0) > self._top_since
        ]
        top = codes_of(in_order(cards)[-1:])
        if look.memory.undone("discard", top) and top[0] not in turns.discards:
            answer = Answer("Yes, the turn is over", Move("discard", player, top))
            look.ask(Doubt("undone", f"Did {name(player)} discard this card?", top, (answer,), "No"))
        elif puzzles and turns.top not in codes_of(cards):
            topic = f"discard:{look.round.last and look.round.last.sequence}"
            if look.waited(topic, UNREAD_DISCARD_SECONDS):
                text = f"I can't read the top of the discard pile. Has {name(player)} discarded?"
                look.ask(Doubt(topic, text, (), (Answer("Yes", Move("discard", player)),), "Not yet"))
        elif self._may_have_been_taken(look, cards) and look.waited(("taken", turns.top), TAKEN_SECONDS):
            look.attempt(Move("take"))

    def _may_have_been_taken(self, look: Look, cards: list[Sighting]) -> bool:
        turns = _turns(look)
        gone = self._top_seen and turns.top not in codes_of(cards)
        return gone and turns.drew in ("nothing", "unseen") and not (look.just_undone or look.still)


def _turns(look: Look) -> Turns:
    turns: Turns = look.round.state.turns
    return turns

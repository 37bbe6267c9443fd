"""Snap. Counts follow the flips that are seen, and a call is judged on the top cards at that moment."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar

from assistant.english import counted
from assistant.games import layout
from assistant.games.dealing import FULL_DECK, DeckFacts, Preparation, first_books, take_out, without_faces
from assistant.games.events import Event, Move, Setup
from assistant.games.game import Context, Game, Ruling, Sheet, best, deal_all, left_of, noting, put, seat_of
from assistant.games.moves import COUNT, Shape
from assistant.games.options import NOT_YET, TIMER, Options, Switch
from assistant.games.refusals import ENDED, Refusal, Unseen
from assistant.games.summary import FALSE_VERDICTS, OPEN_VERDICTS, Standing, Summary
from assistant.games.words import name, victory
from assistant.maths.verdicts import Judgement, Verdict

POOL = "pool"
MOST_PLAYERS_FOR_ONE_SET = 3
TIE_SECONDS = 0.2
# A buzz this soon after a good call was aimed at the same match. It is late, but it is not wrong.
LATE_SECONDS = 3


@dataclass(frozen=True)
class Pile:
    """Face-up cards."""

    size: int = 0
    top: str | None = None
    """None when the pile is empty, or its top card was not read."""
    flipped: int = 0
    """The sequence number of the flip that put the top card there."""


@dataclass(frozen=True)
class Call:
    first: Event
    callers: tuple[str, ...]
    before: SnapState
    """Kept so that a second buzz can make a tie of it."""


@dataclass(frozen=True)
class SnapState:
    seat: int
    face_down: tuple[int, ...]
    face_up: tuple[Pile, ...]
    """A pile for each seat, and then the pool."""
    call: Call | None = None
    """The latest call, until the next flip."""
    snapped: Event | None = None
    """The latest good call."""

    @property
    def pool(self) -> Pile:
        return self.face_up[-1]

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(down + up.size for down, up in zip(self.face_down, self.face_up, strict=False))

    def starting_from(self, seat: int) -> SnapState:
        """Give the turn to this seat, or to the next that has cards."""
        cards = self.cards
        seats = [(seat + step) % len(cards) for step in range(len(cards))]
        return replace(self, seat=next((other for other in seats if cards[other]), seats[0]))

    def taking_one(self, seat: int) -> SnapState:
        """Take a face-down card, first turning the face-up pile over if there is none."""
        if self.face_down[seat]:
            return replace(self, face_down=put(self.face_down, seat, self.face_down[seat] - 1))
        face_down = put(self.face_down, seat, max(self.face_up[seat].size - 1, 0))
        return replace(self, face_down=face_down, face_up=put(self.face_up, seat, Pile()))

    def giving(self, seat: int, cards: int) -> SnapState:
        return replace(self, face_down=put(self.face_down, seat, self.face_down[seat] + cards))


class Snap(Game[SnapState]):
    id = "snap"
    title = "Snap"
    usual_players = 2
    usual_deck = "numbers-1-10"
    unit = "card"
    options = (
        Switch("no_faces", "Leave out the jacks, queens and kings"),
        replace(TIMER, offered=True),
        NOT_YET,
    )
    moves: ClassVar = {
        "flip": Shape("optional", (0, 1)),
        "top": Shape("needed", (1, 1)),
        "call": Shape("needed", late=True),
        "count": COUNT,
    }
    sheet = Sheet(
        aim="Be the first to spot two matching cards, and win them all.",
        set_up=(
            "Use one deck, or two sets for more than three players.",
            "Deal all the cards face down. The dealer's left starts.",
        ),
        play=(
            "In turn, flip a card onto your own face-up pile. With none left, turn that pile over.",
            "When two top cards match, call Snap. The first to call takes both piles. "
            "Play goes on from their left.",
            "After a tied call, both piles go to the centre as the Snap pool. "
            "The first to call on a match with its top card takes the pool and the matching pile.",
            "A wrong call pays each other player a card, as far as your cards last.",
        ),
        winning=(
            "With no cards at all you are out. Whoever has all the cards wins, or the most when time is up.",
        ),
        camera="Flip onto a pile beside your animal. Press your buzzer as you call Snap.",
        variations=("Leave out the jacks, queens and kings.",),
    )

    def choose_cards(self, deck: DeckFacts, players: int, options: Options) -> Preparation:
        keep = first_books(without_faces(deck) if options["no_faces"] else deck.book_sizes, FULL_DECK)
        sets = 1 if players <= MOST_PLAYERS_FOR_ONE_SET else 2
        if sum(size > 1 for size in keep) < 2 or sum(keep) * sets < 2 * players:
            raise Refusal(
                f"Snap for {players} needs two books or more, and at least two cards for each player."
            )
        second = " Do the same with a second set, and shuffle them together." if sets > 1 else ""
        return Preparation(keep, take_out(deck, keep) + second, "Deal all the cards face down.", sets)

    def layout(self, players: Sequence[str]) -> tuple[layout.Spot, ...]:
        return layout.seats(players, "Flip here", "pile", layout.centre("pile", "Snap pool"))

    def start(self, setup: Setup) -> SnapState:
        return SnapState(left_of(setup.dealer, setup), deal_all(setup), (Pile(),) * (len(setup.players) + 1))

    def finished(self, state: SnapState) -> bool:
        return sum(map(bool, state.cards)) < 2

    def is_claim(self, event: Event) -> bool:
        return event.verdict is not None and len(event.cards) > 1

    def counts_needed(self, players: int) -> int:
        return players if players > 2 else 1

    def rule(self, state: SnapState, move: Move, context: Context) -> Ruling:
        setup = context.setup
        if move.kind == "call":
            return self._call(state, move, context)
        if state.call and state.call.first.verdict in OPEN_VERDICTS:
            raise Refusal("Wait for the teacher to decide about that call, or undo it.")
        seat = state.seat if move.player is None else seat_of(move.player, setup)
        player = setup.players[seat]
        if move.kind == "count":
            if move.details["cards"] > sum(setup.book_sizes) - state.pool.size:
                raise Refusal(
                    f"The players have only {sum(setup.book_sizes) - state.pool.size} cards. Count again."
                )
            return Ruling(move)
        if not state.cards[seat]:
            raise Refusal(f"{name(player)} has no cards, and is out.")
        if move.kind == "top" and not state.face_up[seat].size:
            raise Refusal(f"{name(player)} has no face-up pile.")
        # Counts follow what the camera sees, even when a child flips out of turn.
        if move.kind == "flip" and seat != state.seat and move.source != "camera":
            raise Refusal(f"It is {name(setup.players[state.seat])}'s turn, not {name(player)}'s.")
        piles = state.taking_one(seat).face_up if move.kind == "flip" else state.face_up
        if any(pile.top in move.cards for pile in piles):
            raise Refusal("That card is face up already.")
        return Ruling(replace(move, player=player))

    def _call(self, state: SnapState, move: Move, context: Context) -> Ruling:
        setup, call = context.setup, state.call
        seat = seat_of(move.player, setup)
        if call and not context.stopped:
            since, wrong = context.at - call.first.at, call.first.verdict in FALSE_VERDICTS
            if move.player in call.callers and (wrong or since < LATE_SECONDS):
                raise Refusal(f"{name(move.player)} has called already.")
            if since <= TIE_SECONDS and call.before.cards[seat]:
                return Ruling(noting(move, tie=True))
            if since < LATE_SECONDS or call.first.verdict in OPEN_VERDICTS:
                raise Refusal(f"{name(call.first.player)} called first.")
        if context.stopped or self.finished(state):
            raise Refusal(ENDED)
        if not state.cards[seat]:
            raise Refusal(f"{name(move.player)} has no cards, and is out.")
        if not any(pile.size for pile in state.face_up):
            raise Refusal("No card is face up yet.")
        places, judgement = _look(state, context)
        if (
            judgement.verdict in FALSE_VERDICTS
            and state.snapped
            and context.at - state.snapped.at < LATE_SECONDS
        ):
            raise Refusal(f"{name(state.snapped.player)} called first.")
        cards = tuple(state.face_up[place].top or "" for place in places)
        piles = [(*setup.players, POOL)[place] for place in places]
        return Ruling(replace(noting(move, piles=piles), cards=cards), judgement)

    def apply(self, state: SnapState, event: Event, setup: Setup) -> SnapState:
        seat = seat_of(event.player, setup)
        if event.kind == "call":
            call = Call(event, (event.player or "",), replace(state, call=None))
            if event.details.get("tie"):
                if state.call is None:
                    raise Refusal("That call was tied with another.")
                call = replace(state.call, callers=(*state.call.callers, *call.callers))
            snapped = event if event.verdict is Verdict.EQUIVALENT else state.snapped
            return replace(_settle(call, setup), call=call, snapped=snapped)
        state = replace(state, call=None)
        card = event.cards[0] if event.cards else None
        if event.kind == "top":
            return replace(state, face_up=put(state.face_up, seat, replace(state.face_up[seat], top=card)))
        if event.kind == "count":
            return _recounted(state, seat, event.details["cards"], setup).starting_from(state.seat)
        if not state.cards[seat]:
            raise Refusal(f"{name(event.player)} would have had no card to flip.")
        state = state.taking_one(seat)
        pile = Pile(state.face_up[seat].size + 1, card, event.sequence)
        return replace(state, face_up=put(state.face_up, seat, pile)).starting_from(seat + 1)

    def summarise(self, state: SnapState, setup: Setup, stopped: bool) -> Summary:
        cards = state.cards
        standings = tuple(
            Standing(player, count, 0, 0, count, count, count == 0)
            for player, count in zip(setup.players, cards, strict=True)
        )
        # A tied call can put everyone's last cards in the pool. Those who were still in then share the win.
        winners = best(
            setup, cards if any(cards) or not state.call else list(map(bool, state.call.before.cards))
        )
        how = f"with {counted(max(cards), 'card')}"
        if self.finished(state):
            how = "as the last with cards" if state.pool.size else "with all the cards"
        return Summary(standings, setup.players[state.seat], winners=winners, outcome=victory(winners, how))


def _look(state: SnapState, context: Context) -> tuple[tuple[int, ...], Judgement]:
    """Find the piles that a call is about: the newest match, or else the nearest thing to one."""
    piles = state.face_up
    places = sorted(
        (place for place, pile in enumerate(piles) if pile.top), key=lambda place: -piles[place].flipped
    )
    judged = []
    for pair in combinations(places, 2):
        judgement = context.judge([piles[place].top or "" for place in pair])
        if judgement.verdict is Verdict.EQUIVALENT:
            return pair, judgement
        judged.append((pair, judgement))
    for player, pile in zip(context.setup.players, piles, strict=False):
        if pile.size and not pile.top:
            raise Unseen(f"I can't see {name(player)}'s top card. Straighten it, or tap which it is.")
    if not judged:
        return tuple(places), Judgement(Verdict.DIFFERENT, "Only one card is face up, and a match needs two.")
    pair, judgement = next((one for one in judged if one[1].verdict in OPEN_VERDICTS), judged[0])
    if len(judged) > 1 and judgement.verdict in FALSE_VERDICTS:
        judgement = replace(judgement, reason=f"No two top cards match. {judgement.reason}")
    return pair, judgement


def _settle(call: Call, setup: Setup) -> SnapState:
    state, seats = call.before, [seat_of(caller, setup) for caller in call.callers]
    if call.first.verdict in FALSE_VERDICTS:
        playing = [seat for seat, cards in enumerate(state.cards) if cards]
        for seat in seats:
            for other in sorted(playing, key=lambda other: (other - seat) % len(setup.players)):
                if other != seat and state.cards[seat]:
                    state = state.taking_one(seat).giving(other, 1)
        return state.starting_from(state.seat)
    if call.first.verdict is not Verdict.EQUIVALENT:
        return state
    places = [(*setup.players, POOL).index(pile) for pile in call.first.details["piles"]]
    won = sum(state.face_up[place].size for place in places)
    # A pile goes on top of the pool, however old its own top card is.
    newest = next(state.face_up[place] for place in places if place < len(setup.players))
    state = replace(
        state, face_up=tuple(Pile() if place in places else pile for place, pile in enumerate(state.face_up))
    )
    if len(seats) == 1:
        return state.giving(seats[0], won).starting_from(seats[0] + 1)
    pool = replace(newest, size=state.pool.size + won)
    return replace(state, face_up=(*state.face_up[:-1], pool)).starting_from(state.seat)


def _recounted(state: SnapState, seat: int, cards: int, setup: Setup) -> SnapState:
    """Put one count right. With two players, that settles the other's too."""
    counts = {seat: cards}
    if len(setup.players) == 2:
        counts[1 - seat] = sum(setup.book_sizes) - state.pool.size - cards
    for place, count in counts.items():
        pile = replace(state.face_up[place], size=min(state.face_up[place].size, max(count, 0)))
        face_down = put(state.face_down, place, max(count, 0) - pile.size)
        state = replace(
            state, face_down=face_down, face_up=put(state.face_up, place, pile if pile.size else Pile())
        )
    return state

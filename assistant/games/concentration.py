"""Concentration. A miss leaves no trace in the state, so nothing can remind anyone where a card was."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from assistant.english import counted
from assistant.games import layout
from assistant.games.books import Books, as_pairs
from assistant.games.dealing import PAIR, DeckFacts, Preparation, first_books, take_out
from assistant.games.events import Event, Move, Setup
from assistant.games.game import Context, Game, Ruling, Sheet, best, left_of, put, seat_of
from assistant.games.moves import COUNT, MOST_CARDS, Shape
from assistant.games.options import NOT_YET, TIMER, Alternative, Choice, Options
from assistant.games.recount import Recount, after_count, as_recount, is_recount
from assistant.games.refusals import Refusal
from assistant.games.summary import FALSE_VERDICTS, Standing, Summary
from assistant.games.words import name, victory
from assistant.maths.verdicts import Verdict


@dataclass(frozen=True)
class ConcentrationState:
    seat: int
    kept: tuple[int, ...]
    face_down: int
    showing: str | None = None
    """The first card of this turn."""
    books: Books = field(default_factory=Books)
    recount: Recount | None = None


class Concentration(Game[ConcentrationState]):
    id = "concentration"
    title = "Concentration"
    usual_players = 2
    usual_deck = "numbers-1-5"
    unit = "card"
    waits_for_teacher = True
    options = (
        Choice(
            "cards",
            "How many cards",
            tuple(Alternative(size, f"{size} cards") for size in ("20", "40", "52")),
        ),
        TIMER,
        NOT_YET,
    )
    moves: ClassVar = {
        "flip": Shape("optional", (1, PAIR)),
        "turn_back": Shape(),
        "lost_sight": Shape(),
        "half_seen": Shape(cards=(0, 1)),
        # With a player and the card that was seen, if that turn won a pair.
        "kept_turn": Shape("optional", (0, 1), needs={"since": "number"}, late=True),
        "turn": Shape("needed"),
        "ran_out": Shape(),
        "lay": Shape("needed", (PAIR, MOST_CARDS), late=True),
        "reassign": Shape("needed", (PAIR, PAIR), late=True),
        "count": COUNT,
    }
    sheet = Sheet(
        aim="Remember where the cards are, and collect the most pairs.",
        set_up=(
            "Use 20 cards, or 40 or 52 for a longer game.",
            "Lay them all face down. The dealer's left starts.",
        ),
        play=(
            "Turn two cards face up, so that everyone can see them.",
            "If they match, keep them and take another turn.",
            "If they do not, turn them back. Play passes to the left.",
        ),
        winning=("When the table is empty, the most cards wins.",),
        camera="Take your hands away once two cards are up. Keep the pairs you win face down.",
    )

    def choose_cards(self, deck: DeckFacts, players: int, options: Options) -> Preparation:
        keep = first_books([size - size % PAIR for size in deck.book_sizes], int(options["cards"]))
        if sum(size > 0 for size in keep) < 2 or sum(keep) < PAIR * players:
            raise Refusal(
                f"Concentration for {players} needs {players} pairs, from two books or more. "
                "Choose more cards, or another deck."
            )
        return Preparation(
            keep, take_out(deck, keep), "Lay all the cards face down in rows, with gaps between."
        )

    def layout(self, players: Sequence[str]) -> tuple[layout.Spot, ...]:
        width, height = layout.VIEW_WIDTH_MM, layout.VIEW_HEIGHT_MM
        margin = layout.MARGIN_MM
        label = "All the cards, face down. Keep your pairs out of view"
        return (layout.Spot("area", label, margin, margin, width - 2 * margin, height - 2 * margin),)

    def start(self, setup: Setup) -> ConcentrationState:
        return ConcentrationState(
            left_of(setup.dealer, setup), (0,) * len(setup.players), sum(setup.book_sizes)
        )

    def finished(self, state: ConcentrationState) -> bool:
        if state.recount is None:
            return state.face_down <= 0
        # A pair that was taken on trust must not end the round while real cards may be left.
        return state.recount.begun or state.books.card_count >= state.face_down + sum(state.kept)

    def counts_needed(self, players: int) -> int:
        return players

    def is_claim(self, event: Event) -> bool:
        return event.kind == "lay" or event.verdict not in FALSE_VERDICTS

    def rule(self, state: ConcentrationState, move: Move, context: Context) -> Ruling:
        setup = context.setup
        player = setup.players[state.seat]
        match move.kind:
            case "flip":
                return self._flip(state, move, context)
            case "lay":
                if len(move.cards) % PAIR:
                    raise Refusal("Cards are won in pairs. One of these is on its own.")
                state.books.check_claim(move, state.books.card_count + state.face_down)
                return as_pairs(move, context)
            case "reassign":
                state.books.check_reassign(move)
            case "turn_back" | "half_seen" if state.showing is None:
                raise Refusal("No card is face up.")
            case "half_seen":
                return Ruling(replace(move, player=player))
            case "turn" if move.player == player:
                raise Refusal(f"It is {name(player)}'s turn already.")
            case "count":
                return Ruling(self._count(state, move, context))
        return Ruling(move)

    def _count(self, state: ConcentrationState, move: Move, context: Context) -> Move:
        setup, cards = context.setup, move.details["cards"]
        recounting = state.recount and (context.stopped or self.finished(state))
        dealt = sum(setup.book_sizes)
        room = dealt if recounting else state.face_down + state.kept[seat_of(move.player, setup)]
        if cards % PAIR or cards > room:
            raise Refusal(f"Cards are won in pairs, and {name(move.player)} can have {room} at most.")
        return as_recount(move, 0 if context.stopped else dealt) if recounting else move

    def _flip(self, state: ConcentrationState, move: Move, context: Context) -> Ruling:
        player = context.setup.players[state.seat]
        if move.player not in (None, player):
            raise Refusal(f"It is {name(player)}'s turn, not {name(move.player)}'s.")
        state.books.check_free(move.cards)
        cards = tuple(dict.fromkeys((state.showing, *move.cards) if state.showing else move.cards))
        if cards == (state.showing,):
            raise Refusal("That card is face up already. Turn a different one.")
        if len(cards) > PAIR:
            raise Refusal("Turn only two cards.")
        move = replace(move, player=player, cards=cards)
        return Ruling(move, context.judge(cards) if len(cards) == PAIR else None)

    def apply(self, state: ConcentrationState, event: Event, setup: Setup) -> ConcentrationState:
        if event.kind == "turn_back":
            return replace(state, showing=None)
        if event.kind == "lost_sight":
            return replace(state, recount=Recount.due(setup))
        if event.kind == "ran_out":
            return replace(state, showing=None, recount=Recount.due(setup, begun=True))
        if is_recount(event):
            return replace(state, recount=after_count(state.recount, event, setup))
        if event.kind == "kept_turn":
            state = _one_seat_back(state, event.details["since"], setup)
            counted_since = any(map(state.books.holding, event.cards))
            won = (PAIR * (player == event.player and not counted_since) for player in setup.players)
            return _keeping(state, tuple(map(sum, zip(state.kept, won, strict=True))))
        seat = seat_of(event.player, setup)
        if event.kind == "half_seen":
            # Most turns miss, so play goes on as if this one did.
            return replace(state, seat=left_of(seat, setup), showing=None, recount=Recount.due(setup))
        if event.kind == "turn":
            # Nobody knows how long the turns were out of step, so any pair may be the wrong player's.
            recount = Recount.due(setup) if any(state.kept) else state.recount
            return replace(state, seat=seat, showing=None, recount=recount)
        if event.kind == "count":
            return _keeping(state, put(state.kept, seat, event.details["cards"]))
        if event.kind == "flip":
            if event.verdict is None:
                return replace(state, seat=seat, showing=event.cards[0])
            if event.verdict is not Verdict.EQUIVALENT:
                return replace(
                    state,
                    seat=left_of(seat, setup) if event.verdict in FALSE_VERDICTS else seat,
                    showing=None,
                )
            state = replace(state, seat=seat, showing=None)
        books = state.books.reassigned(event) if event.kind == "reassign" else state.books.after(event, PAIR)
        return _with_books(state, books, setup)

    def summarise(self, state: ConcentrationState, setup: Setup, stopped: bool) -> Summary:
        recount = state.recount if stopped or self.finished(state) else None
        kept = recount.scores(state.kept) if recount else state.kept
        standings = tuple(
            Standing(player, count, count // PAIR, count, 0, count)
            for player, count in zip(setup.players, kept, strict=True)
        )
        winners = best(setup, kept)
        outcome = victory(winners, f"with {counted(max(kept), 'card')}")
        questions = recount.questions(setup) if recount else ()
        turn = setup.players[state.seat]
        return Summary(standings, turn, False, winners, (), outcome, questions, state.books.laid)


def _one_seat_back(state: ConcentrationState, since: int, setup: Setup) -> ConcentrationState:
    """The turn did not pass after all, so each since then was probably taken by the player before."""
    books, players = state.books, setup.players
    for book in (book for book in state.books.laid if book.id > since):
        owner = players[players.index(book.owner) - 1]
        books = books.swap(book, replace(book, owner=owner, layers=(owner,) * len(book.cards)))
    return _with_books(replace(state, seat=(state.seat - 1) % len(players)), books, setup)


def _with_books(state: ConcentrationState, books: Books, setup: Setup) -> ConcentrationState:
    kept = tuple(
        max(count + books.laid_by(player) - state.books.laid_by(player), 0)
        for player, count in zip(setup.players, state.kept, strict=True)
    )
    return _keeping(replace(state, books=books), kept)


def _keeping(state: ConcentrationState, kept: tuple[int, ...]) -> ConcentrationState:
    return replace(state, kept=kept, face_down=state.face_down + sum(state.kept) - sum(kept))

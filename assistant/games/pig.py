"""Pig. The table shows the four cards behind each signal, and taps who was last."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from assistant.games import layout
from assistant.games.dealing import FULL_BOOK, DeckFacts, Preparation, books_of_four, first_books, take_out
from assistant.games.events import Event, Move, Setup
from assistant.games.game import Context, Game, Ruling, Sheet, best, put, seat_of
from assistant.games.moves import Shape
from assistant.games.options import NOT_YET, TIMER, Options, Word
from assistant.games.refusals import Refusal
from assistant.games.summary import FALSE_VERDICTS, Standing, Summary
from assistant.games.words import name, victory
from assistant.maths.verdicts import Verdict

LONGEST_WORD = 12
# Nobody can gather the cards, deal and signal again this fast, so the same cards are the same signal.
REDEAL_SECONDS = 10


@dataclass(frozen=True)
class PigState:
    letters: tuple[int, ...]
    signal: Event | None = None
    """The true signal that waits for a tap on who was last."""
    false_signal: Event | None = None
    books: tuple[str, ...] = ()
    """Who made each true signal."""
    loser: str | None = None


class Pig(Game[PigState]):
    id = "pig"
    title = "Pig"
    fewest_players = 3
    usual_deck = "numbers-1-10"
    unit = "letter"
    waits_for_teacher = True
    options = (
        Word("word", "The word to spell", LONGEST_WORD, "PIG", "Try DONKEY for a longer game."),
        TIMER,
        NOT_YET,
    )
    moves: ClassVar = {
        "lay": Shape("needed", (FULL_BOOK, FULL_BOOK)),
        "last": Shape("needed"),
        "tie": Shape(),
    }
    sheet = Sheet(
        aim="Collect four alike, and never be the last to notice that someone else has.",
        set_up=("Use one book of four for each player.", "Shuffle, and deal four cards each."),
        play=(
            "All together, pass one card to the left. Keep passing.",
            "When you hold four alike, quietly touch your nose. Everyone else copies you.",
            "The last to copy takes a letter of PIG. A tie for last earns nobody a letter.",
            "A false signal earns the signaller the letter. Then deal again.",
        ),
        winning=("The first to spell the word loses. Everyone else wins.",),
        camera="Show the four cards by your animal. Then tap who was last.",
        variations=("Spell DONKEY, or any word.",),
    )

    def choose_cards(self, deck: DeckFacts, players: int, options: Options) -> Preparation:
        keep = first_books(books_of_four(deck.book_sizes), FULL_BOOK * players)
        if sum(keep) < FULL_BOOK * players:
            raise Refusal(
                f"Pig for {players} needs {players} books of four. This deck has {sum(keep) // FULL_BOOK}."
            )
        return Preparation(
            keep, f"Use one book of four for each player. {take_out(deck, keep)}", "Deal four each."
        )

    def layout(self, players: Sequence[str]) -> tuple[layout.Spot, ...]:
        return layout.seats(players, "Show your four")

    def start(self, setup: Setup) -> PigState:
        return PigState((0,) * len(setup.players))

    def finished(self, state: PigState) -> bool:
        return state.loser is not None

    def rule(self, state: PigState, move: Move, context: Context) -> Ruling:
        if move.kind == "lay":
            if state.signal:
                raise Refusal(f"{name(state.signal.player)} has shown four alike. Tap who was last to copy.")
            before = state.false_signal
            if before and set(before.cards) == set(move.cards) and context.at - before.at < REDEAL_SECONDS:
                raise Refusal("Those four have been judged already. Deal again.")
            return Ruling(move, context.judge(move.cards))
        if state.signal is None:
            raise Refusal("First show the four cards of the player who touched their nose.")
        if move.player == state.signal.player:
            raise Refusal(f"{name(move.player)} gave the signal, so cannot be last to copy it.")
        return Ruling(move)

    def apply(self, state: PigState, event: Event, setup: Setup) -> PigState:
        if event.verdict is Verdict.EQUIVALENT:
            return replace(state, signal=event, false_signal=None, books=(*state.books, event.player or ""))
        # If the teacher has since disallowed the signal, its letter went to the signaller instead.
        earned = event.verdict in FALSE_VERDICTS or (event.kind == "last" and state.signal is not None)
        state = replace(state, signal=None, false_signal=event if event.verdict in FALSE_VERDICTS else None)
        if not earned or state.loser:
            return state
        seat = seat_of(event.player, setup)
        letters = put(state.letters, seat, state.letters[seat] + 1)
        return replace(
            state,
            letters=letters,
            loser=event.player if letters[seat] == len(setup.options["word"]) else None,
        )

    def summarise(self, state: PigState, setup: Setup, stopped: bool) -> Summary:
        word = setup.options["word"]
        standings = tuple(
            Standing(
                p,
                letters,
                state.books.count(p),
                FULL_BOOK * state.books.count(p),
                FULL_BOOK,
                len(word) - letters,
                p == state.loser,
            )
            for p, letters in zip(setup.players, state.letters, strict=True)
        )
        if state.loser:
            winners = tuple(player for player in setup.players if player != state.loser)
            outcome = f"{name(state.loser)} has spelt {word}. Everyone else wins."
            return Summary(standings, winners=winners, losers=(state.loser,), outcome=outcome)
        winners = best(setup, [-letters for letters in state.letters])
        return Summary(standings, winners=winners, outcome=victory(winners, "with the fewest letters"))

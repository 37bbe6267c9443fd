"""Hands a real deck to the simulated players."""

from fractions import Fraction

from assistant import maths
from assistant.decks.facts import books_in_play, codes_in_play, facts_of, has_words
from assistant.decks.model import Deck
from assistant.games.events import Setup
from assistant.games.registry import game_named
from assistant.simulation.players import LONGEST_ROUND_SECONDS, USUAL_MISTAKE_RATE, Script, play


class Dealer:
    def __init__(self, deck: Deck, setup: Setup) -> None:
        game = game_named(setup.game)
        preparation = game.prepare(facts_of(deck), len(setup.players), setup.options)
        books = books_in_play(deck, preparation)
        self._setup = setup
        self._codes = codes_in_play(deck, preparation, setup.sets)
        self._in_words = {
            card.code(letter) for card in deck.cards if has_words(card) for letter in setup.sets
        }
        self._values = None
        if game.ranks_cards:
            texts, x = [book[0].text for book in books], Fraction(setup.options["x"])
            self._values = [
                sum(maths.compare(text, other, x, deck.assumptions).order == 1 for other in texts)
                for text in texts
            ]

    def play(
        self, seed: int, mistakes: float = USUAL_MISTAKE_RATE, patience: float = LONGEST_ROUND_SECONDS
    ) -> Script:
        return play(
            self._setup,
            self._codes,
            seed,
            mistakes=mistakes,
            in_words=self._in_words,
            values=self._values,
            patience=patience,
        )

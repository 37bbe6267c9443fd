"""Setting a game up: the deck to offer first, and the options that `play/options.html` draws, read back."""

from collections.abc import Mapping
from typing import Any

from assistant.decks.facts import facts_of
from assistant.decks.model import Deck
from assistant.games.game import Game
from assistant.games.options import Number, Switch
from assistant.web.context import library


def likely_deck(game: Game[Any]) -> Deck:
    """The teacher most likely holds the deck that was printed last."""
    decks = {deck.id: deck for deck in library().decks()}
    printed = (decks[edition.id] for edition in library().store.decks.printed() if edition.id in decks)
    return next((deck for deck in printed if not game.objection(facts_of(deck))), decks[game.usual_deck])


def chosen_options(game: Game[Any], form: Mapping[str, str]) -> dict[str, object]:
    """The game checks the values, and fills in those left out."""
    chosen: dict[str, object] = {}
    for option in game.options:
        typed = form.get(f"option-{option.id}", "").strip()
        if isinstance(option, Switch):
            chosen[option.id] = bool(typed)
        elif typed:
            whole = isinstance(option, Number) and typed.removeprefix("-").isdecimal() and len(typed) < 10
            chosen[option.id] = int(typed) if whole else typed
    return chosen

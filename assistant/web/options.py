"""A game's options, read back from the fields that `play/options.html` draws."""

from collections.abc import Mapping
from typing import Any

from assistant.games.game import Game
from assistant.games.options import Number, Switch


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

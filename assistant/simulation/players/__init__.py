"""Players who hold real hidden hands and sometimes err.

They share no logic with `assistant.games`. Each knows the game as a child would, so when both reach
the same winner, two separate readings of the rules agree.
"""

from collections.abc import Collection, Sequence
from random import Random

from assistant.games.events import Setup
from assistant.simulation.players.concentration import ConcentrationPlayers
from assistant.simulation.players.go_fish import GoFishPlayers
from assistant.simulation.players.old_maid import OldMaidPlayers
from assistant.simulation.players.pig import PigPlayers
from assistant.simulation.players.rummy import RummyPlayers
from assistant.simulation.players.script import Cards, Place, Players, Script, Step
from assistant.simulation.players.snap import SnapPlayers
from assistant.simulation.players.war import WarPlayers

__all__ = ["Cards", "Place", "Script", "Step", "play"]

USUAL_MISTAKE_RATE = 0.05
# War and Snap can go on for ever.
LONGEST_ROUND_SECONDS = 3600

_PLAYERS: dict[str, type[Players]] = {
    "rummy": RummyPlayers,
    "rummy-books": RummyPlayers,
    "go-fish": GoFishPlayers,
    "old-maid": OldMaidPlayers,
    "snap": SnapPlayers,
    "war": WarPlayers,
    "concentration": ConcentrationPlayers,
    "pig": PigPlayers,
}


def play(
    setup: Setup,
    books: Sequence[Sequence[str]],
    seed: int,
    *,
    mistakes: float = USUAL_MISTAKE_RATE,
    in_words: Collection[str] = (),
    values: Sequence[int] | None = None,
    patience: float = LONGEST_ROUND_SECONDS,
) -> Script:
    """Play one round with the card codes of `books`, a row for each book in play.

    `in_words` are the cards with words on them, and `values` rank the books for War (by default,
    lowest first). The players end the round early at the first turn after `patience` seconds.
    """
    ranks = range(len(books)) if values is None else values
    return _PLAYERS[setup.game](
        setup, books, ranks, frozenset(in_words), Random(seed), mistakes, patience
    ).run()

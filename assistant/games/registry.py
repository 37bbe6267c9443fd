"""Every game, by its id."""

from collections.abc import Mapping
from typing import Any

from assistant.english import listed
from assistant.games.concentration import Concentration
from assistant.games.game import Game
from assistant.games.go_fish import GoFish
from assistant.games.old_maid import OldMaid
from assistant.games.pig import Pig
from assistant.games.refusals import Refusal
from assistant.games.rummy import MostBooks, Rummy
from assistant.games.snap import Snap
from assistant.games.war import War

_ALL: tuple[Game[Any], ...] = (
    Rummy(),
    MostBooks(),
    GoFish(),
    OldMaid(),
    Snap(),
    War(),
    Concentration(),
    Pig(),
)
GAMES: Mapping[str, Game[Any]] = {game.id: game for game in _ALL}


def game_named(game_id: str) -> Game[Any]:
    if game_id not in GAMES:
        raise Refusal(f"There is no game called “{game_id}”. The games are {listed(list(GAMES))}.")
    return GAMES[game_id]

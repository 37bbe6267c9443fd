"""What the camera sees -> moves for the rules, or a question for the players. No I/O."""

from collections.abc import Callable, Mapping

from assistant.catalogue import Catalogue
from assistant.games.round import Round
from assistant.referee.concentration import ConcentrationReferee
from assistant.referee.go_fish import GoFishReferee
from assistant.referee.old_maid import OldMaidReferee
from assistant.referee.pig import PigReferee
from assistant.referee.referee import Referee
from assistant.referee.rummy import RummyReferee
from assistant.referee.snap import SnapReferee
from assistant.referee.war import WarReferee

_REFEREES: Mapping[str, Callable[[Round, Catalogue], Referee]] = {
    "rummy": RummyReferee,
    "rummy-books": RummyReferee,
    "go-fish": GoFishReferee,
    "old-maid": OldMaidReferee,
    "snap": SnapReferee,
    "war": WarReferee,
    "concentration": ConcentrationReferee,
    "pig": PigReferee,
}


def referee_for(round_: Round, catalogue: Catalogue) -> Referee:
    return _REFEREES[round_.setup.game](round_, catalogue)

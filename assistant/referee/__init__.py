"""What the camera sees -> moves for the rules, or a question for the players. No I/O."""

from collections.abc import Callable, Mapping

from assistant.catalogue import Catalogue
from assistant.games.round import Round
from assistant.referee.referee import Referee
from assistant.referee.rummy import RummyReferee

_REFEREES: Mapping[str, Callable[[Round, Catalogue], Referee]] = {
    "rummy": RummyReferee,
    "rummy-books": RummyReferee,
}


def referee_for(round_: Round, catalogue: Catalogue) -> Referee:
    return _REFEREES[round_.setup.game](round_, catalogue)

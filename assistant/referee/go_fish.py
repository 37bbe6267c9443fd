"""Go Fish: the camera credits books, and a tap says who is out."""

from assistant.games.dealing import FULL_BOOK
from assistant.referee.laying import LayingReferee


class GoFishReferee(LayingReferee):
    fewest = most = FULL_BOOK

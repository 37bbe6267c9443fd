"""Pairs, which may be laid many at once with no gap between them."""

from assistant.games.dealing import PAIR
from assistant.referee.laying import LayingReferee, classes
from assistant.referee.look import Look
from assistant.referee.scene import codes_of
from vision.sightings import Sighting


class PairsReferee(LayingReferee):
    noun = "pair"
    fewest = most = PAIR

    def split(self, look: Look, loose: list[Sighting]) -> list[Sighting]:
        """Neighbours pair first, so that of three alike it is the one set aside that is left over."""
        rest: list[Sighting] = []
        for card in loose:
            if rest and look.match(codes_of([rest[-1], card])):
                self.lay(look, [rest.pop(), card])
            else:
                rest.append(card)
        odd = []
        for alike in classes(look, rest):
            while len(alike) >= PAIR:
                self.lay(look, [alike.pop(0), alike.pop(0)])
            odd += alike
        return odd

"""Old Maid: the pairs, and then the odd card if it lies by a marker."""

from assistant.games.events import Move
from assistant.games.old_maid import OldMaidState
from assistant.referee.look import Look
from assistant.referee.pairs import PairsReferee
from assistant.referee.scene import MUCH_NEARER, codes_of


class OldMaidReferee(PairsReferee):
    def follow(self, look: Look) -> None:
        if not look.round.finished:
            super().follow(look)
        state: OldMaidState = look.round.state
        if not state.all_laid or state.loser:
            return
        # What was said about the odd card while there were pairs still to credit no longer applies.
        look.doubts.clear()
        odd = [
            card for card in look.cards if look.ours(card.code) and not state.books.holding(card.code or "")
        ]
        if len(odd) == 1 and odd[0].settled and not look.memory.undone("holds", codes_of(odd)):
            # It loses the game, and may just have been thrown down.
            holder = look.seating.owner(odd, MUCH_NEARER)
            if holder:
                look.attempt(Move("holds", holder, codes_of(odd)))

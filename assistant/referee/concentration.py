"""Concentration: each card as it is turned, or the pairs that have been won from one photo."""

from dataclasses import replace

from assistant.catalogue import Catalogue
from assistant.games.concentration import ConcentrationState
from assistant.games.dealing import PAIR
from assistant.games.events import Move
from assistant.games.game import left_of
from assistant.games.round import Round
from assistant.games.summary import OPEN_VERDICTS, Answer
from assistant.games.words import name
from assistant.referee.backs import Backs
from assistant.referee.flips import Flips, played, point_out_illegible
from assistant.referee.look import Look
from assistant.referee.missed import MISSED, ask_about_half_seen, ask_if_over, call_for_a_count
from assistant.referee.pairs import PairsReferee
from assistant.referee.questions import Doubt
from assistant.referee.scene import codes_of
from assistant.referee.winnings import Winnings
from vision.sightings import Sighting

TURNED_BACK_SECONDS = 0.2
# A card that is out of view for this long could have been turned back and up again.
LOST_SECONDS = 1.5
# An arm that reaches for the second card often hides the first, so a lost card is waited for.
REACHING_SECONDS = 4.0
SECOND_CARD_SECONDS = 2.0


class ConcentrationReferee(PairsReferee):
    """No hint or question names a card that is face down, so nothing reminds anyone where one was."""

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        super().__init__(round_, catalogue)
        self._flips = Flips(TURNED_BACK_SECONDS, piled=False)
        self._touched: set[str] = set()
        """Cards of the last miss that a hand has been over since."""
        self._backs = Backs()
        self._winnings = Winnings()
        self._lost: str | None = None

    def follow(self, look: Look) -> None:
        face_up = sum(not card.blank for group in look.groups for card in self.loose(look, group))
        a_turn = look.round.started and face_up <= PAIR
        if look.still and look.seating.seated and not a_turn:
            super().follow(look)
            return
        round_, books = look.round, self.books(look)
        if not round_.started and self._backs.being_dealt(look, face_up, _state(look).face_down):
            if face_up:
                look.hint("Lay all the cards face down first.")
            return
        arrived = self._flips.new(look)
        new = [card for card in arrived if not books.holding(card.code or "")]
        self._winnings.being_counted |= len(new) < len(arrived) and not look.still
        if look.still and round_.last and not look.in_view.issuperset(round_.last.cards):
            # Between two photos, a card of the last miss may have been turned back and up again.
            new = [card for card in played(look) if not books.holding(card.code or "")]
        self._touched |= {card.code for card in look.cards if card.code and not card.visible}
        self._touched &= self._flips.lying
        if round_.finished or (round_.last and round_.last.verdict in OPEN_VERDICTS):
            return
        if not look.still:
            self._watch_for_the_end(look, face_up)
        point_out_illegible(look)
        showing = _state(look).showing
        new = [card for card in new if card.code != showing]
        lost, self._lost = self._lost, None
        if showing and showing not in look.in_view:
            self._wait_for_first(look, showing, new)
        elif showing and showing == lost:
            call_for_a_count(look)
        elif len(new) + bool(showing) > PAIR:
            look.hint("More than two cards are face up. Turn the others back.")
        elif new:
            self._touched -= set(codes_of(new))
            _resume_hidden_turn(look, codes_of(new))
            if not look.still and self._winnings.may_hold(new, not showing):
                call_for_a_count(look)
            look.attempt(Move("flip", cards=codes_of(new)))
        elif showing and (again := self._turned_again(look, showing)):
            self._touched.clear()
            look.attempt(Move("flip", cards=codes_of([again])))

    def _watch_for_the_end(self, look: Look, face_up: int) -> None:
        left = _state(look).face_down
        self._winnings.notice(look, face_up, left)
        if self._backs.cleared(look, face_up, left):
            self._winnings.being_counted = True
            ask_if_over(look, "Have all the pairs been found? If so, tap the tick.")

    def _wait_for_first(self, look: Look, first: str, new: list[Sighting]) -> None:
        if look.just_undone and not new:
            return
        if look.waited(("lost", first), LOST_SECONDS):
            self._lost = first
        given_up = look.waited(("lost", first), REACHING_SECONDS)
        if new:
            given_up = len(new) >= PAIR or look.waited(("second", first), SECOND_CARD_SECONDS)
        if given_up:
            ask_about_half_seen(look, _about_half_seen(look, first), first)

    def _turned_again(self, look: Look, showing: str) -> Sighting | None:
        """A card of the last miss that is up beside this turn's first, and is meant as its second.

        It may have gone down and up again beneath someone's hands. If it matches, nobody would turn it back.
        """
        books = self.books(look)
        others = [
            c for c in look.cards if c.code != showing and not c.blank and not books.holding(c.code or "")
        ]
        left_up = [card for card in others if card.visible and card.code in self._flips.lying]
        for card in left_up:
            if not look.just_undone and look.match([showing, *codes_of([card])]):
                return card
        if not left_up or look.reading.moving:
            return None
        if len(others) == 1 and others[0].code in self._touched:
            return others[0] if look.waited(others[0].code, LOST_SECONDS) else None
        if not look.just_undone:
            look.hint("Turn back the card from the last turn.")
        return None


def _resume_hidden_turn(look: Look, cards: tuple[str, ...]) -> None:
    """A card that was given up comes back into view along with another: an arm lay over both."""
    last = look.round.last
    if last and last.kind == "half_seen" and len(cards) == PAIR and set(last.cards) <= set(cards):
        look.attempt(Move("kept_turn", details={"since": last.sequence}))


def _about_half_seen(look: Look, card: str) -> Doubt:
    seat = _state(look).seat
    player, following = look.players[seat], look.players[left_of(seat, look.round.setup)]
    kept = Move("kept_turn", details={"since": len(look.round.events)})
    answers = (
        Answer("Yes, a pair", replace(kept, player=player, cards=(card,)), "tick"),
        Answer(f"No, back to {name(player)}", kept, player),
    )
    text = f"I saw only one card. If {name(player)} won a pair, tap the tick. If not, tap who went next."
    return Doubt(MISSED, text, (), answers, f"No, over to {name(following)}", following)


def _state(look: Look) -> ConcentrationState:
    state: ConcentrationState = look.round.state
    return state

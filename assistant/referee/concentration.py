"""Concentration: each card as it is turned, or the pairs that have been won from one photo."""

from assistant.catalogue import Catalogue
from assistant.games.concentration import ConcentrationState
from assistant.games.dealing import PAIR
from assistant.games.events import Move
from assistant.games.game import left_of
from assistant.games.round import Round
from assistant.games.summary import OPEN_VERDICTS, Answer
from assistant.games.words import name
from assistant.referee.flips import Flips, played, point_out_illegible
from assistant.referee.look import Look
from assistant.referee.pairs import PairsReferee
from assistant.referee.questions import Doubt
from assistant.referee.scene import codes_of
from vision.sightings import Sighting

TURNED_BACK_SECONDS = 0.2
# A first card that has been out of view for this long was turned back, and its partner never seen.
LOST_SECONDS = 1.5
BARE_SECONDS = 4.0
IDLE_SECONDS = 15.0
MOST_MISSED_PAIRS = 3


class ConcentrationReferee(PairsReferee):
    """No hint or question names a card that is face down, so nothing reminds anyone where one was."""

    needless_advice = ("spread",)

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        super().__init__(round_, catalogue)
        self._flips = Flips(TURNED_BACK_SECONDS, piled=False)
        self._touched: set[str] = set()
        """Cards of the last miss that a hand has been over since."""
        self._backs_show = False
        """This camera has made out the backs, so a table with none in view is bare."""

    def follow(self, look: Look) -> None:
        a_turn = look.round.started and sum(len(self.loose(look, group)) for group in look.groups) <= PAIR
        if look.still and look.seating.seated and not a_turn:
            super().follow(look)
            return
        round_, books = look.round, self.books(look)
        new = [card for card in self._flips.new(look) if not books.holding(card.code or "")]
        if look.still and round_.last and not look.in_view.issuperset(round_.last.cards):
            # Between two photos, a card of the last miss may have been turned back and up again.
            new = [card for card in played(look) if not books.holding(card.code or "")]
        self._touched |= {card.code for card in look.cards if card.code and not card.visible}
        self._touched &= self._flips.lying
        if round_.finished and _state(look).face_down > 0 and _turns_unexplained(round_):
            look.ask(_missed_pair(look, "No pair was missed"))
        if round_.finished or (round_.last and round_.last.verdict in OPEN_VERDICTS):
            return
        point_out_illegible(look)
        showing = _state(look).showing
        if showing and showing not in look.in_view:
            lost = (new or not look.just_undone) and look.waited(("lost", showing), LOST_SECONDS)
            if lost or len(new) >= PAIR:
                look.attempt(Move("turn_back"))
        elif len(new) + bool(showing) > PAIR:
            look.hint("More than two cards are face up. Turn the others back.")
        elif new:
            self._touched -= set(codes_of(new))
            look.attempt(Move("flip", cards=codes_of(new)))
        elif showing and (again := self._turned_again(look, showing)):
            self._touched.clear()
            look.attempt(Move("flip", cards=codes_of([again])))
        _ask_about_half_a_turn(look)
        self._ask_about_missed_pair(look)

    def _turned_again(self, look: Look, showing: str) -> Sighting | None:
        """A card of the last miss that is up beside this turn's first, and is meant as its second.

        It may have gone down and up again beneath someone's hands. If it matches, nobody would turn it back.
        """
        books = self.books(look)
        others = [c for c in look.cards if c.code != showing and not books.holding(c.code or "")]
        left_up = [card for card in others if card.visible and card.code in self._flips.lying]
        for card in left_up:
            if not look.just_undone and look.match([showing, *codes_of([card])]):
                return card
        if not left_up or look.reading.moving:
            return None
        if len(others) == 1 and others[0].code in self._touched:
            return others[0] if look.waited(others[0].code, LOST_SECONDS) else None
        if not look.just_undone:
            look.hint("Turn back what is up from the last turn, then turn another card.")
        return None

    def _ask_about_missed_pair(self, look: Look) -> None:
        """Otherwise a table that has been cleared would wait for its last pair for ever."""
        state, backs = _state(look), len(look.reading.face_down)
        self._backs_show |= backs > PAIR and backs >= state.face_down - PAIR
        bare = not (self._backs_show and backs) and not any(self.loose(look, g) for g in look.groups)
        if look.still or not bare or not 0 < state.face_down <= PAIR * MOST_MISSED_PAIRS:
            return
        # Some backs cannot be told from the table, and then only a long pause hints that it is bare.
        if look.waited("bare", BARE_SECONDS if self._backs_show else IDLE_SECONDS):
            look.ask(_missed_pair(look, "No, play on"))


def _missed_pair(look: Look, no: str) -> Doubt:
    answers = tuple(Answer(name(player), _one_more_pair(look, player)) for player in look.players)
    return Doubt(f"pair:{_state(look).face_down}", "Did I miss a pair? Who has it?", (), answers, no)


def _one_more_pair(look: Look, player: str) -> Move:
    return Move("count", player, details={"cards": _state(look).kept[look.players.index(player)] + PAIR})


def _ask_about_half_a_turn(look: Look) -> None:
    """The question stands until it is answered or a pair is judged."""
    for event in reversed(look.round.standing):
        if event.verdict or event.kind in ("turn", "count"):
            return
        if event.kind == "turn_back" and event.source == "camera":
            seat = _state(look).seat
            now, following = look.players[seat], look.players[left_of(seat, look.round.setup)]
            answers = (
                Answer(f"Yes, {name(now)}", _one_more_pair(look, now)),
                Answer(f"No, over to {name(following)}", Move("turn", following)),
            )
            text = f"I saw only one card. Did {name(now)} win a pair?"
            look.ask(Doubt(f"turn:{event.sequence}", text, (), answers, "Still choosing"))
            return


def _turns_unexplained(round_: Round) -> bool:
    """Whether more turns were half seen than were answered for."""
    lost = sum(event.kind == "turn_back" and event.source == "camera" for event in round_.standing)
    answers = (event for event in round_.standing if event.kind in ("turn", "count", "dismiss"))
    return lost > sum(event.source != "camera" for event in answers)


def _state(look: Look) -> ConcentrationState:
    state: ConcentrationState = look.round.state
    return state

"""War: each player's flip, beside their marker."""

from assistant.catalogue import Catalogue
from assistant.games.events import Move, undoing
from assistant.games.round import Round
from assistant.games.summary import OPEN_VERDICTS
from assistant.games.war import WarState
from assistant.referee.flips import Flips, point_out_illegible
from assistant.referee.look import Look
from assistant.referee.missed import MISSED, ask_about_half_seen, ask_if_over, call_for_a_count
from assistant.referee.questions import Doubt, each_player
from assistant.referee.referee import Referee
from assistant.referee.scene import codes_of
from vision.sightings import Sighting

GATHERED_SECONDS = 0.3
PLAIN_PRIZE = 2
LAYING_WAR_SECONDS = 15.0
# A lone flip that gives way to another sooner than this was changed or covered, and fought no battle.
CHANGED_SECONDS = 1.5
# One that has been gone this long is asked about without waiting for another.
GIVEN_UP_SECONDS = 4.0
LULL_SECONDS = 10.0
LONG_LULL_SECONDS = 30.0
NEARLY_OUT_CARDS = 4


class WarReferee(Referee):
    # The edges of buried cards show in a pile.
    needless_advice = ("spread", "unread")

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        super().__init__(round_, catalogue)
        self._flips = Flips(GATHERED_SECONDS)
        self._may_be_counting = False
        """A single pass has seemed to be over, so the next cards may be winnings and not flips."""

    def follow(self, look: Look) -> None:
        new, last = self._flips.new(look), look.round.last
        if look.round.finished or (last and last.verdict in OPEN_VERDICTS):
            return
        _ask_in_a_lull(look)
        state, one_pass = _state(look), look.round.setup.options["one_pass"]
        if one_pass and not self._may_be_counting:
            self._may_be_counting = _seems_over(look, new)
        # A card laid face down in a war may cover the codes of the one beneath, and leave the rest showing.
        if not state.at_war or look.waited(("war", state.staked), LAYING_WAR_SECONDS):
            point_out_illegible(look)
        away = [card for card in state.showing if card and card not in look.in_view]
        # A card that was tapped in, or is in an earlier photo, was never expected to be in view.
        watched = last is not None and last.source == "camera" and not look.still
        for lone in away if watched and not look.just_undone else ():
            if look.waited(("away", lone), GIVEN_UP_SECONDS) and _take_back(look, lone):
                _ask_who_won(look, lone)
                return
        won = _won(look, latest=not one_pass)
        after_war = state.battle and state.battle.prize > PLAIN_PRIZE and not any(state.staked)
        # Children turn up the face-down cards of a war to see what they have won.
        if after_war and not look.still and self._flips.lying & look.in_view & won:
            return
        new = [card for card in new if card.code not in won or _may_be_back(state)]
        staked = _at_stake(look)
        flips = [(card, look.seating.nearest([card])) for card in new if card.code not in staked]
        for showing in away if flips else ():
            again = look.players[state.showing.index(showing)] in (player for _, player in flips)
            if watched and not again and showing in self._flips.lying:
                # It has only just gone, and may be back in the next frame.
                return
            if (again or watched) and _take_back(look, showing):
                if watched and look.waited(("away", showing), CHANGED_SECONDS):
                    _ask_who_won(look, showing)
                return
        for card, player in flips:
            if self._flip(look, card, player) and not any(_state(look).showing):
                return

    def _flip(self, look: Look, card: Sighting, player: str | None) -> bool:
        waiting = [p for p, up in zip(look.players, _state(look).showing, strict=True) if up is None]
        move = Move("flip", cards=codes_of([card]))
        if player is None and len(waiting) == 1 and not look.seating.complete:
            player = waiting[0]
        if player is None:
            look.ask(Doubt("flip", "Whose card is this?", move.cards, each_player(move, waiting)))
        if player not in waiting:
            return False
        if self._may_be_counting:
            call_for_a_count(look)
        return look.attempt(Move("flip", player, move.cards)) is None


def _state(look: Look) -> WarState:
    state: WarState = look.round.state
    return state


def _ask_who_won(look: Look, card: str) -> None:
    answers = each_player(Move("missed", None, (card,), {"war": _state(look).at_war}), look.players)
    text = "I saw only this card. Who won that battle? Tap the animal."
    ask_about_half_seen(look, Doubt(MISSED, text, (card,), answers, "Nobody"), card)


def _ask_in_a_lull(look: Look) -> None:
    """The children may have run out of cards, with only a missed battle between them and a winner."""
    last, state = look.round.last, _state(look)
    lull = LULL_SECONDS if min(state.piles) <= NEARLY_OUT_CARDS else LONG_LULL_SECONDS
    watched = any(event.source == "camera" for event in look.round.standing) and not look.still
    if not (watched and last and look.waited(("lull", last.sequence), lull)):
        return
    if look.round.setup.options["one_pass"]:
        ask_if_over(look, "Have you flipped all your cards? If so, tap the tick.")
    else:
        answers = each_player(Move("ran_out"), look.players)
        ask_if_over(look, "Has someone won all the cards? If so, tap their animal.", answers)


def _seems_over(look: Look, new: list[Sighting]) -> bool:
    """A question is open near the end of the pass, or older winnings have come back into view."""
    if look.round.asked and min(_state(look).piles) <= NEARLY_OUT_CARDS:
        return True
    old = _won(look, latest=False) - _won(look, latest=True) if new and not look.still else set()
    return any(card.code in old for card in new)


def _at_stake(look: Look) -> set[str]:
    """The tied cards of a war, which may be picked up and put back but cannot be flipped again."""
    cards: set[str] = set()
    for event in reversed(look.round.standing if _state(look).at_war else ()):
        if event.details.get("winner"):
            break
        if event.kind == "flip":
            cards.update(event.cards)
    return cards


def _won(look: Look, latest: bool) -> set[str]:
    """The cards of the `latest` battle, or of all. They may cross the table face up as they are gathered."""
    cards: set[str] = set()
    battles = 0
    for event in reversed(look.round.standing):
        battles += bool(event.kind == "flip" and event.details.get("winner"))
        if battles > 1 and latest:
            break
        if battles and event.kind == "flip":
            cards.update(event.cards)
    return cards


def _may_be_back(state: WarState) -> bool:
    """Whether the last winner has so few cards that the winnings have come round again."""
    if state.battle is None or state.at_war:
        return not any(state.put_by)
    return not any(state.put_by) and min(state.cards) <= state.battle.prize


def _take_back(look: Look, card: str) -> bool:
    """A flip that never met its partner must not be compared with the next battle's card."""
    last = look.round.last
    if last is None or last.cards != (card,):
        return False
    return look.attempt(undoing(last.sequence)) is None

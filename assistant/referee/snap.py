"""Snap: each flip as soon as it is read, so that a call is judged on what showed at that moment."""

from assistant.catalogue import Catalogue
from assistant.games.events import Move
from assistant.games.round import Round
from assistant.games.snap import SnapState
from assistant.referee.flips import in_order, played, point_out_illegible
from assistant.referee.look import Look
from assistant.referee.referee import Referee
from assistant.referee.scene import codes_of
from vision.sightings import Sighting

GATHERED_SECONDS = 0.2
UNREAD_FLIP_SECONDS = 0.7


class SnapReferee(Referee):
    # The edges of buried cards show in a pile.
    needless_advice = ("spread", "unread")

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        super().__init__(round_, catalogue)
        self._read = 0
        self._piles: dict[str | None, list[str | None]] = {}
        """What the log has put on each player's face-up pile, from the bottom up."""
        self._gathered: list[set[str]] = []
        """Piles that have been won, pooled or turned over, until each is out of view."""
        self._logged_at = 0.0

    def follow(self, look: Look) -> None:
        self._catch_up(look)
        if look.round.finished:
            return
        self._gathered = [
            pile
            for pile in self._gathered
            if pile & look.in_view or not look.waited(frozenset(pile), GATHERED_SECONDS)
        ]
        point_out_illegible(look)
        for card in in_order(played(look)):
            self._follow_card(look, card)
        self._follow_unread(look)

    def _follow_card(self, look: Look, card: Sighting) -> None:
        state = _state(look)
        turn = look.players[state.seat]
        lying = next((pile for pile in (*self._piles.values(), *self._gathered) if card.code in pile), None)
        if lying is not None and not self._turned_over(look, card, {code for code in lying if code}):
            return
        player = look.seating.nearest([card]) or (None if look.seating.complete else turn)
        # A card still on its way may be passing another player's marker.
        if player is None or (player != turn and (lying is not None or not card.settled)):
            return
        pile = state.face_up[look.players.index(player)]
        unread = pile.size and pile.top is None and player != turn
        if look.attempt(Move("top" if unread else "flip", player, codes_of([card]))) is None:
            self._catch_up(look)

    def _turned_over(self, look: Look, card: Sighting, pile: set[str]) -> bool:
        """Whether this card has come out of its pile afresh, with the rest now face down."""
        state = _state(look)
        own = self._piles.get(look.players[state.seat], [])
        return (
            card.settled
            and (card.arrived or 0) > self._logged_at
            and pile & look.in_view == {card.code}
            and (not state.face_down[state.seat] if card.code in own else not own)
            and (len(pile) == 1 or card.code not in own[-1:])
        )

    def _follow_unread(self, look: Look) -> None:
        """Count a flip that cannot be read, so that no call is judged on the card beneath it."""
        state = _state(look)
        turn = look.players[state.seat]
        if state.face_up[state.seat].top in look.in_view or look.just_undone:
            return
        for card in look.cards:
            whole = card.code is None and not (card.uncovered or card.blank or card.beneath)
            new = whole and (card.arrived or 0) > self._logged_at
            if new and card.settled and look.seating.nearest([card]) == turn:
                if look.waited(card.track, UNREAD_FLIP_SECONDS):
                    look.attempt(Move("flip", turn))
                return

    def _catch_up(self, look: Look) -> None:
        round_ = look.round
        events, afresh = round_.events[self._read :], not self._read
        self._read = len(round_.events)
        self._logged_at = look.seconds if events else self._logged_at
        afresh |= any(event.kind in ("undo", "overrule") for event in events)
        if afresh:
            self._piles, events = {}, round_.standing
            flipped = {code for event in round_.events if event.kind == "flip" for code in event.cards}
            self._gathered = [{code} for code in flipped & look.in_view]
        for event in events:
            if event.kind in ("flip", "top"):
                pile = self._piles.setdefault(event.player, [])
                pile[len(pile) - (event.kind == "top") :] = [event.cards[0] if event.cards else None]
        for player, face_up in zip(look.players, _state(look).face_up, strict=False):
            pile = self._piles.setdefault(player, [])
            cut = max(len(pile) - face_up.size, 0)
            gone, pile[:] = {code for code in pile[:cut] if code} - set(pile[cut:]), pile[cut:]
            if gone and not afresh:
                self._gathered.append(gone)
        up = {code for pile in self._piles.values() for code in pile}
        self._gathered = [left for pile in self._gathered if (left := {c for c in pile if c not in up})]


def _state(look: Look) -> SnapState:
    state: SnapState = look.round.state
    return state

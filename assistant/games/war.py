"""War. The table tells only of face-up cards; those laid face down in a war are counted, never seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from assistant.english import counted
from assistant.games import layout
from assistant.games.dealing import FULL_DECK, DeckFacts, Preparation, first_books, take_out, without_faces
from assistant.games.events import Event, Move, Setup
from assistant.games.game import Context, Game, Ruling, Sheet, best, deal_all, noting, put, seat_of
from assistant.games.moves import COUNT, Shape
from assistant.games.options import TIMER, Number, Options, Switch
from assistant.games.recount import Recount, after_count, as_recount, is_recount
from assistant.games.refusals import Refusal
from assistant.games.summary import OPEN_VERDICTS, Standing, Summary
from assistant.games.words import name, victory
from assistant.maths.verdicts import Judgement, Verdict

USUAL_X = 3
LARGEST_X = 100


@dataclass(frozen=True)
class Battle:
    """Two cards that have been compared."""

    cards: tuple[str | None, ...]
    winner: str | None
    prize: int


@dataclass(frozen=True)
class WarState:
    piles: tuple[int, ...]
    """The cards that each can still flip."""
    put_by: tuple[int, ...] = (0, 0)
    """Winnings that are not played again, in a game of one pass."""
    staked: tuple[int, ...] = (0, 0)
    showing: tuple[str | None, ...] = (None, None)
    """The cards that wait to be compared. A player who has run short keeps theirs."""
    at_war: bool = False
    battle: Battle | None = None
    ended: bool = False
    drawn: bool = False
    recount: Recount | None = None

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.piles, self.put_by, self.staked, strict=True)))


def what_to_lay(state: WarState, setup: Setup) -> str:
    """What the players do next in a war. One who has run short cannot lay both cards."""
    if min(state.piles) > 1:
        return "Each lay one card face down, then one face up."
    orders = (
        "keep your last card there",
        "lay your last card face up",
        "lay one card face down, then one face up",
    )
    seats = zip(setup.players, state.piles, strict=True)
    return " ".join(f"{name(player)}, {orders[min(pile, 2)]}." for player, pile in seats)


class War(Game[WarState]):
    id = "war"
    title = "War"
    most_players = 2
    usual_players = 2
    usual_deck = "numbers-1-10"
    unit = "card"
    waits_for_teacher = True
    ranks_cards = True
    options = (
        Switch(
            "one_pass", "One pass through the deck, then count", "A full game can take half an hour.", True
        ),
        Number(
            "x",
            "The value of x",
            -LARGEST_X,
            LARGEST_X,
            USUAL_X,
            "For decks with letters. Every letter stands for it.",
        ),
        TIMER,
    )
    moves: ClassVar = {
        "flip": Shape("needed", (1, 1)),
        "count": COUNT,
        "lost_sight": Shape(),
        "half_seen": Shape(cards=(1, 1)),
        "missed": Shape("needed", (1, 1), needs={"war": "switch"}, late=True),
        # With a player, who has all the cards.
        "ran_out": Shape("optional"),
    }
    sheet = Sheet(
        aim="Win all the cards by turning up the higher value.",
        set_up=(
            "Take out any jacks, queens and kings. An ace is 1.",
            "Deal all the cards face down between two players.",
        ),
        play=(
            "Both flip your top card. Say which is higher. Its player puts both under their pile.",
            "Equal values are war: each adds one card face down and one face up. The higher takes all six.",
            "Another tie is another war. If you run short, stand on your last card.",
            "With an algebra deck, use the value of x on the screen.",
        ),
        winning=("Whoever has all the cards wins. If both run short and tie, it is a draw.",),
        camera="Flip each card beside your animal, and take your hand away.",
        variations=(
            "Go through the deck once, putting your winnings aside. Then count: the most cards wins.",
        ),
    )

    def choose_cards(self, deck: DeckFacts, players: int, options: Options) -> Preparation:
        if not deck.ordered:
            raise Refusal(
                "War needs cards whose values can be put in order, and some in this deck have none."
            )
        keep = list(first_books(without_faces(deck), FULL_DECK))
        if sum(keep) % 2:
            keep[keep.index(max(keep))] -= 1
        if sum(size > 0 for size in keep) < 2:
            raise Refusal("War needs cards of at least two different values.")
        value = f" x is {options['x']}." if deck.needs_x else ""
        return Preparation(
            tuple(keep), take_out(deck, keep), f"Deal all the cards face down, {sum(keep) // 2} each.{value}"
        )

    def layout(self, players: Sequence[str]) -> tuple[layout.Spot, ...]:
        return layout.seats(players, "Flip here", "pile")

    def start(self, setup: Setup) -> WarState:
        return WarState(deal_all(setup))

    def finished(self, state: WarState) -> bool:
        return state.ended or bool(state.recount and state.recount.begun)

    def counts_needed(self, players: int) -> int:
        return 1

    def is_claim(self, event: Event) -> bool:
        return False

    def rule(self, state: WarState, move: Move, context: Context) -> Ruling:
        setup = context.setup
        if move.kind in ("lost_sight", "half_seen", "missed", "ran_out"):
            return Ruling(move)
        seat = seat_of(move.player, setup)
        if move.kind == "count":
            if move.details["cards"] > sum(setup.book_sizes):
                raise Refusal(f"There are only {sum(setup.book_sizes)} cards. Count again.")
            if state.recount and (context.stopped or self.finished(state)):
                return Ruling(as_recount(move, sum(setup.book_sizes)))
            if any(state.staked):
                raise Refusal("Finish this battle first, then count.")
            return Ruling(move)
        if state.showing[seat]:
            waiting = name(setup.players[1 - seat])
            done = "stands on the last card" if state.at_war and not state.piles[seat] else "has flipped"
            raise Refusal(f"{name(move.player)} {done}. Wait for {waiting}.")
        if move.cards[0] in state.showing:
            raise Refusal("That is the other player's card.")
        first, second = put(state.showing, seat, move.cards[0])
        if first is None or second is None:
            return Ruling(move)
        compared = context.umpire.compare(first, second, setup.options["x"])
        winner = setup.players[compared.order < 0] if compared.order else None
        verdict = {None: Verdict.UNSURE, 0: Verdict.EQUIVALENT}.get(compared.order, Verdict.DIFFERENT)
        return Ruling(
            replace(noting(move, winner=winner), cards=(first, second)), Judgement(verdict, compared.reason)
        )

    def apply(self, state: WarState, event: Event, setup: Setup) -> WarState:
        if event.kind == "ran_out":
            if event.player is None:
                return replace(state, recount=Recount.due(setup, begun=True))
            return WarState(tuple(sum(state.cards) * (p == event.player) for p in setup.players), ended=True)
        if event.kind in ("lost_sight", "half_seen"):
            return replace(state, recount=Recount.due(setup))
        if is_recount(event):
            return _after_recount(state, after_count(state.recount, event, setup), setup)
        seat = seat_of(event.player, setup)
        if event.kind == "missed":
            return _after_missed_battle(state, seat, event.details["war"], setup)
        if event.kind == "count":
            return _recounted(state, seat, event.details["cards"], setup)
        if state.ended or state.showing[seat]:
            raise Refusal(f"{name(event.player)} would have had no card to flip.")
        cost = min(2 if state.at_war else 1, state.piles[seat])
        state = replace(
            state,
            piles=put(state.piles, seat, state.piles[seat] - cost),
            staked=put(state.staked, seat, state.staked[seat] + cost),
            showing=put(state.showing, seat, event.cards[seat if event.verdict else 0]),
        )
        if event.verdict is None or event.verdict in OPEN_VERDICTS:
            return state
        winner, prize = event.details["winner"], sum(state.staked)
        state = replace(state, battle=Battle(state.showing, winner, prize))
        if winner is None:
            if not any(state.piles):
                return replace(state, ended=True, drawn=not setup.options["one_pass"])
            standing = tuple(
                None if pile else card for pile, card in zip(state.piles, state.showing, strict=True)
            )
            return replace(state, at_war=True, showing=standing)
        return _between_battles(_paid(state, seat_of(winner, setup), prize, setup))

    def summarise(self, state: WarState, setup: Setup, stopped: bool) -> Summary:
        recount = state.recount if stopped or self.finished(state) else None
        cards = recount.scores(state.cards) if recount else state.cards
        standings = tuple(
            Standing(player, count, 0, 0, count, count, count == 0)
            for player, count in zip(setup.players, cards, strict=True)
        )
        if recount and not recount.done:
            return Summary(standings).asking(recount.questions(setup))
        if state.drawn and not recount:
            return Summary(standings, winners=setup.players, outcome="Both ran short and tied. It is a draw.")
        winners = best(setup, cards)
        how = f"with {counted(max(cards), 'card')}" if all(cards) else "with all the cards"
        waiting = [player for player, card in zip(setup.players, state.showing, strict=True) if card is None]
        return Summary(
            standings,
            waiting[0] if len(waiting) == 1 else None,
            winners=winners,
            outcome=victory(winners, how),
        )


def _paid(state: WarState, seat: int, prize: int, setup: Setup) -> WarState:
    if setup.options["one_pass"]:
        return replace(state, put_by=put(state.put_by, seat, state.put_by[seat] + prize))
    return replace(state, piles=put(state.piles, seat, state.piles[seat] + prize))


def _between_battles(state: WarState) -> WarState:
    ended = not all(state.piles)
    return WarState(state.piles, state.put_by, battle=state.battle, ended=ended, recount=state.recount)


def _after_recount(state: WarState, recount: Recount, setup: Setup) -> WarState:
    """A full game goes on, if both turn out to have cards and none is lost."""
    cards = recount.scores(state.cards)
    if all(recount.counts) and sum(cards) == sum(state.cards) and not setup.options["one_pass"]:
        return WarState(cards)
    return replace(state, recount=recount)


def _after_missed_battle(state: WarState, winner: int, war: bool, setup: Setup) -> WarState:
    """A battle that was not seen is settled later, so one that has begun since is left as it stands."""
    ends_war = war and state.at_war and not any(state.showing)
    piles = tuple(max(pile - (2 if war else 1), 0) for pile in state.piles)
    prize = sum(state.piles) - sum(piles) + (sum(state.staked) if ends_war else 0)
    paid = _paid(replace(state, piles=piles), winner, prize, setup)
    return paid if any(state.staked) and not ends_war else _between_battles(paid)


def _recounted(state: WarState, seat: int, cards: int, setup: Setup) -> WarState:
    """With two players, one count gives both. In a single pass it is the winnings that were miscounted."""
    counts = put((sum(setup.book_sizes) - cards,) * 2, seat, cards)
    piles = counts
    if setup.options["one_pass"]:
        piles = (min(*counts, *state.piles),) * 2
    put_by = tuple(count - pile for count, pile in zip(counts, piles, strict=True))
    return WarState(piles, put_by, battle=state.battle, ended=not all(piles))

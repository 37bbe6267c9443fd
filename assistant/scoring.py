"""Scoring a finished table from one photo, with the same referee and rules as the display."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.catalogue import Catalogue
from assistant.decks.codes import ANIMALS
from assistant.decks.model import Deck
from assistant.errors import InputError
from assistant.games.events import Move, Setup
from assistant.games.options import Options, complete
from assistant.games.registry import game_named
from assistant.games.round import Round
from assistant.games.summary import Question, Summary
from assistant.games.words import name, names
from assistant.referee import referee_for
from assistant.referee.look import LoneTable
from assistant.referee.scene import markers_in
from assistant.scanning import main_sets
from vision.sightings import Reading

SCORED_GAMES = ("rummy", "rummy-books", "go-fish", "concentration")


@dataclass(frozen=True)
class Score:
    summary: Summary
    notes: tuple[str, ...] = ()
    """What was decided about cards that are in no book."""


def likeliest_deck(reading: Reading, decks: Sequence[Deck], catalogue: Catalogue) -> Deck:
    """The deck that holds most of the cards in view. Of two that hold them all, the larger."""
    seen = {catalogue.card(card.code) for card in reading.cards}
    return max(decks, key=lambda deck: (len(seen.intersection(deck.cards)), len(deck.cards)))


def score_of(
    reading: Reading,
    game_id: str,
    catalogue: Catalogue,
    hands: Mapping[str, int],
    options: Options,
    sets: Sequence[str] = (),
    named: Collection[str] = (),
) -> Score:
    """Unless they are named, the players are the markers in view, and the sets those of most of the cards."""
    assert catalogue.deck
    game = game_named(game_id)
    rummy = game_id.startswith("rummy")
    options = complete(game.options, {**options, **({"camera": "photo"} if rummy else {})})
    marked = [animal for animal in ANIMALS if animal in markers_in(reading)]
    players = tuple(animal for animal in ANIMALS if animal in (named or marked))
    if not players:
        text = "I can't see any player's marker. Lay each one by its player's cards, and take another photo."
        return Score(Summary((), finished=True, questions=(Question(text),)))
    if absent := [player for player in hands if player not in players]:
        why = (
            f"the players are {names(players)}. Correct the name, or name that player too."
            if named
            else f"the photo shows markers only for {names(players)}. Correct the name, or take a photo with "
            "every marker in it."
        )
        raise InputError(f"There is a hand count for {names(absent)}, but {why}")
    ours = [card.code for card in reading.cards if card.code and catalogue.holds(card.code)]
    sets = tuple(sets or main_sets(ours) or "A")
    # The cards have been dealt and played, so whichever were taken out beforehand no longer matter.
    sizes = tuple(len(book) * len(sets) for book in catalogue.deck.books)
    table = LoneTable(Round.replay(Setup(game_id, players, sizes, options, 0, sets)), catalogue)
    referee = referee_for(table.round, catalogue)
    referee.photo(reading, table, named=bool(named))
    if rummy:
        for player, cards in hands.items():
            table.play(Move("count", player, details={"cards": cards}))
        summary = table.round.summary
    else:
        summary = (_go_fish if game_id == "go-fish" else _concentration)(table, hands)
    cure = "Take a photo with every player's marker in it."
    if lost := [player for player in players if player not in marked]:
        summary = summary.asking([Question(f"I can't see the marker of {names(lost)}. {cure}")])
    elif len(players) < game.fewest_players:
        summary = summary.asking([Question(f"I can see only {name(players[0])}'s marker. {cure}")])
    notes = [hint.text for hint in referee.hints]
    if spare := [animal for animal in marked if animal not in players]:
        notes.append(f"I see the marker of {names(spare)}, who is not named as playing.")
    return Score(summary, tuple(notes))


def _go_fish(table: LoneTable, hands: Mapping[str, int]) -> Summary:
    setup, state = table.round.setup, table.round.state
    out = [player for player, cards in hands.items() if not cards and state.books.owned_by(player)]
    if setup.options["all_books"] or len(out) == len(setup.players) or (state.all_laid and not out):
        # Every hand emptied together, which leaves the most books to decide.
        setup = replace(setup, options={**setup.options, "all_books": True})
        table.round, out = Round.replay(setup, table.round.events), []
    for player in out:
        table.play(Move("out", player))
    summary = _ended(table)
    standings = tuple(replace(s, in_hand=hands.get(s.player, s.in_hand)) for s in summary.players)
    summary = replace(summary, players=standings)
    uncounted = [s.player for s in standings if s.in_hand is None]
    if uncounted and not out and not setup.options["all_books"]:
        text = f"Who went out? I have no hand count for {names(uncounted)}."
        return summary.asking([Question(text, player=uncounted[0])])
    return summary


def _concentration(table: LoneTable, hands: Mapping[str, int]) -> Summary:
    """A hand is cards that were won and are not in the photo."""
    for player, laid in zip(table.round.setup.players, table.round.state.kept, strict=True):
        if hands.get(player):
            table.play(Move("count", player, details={"cards": laid + hands[player]}))
    return _ended(table)


def _ended(table: LoneTable) -> Summary:
    if not table.round.finished:
        table.play(Move("end"))
    return table.round.summary

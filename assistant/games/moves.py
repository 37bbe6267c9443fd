"""Moves come from the network, so each is checked field by field before any rule sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from assistant.decks.codes import CARD, split_code
from assistant.english import counted, listed
from assistant.games.events import Move, Setup, Source
from assistant.games.refusals import Refusal
from assistant.games.umpire import Umpire
from assistant.games.words import names

MOST_CARDS = 52
LARGEST_NUMBER = 1_000_000
LONGEST_TEXT = 1000

Detail = Literal["number", "switch", "player", "text"]
_SOURCES = get_args(Source)


@dataclass(frozen=True)
class Shape:
    """The fields that one kind of move takes."""

    player: Literal["needed", "optional", "none"] = "none"
    cards: tuple[int, int] = (0, 0)
    """The fewest and the most."""
    needs: Mapping[str, Detail] = field(default_factory=dict)
    takes: Mapping[str, Detail] = field(default_factory=dict)
    """Details that may be left out."""
    late: bool = False
    """Whether it may come after play has stopped."""


COUNT = Shape("needed", needs={"cards": "number"}, late=True)


def check_move(move: Move, shape: Shape, setup: Setup, umpire: Umpire) -> None:
    if move.source not in _SOURCES:
        raise Refusal("That move does not say where it came from.")
    if move.player is None:
        if shape.player == "needed":
            raise Refusal("Tap whose it is first.")
    elif shape.player == "none":
        raise Refusal("That move belongs to the whole table, not to one player.")
    else:
        _check_player(move.player, setup)
    _check_cards(move.cards, shape, setup, umpire)
    _check_details(move.details, shape, setup)


def _check_player(player: object, setup: Setup) -> None:
    if player not in setup.players:
        raise Refusal(f"That player is not at this table. The players are {names(setup.players)}.")


def _check_cards(cards: object, shape: Shape, setup: Setup, umpire: Umpire) -> None:
    if not isinstance(cards, tuple | list) or not all(isinstance(card, str) for card in cards):
        raise Refusal("Cards must be given as a list of their codes.")
    fewest, most = shape.cards
    if not fewest <= len(cards) <= most:
        bound = "at least " if len(cards) < fewest else "at most "
        wanted = counted(fewest if len(cards) < fewest else most, "card")
        raise Refusal(f"That takes {bound if fewest < most else ''}{wanted}, not {len(cards)}.")
    if len(set(cards)) < len(cards):
        raise Refusal("The same card is there twice. Each card counts once.")
    for card in cards:
        code = split_code(card)
        if code is None or code.kind != CARD or not umpire.holds(card):
            raise Refusal("One of those cards is not from this deck. Put it aside.")
        if code.set not in setup.sets:
            raise Refusal(
                f"A card from set {code.set} has strayed here. This table has set {listed(setup.sets)}."
            )


def _check_details(details: object, shape: Shape, setup: Setup) -> None:
    if not isinstance(details, Mapping):
        raise Refusal("A move's details must be given by name.")
    for key in shape.needs:
        if key not in details:
            raise Refusal(f"That move needs its “{key}”.")
    for key, value in details.items():
        kind = shape.needs.get(key) or shape.takes.get(key)
        if kind is None:
            raise Refusal("That move has a detail that the game does not know. Reload the page.")
        if kind == "player":
            _check_player(value, setup)
        elif kind == "switch" and not isinstance(value, bool):
            raise Refusal(f"“{key}” must be yes or no.")
        elif kind == "number" and (type(value) is not int or not 0 <= value <= LARGEST_NUMBER):
            raise Refusal(f"“{key}” must be a whole number, 0 or more.")
        elif kind == "text" and (
            not isinstance(value, str) or len(value) > LONGEST_TEXT or not value.isprintable()
        ):
            raise Refusal(f"“{key}” must be a short line of text.")

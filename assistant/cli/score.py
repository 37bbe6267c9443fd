"""`cardtable score`."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from assistant.cli.common import json_option, open_library, write_json
from assistant.cli.scan import described, sets_option
from assistant.decks.codes import ANIMALS
from assistant.english import counted, listed
from assistant.errors import InputError
from assistant.games.options import Options, Switch
from assistant.games.registry import game_named
from assistant.games.summary import Standing
from assistant.games.words import name
from assistant.printing.sets import set_letter
from assistant.scanning import Scan, scan_of
from assistant.scoring import SCORED_GAMES, Score, likeliest_deck, score_of
from vision.sources.photos import load_photo


@click.command()
@click.argument("photo", type=Path)
@click.option("--game", "game_id", required=True, metavar="GAME", help=f"One of {', '.join(SCORED_GAMES)}.")
@click.option("--deck", "deck_name", metavar="DECK", help="The deck in use. Without it, the likeliest.")
@click.option(
    "--hand", "hands", multiple=True, metavar="PLAYER=N", help="The cards that a player still holds."
)
@click.option(
    "--option", "switches", multiple=True, metavar="NAME", help="Turn an option on, such as tie_break."
)
@sets_option
@json_option
def score(
    photo: Path,
    game_id: str,
    deck_name: str | None,
    hands: tuple[str, ...],
    switches: tuple[str, ...],
    sets: tuple[str, ...],
    as_json: bool,
) -> None:
    """Score a finished table from one photo. The players are the markers in view."""
    options, counts = _options(game_id, switches), _counts(hands)
    letters = [set_letter(letter) for letter in sets]
    library = open_library()
    deck = library.find(deck_name) if deck_name else None
    catalogue = library.catalogue(deck)
    reading = catalogue.reader.read(load_photo(photo))
    deck = deck or likeliest_deck(reading, [*library.decks(), *library.store.decks.printed()], catalogue)
    catalogue = library.catalogue(deck)
    result = score_of(reading, game_id, catalogue, counts, options, letters)
    scan, summary = scan_of(reading, catalogue, letters), result.summary
    if not as_json:
        click.echo(_story(result, scan))
        return
    write_json(
        {
            "players": [
                {"name": s.player, "books": s.books, "cards_laid": s.cards_laid, "in_hand": s.in_hand}
                for s in summary.players
            ],
            "settled": summary.over,
            "questions": [question.text for question in summary.questions],
            "winners": summary.winners,
            "books": scan.as_json()["books"],
            "notes": result.notes,
        }
    )


def _options(game_id: str, switches: Sequence[str]) -> Options:
    game = game_named(game_id)
    if game_id not in SCORED_GAMES:
        raise InputError(
            f"A photo of the table cannot settle {game.title}. Play it on the display, "
            f"or score one of {listed(SCORED_GAMES)}."
        )
    known = [option.id for option in game.options if isinstance(option, Switch)]
    for switch in switches:
        if switch not in known:
            raise InputError(f'{game.title} has no option "{switch}" to turn on. It has {listed(known)}.')
    return dict.fromkeys(switches, True)


def _counts(hands: Sequence[str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for hand in hands:
        match = re.fullmatch(r"\s*(\w+)\s*=\s*([0-9]{1,4})\s*", hand.lower())
        if match is None:
            raise InputError(
                f'"{hand}" is not a hand count. Give an animal and a number, as in --hand fox=3.'
            )
        player, cards = match[1], int(match[2])
        if player not in ANIMALS:
            raise InputError(f'There is no marker called "{player}". The markers are {listed(ANIMALS)}.')
        if counts.setdefault(player, cards) != cards:
            raise InputError(f"{name(player)} has two different hand counts. Give one.")
    return counts


def _story(result: Score, scan: Scan) -> str:
    summary = result.summary
    lines = [*map(described, scan.books), *map(_standing, summary.players), *result.notes]
    if summary.over:
        return "\n".join([*lines, summary.outcome])
    lines += ["No winner yet:", *(f"  {question.text}" for question in summary.questions)]
    if any(question.player and not question.answers for question in summary.questions):
        lines.append(f"Give each hand's count as in --hand {summary.players[0].player}=3.")
    return "\n".join(lines)


def _standing(standing: Standing) -> str:
    held = "" if standing.in_hand is None else f", {standing.in_hand} in hand"
    laid = counted(standing.cards_laid, "card")
    return f"{name(standing.player)}: {counted(standing.books, 'book')}, {laid} laid{held}"

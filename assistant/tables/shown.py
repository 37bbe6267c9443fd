"""What cards held up at the check station amount to, in their table's round."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.catalogue import Catalogue
from assistant.games.dealing import FULL_BOOK
from assistant.games.events import Move
from assistant.games.refusals import Refusal
from assistant.games.round import Round
from assistant.games.summary import Book, Claim
from assistant.maths.verdicts import Verdict
from assistant.scanning import ScannedBook, book_at, book_of
from vision.sightings import Reading
from vision.table.grouping import as_shown


@dataclass(frozen=True)
class Shown:
    """At most one of `claim`, `moves` and `objection` is given."""

    book: ScannedBook
    claim: Claim | None = None
    """What the log already holds for these cards, so that showing them twice counts once."""
    moves: tuple[Move, ...] = ()
    """For each player, the move that owns up to them."""
    objection: str = ""
    """Why they would be refused whoever owned up, so that nobody is asked in vain."""
    onto_a_book: bool = False


def winnings_in(reading: Reading, round_: Round, catalogue: Catalogue) -> frozenset[str]:
    """Children come back with all that they have won. Where a card can go on a book, that book matters."""
    codes = {card.code for card in reading.cards if card.code and catalogue.holds(card.code)}
    scored = frozenset(code for code in codes if _book_among(round_, [code]))
    return scored if scored != codes and "add" not in round_.game.moves else frozenset()


def books_in(reading: Reading, winnings: frozenset[str], catalogue: Catalogue) -> list[ScannedBook]:
    shown = as_shown(reading)
    groups = [
        replace(group, cards=tuple(card for card in group.cards if card.code not in winnings))
        for group in shown.groups
    ]
    every = [card.code for group in groups for card in group.cards]
    # One card of a book or pair is often held in the other hand.
    if 1 < len(every) <= FULL_BOOK and any(len(group.cards) == 1 for group in groups):
        return [book_of(every, catalogue)]
    shown = replace(shown, groups=tuple(groups))
    return [book_at(group, shown, catalogue) for group in groups if len(group.cards) > 1]


def shown_in(round_: Round, book: ScannedBook, catalogue: Catalogue) -> Shown:
    if book.judgement.verdict is Verdict.INCOMPLETE:
        return Shown(book)
    laid = _book_among(round_, book.codes)
    if claim := _claim_made(round_, book.codes, laid):
        return Shown(book, claim, onto_a_book=laid is not None)
    moves, refusals = _moves_for(round_, book.codes, laid), []
    for move in moves:
        try:
            round_.play(move, catalogue, time.time())
            return Shown(book, moves=moves)
        except Refusal as refusal:
            refusals.append(str(refusal))
    return Shown(book, objection=refusals[0] if refusals else "")


def _book_among(round_: Round, codes: Sequence[str]) -> Book | None:
    return next((book for book in round_.summary.books if set(book.cards) & set(codes)), None)


def _claim_made(round_: Round, codes: Sequence[str], book: Book | None) -> Claim | None:
    claims = reversed(round_.summary.claims)
    if book and "add" not in round_.game.moves:
        return next((c for c in claims if c.true and not set(c.cards).isdisjoint(codes)), None)
    # One card of a book is enough to show which book another goes on.
    whole = {*codes, *(book.cards if book else ())}
    claim = next((c for c in claims if set(c.cards) == whole), None)
    if claim and claim.true and round_.last and claim.sequence < round_.last.sequence:
        # In Pig a true book is dealt out again, and may be shown many times in a round.
        return claim if book else None
    return claim


def _moves_for(round_: Round, codes: Sequence[str], book: Book | None) -> tuple[Move, ...]:
    """Laying a new book, or adding to one. There are none if no card is new."""
    kind, details = ("add", {"book": book.id}) if book else ("lay", {})
    new = tuple(code for code in codes if not book or code not in book.cards)
    if not new or kind not in round_.game.moves:
        return ()
    return tuple(Move(kind, player, new, details) for player in round_.setup.players)

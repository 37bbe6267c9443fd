"""One camera for a whole room. A card's set says which table it belongs to."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.catalogue import Catalogue
from assistant.errors import Missing
from assistant.games.dealing import FULL_BOOK
from assistant.games.events import Move
from assistant.games.refusals import Refusal
from assistant.games.summary import Book, Claim
from assistant.library import Library
from assistant.scanning import ScannedBook, book_of, main_sets
from assistant.tables.changes import Changes
from assistant.tables.spots import Spot
from assistant.tables.table import Stale, Table
from vision.sightings import Reading

_OVERTAKEN = "Other cards were shown before that tap. Show yours again."


@dataclass(frozen=True)
class Showing:
    """What is in front of the station, and where it may belong."""

    number: int
    """Counts the things shown, so that a late tap is not taken for the next one's."""
    reading: Reading
    whole_table: bool
    """A photo of a table, rather than a book held up."""
    letter: str
    tables: tuple[int, ...]
    """One table once it is known; else those to ask about."""
    since: str = ""
    """That table's state before these cards came."""
    winnings: frozenset[str] = frozenset()
    """Cards that had scored already, and are only being held along with new ones."""


class Station(Spot):
    def __init__(
        self, topic: str, library: Library, changes: Changes, tables: Callable[[], list[Table]]
    ) -> None:
        super().__init__(topic, library, changes)
        self.showing: Showing | None = None
        self._tables = tables
        self._count = 0
        self._choosing = threading.RLock()

    @property
    def catalogue(self) -> Catalogue:
        tables = self._tables()
        if not tables:
            raise Missing("This lesson has ended.")
        return tables[0].catalogue

    def books(self, showing: Showing) -> Sequence[ScannedBook]:
        groups = [
            [card.code for card in group.cards if card.code not in showing.winnings]
            for group in showing.reading.groups
        ]
        every = [code for codes in groups for code in codes]
        # One card of a book or pair is often held in the other hand.
        apart = len(every) <= FULL_BOOK and any(len(codes) == 1 for codes in groups)
        return [book_of(codes, self.catalogue) for codes in ([every] if apart else groups) if len(codes) > 1]

    def clear(self) -> None:
        self.showing = None
        super().clear()

    def choose(self, number: int, table_id: int) -> None:
        """Answer "which table?"."""
        with self._choosing:
            showing = self.showing
            if not showing or showing.number != number or table_id not in showing.tables or showing.since:
                raise Stale(_OVERTAKEN)
            self._settle(replace(showing, tables=(table_id,)))
        self._changes.announce(self.topic)

    def ask_again(self, number: int) -> None:
        """The cards went to the wrong table. Take back what they did there, and ask about every table."""
        with self._choosing:
            showing, tables = self.showing, self._tables()
            if not showing or showing.number != number or not showing.since:
                raise Stale(_OVERTAKEN)
            for table in tables:
                if showing.tables == (table.id,):
                    table.disown(self._done_by(showing, table))
            self.showing = replace(
                showing, tables=tuple(table.id for table in tables), since="", winnings=frozenset()
            )
        self._changes.announce(self.topic)

    def _done_by(self, showing: Showing, table: Table) -> list[int]:
        if showing.whole_table:
            # If this photo was a second try, the first went to the wrong table too.
            retake = table.summary.books and table.shows_its_books(showing.reading) and not table.held_photo
            by_photo = table.round.setup.options.get("camera") == "photo"
            return table.made_since("" if retake and by_photo else showing.since)
        claims, last = (claim_made(table, book.codes) for book in self.books(showing)), table.round.last
        # An older claim is being shown again, perhaps by someone else, and stands.
        return [claim.sequence for claim in claims if claim and last and claim.sequence == last.sequence]

    def _keep(self, reading: Reading, photo: bool) -> None:
        catalogue, tables = self.catalogue, self._tables()
        codes = [card.code for card in reading.cards if card.code and catalogue.holds(card.code)]
        letters = main_sets(codes)
        owners = [table for table in tables if set(letters) & set(table.round.setup.sets)]
        if any(table.set_in_doubt for table in owners):
            owners = tables
        books = sum(len(group.cards) > 1 for group in reading.groups)
        with self._choosing:
            self._count += 1
            whole_table = photo and (bool(reading.markers) or books > 1)
            # Cards from a set that no table was given may be anyone's.
            ids = tuple(table.id for table in owners or tables) if codes or whole_table else ()
            self._settle(Showing(self._count, reading, whole_table, "".join(letters[:1]), ids))
        super()._keep(reading, photo)

    def _settle(self, showing: Showing) -> None:
        for table in self._tables():
            if showing.tables == (table.id,):
                showing = replace(showing, since=table.seen, winnings=_winnings(table, showing.reading))
                table.notice_set(showing.reading, chosen=True)
                table.require_set(showing.reading)
                if showing.whole_table:
                    table.see_photo(showing.reading)
        self.showing = showing


def book_among(table: Table, codes: Sequence[str]) -> Book | None:
    return next((book for book in table.summary.books if set(book.cards) & set(codes)), None)


def _winnings(table: Table, reading: Reading) -> frozenset[str]:
    """Children come back with all that they have won. Where a card can go on a book, that book matters."""
    codes = {card.code for card in reading.cards if card.code and table.catalogue.holds(card.code)}
    scored = frozenset(code for code in codes if book_among(table, [code]))
    return scored if scored != codes and "add" not in table.round.game.moves else frozenset()


def claim_made(table: Table, codes: Sequence[str]) -> Claim | None:
    """The claim that the log already holds for these cards, so that showing them twice counts once."""
    round_, book = table.round, book_among(table, codes)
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


def move_for(table: Table, codes: Sequence[str], player: str) -> Move | None:
    """What showing these cards amounts to: a new book, or a card added to one. None if nothing is new."""
    moves = table.round.game.moves
    book = book_among(table, codes)
    if book is None:
        return Move("lay", player, tuple(codes)) if "lay" in moves else None
    new = tuple(code for code in codes if code not in book.cards)
    return Move("add", player, new, {"book": book.id}) if new and "add" in moves else None


def objection_to(table: Table, codes: Sequence[str]) -> str:
    """Why these cards would be refused whoever owned up to them, so that nobody is asked in vain."""
    round_, refusals = table.round, []
    for player in round_.setup.players:
        move = move_for(table, codes, player)
        try:
            if move:
                round_.play(move, table.catalogue, time.time())
            return ""
        except Refusal as refusal:
            refusals.append(str(refusal))
    return refusals[0]

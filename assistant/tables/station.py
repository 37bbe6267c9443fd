"""One camera for a whole room. A card's set says which table it belongs to."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.catalogue import Catalogue
from assistant.errors import Missing
from assistant.library import Library
from assistant.referee.deals import shows_its_books
from assistant.scanning import main_sets
from assistant.tables.changes import Changes
from assistant.tables.shown import Shown, books_in, shown_in, winnings_in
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

    @property
    def needless_advice(self) -> tuple[str, ...]:
        """A table's referee asks about the gaps that matter."""
        return ("spread",) if self.showing and self.showing.whole_table else ()

    def shown(self, showing: Showing, table: Table | None) -> list[Shown]:
        """The books being held up, and what each amounts to at their table, if that is known."""
        books = books_in(showing.reading, showing.winnings, self.catalogue)
        return [shown_in(table.round, book, table.catalogue) if table else Shown(book) for book in books]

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
                    _disown(table, self._done_by(showing, table))
            self.showing = replace(
                showing, tables=tuple(table.id for table in tables), since="", winnings=frozenset()
            )
        self._changes.announce(self.topic)

    def _done_by(self, showing: Showing, table: Table) -> list[int]:
        round_ = table.round
        if showing.whole_table:
            # If this photo was a second try, the first went to the wrong table too.
            retake = round_.summary.books and shows_its_books(round_.summary, showing.reading)
            by_photo = round_.setup.options.get("camera") == "photo"
            return table.made_since("" if retake and by_photo and not table.held_photo else showing.since)
        claims, last = (shown.claim for shown in self.shown(showing, table)), round_.last
        # An older claim is being shown again, perhaps by someone else, and stands.
        return [claim.sequence for claim in claims if claim and last and claim.sequence == last.sequence]

    def _keep(self, reading: Reading, photo: bool) -> None:
        catalogue, tables = self.catalogue, self._tables()
        codes = [card.code for card in reading.cards if card.code and catalogue.holds(card.code)]
        letters = main_sets(codes)
        owners = [table for table in tables if set(letters) & set(table.round.setup.sets)]
        if any(table.sets.in_doubt for table in owners):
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
                winnings = winnings_in(showing.reading, table.round, table.catalogue)
                showing = replace(showing, since=table.seen, winnings=winnings)
                table.sets.notice(showing.reading, chosen=True)
                table.sets.require(showing.reading)
                if showing.whole_table:
                    table.see_photo(showing.reading)
        self.showing = showing


def _disown(table: Table, sequences: Sequence[int]) -> None:
    """Undo moves that were made with another table's cards, and give up the set that came with them."""
    with table.changing():
        table.take_back(sequences)
        table.held_photo = None
        table.sets.give_back()

"""Everything that is running: the open tables, their feeds, the laptop's camera and the clock."""

import logging
import threading
import time
from collections.abc import Sequence

from assistant.decks.model import Deck
from assistant.errors import InputError, Missing
from assistant.games.events import Setup
from assistant.library import Library
from assistant.store.tables import Seat
from assistant.tables import topics
from assistant.tables.changes import Changes
from assistant.tables.feeds import Feed, Readers, Watcher
from assistant.tables.spots import Spot
from assistant.tables.table import Table
from assistant.tables.webcam import Webcam

TICK_SECONDS = 0.1

log = logging.getLogger(__name__)


class Room:
    def __init__(self, library: Library, webcam: Webcam | None = None) -> None:
        self.library = library
        self.webcam = webcam
        self.changes = Changes()
        self.check = Spot(topics.CHECK, library, self.changes)
        self.audit = Spot(topics.AUDIT, library, self.changes)
        self._readers = Readers()
        self._lock = threading.RLock()
        self._tables: dict[int, Table] = {}
        self._feeds = {spot.topic: Feed(spot, self._readers) for spot in (self.check, self.audit)}
        self._closed = threading.Event()
        self._clock = threading.Thread(target=self._keep_time, name="clock", daemon=True)
        self._clock.start()

    def open_table(
        self,
        deck: Deck,
        setup: Setup,
        seats: Sequence[Seat] = (),
        lesson_id: int | None = None,
        number: int = 1,
    ) -> Table:
        """Start a table on its first round. `seats` says who plays as which animal, where that is known."""
        store = self.library.store
        known = {seat.player: seat for seat in seats}
        with store.database.writing():
            table_id = store.tables.add([known.get(p, Seat(p)) for p in setup.players], lesson_id, number)
            store.tables.add_round(table_id, deck, setup, time.time())
        return self.table(table_id)

    def table(self, table_id: int) -> Table:
        """An open table, taken up from its log if it is not running yet."""
        with self._lock:
            if table_id not in self._tables:
                record = self.library.store.tables.get(table_id) if table_id < 2**63 else None
                if record is None or record.token is None:
                    raise Missing("That table has been closed. Start a new game, or join another table.")
                table = self._tables[table_id] = Table(record, self.library, self.changes)
                self.watch(table.topic, table)
                self._readers.submit(table.catalogue.warm)
            return self._tables[table_id]

    def tables(self, lesson_id: int | None = None) -> list[Table]:
        """The open tables of a lesson, or those outside any lesson, oldest first."""
        return [self.table(table_id) for table_id in self.library.store.tables.open_ids(lesson_id)]

    def close_table(self, table_id: int) -> None:
        table = self.table(table_id)
        table.finish()
        with self._lock:
            self.library.store.tables.close(table_id)
            self._drop(table)

    def forget(self) -> None:
        """Drop every running table, to be taken up afresh from a store that has changed beneath them."""
        with self._lock:
            for table in list(self._tables.values()):
                self._drop(table)

    def watch(self, topic: str, watcher: Watcher) -> None:
        with self._lock:
            self._feeds[topic] = Feed(watcher, self._readers)

    def feed(self, topic: str) -> Feed:
        kind, _, number = topic.partition("-")
        with self._lock:
            if number.isdecimal() and kind == "table":
                self.table(int(number))
            if topic not in self._feeds:
                raise Missing("Nothing is watching that camera any more. Go back to the home page.")
            return self._feeds[topic]

    def lend_webcam(self, topic: str) -> None:
        if self.webcam is None:
            raise InputError("cardtable was started without a camera of its own. Start it with --camera 0.")
        self.webcam.lend(topic, self.feed(topic))

    def close(self) -> None:
        self._closed.set()
        self._clock.join()
        if self.webcam:
            self.webcam.close()
        self._readers.close()

    def _drop(self, table: Table) -> None:
        table.retire()
        self._tables.pop(table.id, None)
        self._feeds.pop(table.topic, None)
        if self.webcam and self.webcam.topic == table.topic:
            self.webcam.lend(None, None)

    def _keep_time(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            with self._lock:
                tables, feeds = list(self._tables.values()), list(self._feeds.values())
            for feed in feeds:
                feed.rest()
            for table in tables:
                try:
                    table.tick()
                except InputError as error:
                    # A full disk, which the next tap will report too. The tick is tried again.
                    log.debug("The clock's move was not saved: %s", error)

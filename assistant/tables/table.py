"""A running table: the one writer of its log."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from assistant.catalogue import Catalogue
from assistant.errors import InputError, Missing
from assistant.games.events import Move, Setup, undoing
from assistant.games.match import Tally, tally
from assistant.games.round import RACING_KINDS, Round
from assistant.games.summary import Summary
from assistant.library import Library
from assistant.referee import referee_for
from assistant.referee.deals import may_be_another_deal, may_be_the_last_deal
from assistant.referee.leftovers import Leftovers
from assistant.store.tables import RoundRecord, Seat, TableRecord
from assistant.tables.changes import Changes
from assistant.tables.outcomes import outcome_of
from assistant.tables.sets import SetKeeper
from assistant.tables.topics import lesson_topic, station_topic, table_topic
from vision.sightings import Reading


class Stale(InputError):
    """The tap was made on a page that no longer shows the table as it is."""


class Table:
    """Changes take turns, and whoever asks for the round waits until a change is whole."""

    def __init__(self, record: TableRecord, library: Library, changes: Changes) -> None:
        self.record = record
        self.topic = table_topic(record.id)
        self._library = library
        self._changes = changes
        self._lock = threading.RLock()
        self._closed = False
        self._depth = 0
        self.held_photo: Reading | None = None
        self._leftovers = Leftovers()
        self.sets = SetKeeper(self, library.store.tables)
        *earlier, current = library.store.tables.rounds(record.id)
        self.earlier = tuple(Round.replay(past.setup, past.events).summary for past in earlier)
        self._take_up(current)

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def names(self) -> dict[str, str]:
        """What to call each seat: its player's name, or else its animal's."""
        return {seat.player: seat.label for seat in self.record.seats}

    @property
    def round(self) -> Round:
        with self._lock:
            return self._round

    @property
    def seen(self) -> str:
        """Names the table's state. A page sends it back with each tap."""
        with self._lock:
            return f"{self._round_id}.{len(self._round.events)}"

    @property
    def summary(self) -> Summary:
        return self.round.summary

    @property
    def tally(self) -> Tally:
        with self._lock:
            return tally([*self.earlier, self.summary])

    @property
    def waiting_for_teacher(self) -> bool:
        return any(question.for_teacher for question in self.summary.questions)

    @property
    def fixed_camera(self) -> bool:
        return self.round.setup.options.get("camera") != "show"

    @property
    def needless_advice(self) -> tuple[str, ...]:
        """Once a card has been read, a bare table is only a pause in play."""
        return (*self.referee.needless_advice, *(["empty"] if self.round.played else []))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Take the table's turn. Pages are told once, when the outermost change is done."""

        def shown() -> object:
            return self.seen, self._round.setup, self.referee.hints, self.held_photo is None

        with self._lock:
            if self._closed:
                raise Missing("This table has been closed.")
            before = shown()
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth and shown() != before:
                    self.announce()

    def tap(self, move: Move, seen: str, at: float | None = None) -> Round:
        """Play a move made on a page that showed the state `seen`."""
        with self.changing():
            racing = move.kind in RACING_KINDS and seen.partition(".")[0] == str(self._round_id)
            if not racing:
                self._require_current(seen)
            played = self.play(move, at)
            self._review()
            return played

    def play(self, move: Move, at: float | None = None) -> Round:
        with self.changing():
            self._log(self.round.play(move, self.catalogue, at or time.time()))
            return self.round

    def tick(self) -> None:
        """Let timers and countdowns run out."""
        # Read without waiting, so that one busy table does not hold up the room's clock.
        due_at = self._round.due_at
        if due_at is not None and due_at <= time.time():
            with self.changing():
                self._log(self.round.tick(time.time()))
                self._review()

    def see(self, reading: Reading, seconds: float) -> None:
        with self.changing():
            reading = self._leftovers.without(reading, seconds)
            self.sets.notice(reading)
            self.referee.watch(reading, seconds, self, fixed=self.fixed_camera)

    def see_photo(self, reading: Reading) -> None:
        """A photo that may be of another deal is held until someone says."""
        with self.changing():
            self.sets.notice(reading)
            self.sets.require(reading)
            doubtful = self.looks_old(reading) or may_be_another_deal(self.round, self.catalogue, reading)
            self.held_photo = reading if doubtful else None
            if not self.held_photo:
                self.referee.photo(reading, self)

    def looks_old(self, photo: Reading) -> bool:
        return any(may_be_the_last_deal(self.round, last, photo) for last in self.earlier[-1:])

    def settle_photo(self, seen: str, of: str) -> None:
        """Say what the held photo is of: "this" round, the "next", or this one "instead" of all before it.

        Anything else drops it.
        """
        with self.changing():
            self._require_current(seen)
            reading = self.held_photo
            if reading and of == "next":
                self.next_round()
            elif reading and of == "instead":
                self.take_back(self.made_since(""))
                self.referee.start_afresh(self.round)
            self.held_photo = None
            if reading and of in ("this", "next", "instead"):
                self.referee.photo(reading, self)

    def take_back(self, sequences: Sequence[int]) -> None:
        with self.changing():
            moves = [undoing(sequence) for sequence in reversed(sequences)]
            if any(map(self.round.undoes_teacher, moves)):
                raise InputError("The teacher has ruled on these cards, so only the teacher can undo them.")
            for move in moves:
                self.play(move)

    def made_since(self, seen: str) -> list[int]:
        """What the players and their camera have done after the state `seen`, or else in all this round."""
        with self._lock:
            round_id, _, count = seen.partition(".")
            first = int(count) if round_id == str(self._round_id) else 0
            later = (event for event in self.round.standing if event.sequence > first)
            return [event.sequence for event in later if event.source in ("camera", "tap")]

    def change_setup(self, setup: Setup, *new_seats: Seat) -> None:
        """For a round in which no card has been played."""
        store = self._library.store
        with self.changing():
            with store.database.writing():
                store.tables.add_seats(self.id, new_seats)
                store.tables.change_setup(self._round_id, setup)
            self.record = store.tables.get(self.id) or self.record
            self._take_up(store.tables.rounds(self.id)[-1])

    def next_round(self, seen: str | None = None) -> None:
        """End the round if need be, and start another with the next dealer."""
        with self.changing():
            if seen is not None:
                self._require_current(seen)
            self.finish()
            self.sets.confirm()
            last = self.round.setup
            setup, now = replace(last, dealer=(last.dealer + 1) % len(last.players)), time.time()
            round_id = self._library.store.tables.add_round(self.id, self.deck, setup, now)
            self.earlier = (*self.earlier, self.summary)
            self._leftovers.deal()
            self._take_up(RoundRecord(round_id, self.deck, setup, now, ()))

    def go_back(self, seen: str) -> None:
        """Drop a round that was dealt by mistake, and take up the one before."""
        with self.changing():
            self._require_current(seen)
            if not (self.earlier and self.round.blank):
                raise InputError(f"Table {self.record.number} has begun this round. Undo its moves first.")
            stored = self._library.store.tables
            stored.drop_round(self.id, self._round_id)
            self.earlier, self._leftovers = self.earlier[:-1], Leftovers()
            self._take_up(stored.rounds(self.id)[-1])

    def leave_round(self, number: int) -> bool:
        """Start the next round, unless the table is past this one already. Says whether it did."""
        with self.changing():
            if behind := len(self.earlier) < number:
                self.next_round()
            return behind

    def finish(self) -> None:
        """End the round early, if it has begun and is still going."""
        with self.changing():
            if self.round.started and not self.round.finished:
                self.play(Move("end", source="teacher"))
                self._review()

    def retire(self) -> None:
        """Take no more changes, from taps or from frames still on their way."""
        with self._lock:
            self._closed = True
        self.announce()

    def announce(self) -> None:
        lesson_id = self.record.lesson_id
        wider = (lesson_topic(lesson_id), station_topic(lesson_id)) if lesson_id else ()
        self._changes.announce(self.topic, *wider)

    def _take_up(self, record: RoundRecord) -> None:
        self.deck = record.deck
        self.catalogue: Catalogue = self._library.catalogue(record.deck)
        self._round = Round.replay(record.setup, record.events)
        self.referee = referee_for(self.round, self.catalogue)
        self._round_id = record.id
        self.held_photo = None

    def _review(self) -> None:
        """However a round ends, the camera asks about what is unclear before any page shows a winner."""
        self.referee.review(self)

    def _require_current(self, seen: str) -> None:
        if seen != self.seen:
            raise Stale("The table changed before that tap, so it was not counted. Look again, then tap.")

    def _log(self, after: Round) -> None:
        """Nothing is shown until it is on disk."""
        store = self._library.store
        with store.database.writing():
            store.tables.append(self.id, self._round_id, after.events[len(self.round.events) :])
            if self.record.lesson_id:
                store.results.replace(self.id, self._round_id, *outcome_of(after.summary, self.catalogue))
        self._round = after

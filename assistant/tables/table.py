"""A running table: the one writer of its log."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from assistant.catalogue import Catalogue
from assistant.decks.facts import facts_of
from assistant.english import listed
from assistant.errors import InputError, Missing
from assistant.games.asking import is_aside
from assistant.games.events import Move, Setup
from assistant.games.match import Tally, tally
from assistant.games.round import RACING_KINDS, Round
from assistant.games.summary import Summary
from assistant.library import Library
from assistant.referee import referee_for
from assistant.referee.look import LoneTable
from assistant.store.tables import RoundRecord, Seat, TableRecord
from assistant.tables.changes import Changes
from assistant.tables.outcomes import outcome_of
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
        self._sets_given: tuple[str, ...] = ()
        """The sets that it had before it took up the one that it saw."""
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
    def set_in_doubt(self) -> bool:
        """Its set was taken from cards in view, perhaps after a wrong tap, and no move rests on it."""
        return bool(self._sets_given) and not self.played

    @property
    def played(self) -> bool:
        return any(event.cards for event in self.round.standing if not is_aside(event))

    @property
    def fixed_camera(self) -> bool:
        return self.round.setup.options.get("camera") != "show"

    @property
    def needless_advice(self) -> tuple[str, ...]:
        """Once a card has been read, a bare table is only a pause in play."""
        return (*self.referee.needless_advice, *(["empty"] if self.played else []))

    def undoes_teacher(self, move: Move) -> bool:
        """Whether the move would take back something that the teacher did or ruled on."""
        round_ = self.round
        target = move.details.get("sequence", round_.last and round_.last.sequence)
        return move.kind == "undo" and any(
            event.sequence == target and (event.source == "teacher" or "overruled" in event.details)
            for event in round_.standing
        )

    def tap(self, move: Move, seen: str, at: float | None = None) -> Round:
        """Play a move made on a page that showed the state `seen`."""
        with self._changing():
            racing = move.kind in RACING_KINDS and seen.partition(".")[0] == str(self._round_id)
            if not racing:
                self._require_current(seen)
            played = self.play(move, at)
            self._review()
            return played

    def play(self, move: Move, at: float | None = None) -> Round:
        with self._changing():
            self._log(self.round.play(move, self.catalogue, at or time.time()))
            return self.round

    def tick(self) -> None:
        """Let timers and countdowns run out."""
        # Read without waiting, so that one busy table does not hold up the room's clock.
        due_at = self._round.due_at
        if due_at is not None and due_at <= time.time():
            with self._changing():
                self._log(self.round.tick(time.time()))
                self._review()

    def see(self, reading: Reading, seconds: float) -> None:
        with self._changing():
            self.notice_set(reading)
            self.referee.watch(reading, seconds, self, fixed=self.fixed_camera)

    def see_photo(self, reading: Reading) -> None:
        """A photo that may be of another deal is held until someone says."""
        with self._changing():
            self.notice_set(reading)
            self.require_set(reading)
            self.held_photo = reading if self._may_be_another_deal(reading) else None
            if not self.held_photo:
                self.referee.photo(reading, self)

    def settle_photo(self, seen: str, of: str) -> None:
        """Say what the held photo is of: "this" round, the "next", or anything else to drop it."""
        with self._changing():
            self._require_current(seen)
            reading, self.held_photo = self.held_photo, None
            if reading and of in ("this", "next"):
                if of == "next":
                    self.next_round()
                self.referee.photo(reading, self)

    def notice_set(self, reading: Reading, chosen: bool = False) -> None:
        """Until a card is played, the set on the table counts for more than the letter chosen at set-up.

        In a lesson, another table's set stays a stray, unless someone has `chosen` this table for it.
        """
        with self._changing():
            setup, lesson_id, letter = self._round.setup, self.record.lesson_id, self._other_set(reading)
            if not letter or len(setup.sets) > 1 or self.played:
                return
            if lesson_id and not chosen and letter in self._library.store.tables.sets_in_use(lesson_id):
                return
            self._sets_given = self._sets_given or setup.sets
            self._change_setup(replace(setup, sets=(letter,)))

    def shows_its_books(self, reading: Reading) -> bool:
        in_view = {card.code for card in reading.cards}
        return all(in_view.issuperset(book.cards) for book in self.summary.books)

    def require_set(self, reading: Reading) -> None:
        if letter := self._other_set(reading):
            raise InputError(
                f"Nothing was counted: these cards are from set {letter}, and table {self.record.number} has "
                f"set {listed(self.round.setup.sets)}. If that is wrong, undo the table's moves first."
            )

    def made_since(self, seen: str) -> list[int]:
        """What the players and their camera have done after the state `seen`, or else in all this round."""
        with self._lock:
            round_id, _, count = seen.partition(".")
            first = int(count) if round_id == str(self._round_id) else 0
            later = (event for event in self.round.standing if event.sequence > first)
            return [event.sequence for event in later if event.source in ("camera", "tap")]

    def disown(self, sequences: Sequence[int]) -> None:
        """Undo moves that were made with another table's cards, and give up the set that came with them."""
        with self._changing():
            undoing = [Move("undo", details={"sequence": sequence}) for sequence in reversed(sequences)]
            if any(map(self.undoes_teacher, undoing)):
                raise InputError("The teacher has ruled on these cards, so only the teacher can undo them.")
            for move in undoing:
                self.play(move)
            self.held_photo = None
            if self.set_in_doubt:
                given, self._sets_given = self._sets_given, ()
                self._change_setup(replace(self.round.setup, sets=given))

    def seat(self, seat: Seat) -> None:
        """Deal in someone who has come late."""
        with self._changing():
            if self.played or self.round.finished:
                raise InputError("That table is too far into its round. Seat them just after Next round.")
            was = self.round.setup
            players = (*was.players, seat.player)
            setup = self.round.game.set_up(facts_of(self.deck), players, was.options, was.dealer, was.sets)
            self._change_setup(setup, seat)

    def next_round(self, seen: str | None = None) -> None:
        """End the round if need be, and start another with the next dealer."""
        with self._changing():
            if seen is not None:
                self._require_current(seen)
            self.finish()
            self._sets_given = self._sets_given if self.set_in_doubt else ()
            last = self.round.setup
            setup, now = replace(last, dealer=(last.dealer + 1) % len(last.players)), time.time()
            round_id = self._library.store.tables.add_round(self.id, self.deck, setup, now)
            self.earlier = (*self.earlier, self.summary)
            self._take_up(RoundRecord(round_id, self.deck, setup, now, ()))

    def leave_round(self, number: int) -> bool:
        """Start the next round, unless the table is past this one already. Says whether it did."""
        with self._changing():
            if behind := len(self.earlier) < number:
                self.next_round()
            return behind

    def finish(self) -> None:
        """End the round early, if it has begun and is still going."""
        with self._changing():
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

    def _change_setup(self, setup: Setup, *new_seats: Seat) -> None:
        store = self._library.store
        with store.database.writing():
            store.tables.add_seats(self.id, new_seats)
            store.tables.change_setup(self._round_id, setup)
        self.record = store.tables.get(self.id) or self.record
        self._take_up(store.tables.rounds(self.id)[-1])

    def _other_set(self, reading: Reading) -> str:
        """The letter of the cards in view, if they are all from one set that is not this table's."""
        codes = [card.code for card in reading.cards if card.code and not card.held]
        letters = [code[-1] for code in codes if self.catalogue.holds(code)]
        alike = len(letters) > 1 and len(set(letters)) == 1
        return letters[0] if alike and letters[0] not in self._round.setup.sets else ""

    def _may_be_another_deal(self, reading: Reading) -> bool:
        if not self.round.finished or (self.shows_its_books(reading) and not self.summary.over):
            return False
        trial = LoneTable(self.round, self.catalogue)
        referee_for(self.round, self.catalogue).photo(reading, trial)
        if self.summary.over:
            return trial.round is not self.round
        return any(event.verdict for event in trial.round.events[len(self.round.events) :])

    def _review(self) -> None:
        """However a round ends, the camera asks about what is unclear before any page shows a winner."""
        self.referee.review(self)

    def _require_current(self, seen: str) -> None:
        if seen != self.seen:
            raise Stale("The table changed before that tap, so it was not counted. Look again, then tap.")

    @contextmanager
    def _changing(self) -> Iterator[None]:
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

    def _log(self, after: Round) -> None:
        """Nothing is shown until it is on disk."""
        store = self._library.store
        with store.database.writing():
            store.tables.append(self.id, self._round_id, after.events[len(self.round.events) :])
            if self.record.lesson_id:
                store.results.replace(self.id, self._round_id, *outcome_of(after.summary, self.catalogue))
        self._round = after

"""Rummy, in its four ways of using a camera."""

import math
from dataclasses import replace

from assistant.catalogue import Catalogue
from assistant.games.asking import is_aside
from assistant.games.dealing import FULL_BOOK
from assistant.games.events import Move, undoing
from assistant.games.moves import MOST_CARDS
from assistant.games.round import Round
from assistant.games.rummy import SMALLEST_BOOK, RummyState
from assistant.games.rummy_turns import strict
from assistant.games.summary import Answer, Book
from assistant.games.words import name
from assistant.referee.discards import Discards
from assistant.referee.laying import LayingReferee, arrival
from assistant.referee.look import Look
from assistant.referee.questions import WHOSE, Doubt, each_player
from assistant.referee.scene import Cards, codes_of
from vision.sightings import Group, Sighting

# One card that fits no book beside it may be the first of a new book.
ADDITION_SECONDS = 3.0
# How long a discard waits for a book that was laid before it to settle.
BOOK_FIRST_SECONDS = 3.5


class RummyReferee(LayingReferee):
    fewest = SMALLEST_BOOK

    def __init__(self, round_: Round, catalogue: Catalogue) -> None:
        super().__init__(round_, catalogue)
        options = round_.setup.options
        self.most = MOST_CARDS if options["large_books"] else FULL_BOOK
        self._from_photo = options["camera"] == "photo"
        self._discards = Discards(round_)

    def follow(self, look: Look) -> None:
        moved = self._reopen_moved(look) if self._from_photo and look.seating.complete else []
        pile = self._discards.pile(look)
        turns = _state(look).turns is not None and not look.round.finished
        new = self._discards.arrivals(look, pile) if turns else []
        look.hurried = bool(new)
        # A discard ends a turn, so it is taken in its place among the books.
        ended_at = min((card.arrived or math.inf for card in new), default=math.inf)
        for group in self.laid_groups(look):
            if group not in pile and arrival(self.loose(look, group)) <= ended_at:
                self.follow_group(look, group)
        self.ask_about_hands(look)
        for doubt in moved:
            look.ask(doubt)
        if turns and not look.round.finished:
            moving = [
                self.loose(look, group) for group in look.groups if not (group.settled or group in pile)
            ]
            earlier = any(codes_of(cards) and arrival(cards) <= ended_at for cards in moving)
            if not (new and earlier) or look.waited("book first", BOOK_FIRST_SECONDS):
                self._discards.follow(look, pile, new)

    def _reopen_moved(self, look: Look) -> list[Doubt]:
        """A photo is often taken again because a book lay by the wrong marker. A tap's word stands."""
        doubts = []
        latest = {card: event for event in look.round.standing if not is_aside(event) for card in event.cards}
        for event in {event.sequence: event for event in latest.values()}.values():
            cards = [card for card in look.cards if card.code in event.cards and latest[card.code] is event]
            by_camera = event.kind == "lay" and event.source == "camera" and "overruled" not in event.details
            owner = look.seating.owner(cards) if by_camera and len(cards) == len(event.cards) else None
            if owner not in (None, event.player) and not look.attempt(undoing(event.sequence)):
                text = (
                    f"These cards were by {name(event.player)}, and are now by {name(owner)}. Whose are they?"
                )
                answers = each_player(self.claim_of(event.cards), look.players)
                doubts.append(Doubt("undone", text, event.cards, answers))
        return doubts

    def after_photo(self, look: Look) -> None:
        if not self._from_photo:
            return
        pile = self._discards.pile(look)
        laid = {code for group in look.groups if group not in pile for code in group.codes}
        for _, cards in _state(look).spoiled:
            if look.seating.complete and laid.isdisjoint(cards):
                look.attempt(Move("take_back", cards=cards))
        if not _state(look).photographed:
            look.attempt(Move("photo"))

    def follow_group(self, look: Look, group: Group) -> None:
        loose = {card.code for card in self.loose(look, group)}
        if not any(loose == set(cards) for _, cards in _state(look).spoiled):
            super().follow_group(look, group)

    def owner(self, look: Look, cards: Cards) -> str | None:
        return look.seating.owner(cards) or _whose_turn(look)

    def credit(self, look: Look, move: Move) -> None:
        turn = _whose_turn(look)
        if turn in (None, move.player):
            super().credit(look, move)
            return
        answers = [Answer(f"It is {name(move.player)}'s turn", Move("turn", move.player))]
        last = look.round.last
        if last and last.kind == "discard" and last.player == move.player:
            answers = [Answer(f"It is still {name(move.player)}'s turn", undoing(last.sequence))]
        answers.append(Answer(f"It is {name(turn)}'s book", replace(move, player=turn)))
        text = f"This book is by {name(move.player)}'s marker, but I thought it was {name(turn)}'s turn."
        look.ask(Doubt("turn", text, move.cards, tuple(answers)))

    def add_on(self, look: Look, group: Group, loose: list[Sighting]) -> list[Sighting]:
        if len(loose) >= SMALLEST_BOOK:
            return loose
        near = [group, *(look.reading.groups[index] for index in group.doubtful)]
        touched = [code for other in near for code in other.codes]
        rest = []
        for card in loose:
            books = (book for code in touched if (book := self.books(look).holding(code)))
            if book := next((book for book in books if self._fits(look, book, card)), None):
                self._add(look, book, card)
            else:
                rest.append(card)
        return rest

    def too_few(self, look: Look, group: Group, loose: list[Sighting]) -> None:
        book = self._meant_for(look, group, loose[0]) if len(loose) == 1 else None
        if book is None:
            super().too_few(look, group, loose)
        elif not look.fixed or look.patience((book.id, loose[0].code), ADDITION_SECONDS):
            self._add(look, book, loose[0])

    def short_book(self, look: Look, cards: Cards) -> None:
        owner = look.seating.owner(cards)
        if not self._from_photo:
            super().short_book(look, cards)
        elif owner is None:
            answers = each_player(Move("hold", cards=codes_of(cards)), look.players)
            look.ask(Doubt(WHOSE, "Two cards are not a book. Whose are they?", codes_of(cards), answers))
        elif look.play(Move("hold", owner, codes_of(cards))):
            look.hint(f"Two cards are not a book, so they count as in {name(owner)}'s hand.", codes_of(cards))

    def uses_for(self, look: Look, cards: Cards) -> tuple[Answer, ...]:
        owner, codes = self.owner(look, cards), codes_of(cards)
        answers = [
            Answer(
                f"Add it to {name(book.owner)}'s book",
                Move("add", owner or book.owner, codes, {"book": book.id}),
            )
            for book in self.books(look).laid
            if len(cards) == 1 and self._fits(look, book, cards[0])
        ]
        if owner and self._from_photo:
            answers.append(Answer(f"Count it as in {name(owner)}'s hand", Move("hold", owner, codes)))
        return tuple(answers)

    def _fits(self, look: Look, book: Book, card: Sighting) -> bool:
        return len(book.cards) < self.most and look.match([*book.cards, card.code or ""])

    def _meant_for(self, look: Look, group: Group, card: Sighting) -> Book | None:
        """The book for a card that fits none beside it: one that is out of sight, or else the nearest."""
        books = self.books(look)
        credited = [other for other in group.cards if other.code and books.holding(other.code)]
        nearest = min(credited, key=lambda other: math.dist(other.place, card.place), default=None)
        beside = books.holding(nearest.code or "") if nearest else None
        if not (look.still and look.fixed) and look.seating.by_a_player([card]):
            for book in books.laid:
                # Beside another of its owner's books, it may be lying on the stack that hides this one.
                in_stack = beside is None or (look.fixed and beside.owner == book.owner)
                if in_stack and look.in_view.isdisjoint(book.cards) and self._fits(look, book, card):
                    return book
        return beside if beside and len(beside.cards) < self.most else None

    def _add(self, look: Look, book: Book, card: Sighting) -> None:
        move = Move("add", _whose_turn(look) or book.owner, codes_of([card]), {"book": book.id})
        cards = frozenset((*book.cards, *move.cards))
        if look.memory.found_false(cards) or (move.player, cards) in self.books(look).tried:
            return
        options = look.round.setup.options
        others_only = look.round.setup.game == "rummy" and strict(options, "others")
        who = Doubt(WHOSE, "Who added this card?", move.cards, each_player(move, look.players))
        if not look.fixed:
            look.ask(who)
        elif others_only and not _whose_turn(look) and not look.memory.undone("add", move.cards):
            # The rules let the owner finish laying a book, and otherwise it was someone else.
            if look.attempt(move):
                look.ask(
                    replace(who, answers=each_player(move, (p for p in look.players if p != book.owner)))
                )
        else:
            look.play(move)


def _state(look: Look) -> RummyState:
    state: RummyState = look.round.state
    return state


def _whose_turn(look: Look) -> str | None:
    turns = _state(look).turns
    return look.players[turns.seat] if turns else None

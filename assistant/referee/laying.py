"""Books and pairs as they are laid, for every game that lays them."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from assistant.decks.codes import DISCARD
from assistant.english import counted
from assistant.games.books import Books
from assistant.games.events import Move
from assistant.games.summary import Answer
from assistant.games.words import name
from assistant.referee.look import Look
from assistant.referee.questions import WHOSE, Doubt, each_player
from assistant.referee.referee import Referee
from assistant.referee.scene import Cards, codes_of, discard_pile, fewest_in, stacked
from vision.sightings import Group, Sighting
from vision.table.grouping import group_cards

# A child who is still arranging cards has claimed nothing, so a false book is given time to be mended.
FALSE_BOOK_SECONDS = 1.5
# Few hands keep still for as long as this.
STEADY_HAND_SECONDS = 5.0


class LayingReferee(Referee):
    # It asks its own question about a gap, and only where the gap matters.
    needless_advice = ("spread",)
    noun: ClassVar[str] = "book"
    fewest: int
    most: int

    def follow(self, look: Look) -> None:
        for group in self.laid_groups(look):
            self.follow_group(look, group)
        self.ask_about_hands(look)

    def ask_about_hands(self, look: Look) -> None:
        """Cards that seem held may be larger ones with something on them. They are not named, in case."""
        for group in look.reading.groups if look.fixed else ():
            cards = [card for card in self.loose(look, group) if card.held and card.code and card.settled]
            digest = zlib.crc32(" ".join(sorted(codes_of(cards))).encode())
            if not (cards and look.waited(digest, STEADY_HAND_SECONDS * (not look.scoring))):
                continue
            here = look.whereabouts(cards)
            if len(cards) <= self.most or any(len(alike) >= self.fewest for alike in classes(look, cards)):
                text = f"Cards {here} may be in a hand. If they were laid, uncover them and {look.try_again}."
                look.snag(Doubt(f"held:{digest}", text, no="They are in a hand"))
            elif look.still:
                look.hint(f"Cards {here} seem to be in a hand, so I left them out.")

    def books(self, look: Look) -> Books:
        books: Books = look.round.state.books
        return books

    def laid_groups(self, look: Look) -> Iterator[Group]:
        """The settled groups that hold something not yet credited, earliest first."""
        asked = [set(event.cards) for event in look.round.asked]

        def order(group: Group) -> tuple[float, bool]:
            # The screen shows the last verdict, and a false book's is the one that must be read.
            loose = self.loose(look, group)
            return arrival(loose), not self._is_book(look, loose)

        for group in sorted(look.groups, key=order):
            closed = self.tidying and look.fixed and not look.still
            if closed and not any(not cards or cards.intersection(group.codes) for cards in asked):
                continue
            loose = self.loose(look, group)
            # Credited cards that are only remembered there, and may long have gone, hold nothing up.
            if loose and all(card.settled for card in group.cards if card.visible or card in loose):
                yield group

    def loose(self, look: Look, group: Group) -> list[Sighting]:
        """The cards of a group that have not scored, and are not waiting for the teacher."""
        books = self.books(look)
        return [
            card
            for card in group.cards
            if card.code is None or not (books.holding(card.code) or card.code in books.waiting)
        ]

    def follow_group(self, look: Look, group: Group) -> None:
        loose = self._less_buried(look, group)
        if not loose or not look.legible(loose, self._without_strays(look, loose)):
            return
        if group.overhung:
            here = look.whereabouts(loose)
            text = f"A card {here} may be in a hand. Let go of it or take it away, and {look.try_again}."
            look.snag(Doubt("overhung", text, codes_of(loose), no="Count none of these"))
            return
        if not self._is_book(look, loose):
            loose = self.add_on(look, group, loose)
        if not loose or self._crowded(look, group, loose):
            return
        if len(loose) > self.most or (len(loose) > self.fewest + 1 and not self._is_book(look, loose)):
            loose = self.split(look, loose)
        if len(loose) > self.most:
            text = f"I can't tell where one {self.noun} ends. Spread these cards out, with a gap between."
            look.snag(Doubt("heap", text, codes_of(loose)))
        elif len(loose) >= self.fewest:
            self._claim(look, loose)
        elif loose:
            self.too_few(look, group, loose)

    def add_on(self, look: Look, group: Group, loose: list[Sighting]) -> list[Sighting]:
        """Put cards on books that are there already, where the game allows it. Returns the rest."""
        return loose

    def split(self, look: Look, loose: list[Sighting]) -> list[Sighting]:
        """Credit books that were pushed together before they were seen. Returns the cards left over."""
        books = [
            alike[start : start + self.most]
            for alike in classes(look, loose)
            for start in range(0, len(alike), self.most)
        ]
        if any(len(book) < self.fewest for book in books):
            return loose
        for book in books:
            self.lay(look, book)
        return []

    def too_few(self, look: Look, group: Group, loose: list[Sighting]) -> None:
        """Fewer cards than a book are still being laid, unless the table is being scored."""
        codes = codes_of(loose)
        if not (look.scoring and look.seating.by_a_player(loose)):
            if look.still and look.fixed:
                look.hint(f"I left out {counted(len(loose), 'card')} by nobody's marker.", codes)
            return
        others = [card for card in look.in_view - set(codes) if look.ours(card)]
        spread = len(loose) > 1 and not stacked(loose) and look.match(codes)
        # With none of their kind elsewhere, these are not part of a book that has come apart.
        if spread and not any(look.match([codes[0], other]) for other in others):
            self.short_book(look, loose)
            return
        owner = look.seating.owner(loose)
        where = f" by {name(owner)}'s marker" if owner else ""
        text = (
            f"I see only {counted(len(loose), 'card')}{where}. "
            f"If that is a stack, or part of a {self.noun}, lay it out and {look.try_again}."
        )
        look.ask(Doubt("lone", text, codes, self.uses_for(look, loose), f"It is not a {self.noun}"))

    def short_book(self, look: Look, cards: Cards) -> None:
        look.hint(f"A {self.noun} needs {self.fewest} cards, so these score nothing.", codes_of(cards))

    def uses_for(self, look: Look, cards: Cards) -> tuple[Answer, ...]:
        """What else cards that are too few for a book might be."""
        return ()

    def claim_of(self, codes: tuple[str, ...]) -> Move:
        return Move("lay", cards=codes)

    def owner(self, look: Look, cards: Cards) -> str | None:
        return look.seating.owner(cards)

    def lay(self, look: Look, cards: Cards) -> None:
        move = self.claim_of(codes_of(cards))
        if look.memory.found_false(move.cards):
            return
        owner = self.owner(look, cards)
        if look.memory.undone(move.kind, move.cards):
            text = f"This {self.noun} was undone. If it counts, whose is it?"
            look.ask(Doubt("undone", text, move.cards, each_player(move, look.players)))
        elif owner is None:
            lost = [player for player in look.players if player not in look.seating.seated]
            why = f"I can't see {name(lost[0])}'s marker. " if len(lost) == 1 and look.scoring else ""
            text = f"{why}Whose {self.noun} is this?"
            look.ask(Doubt(WHOSE, text, move.cards, each_player(move, look.players)))
        elif not look.memory.dismissed(Doubt(WHOSE, "", move.cards).key):
            self.credit(look, replace(move, player=owner))

    def credit(self, look: Look, move: Move) -> None:
        if (move.player, frozenset(move.cards)) not in self.books(look).tried:
            look.play(move)

    def _claim(self, look: Look, cards: list[Sighting]) -> None:
        codes = codes_of(cards)
        if look.match(codes):
            self.lay(look, cards)
        elif look.fixed and stacked(cards) and DISCARD not in look.seating.markers and _heaped(cards):
            answers = each_player(self.claim_of(codes), look.players, lambda p: f"{name(p)}'s {self.noun}")
            text = f"This looks like a pile. If it is a {self.noun}, spread it out."
            look.snag(Doubt("pile", text, codes, answers, "It is a pile"))
        elif len(group_cards(cards)) > 1:
            text = f"I can't tell which {self.noun} these cards belong to. Move the {self.noun}s apart."
            look.snag(Doubt("scattered", text, codes))
        elif not look.fixed or look.patience(frozenset(codes), _left_to_mend(look, cards)):
            self.lay(look, cards)

    def _without_strays(self, look: Look, cards: Cards) -> tuple[Answer, ...]:
        """An answer that judges the table's own cards alone. There is none while any card is unread."""
        own = [card for card in cards if look.ours(card.code)]
        if not self.fewest <= len(own) <= min(self.most, len(cards) - 1) or len(codes_of(cards)) < len(cards):
            return ()
        owner = self.owner(look, cards)
        claim = self.claim_of(codes_of(own))
        return each_player(claim, [owner] if owner else look.players, lambda p: f"Count these for {name(p)}")

    def _is_book(self, look: Look, cards: Cards) -> bool:
        codes = codes_of(cards)
        sized = self.fewest <= len(cards) == len(codes) <= self.most
        return sized and all(map(look.ours, codes)) and look.match(codes)

    def _less_buried(self, look: Look, group: Group) -> list[Sighting]:
        """The edges of credited cards show in an untidy stack, and need not be read again."""
        loose, books = self.loose(look, group), self.books(look)
        unread = [card for card in loose if card.code is None]
        if not unread:
            return loose
        here = [book for code in group.codes if (book := books.holding(code))]
        if not look.still:
            owners = {look.seating.owner(group.cards), *(book.owner for book in here)}
            here = [book for book in books.laid if book.owner in owners]
        buried = {code for book in here for code in book.cards} - look.in_view
        read = [card for card in loose if card.code]
        # Beside a new book, an unread card may be its odd one out, unless it is plainly in the stack.
        if len(unread) <= len(buried) and len(read) < self.fewest:
            return read
        return [card for card in loose if not (buried and card.beneath and books.holding(card.beneath))]

    def _crowded(self, look: Look, group: Group, loose: list[Sighting]) -> bool:
        """Whether cards lie so near that they may belong with these. If so, ask."""
        pile = discard_pile(look.reading)
        near = [look.reading.groups[index] for index in group.doubtful if index not in pile]
        rivals = [cards for other in near if (cards := self._less_buried(look, other))]
        rivals = [cards for cards in rivals if fewest_in(cards) + len(loose) <= self.most]
        if not rivals or (len(loose) == self.most):
            return False
        together = [*loose, *(card for cards in rivals for card in cards)]
        codes = codes_of(together)
        if len(together) < self.fewest:
            return False
        if not all(other.settled for other in near) or not look.legible(together):
            return True
        owner = self.owner(look, together)
        players = [owner] if owner else look.players
        answers = each_player(self.claim_of(codes), players, lambda p: f"One {self.noun}, {name(p)}'s")
        text = f"Are these one {self.noun}? Push them together, or move them apart."
        doubt = Doubt("gap", text, tuple(sorted(codes)), answers, "They are separate")
        look.ask(doubt)
        return not look.memory.dismissed(doubt.key)


def classes(look: Look, cards: Cards) -> list[list[Sighting]]:
    """Sort cards into those that match one another."""
    found: list[list[Sighting]] = []
    for card in cards:
        alike = next((alike for alike in found if look.match(codes_of([alike[0], card]))), None)
        if alike is None:
            found.append([card])
        else:
            alike.append(card)
    return found


def arrival(cards: Sequence[Sighting]) -> float:
    """When the last of these came."""
    return max((card.arrived or 0 for card in cards), default=0)


def _left_to_mend(look: Look, cards: Cards) -> float:
    """Time that a false book spent settling counts, unless it is what is left of one being picked up."""
    lain = look.seconds >= arrival(cards) + FALSE_BOOK_SECONDS
    return 0 if lain and not look.memory.part_of_false(codes_of(cards)) else FALSE_BOOK_SECONDS


def _heaped(cards: Cards) -> bool:
    return all(any(stacked([card, other]) for other in cards if other is not card) for card in cards)

"""Simulated players of both rummies."""

from assistant.games.events import Move
from assistant.simulation.players.script import TAP_SECONDS, Cards, Place, Players, Script

DRAW_SECONDS = 5
LAY_SECONDS = 10
DISCARD_SECONDS = 12

PILE, DISCARD = Place("pile"), Place("discard")


class RummyPlayers(Players):
    def run(self) -> Script:
        self.layers: dict[str, str] = {}
        self.follows_turns = self.options["camera"] == "turns"
        self.by_photo = self.options["camera"] == "photo"
        self.own_books_only = self.setup.game == "rummy-books"
        self.cards_to_keep = int(self.strict("discard"))
        self.largest = len(self.deck) if self.options["large_books"] else 4
        self.deal("hand", 7)
        self.note("deal", None, (), 0)
        turned = self.carry(self.at(PILE)[-1:], PILE, DISCARD)
        self.note(
            "turn up",
            None,
            turned,
            0,
            Move("top", cards=turned) if self.follows_turns else Move("start"),
            self.follows_turns,
        )
        may_reshuffle, player = self.options["reshuffle"], self.first
        while not (stopped := self.out_of_time()) and self.take_turn(player) and self.hand(player):
            if may_reshuffle and not self.at(PILE):
                may_reshuffle, buried = False, self.at(DISCARD)[:-1]
                self.note(
                    "reshuffle",
                    None,
                    self.carry(self.random.sample(buried, len(buried)), DISCARD, PILE),
                    LAY_SECONDS,
                )
            player = self.round_from(player)[0]
        if stopped:
            self.stop()
        elif not self.follows_turns:
            self.tap(*(("end",) if self.hand(player) else ("out", player)))
        return self.count_up(None if self.hand(player) else player)

    def strict(self, part: str) -> bool:
        return bool(self.options["strict"] or self.options.get(f"strict_{part}"))

    def told(self, kind: str, player: str, cards: Cards = ()) -> Move | None:
        return Move(kind, player, cards) if self.follows_turns else None

    def kinds(self, cards: Cards) -> list[Cards]:
        """Groups of cards that could be laid together."""
        if not self.strict("unmixed"):
            return self.alike(cards)
        words = self.alike(card for card in cards if card in self.in_words)
        return words + self.alike(card for card in cards if card not in self.in_words)

    def book_in(self, hand: Cards, wanted: str | None = None) -> Cards:
        for group in self.kinds(hand):
            ordered = tuple(sorted(group, key=lambda card: card != wanted))
            book = ordered[: min(self.largest, len(hand) - self.cards_to_keep)]
            if len(book) >= 3 and wanted in (None, book[0]):
                return book
        return ()

    def open_books(self, player: str, card: str) -> list[Place]:
        """The books that this player may put such a card on, whether or not it matches."""
        return [
            place
            for place in self.books(player if self.own_books_only else None)
            if len(self.at(place)) < self.largest
            and (self.own_books_only or not self.strict("others") or place.player != player)
            and (
                not self.strict("unmixed") or (card in self.in_words) == (self.at(place)[0] in self.in_words)
            )
        ]

    def home_for(self, player: str, card: str) -> Place | None:
        return next(
            (p for p in self.open_books(player, card) if self.value[self.at(p)[0]] == self.value[card]), None
        )

    def take_turn(self, player: str) -> bool:
        """Returns False if the player could neither draw nor use the discard."""
        hand, top = Place("hand", player), self.at(DISCARD)[-1]
        book = self.book_in((*self.hand(player), top), top)
        home = None if book else self.home_for(player, top)
        if home and self.book_in(self.hand(player)) and self.at(PILE) and not self.options["add_many"]:
            home = None
        laid, added = bool(book), bool(home)
        if book or home:
            self.take(player, top)
            if home:
                self.add(player, top, home)
            else:
                self.lay_book(player, book)
        elif not self.at(PILE):
            self.note("pass", player, (), LAY_SECONDS, self.told("pass", player))
            return False
        else:
            if self.errs() and self.random.random() < 0.5:
                self.take(player, top)
                self.note(
                    "put back",
                    player,
                    self.carry([top], hand, DISCARD),
                    DRAW_SECONDS,
                    self.told("put_back", player),
                )
            self.note("draw", player, self.carry(self.at(PILE)[-1:], PILE, hand), DRAW_SECONDS)
        erred = not laid and not added and self.errs() and self.blunder(player)
        if not (erred and (self.options["false_ends_laying"] or self.by_photo)):
            self.lay_down(player, laid, added)
        if self.hand(player):
            card = (min(self.hand(player), key=lambda card: self.worth(player, card)),)
            self.note(
                "discard",
                player,
                self.carry(card, hand, DISCARD),
                DISCARD_SECONDS,
                self.told("discard", player, card),
            )
        return True

    def take(self, player: str, top: str) -> None:
        taken = self.carry([top], DISCARD, Place("hand", player))
        self.note("take", player, taken, DRAW_SECONDS, self.told("take", player))

    def lay_down(self, player: str, laid: bool, added: bool) -> None:
        freely = self.options["add_many"]
        while (freely or not added) and (book := self.book_in(self.hand(player))):
            self.lay_book(player, book)
            laid = True
        for card in self.hand(player):
            may_add = (freely or not (laid or added)) and len(self.hand(player)) > self.cards_to_keep
            if may_add and (home := self.home_for(player, card)):
                self.add(player, card, home)
                added = True

    def worth(self, player: str, card: str) -> tuple[float, float]:
        partners = len(next(group for group in self.kinds(self.hand(player)) if card in group))
        laid = sum(self.value[other] == self.value[card] for other in self.layers)
        buried = sum(self.value[other] == self.value[card] for other in self.at(DISCARD))
        if self.home_for(player, card):
            return 3, 0
        return (0 if laid else partners - 0.6 * buried), self.random.random()

    def lay_book(self, player: str, cards: Cards) -> None:
        self.layers.update(dict.fromkeys(cards, player))
        self.carry(cards, Place("hand", player), self.new_book(player))
        self.note("lay", player, cards, LAY_SECONDS, None if self.by_photo else Move("lay", player, cards))

    def add(self, player: str, card: str, book: Place) -> None:
        self.carry([card], Place("hand", player), book)
        if self.value[card] == self.value[self.at(book)[0]]:
            self.layers[card] = player
        self.note(
            "add", player, (card,), LAY_SECONDS, None if self.by_photo else Move("add", player, self.at(book))
        )

    def blunder(self, player: str) -> bool:
        """Make a false claim. With no camera watching, nobody notices, and the cards stay on the table."""
        hand = self.hand(player)
        card = self.random.choice(hand)
        wrong = [p for p in self.open_books(player, card) if self.value[self.at(p)[0]] != self.value[card]]
        if wrong and not self.by_photo and self.random.random() < 0.5:
            if not self.first_try(player, (*self.at(wrong[0]), card)):
                return False
            self.add(player, card, wrong[0])
            self.note("take back", player, self.carry([card], wrong[0], Place("hand", player)), LAY_SECONDS)
            return True
        cards = self.near_miss(player, 4 if self.book_in(hand) else 3)
        mixed = self.strict("unmixed") and len({card in self.in_words for card in cards}) > 1
        if not cards or mixed or len(cards) == len(hand):
            return False
        if not self.by_photo:
            self.claim_falsely(player, cards, LAY_SECONDS)
            return True
        if len(standing := self.alike(cards)[0]) == 3:
            self.layers.update(dict.fromkeys(standing, player))
        unnoticed = Place("show", player, len(self.unnoticed(player)))
        self.note("lay", player, self.carry(cards, Place("hand", player), unnoticed), LAY_SECONDS)
        return True

    def unnoticed(self, player: str) -> list[Cards]:
        return [cards for place, cards in self.places.items() if place[:2] == ("show", player)]

    def photograph(self) -> None:
        self.note("photo", None, (), LAY_SECONDS, Move("photo"))
        groups = [(place, cards) for place, cards in self.places.items() if place.kind in ("book", "show")]
        for place, cards in groups:
            self.note("in photo", place.player, cards, 0, Move("lay", place.player, cards))
        for place, cards in groups:
            for card in cards:
                if self.layers.get(card, place.player) != place.player:
                    self.tap("reassign", self.layers[card], (card,))

    def count_up(self, went_out: str | None) -> Script:
        if self.by_photo:
            self.photograph()
        for player in self.players:
            if not self.follows_turns and player != went_out:
                count = Move("count", player, details={"cards": len(self.hand(player))})
                self.note("tap", player, (), TAP_SECONDS, count, seen=False)
        laid = {player: list(self.layers.values()).count(player) for player in self.players}
        books, held = {}, {}
        for player in self.players:
            strays = self.unnoticed(player)
            books[player] = len(self.books(player)) + sum(
                not self.layers.keys().isdisjoint(group) for group in strays
            )
            held[player] = len(self.hand(player)) + sum(
                card not in self.layers for group in strays for card in group
            )
        winners = self.top_players(books if self.own_books_only else {p: -held[p] for p in self.players})
        if self.options["tie_break"]:
            winners = self.top_players({player: laid[player] for player in winners})
        return self.script(winners, books if self.own_books_only else laid, went_out is not None)

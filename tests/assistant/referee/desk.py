"""A table laid out by hand, in millimetres, in front of the real referee, rules and judge.

Cards are named by book and place in it: `3a` matches `3b`, and in the numbers decks is a three.
"""

from dataclasses import replace

from assistant.decks.codes import marker_code
from assistant.decks.facts import facts_of
from assistant.games.events import Move
from assistant.games.registry import GAMES
from assistant.games.round import Round
from assistant.referee import referee_for
from assistant.referee.look import LoneTable
from tests.assistant.referee.films import catalogue_of
from tests.assistant.referee.ideal import reading_of, sighting

MARKERS = {"fox": (-350, 170), "owl": (350, 170), "bear": (0, -400), "discard": (80, -100)}
FOX, OWL, BEAR, PILE, MIDWAY = (-270, 170), (150, 170), (80, -400), (0, -100), (-40, 170)
FRAME_SECONDS = 0.125


class Desk:
    def __init__(self, game="rummy", players=("fox", "owl"), deck=None, markers=True, sets=None, **options):
        self.catalogue = catalogue_of(deck or GAMES[game].usual_deck)
        setup = GAMES[game].set_up(facts_of(self.catalogue.deck), players, options, sets=sets)
        self.table = LoneTable(Round.replay(setup), self.catalogue)
        self.referee = referee_for(self.round, self.catalogue)
        self.backs = 0
        names = (*players, *["discard"] * game.startswith("rummy")) if markers else ()
        self.cards = {name: sighting(marker_code(name), *MARKERS[name]) for name in names}

    @property
    def round(self):
        return self.table.round

    @property
    def summary(self):
        return self.round.summary

    @property
    def reading(self):
        backs = tuple((n, 0) for n in range(self.backs))
        return replace(reading_of(self.cards.values()), face_down=backs)

    @property
    def scores(self):
        return [standing.score for standing in self.summary.players]

    @property
    def verdicts(self):
        return [str(claim.verdict) for claim in self.summary.claims]

    @property
    def asked(self):
        return " ".join(question.text for question in self.summary.questions if question.answers)

    @property
    def hinted(self):
        return " ".join(hint.text for hint in self.referee.hints)

    @property
    def kinds(self):
        return [event.kind for event in self.round.standing if event.kind not in ("ask", "dismiss")]

    def code(self, name):
        """`?` is a card that cannot be read, and a capital at the end is another set."""
        if name.startswith("?"):
            return None
        name, letter = (name[:-1], name[-1]) if name[-1].isupper() else (name, "A")
        return self.catalogue.deck.books[int(name[:-1]) - 1]["abcd".index(name[-1])].code(letter)

    def codes(self, names):
        return tuple(map(self.code, names.split()))

    def put(self, names, at, step=40, **more):
        for place, name in enumerate(names.split()):
            more.setdefault("arrived", self.table.seconds + FRAME_SECONDS)
            self.cards[name] = sighting(self.code(name), at[0] + step * place, at[1], **more)
        return self

    def mark(self, names, **changes):
        for name in names.split():
            self.cards[name] = replace(self.cards[name], **changes)
        return self

    def take(self, names):
        for name in names.split():
            del self.cards[name]
        return self

    def wait(self, seconds=5):
        reading = self.reading
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.table.seconds += FRAME_SECONDS
            self.referee.watch(reading, self.table.seconds, self.table)
        return self

    def photo(self):
        self.referee.photo(reading_of([replace(c, arrived=None) for c in self.cards.values()]), self.table)
        return self

    def tap(self, kind, player=None, names="", source="tap", **details):
        self.table.play(Move(kind, player, self.codes(names), details, source))
        self.referee.review(self.table)
        return self

    def answer(self, label):
        [move] = [a.move for q in self.summary.questions for a in q.answers if a.label == label]
        self.table.play(move)
        return self

    def restart(self):
        self.table.round = Round.replay(self.round.setup, self.round.events)
        self.referee = referee_for(self.round, self.catalogue)
        return self

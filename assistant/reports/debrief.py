"""The commonest false claims, tied to no name."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant import maths
from assistant.store import Store
from assistant.store.figures import FalseClaim, Scope

# What to teach next rests on what is recent.
RECENT_LESSONS = 20
CLAIMS_COMPARED = 150


@dataclass(frozen=True)
class Muddle:
    """Claims that confuse the same books in the same way, shown by the commonest of them."""

    example: FalseClaim
    times: int

    @property
    def mistake(self) -> maths.Mistake | None:
        return maths.MISTAKES.get(self.example.mistake or "")


def commonest(store: Store, lessons: Sequence[int], scope: Scope, mistake: str | None = None) -> list[Muddle]:
    """From the most recent of these lessons, which come oldest first."""
    claims = store.figures.false_claims(list(lessons[-RECENT_LESSONS:]), scope.pupil_id, mistake)
    claims = claims[:CLAIMS_COMPARED]
    books = {edition: _books_of(store, edition) for edition in {claim.edition_id for claim in claims}}
    alike: dict[object, list[FalseClaim]] = {}
    for claim in claims:
        confused = frozenset(books[claim.edition_id].get(text, text) for text in claim.texts)
        alike.setdefault((confused, claim.mistake), []).append(claim)
    muddles = [Muddle(same[0], sum(claim.times for claim in same)) for same in alike.values()]
    return sorted(muddles, key=lambda muddle: -muddle.times)


def _books_of(store: Store, edition_id: int) -> dict[str, str]:
    """Each card's book, named by its first card."""
    return {card.text: book[0].text for book in store.decks.edition(edition_id).books for card in book}

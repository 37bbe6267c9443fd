from dataclasses import replace

from assistant.decks.files import read_deck
from assistant.decks.model import Deck


def deck_of(*rows, **fields):
    """Each row is its cards with semicolons between."""
    return Deck("test", "Test", tuple(tuple(row.split("; ")) for row in rows), **fields)


def read(text, name="deck.csv"):
    return read_deck(text.encode(), name)


def mended(deck, mend):
    """The deck as the editor leaves it after a click on the mend."""
    rows = {book: list(row) for book, row in enumerate(deck.rows)}
    for book, card, text in mend.edits:
        if card is None:
            rows.setdefault(book, []).append(text)
        else:
            rows[book][card] = text
    assumptions = replace(deck.assumptions, **({mend.assume: True} if mend.assume else {}))
    kept = (tuple(filter(None, row)) for row in rows.values())
    return replace(deck, rows=tuple(filter(None, kept)), assumptions=assumptions)

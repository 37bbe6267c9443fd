"""Deck files."""

import csv
import io
from pathlib import PurePath

from assistant.decks.codes import tidy
from assistant.decks.heading import Heading
from assistant.decks.model import Deck
from assistant.decks.problems import DeckFile


def read_deck(data: bytes, name: str) -> DeckFile:
    text = data.decode("utf-8-sig")
    heading = Heading()
    books = {}
    for number, row in enumerate(csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ","), 1):
        cells = tuple(filter(None, map(tidy, row)))
        if cells and not heading.take(cells):
            books[number] = cells
    stem = PurePath(name).stem
    deck = Deck(stem, heading.title or stem, tuple(books.values()), heading.assumptions, heading.grade)
    return DeckFile(deck, tuple(books))

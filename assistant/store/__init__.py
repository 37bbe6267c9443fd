"""What is kept between runs, in one SQLite file."""

import os
from pathlib import Path
from typing import Self

import platformdirs

from assistant.store.classes import Classes
from assistant.store.database import Database
from assistant.store.decks import Decks
from assistant.store.figures import Figures
from assistant.store.printed import PrintedCards
from assistant.store.results import Results
from assistant.store.tables import Tables

DATABASE_NAME = "cardtable.sqlite3"


def data_folder() -> Path:
    chosen = os.environ.get("CARDTABLE_DATA")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("cardtable", appauthor=False)


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self.database = Database(self.folder / DATABASE_NAME)
        self.decks = Decks(self.database)
        self.printed = PrintedCards(self.database, self.decks)
        self.classes = Classes(self.database)
        self.results = Results(self.database)
        self.figures = Figures(self.database)
        self.tables = Tables(self.database, self.decks)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

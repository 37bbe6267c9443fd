from assistant.decks.model import Deck
from assistant.maths import Assumptions
from assistant.printing.pictures import card_images
from tests.classroom import FILM_DPI, photo, row
from vision.simulator import Card
from vision.sources.photos import load_photo

BOOK = ("x^5/x^2", "x^3", "x^4/x")


def test_the_books_are_judged_by_the_deck_that_is_scored(cardtable, library, tmp_path):
    played = library.add(Deck("", "Powers", (BOOK, ("2", "1 + 1", "two")), Assumptions(nonzero=True)))
    library.add(Deck("", "The same cards, with nothing assumed", (BOOK,)))
    images = card_images(played, dpi=FILM_DPI, cards=played.books[0])
    book = [Card(load_photo(png), 68 * n, 130, code=code) for n, (code, png) in enumerate(images.items())]
    (tmp_path / "table.jpg").write_bytes(photo([*row(["fox"], 230, 130), *book, *row(["owl"], -330, -150)]))
    [score] = cardtable("score", tmp_path / "table.jpg", "--game", "rummy-books", "--json").values
    assert (score["winners"], [each["verdict"] for each in score["books"]]) == (["fox"], ["equivalent"])

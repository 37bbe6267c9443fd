import pytest

from assistant.decks.model import Deck
from assistant.maths import Assumptions
from assistant.printing.pictures import card_images
from tests.classroom import FILM_DPI, final_table, photo, row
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


@pytest.mark.parametrize(
    ("players", "status", "winners"),
    [
        (["Fox", "owl"], 0, ["fox"]),
        (["fox", "owl", "cat"], 0, []),
        (["fox"], 2, None),
        (["fox", "unicorn"], 2, None),
    ],
)
def test_naming_the_players_makes_a_missing_marker_a_question(cardtable, tmp_path, players, status, winners):
    (tmp_path / "table.jpg").write_bytes(photo(final_table()))
    named = [word for player in players for word in ("--player", player)]
    result = cardtable("score", tmp_path / "table.jpg", "--game", "rummy-books", "--json", *named)
    assert (result.exit_code, None if status else result.values[0]["winners"]) == (status, winners)

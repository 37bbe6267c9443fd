from dataclasses import replace

import cv2
import numpy as np
import pytest
import qrcode

from assistant.decks.model import Card
from assistant.printing.pictures import card_images
from tests.classroom import FALSE_BOOK, OTHER_TRUE_BOOK, TRUE_BOOK, codes, final_table, photo, row
from vision import simulator
from vision.sources.photos import encode_jpeg, load_photo


@pytest.fixture
def scan(cardtable, tmp_path):
    def run(picture, *arguments):
        (tmp_path / "tâble 1.jpg").write_bytes(picture)
        result = cardtable("scan", tmp_path / "tâble 1.jpg", "--json", *arguments)
        assert result.exit_code == 0
        return result.values[0]

    return run


def verdicts(found):
    return {frozenset(book["cards"]): book["verdict"] for book in found["books"]}


@pytest.mark.parametrize("arguments", [(), ("--deck", "language-of-algebra")])
def test_each_group_is_judged_but_not_the_markers_or_the_discards(scan, arguments):
    discards = [*row(["discard"], 0, -60), *row(["2x", "x/2"], -105, -60)]
    found = scan(photo(final_table() + discards), *arguments)
    assert verdicts(found) == {
        frozenset(codes(TRUE_BOOK)): "equivalent",
        frozenset(codes(FALSE_BOOK)): "different",
    }
    assert {"fox", "discard", "2x", *TRUE_BOOK} <= {card["text"] for card in found["cards"]}
    assert [found[key] for key in ("unread", "unknown", "strays", "duplicates")] == [0, [], [], []]


def test_strays_and_twins_are_named(scan):
    table = [*row(TRUE_BOOK, -200), *row(TRUE_BOOK[:1], 200), *row(OTHER_TRUE_BOOK[:1], 200, -150, "C")]
    picture = photo(table)
    found = scan(picture)
    assert (found["strays"], found["duplicates"]) == ([Card("x - 5").code("C")], [codes(TRUE_BOOK)[0]])
    assert set(scan(picture, "--deck", "numbers-1-5")["strays"]) == {card.code for card in table}


def test_a_card_from_another_computer_makes_its_group_incomplete_until_its_deck_is_given(
    scan, library, tmp_path
):
    deck = tmp_path / "colleague.csv"
    deck.write_text("2(x + 3),2x + 6,x + x + 6\n", encoding="utf-8")
    code = Card("x + x + 6").code()
    stranger = simulator.Card(load_photo(card_images(library.find(str(deck)), dpi=110)[code]), 102, 0)
    picture = photo([*row(TRUE_BOOK[:2]), stranger])
    found = scan(picture)
    assert (found["unknown"], list(verdicts(found).values())) == ([code], ["incomplete"])
    assert list(verdicts(scan(picture, "--deck", deck)).values()) == ["equivalent"]


def test_no_cards_and_someone_elses_code_are_ordinary_results(scan):
    assert scan(photo([]), "--deck", "numbers-1-5")["cards"] == []
    found = scan(encode_jpeg(np.array(qrcode.make("https://example.org/menu").convert("L"))))
    assert (found["cards"], found["books"], found["unknown"]) == ([], [], ["https://example.org/menu"])


def test_a_video_gives_a_line_a_frame(cardtable, tmp_path):
    frame = load_photo(photo(row(TRUE_BOOK)))
    writer = cv2.VideoWriter(
        str(tmp_path / "clip.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, frame.shape[1::-1]
    )
    for _ in range(6):
        writer.write(frame)
    writer.release()
    lines = cardtable("scan", tmp_path / "clip.avi", "--deck", "language-of-algebra", "--json").values
    assert [line["frame"] for line in lines] == list(range(6))
    assert verdicts(lines[-1]) == {frozenset(codes(TRUE_BOOK)): "equivalent"}


def test_annotating_never_overwrites_the_photo(scan, tmp_path):
    picture = photo(row(TRUE_BOOK))
    scan(picture, "--annotate", tmp_path, "--deck", "language-of-algebra")
    assert (tmp_path / "tâble 1.jpg").read_bytes() == picture
    assert load_photo(tmp_path / "tâble 1-read.jpg").shape == (1080, 1920, 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["notes.jpg"], "notes.jpg"), (["gone.jpg"], "gone.jpg"), (["x", "--deck", "zz"], "deck list")],
)
def test_unusable_input_gets_one_message(cardtable, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.jpg").write_text("not a picture")
    result = cardtable("scan", *arguments, "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_a_card_near_a_book_keeps_it_from_being_judged(scan):
    found = scan(photo([*row(TRUE_BOOK), *row(["2x + 3"], 68 + 63 + 30)]))
    assert verdicts(found) == {frozenset(codes(TRUE_BOOK)): "incomplete"}


def test_a_larger_card_is_judged_with_its_book_and_a_hand_is_listed_as_held(scan):
    larger = replace(row(["2x + 3"], -55)[0], width_mm=77)
    hand = [replace(card, height_mm=120) for card in row(OTHER_TRUE_BOOK, 170, 40)]
    found = scan(photo([*row(TRUE_BOOK, -200), larger, *hand, simulator.Thumb(170, 72, height_mm=125)]))
    assert verdicts(found) == {frozenset(codes([*TRUE_BOOK, "2x + 3"])): "different"}
    assert set(found["held"]) == set(codes(OTHER_TRUE_BOOK))

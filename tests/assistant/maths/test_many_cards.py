"""Sorting a deck into classes, and making new cards."""

from itertools import combinations

import pytest

from assistant.maths import (
    Assumptions,
    Verdict,
    equivalents,
    form_of,
    judge,
    match_classes,
    near_misses,
    sorting,
)

pytestmark = pytest.mark.usefixtures("without_the_clock")

BOOKS = [
    ["1/2", "50%", "pie 2/4", "sin(30°)"],
    ["2n", "twice a number", "n + n"],
    ["2x", "x + x"],
    ["x = 3", "2x + 1 = 7", "2^x = 8"],
    ["x > 3", "-x < -3"],
    ["y = 2x", "y - 2x = 0"],
    ["3 + 4 = 7", "7 = 4 + 3"],
    ["3:4", "6:8"],
    ["100 cm", "1 m"],
    ["1", "ln(e)"],
    ["x/x"],
    ["sqrt(x - 50)", "(x - 50)^0.5"],
    ["big := #large", "huge := #large"],
    ["old maid"],
    ["old maid"],
    ["2 +"],
    ["2 +"],
]


def test_cards_fall_into_their_books():
    texts = [book[turn] for turn in range(4) for book in BOOKS if turn < len(book)]
    assert [[texts[place] for place in places] for places in match_classes(texts)] == BOOKS


def test_sorting_heeds_assumptions():
    assert match_classes(["x^3/x", "x^2"], Assumptions(nonzero=True)) == [[0, 1]]


def test_sorting_judges_about_one_pair_a_card(monkeypatch):
    judged = []
    find = sorting.find
    monkeypatch.setattr(sorting, "find", lambda *args: judged.append(args) or find(*args))
    texts = [
        text for n in range(2, 62) for text in (f"2(x + {n})", f"2x + {2 * n}", f"x = {n}", f"2x = {2 * n}")
    ]
    assert match_classes(texts) == [[place, place + 1] for place in range(0, 240, 2)]
    assert len(judged) == 120


@pytest.mark.parametrize("text", ["2(x + 3)", "3/4", "12", "2x + 1 = 7", "3:4", "5 less than a number"])
def test_equivalents_are_varied_and_proved(text):
    cards = equivalents(text, 1)
    assert len(cards) == len(set(cards)) >= 6
    assert {"symbols", "words"} <= set(map(form_of, cards))
    assert all(judge([text, card]).verdict is Verdict.EQUIVALENT for card in cards)
    assert cards == equivalents(text, 1) != equivalents(text, 2)


def test_equivalents_include_the_forms_that_a_lesson_wants():
    assert "(x - 2)(x - 3)" in equivalents("x^2 - 5x + 6")
    assert {"0.75", "75%"} <= set(equivalents("3/4"))
    assert "1000 mm" in equivalents("100 cm")


@pytest.mark.parametrize(("text", "first"), [("2(x + 3)", "2x + 3"), ("x - 5", "5 - x"), ("34", "43")])
def test_near_misses_start_with_a_known_mistake_and_all_differ(text, first):
    misses = near_misses(text)
    assert misses[0] == first
    assert all(judge(pair).verdict is Verdict.DIFFERENT for pair in combinations([text, *misses], 2))


@pytest.mark.parametrize("text", ["2 +", "old maid", "big := #large"])
def test_nothing_is_made_of_a_card_with_no_value(text):
    assert equivalents(text) == near_misses(text) == []

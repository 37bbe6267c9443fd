"""A group is complete only when the cards that were read explain all the paper and ink at it."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.benchmarks.reader_safety import false_books
from tests.vision.cards import printed, reader
from tests.vision.hazards import CLUTTER, RUINS, at_the_edge, ruined, with_clutter
from tests.vision.scenes import SMALL, TABLES, arc, codes, column, groups_of, laid, overlapped, row
from tests.vision.untidy import STOCKS, fate_of, studios, untidy_table
from vision.simulator import Card, Paper, Studio, Thumb


def read(items, table, condition=SMALL):
    studio = Studio(condition, table, takes=1)
    return studio, reader().read(studio.film(items), quick=True)


def assert_held_up_at(odd, studio, reading):
    """There is one group, which is incomplete, and what is outlined lies on the odd card."""
    assert [group.complete for group in reading.groups] == [False]
    corners = studio.outline(odd)
    for piece in reading.unread:
        assert math.dist(np.mean(piece.outline, axis=0), corners.mean(axis=0)) < math.dist(*corners[::2]) / 2


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("number", "how"), list(enumerate(RUINS)))
def test_a_card_with_ruined_codes_is_outlined_and_makes_its_book_incomplete(number, how, table):
    *good, odd = row(codes(4, 4 * number + TABLES.index(table)), angle=5 * number - 20)
    studio, reading = read([*good, *ruined(odd, how, np.random.default_rng(number))], table)
    assert_held_up_at(odd, studio, reading)
    assert reading.unread_count == 1


@pytest.mark.parametrize("table", ["wood", "white"])
@pytest.mark.parametrize(("place", "how"), [(0, "blank"), (1, "smudge"), (2, "blank"), (3, "scribble")])
@pytest.mark.parametrize(
    "lay", [lambda cards: row(cards, pitch=32), column, arc], ids=["fan", "column", "arc"]
)
def test_a_ruined_card_is_found_wherever_it_lies_among_others(lay, place, how, table):
    cards = lay(codes(4, 5 * place))
    odd = cards[place]
    cards[place : place + 1] = ruined(odd, how, np.random.default_rng(place))
    assert_held_up_at(odd, *read(cards, table))


@pytest.mark.parametrize("table", [*TABLES, "speckled", "checked"])
@pytest.mark.parametrize("stock", [(1, 1, 1), STOCKS[0]], ids=["white", "yellow"])
@pytest.mark.parametrize("how", ["peeking", "washed out"])
def test_a_card_that_peeks_out_or_has_no_ink_holds_its_book_up(how, stock, table):
    *good, last = row(codes(4, 8), angle=6)
    odd = replace(last, ink=0) if how == "washed out" else replace(last, x_mm=-34, y_mm=-13)
    assert_held_up_at(odd, *read([odd, *good], table, replace(SMALL, stock=stock, shadow_mm=0.6)))


def test_a_card_that_shows_only_in_the_gap_between_two_holds_them_up():
    (odd,), book = row(codes(1, 7), -30), row(codes(2), pitch=67.5)
    assert_held_up_at(odd, *read([odd, *book], "dark"))


@pytest.mark.parametrize("scene", [17, 27, 43, 49])
def test_a_ruined_card_is_found_when_it_just_fills_the_face_of_the_card_beneath(scene):
    assert false_books(1, 42, scene, overlapped).startswith("0 of ")


def test_the_edges_of_a_stack_are_one_piece_beneath_its_top_card():
    stack = [Card(printed()[code], 3 * n, -2 * n, 4 * n, code=code) for n, code in enumerate(codes(3))]
    assert [piece.beneath for piece in read(stack, "wood")[1].unread] == [stack[-1].code]


@pytest.mark.parametrize("scene", range(9))
def test_no_untidy_book_is_judged_without_a_card_that_shows(scene):
    _, _, studio, rng = next(studios(seed=5, first=scene))
    items, books = untidy_table(studio, rng)
    reading = reader().read(studio.film(items), quick=True)
    assert books
    assert "short" not in [fate_of(book, reading) for book in books]
    assert {card.code for card in reading.cards} <= {None, *(item.code for item in items)}


def test_even_grain_in_pale_wood_is_no_card():
    grain = 185 + 35 * np.sin(2 * np.pi * np.mgrid[:800, :1200][0] / 22)
    assert not read(row(codes(3), angle=30), grain.astype(np.uint8))[1].unread


@pytest.mark.parametrize("table", TABLES)
def test_a_card_half_out_of_the_frame_counts(table):
    studio = Studio(SMALL, table, takes=1)
    items, _ = at_the_edge(studio, np.random.default_rng(TABLES.index(table)), codes(3))
    assert [group.complete for group in reader().read(studio.film(items)).groups] == [False]


def test_a_row_that_runs_off_the_frame_is_incomplete_though_its_last_card_is_read():
    reading = read(row(codes(4), 180), "wood")[1]
    assert [(group.codes, group.complete) for group in reading.groups] == [(tuple(codes(4)), False)]


def test_a_ruined_card_in_a_hard_shadow_counts():
    *good, odd = row(codes(4))
    frame = Studio(SMALL, "wood", takes=1).film([*good, *ruined(odd, "blank", np.random.default_rng(0))])
    frame[:, 590:] //= 2
    assert [group.complete for group in reader().read(frame).groups] == [False]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("number", "what"), list(enumerate(CLUTTER)))
def test_clutter_that_touches_a_book_does_not_hold_it_up(number, what, table):
    book = row(codes(3, 3 * number), -60, angle=8)
    reading = read(with_clutter(book, what, np.random.default_rng(number)), table)[1]
    assert groups_of(reading) == laid([book])
    assert not reading.unread


@pytest.mark.parametrize(("x_mm", "held_up"), [(70, True), (120, False)])
def test_blank_paper_of_a_cards_size_matters_only_beside_a_card(x_mm, held_up):
    reading = read([Paper(x_mm, 0, 0, (63, 88), written=False), *row(codes(3), -70)], "dark")[1]
    assert [group.complete for group in reading.groups] == [not held_up]


@pytest.mark.parametrize("table", ["wood", "white"])
@pytest.mark.parametrize("damage", ["blot", "blank", "scribble"])
def test_a_card_with_one_code_ruined_is_still_judged(damage, table):
    *good, last = row(codes(3))
    spoilt = ruined(last, damage, np.random.default_rng(0))[0].image
    middle = len(spoilt) // 2
    book = [*good, replace(last, image=np.vstack([last.image[:middle], spoilt[middle:]]))]
    assert groups_of(read(book, table)[1]) == laid([book])


@pytest.mark.parametrize("place", range(4))
def test_a_ruined_card_is_found_in_a_fan_held_up_to_the_camera(place):
    close = replace(SMALL, view_mm=330, tilt_deg=25)
    fan = [
        Card(
            printed()[code],
            165 * math.sin(turn),
            165 * (1 - math.cos(turn)),
            math.degrees(turn),
            2 * n,
            code,
            63,
            lean,
        )
        for n, (code, turn, lean) in enumerate(
            zip(codes(4, 8), (-0.42, -0.14, 0.14, 0.42), (7, -6, 3, -8), strict=True)
        )
    ]
    assert groups_of(read([*fan, Thumb(0, 62)], "dark", close)[1]) == laid([fan])
    fan[place : place + 1] = ruined(fan[place], "smudge", np.random.default_rng(place))
    assert not groups_of(read([*fan, Thumb(0, 62)], "dark", close)[1])


@pytest.mark.parametrize("pitch", [27, 34, 42, 50, 58, -34])
def test_a_clean_fan_hides_no_phantom(pitch):
    fan = row(codes(4, abs(pitch) % 9), angle=20, pitch=pitch)
    assert groups_of(read(fan, "white", replace(SMALL, blur_px=0.9))[1]) == laid([fan])


@pytest.mark.parametrize(
    ("seed", "scene"),
    [
        pytest.param(11, 23, id="a shadow's edge hides the frame"),
        pytest.param(14, 50, id="thumbs and shadows"),
        pytest.param(11, 50, id="far from its neighbour"),
        pytest.param(11, 37, id="glare on the rim, from afar"),
        pytest.param(12, 44, id="glare on the rim"),
        pytest.param(22, 131, id="a shadow's edge crosses its label"),
        pytest.param(11, 43, id="a thin picture in grey toner, in a fan"),
    ],
)
def test_no_book_passes_without_a_card_that_is_hard_to_make_out(seed, scene):
    assert false_books(1, seed, scene).startswith("0 of ")

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.benchmarks.reader_safety import false_books
from tests.vision.cards import SHAPE, markers, printed, reader
from tests.vision.hazards import CLUTTER, RUINS, at_the_edge, point_on, ruined, with_clutter
from tests.vision.scenes import SMALL, TABLES, arc, codes, column, groups_of, laid, row
from vision.gaps import gaps
from vision.simulator import Card, Glare, Paper, Studio, Thumb
from vision.table.cards import Located


def read(items, table, condition=SMALL):
    studio = Studio(condition, table, takes=1)
    return studio, reader().read(studio.film(items, grey=True), quick=True)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("number", "how"), list(enumerate(RUINS)))
def test_a_card_with_ruined_codes_is_outlined_and_makes_its_book_incomplete(number, how, table):
    *good, odd = row(codes(4, 4 * number + TABLES.index(table)), angle=5 * number - 20)
    studio, reading = read([*good, *ruined(odd, how, np.random.default_rng(number))], table)
    assert [(len(group.cards), group.complete) for group in reading.groups] == [(4, False)]
    assert np.mean(reading.unread[0].outline, axis=0) == pytest.approx(
        studio.outline(odd).mean(axis=0), abs=12
    )


@pytest.mark.parametrize("table", ["wood", "white"])
@pytest.mark.parametrize(("place", "how"), [(0, "blank"), (1, "smudge"), (2, "blank"), (3, "scribble")])
def test_a_ruined_card_is_found_anywhere_in_a_fan(place, how, table):
    fan = row(codes(4, place), pitch=32)
    fan[place : place + 1] = ruined(fan[place], how, np.random.default_rng(place))
    assert [(len(group.cards), group.complete) for group in read(fan, table)[1].groups] == [(4, False)]


@pytest.mark.parametrize(
    ("lay", "place", "how"),
    [
        (column, 0, "blot"),
        (column, 1, "blank"),
        (column, 2, "sticker"),
        (column, 3, "smudge"),
        (arc, 0, "blank"),
        (arc, 2, "scribble"),
    ],
)
def test_a_ruined_card_is_found_by_its_label_in_a_column_or_a_curved_fan(lay, place, how):
    cards = lay(codes(4, 5 * place), angle=70)
    odd = cards[place]
    cards[place : place + 1] = ruined(odd, how, np.random.default_rng(place))
    studio, reading = read(cards, TABLES[place % 3])
    assert [(len(group.cards), group.complete) for group in reading.groups] == [(4, False)]
    middle = np.mean(reading.unread[0].outline, axis=0)
    assert middle == pytest.approx(studio.outline(odd).mean(axis=0), abs=5)


def test_markers_in_view_do_not_hide_what_a_label_looks_like():
    seats = [
        Card(image, x, y, code=code)
        for (code, image), x, y in zip(markers().items(), (-160, 160) * 2, (-55, -55, 55, 55), strict=False)
    ]
    cards = column(codes(4, 5), angle=70)
    cards[1:2] = ruined(cards[1], "blank", np.random.default_rng(1))
    reading = read([*seats, *cards], "wood")[1]
    assert (len(reading.markers), [(len(g.cards), g.complete) for g in reading.groups]) == (4, [(4, False)])


def test_a_double_step_in_a_column_is_a_card_if_glare_hides_it_and_not_if_it_is_plainly_bare():
    cards = column(codes(4), angle=80)
    sound = [*cards[:2], cards[3]]
    assert groups_of(read(sound, "wood")[1]) == laid([sound])
    odd = ruined(cards[2], "blank", np.random.default_rng(0))
    glare = Glare(*point_on(cards[2], -17, -24), 36)
    assert not groups_of(read([*cards[:2], *odd, cards[3], glare], "wood")[1])


@pytest.mark.parametrize(
    ("places", "skips"),
    [((0, 0.55, 1.65), [1.1]), ((0, 0.8, 1.6, 2.8), []), ((0, 0.85, 2.55), [])],
    ids=["an even fan", "another spacing further along", "bare table between two books"],
)
def test_only_a_close_and_even_fan_has_a_double_step(places, skips):
    cards = [Located("Q", complex(x), 1, 1j, spots=(None,)) for x in places]
    assert [gap.card.centre for gap in gaps(cards, SHAPE) if gap.skipped] == pytest.approx(skips)


def test_a_card_sized_note_near_a_book_is_no_card():
    assert not read([Paper(85, 20, 35, (63, 88)), *row(codes(3), -80)], "dark")[1].unread


def test_even_grain_in_pale_wood_is_no_card():
    grain = 185 + 35 * np.sin(2 * np.pi * np.mgrid[:800, :1200][0] / 22)
    assert not read(row(codes(3), angle=30), grain.astype(np.uint8))[1].unread


@pytest.mark.parametrize("table", TABLES)
def test_a_card_half_out_of_the_frame_counts(table):
    studio = Studio(SMALL, table, takes=1)
    items, _ = at_the_edge(studio, np.random.default_rng(TABLES.index(table)), codes(3))
    assert [group.complete for group in reader().read(studio.film(items)).groups] == [False]


def test_a_ruined_card_in_a_hard_shadow_counts():
    *good, odd = row(codes(4))
    frame = Studio(SMALL, "wood", takes=1).film([*good, *ruined(odd, "blank", np.random.default_rng(0))])
    frame[:, 590:] //= 2
    assert [group.complete for group in reader().read(frame).groups] == [False]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("number", "what"), list(enumerate(CLUTTER)))
def test_clutter_never_makes_a_book_incomplete(number, what, table):
    book = row(codes(3, 3 * number), -60, angle=8)
    reading = read(with_clutter(book, what, np.random.default_rng(number)), table)[1]
    assert groups_of(reading) == laid([book])
    assert not reading.unread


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
        pytest.param(11, 50, id="its outline is guessed too far off"),
        pytest.param(11, 37, id="glare on the rim, from afar"),
        pytest.param(12, 44, id="glare on the rim"),
        pytest.param(22, 131, id="a shadow's edge crosses its label"),
        pytest.param(11, 43, id="a thin picture in grey toner, in a fan"),
    ],
)
def test_no_book_passes_without_a_card_that_is_hard_to_make_out(seed, scene):
    assert false_books(1, seed, scene).startswith("0 of ")

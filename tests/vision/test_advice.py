from dataclasses import replace

import numpy as np
import pytest

from tests.vision.cards import reader
from tests.vision.hazards import ruined
from tests.vision.scenes import SMALL, codes, row
from vision.advice import advice
from vision.drawing import annotate
from vision.simulator import Glare, Studio, Thumb


def look(items, table="wood", **changes):
    studio = Studio(replace(SMALL, **changes), table, takes=1)
    frame = studio.film(items)
    return studio, frame, reader().read(frame, quick=True)


@pytest.mark.parametrize(
    ("changes", "kinds"),
    [
        ({}, []),
        ({"table": "white"}, []),
        ({"view_mm": 860}, ["closer"]),
        ({"light": 0.12}, ["light"]),
        ({"view_mm": 350, "blur_px": 2.6}, ["focus"]),
        ({"tilt_deg": 56, "view_mm": 420}, ["tilt"]),
    ],
)
def test_advice_names_what_is_wrong_and_nothing_else(changes, kinds):
    _, frame, reading = look(row(codes(3)), **changes)
    assert [tip.kind for tip in advice(frame, reading)] == kinds


def test_an_empty_table_asks_for_a_card():
    assert [tip.kind for tip in advice(*look([])[1:])] == ["empty"]


def test_glare_a_ruined_card_and_a_doubtful_gap_are_each_pointed_at():
    (odd,), (spot,) = row(codes(1, 5), -150, 70), row(codes(1), 150, 80)
    items = [
        *row(codes(2), 0, -70, pitch=95),
        *ruined(odd, "smudge", np.random.default_rng(0)),
        Glare(150, 80),
    ]
    studio, frame, reading = look(items)
    places = {tip.kind: tip.place for tip in advice(frame, reading)}
    assert places.keys() == {"glare", "unread", "spread"}
    assert places["glare"] == pytest.approx(studio.outline(spot).mean(axis=0), abs=10)
    assert places["unread"] == pytest.approx(studio.outline(odd).mean(axis=0), abs=10)


def test_annotating_outlines_cards_on_a_copy_and_paints_out_a_hand():
    book, (held,) = row(codes(3), -90, -50), row(codes(1, 4), 120, 40, height_mm=100)
    studio, frame, reading = look([*book, held, Thumb(130, 80, height_mm=105)])
    before = frame.copy()
    picture = annotate(frame, reading, {book[0].code: "2 × (x − 3)"})
    assert (frame == before).all()
    x, y = studio.outline(book[1])[:2].mean(axis=0).round().astype(int)
    blue, green, red = picture[y - 2 : y + 3, x].astype(int).T
    assert (green - np.maximum(blue, red)).max() > 50
    x, y = studio.outline(held).mean(axis=0).astype(int)
    assert picture[y - 25 : y + 25, x - 25 : x + 25].std() == 0
    assert (picture != annotate(frame, reading)).any()

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.scenes import SMALL, codes, row
from vision.errors import VisionError
from vision.simulator import Card, Hand, Pencil, Studio

TINY = replace(SMALL, size=(480, 272))


def test_the_same_seed_films_the_same_frames_with_changing_noise():
    items = row(codes(3))
    one, again, other = (
        [studio.film(items) for _ in range(2)] for studio in (Studio(TINY, seed=n) for n in (1, 1, 2))
    )
    assert np.array_equal(one, again)
    assert not np.array_equal(one, other)
    assert not np.array_equal(*one)


def test_repainting_what_moved_gives_the_frame_that_filming_afresh_would():
    studio, fan = Studio(TINY, takes=1), row(codes(3), pitch=30)
    for items in ([*fan, Hand(0, 0)], [*fan, Pencil(0, 90)], fan[::-1], fan[:1], []):
        assert np.array_equal(studio.film(items, grey=True), Studio(TINY, takes=1).film(items, grey=True))


@pytest.mark.parametrize(
    "changes", [{}, {"tilt_deg": 40, "roll_deg": 15}, {"distortion": 0.15, "mirror": True}]
)
def test_the_true_outline_is_where_the_card_is_drawn(changes):
    card = Card(np.full((88, 63), 255, np.uint8), 110, -40, 25, height_mm=50, lean_deg=20)
    studio = Studio(replace(TINY, **changes), "dark")
    rows, columns = np.nonzero(studio.film([card], grey=True) > 140)
    outline = studio.outline(card)
    assert (columns.min(), rows.min()) == pytest.approx(outline.min(axis=0), abs=2.5)
    assert (columns.max(), rows.max()) == pytest.approx(outline.max(axis=0), abs=2.5)


def test_a_table_is_named_or_given_as_a_picture():
    blue = np.full((20, 30, 3), (200, 0, 0), np.uint8)
    assert Studio(TINY, blue).film([]).mean(axis=(0, 1)) == pytest.approx((190, 0, 0), abs=10)
    with pytest.raises(VisionError, match="dark, wood, white"):
        Studio(TINY, "marble")

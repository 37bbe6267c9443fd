from dataclasses import replace

import numpy as np
import pytest

from tests.vision.scenes import SMALL, codes, row
from vision.errors import VisionError
from vision.simulator import Card, Hand, Pencil, Studio
from vision.simulator.tops import photographed_tops
from vision.simulator.untidy import showing_mm2
from vision.sources.photos import encode_jpeg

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


def test_a_photographed_top_leaves_out_the_paper_that_lay_on_it(tmp_path):
    photo = np.full((200, 300, 3), (40, 90, 140), np.uint8)
    photo[20:180, 100:280] = 255
    (tmp_path / "desk.jpg").write_bytes(encode_jpeg(photo))
    (top,) = photographed_tops(tmp_path)
    assert top.max(axis=(0, 1)).tolist() == pytest.approx((40, 90, 140), abs=6)


def test_what_shows_of_a_card_is_its_area_less_what_covers_it():
    under, top = row(codes(2), angle=30, pitch=10)
    assert (showing_mm2(under, []), showing_mm2(under, [top])) == pytest.approx((63 * 88, 10 * 88), rel=0.03)


def test_a_card_throws_a_shadow_and_takes_the_colour_of_its_stock():
    blank, table = replace(row(codes(1))[0], ink=0), np.full((8, 8, 3), 238, np.uint8)
    still = replace(TINY, noise=0, jpeg=None, sharpen=0, stock=(0.6, 1, 1))
    plain, shaded = (Studio(replace(still, shadow_mm=mm), table).film([blank]).astype(int) for mm in (0, 3))
    assert (plain - shaded).max() > 20
    blue, green, _ = plain[136, 240]
    assert blue / green == pytest.approx(0.6, abs=0.02)

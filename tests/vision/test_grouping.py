import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.sightings import Sighting
from vision.table.grouping import gap, group_cards


def card(x, y=0.0, direction=0.0, code="A", **more):
    return Sighting(code, code is not None, ((0, 0),) * 4, (x, y), direction, **more)


poses = st.tuples(st.floats(-2, 2), st.floats(-2, 2), st.floats(-math.pi, math.pi))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(poses, poses)
def test_a_gap_is_the_least_distance_between_points_of_two_rims(one, other):
    cards = card(*one), card(*other)
    corners = [cv2.boxPoints((each.place, (1, each.length), math.degrees(each.direction))) for each in cards]
    first, second = (np.linspace(rim, np.roll(rim, 1, axis=0), 60).reshape(-1, 2) for rim in corners)
    assert gap(*cards) == pytest.approx(np.linalg.norm(first[:, None] - second, axis=2).min(), abs=0.02)


def test_a_chain_of_close_cards_is_one_group_in_row_order():
    (group,) = group_cards([card(2.6, code="C"), card(0, code="A"), card(1.3, code="B")])
    assert group.codes == ("A", "B", "C")


def test_groups_in_the_doubtful_gap_name_each_other():
    groups = group_cards([card(0), card(1.5), card(3.2)])
    assert [group.doubtful for group in groups] == [(1,), (0,), ()]


def test_markers_and_held_cards_do_not_join_cards_on_the_table():
    groups = group_cards([card(0), card(1, apart=True), card(2), card(0.5, held=True), card(1.2, held=True)])
    assert sorted((len(group.cards), group.held) for group in groups) == [(1, False), (1, False), (2, True)]


@pytest.mark.parametrize(
    ("codes", "gap_widths", "complete"),
    [("A", 0.5, False), ("A", 0.8, True), (["A", "B", None], 0.1, False), ("ABC", 0.1, True)],
)
def test_a_held_card_or_two_nearby_hold_a_group_up_but_a_fan_does_not(codes, gap_widths, complete):
    held = [card(1 + gap_widths + n / 2, code=code, held=True) for n, code in enumerate(codes)]
    assert [group.complete for group in group_cards([card(0), *held]) if not group.held] == [complete]


def test_one_card_can_leave_its_group_unsettled_or_incomplete():
    (group,) = group_cards([card(0), card(1, settled=False), card(2, code=None)])
    assert (group.settled, group.complete) == (False, False)

"""Naming a card from the part of its code that shows."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from assistant.decks.codes import SETS
from tests.vision.cards import codes_of, printed, reader, reader_for
from tests.vision.scenes import SMALL, codes, groups_of, laid, row
from vision.codes.partial import surprise
from vision.simulator import Studio


def read(items, using=None, **changes):
    frame = Studio(replace(SMALL, **changes), "wood", takes=1).film(items)
    return (using or reader()).read(frame, quick=True)


@pytest.mark.parametrize("changes", [{}, {"mirror": True}, {"view_mm": 760}, {"tilt_deg": 35}], ids=str)
@pytest.mark.parametrize("angle", [0, 55, 200])
def test_a_fan_that_shows_two_thirds_of_each_code_is_judged_whole(angle, changes):
    fan = row(codes(4, angle % 7), angle=angle, pitch=18)
    assert groups_of(read(fan, **changes)) == laid([fan])


def test_a_card_that_shows_too_little_of_its_code_is_outlined_and_not_guessed():
    under, top = row(codes(2), pitch=10)
    assert [card.code for card in read([under, top]).groups[0].cards] == [None, top.code]


@pytest.mark.parametrize("pitch", [14, 17, 20, -17])
@pytest.mark.parametrize("pile", [("sample", "B"), ("other", "A")], ids=["another set", "another deck"])
def test_part_of_a_code_that_is_not_in_the_codebook_names_no_other(pile, pitch):
    under, top = row(list(printed(*pile))[abs(pitch) : abs(pitch) + 2], pitch=pitch, images=printed(*pile))
    top = replace(top, image=printed()[codes(1)[0]], code=codes(1)[0])
    reading = read([under, top], reader_for(codes_of(sets=SETS.replace("B", ""))))
    assert {card.code for card in reading.cards} - {under.code, None} == {top.code}
    assert not groups_of(reading)


@pytest.mark.parametrize("seed", range(5))
def test_surprise_never_overstates_the_odds_against_a_chance_match(seed):
    rng = np.random.default_rng(seed)
    agreeing = rng.normal(0.4, 0.35, 14).clip(-0.7, 0.7)
    sums = np.array(list(itertools.product((-1, 1), repeat=len(agreeing)))) @ agreeing
    odds = -np.log2((sums >= agreeing.sum() - 1e-9).mean())
    assert odds - 4 < surprise(agreeing) <= odds + 1e-6

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from PIL import Image

from assistant.decks.codes import MARKERS, SETS
from printables.animals import animal_svg
from printables.errors import PrintError
from printables.faces import Digits, Picture, Stack
from printables.geometry import CODE, FACE, QUIET_MM
from printables.images import back_png, card_pngs, card_svg, face_svg
from printables.qr import pattern
from printables.symbols import SYMBOLS
from tests.printables.paper import grey
from tests.printables.samples import LINES, PICTURES, front, number, symbols, words

PX_PER_MM = 6
DPI = PX_PER_MM * 25.4


def drawn(*faces):
    return [grey(png) for png in card_pngs([front(face) for face in faces], DPI)]


def part(card, left, top, width, height):
    return card[round(top * PX_PER_MM) : round((top + height) * PX_PER_MM)][
        :, round(left * PX_PER_MM) : round((left + width) * PX_PER_MM)
    ]


def inside_frame(card):
    return part(card, FACE.left + 1.5, FACE.top + 1.5, FACE.width - 3, FACE.height - 3)


def spots(card):
    """The solid round counters on a face."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
    solid = cv2.morphologyEx((inside_frame(card) < 110).astype(np.uint8), cv2.MORPH_OPEN, disc)
    return cv2.connectedComponents(solid)[0] - 1


@pytest.fixture(scope="module")
def cards():
    faces = LINES + PICTURES
    crowded = [
        replace(front(face), deck="W\nM" * 60, short_code="WWWWWWWW", set_letter="W") for face in faces
    ]
    return dict(zip(faces, map(grey, card_pngs(crowded, DPI)), strict=True))


def test_each_code_is_exact_and_has_its_white_all_round(cards):
    modules = np.pad(~pattern(front(number(1)).code), round(QUIET_MM), constant_values=True)
    expected = np.kron(modules, np.ones((PX_PER_MM, PX_PER_MM))) * 255
    side = CODE.width + 2 * QUIET_MM
    for face, card in cards.items():
        for turned in (card, np.rot90(card, 2)):
            assert np.abs(part(turned, CODE.left - QUIET_MM, 0, side, side) - expected).max() < 8, face


def test_no_face_comes_near_its_frame_and_none_is_blank(cards):
    [empty] = drawn(words(""))
    for face, card in cards.items():
        assert inside_frame(card).min() < 130, face
        emptied = card.copy()
        inside_frame(emptied)[:] = inside_frame(empty)
        assert np.array_equal(part(emptied, *FACE), part(empty, *FACE)), face
        assert part(card, 0, 0, 2, 88).min() == 255, face


def test_no_face_has_a_dark_patch_like_a_code(cards):
    side = round(CODE.width * PX_PER_MM)
    for face, card in cards.items():
        darkness = cv2.blur((255 - part(card, *FACE)).astype(np.float32), (side, side)).max() / 255
        assert darkness < 0.4, face


def test_both_free_corners_carry_a_small_copy_of_the_face():
    two, five = drawn(number(2), number(5))
    for turns in (0, 2):
        assert not np.array_equal(*(part(np.rot90(card, turns), 4, 4, 30, 12) for card in (two, five)))


@pytest.mark.parametrize(("kind", "most"), [("ten frame", 20), ("dice", 12), ("dots", 20)])
def test_a_picture_shows_as_many_counters_as_its_number(kind, most):
    counts = range(1, most + 1)
    assert [spots(card) for card in drawn(*(Picture(kind, (count,)) for count in counts))] == list(counts)


@pytest.mark.parametrize("kind", ["pie", "bar"])
@pytest.mark.parametrize(("shaded", "parts"), [(1, 2), (3, 4), (2, 6), (7, 12), (5, 3)])
def test_a_fraction_picture_is_not_reduced(kind, shaded, parts):
    [card] = drawn(Picture(kind, (shaded, parts)))
    face = inside_frame(card)
    patches = cv2.erode(((face > 175) & (face < 195)).astype(np.uint8), np.ones((3, 3), np.uint8))
    areas = cv2.connectedComponentsWithStats(patches)[2][1:, cv2.CC_STAT_AREA]
    assert (areas > 50).sum() == shaded


def test_a_number_line_points_at_its_number():
    def pointer(numbers):
        face = inside_frame(drawn(Picture("number line", numbers))[0]) < 100
        return np.nonzero(face[np.nonzero(face.any(axis=1))[0][2]])[0].mean()

    zero, one = pointer((0, 4)), pointer((4, 4))
    assert (pointer((3, 4)) - zero) / (one - zero) == pytest.approx(0.75, abs=0.01)
    assert (pointer((2,)) - zero) / (one - zero) == pytest.approx(2 / 5, abs=0.01)


def test_six_and_nine_are_underlined():
    marks = [cv2.connectedComponents((inside_frame(card) < 128).astype(np.uint8))[0] - 1 for card in drawn(
        number(6), number(9), number(8), number(68), number(67)
    )]  # fmt: skip
    assert marks == [2, 2, 1, 3, 2]


def test_a_fraction_that_turns_into_another_says_which_way_is_up():
    turnable, safe = drawn(*(symbols(Stack(Digits(top), Digits("8"))) for top in "65"))
    note = (FACE.left + 35, FACE.top + FACE.height, 17, 3)
    assert part(turnable, *note).min() < 150 < part(safe, *note).min()


def test_every_set_has_its_own_symbol():
    assert "".join(SYMBOLS) == SETS
    assert len({symbol.name for symbol in SYMBOLS.values()}) == len(SETS)
    pngs = card_pngs([replace(front(number(1)), set_letter=letter) for letter in SETS], DPI)
    inks = np.array([part(grey(png), 4, 17.2, 4.6, 4.6).ravel() < 128 for png in pngs])
    unlike = (inks[:, None] != inks[None]).mean(axis=2) + np.eye(len(SETS))
    assert unlike.min() > 0.1


def test_every_marker_has_its_own_drawing_in_colour_and_without():
    markers = [front(Picture("marker", name=name)) for name in MARKERS.values()]
    for colour in (False, True):
        pictures = [
            np.array(Image.open(io.BytesIO(png)).convert("RGB")) for png in card_pngs(markers, 40, colour)
        ]
        assert len({picture.tobytes() for picture in pictures}) == len(MARKERS)
        assert all((np.ptp(picture, axis=2).max() > 30) == colour for picture in pictures)


def test_the_back_is_an_even_mid_tone_and_a_front_is_white():
    back = grey(back_png(DPI))
    patches = cv2.resize(back, (3, 4), interpolation=cv2.INTER_AREA)
    assert 140 < patches.min() <= patches.max() < 190
    assert np.median(drawn(number(8))[0]) == 255


def test_a_png_says_how_large_it_is():
    image = Image.open(io.BytesIO(card_pngs([front(number(7))])[0]))
    assert image.size == (744, 1039)
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.1)


def test_on_a_page_a_face_is_measured_in_ems_and_a_card_takes_any_width():
    assert ElementTree.fromstring(card_svg(front(number(3)))).get("width") is None
    seven = ElementTree.fromstring(face_svg(number(7)))
    assert 0.6 < float(seven.get("height").removesuffix("em")) < 0.9
    assert ElementTree.fromstring(animal_svg("owl")).get("aria-label") == "owl"


def test_threads_get_their_own_drawings():
    faces = [words(f"thread {index}") for index in range(24)]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(face_svg, faces))
    assert together == [face_svg.__wrapped__(face) for face in faces]


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (front(Picture("abacus", (3,))), "no picture called “abacus”"),
        (front(Picture("../style")), "no picture called"),
        (front(Picture("marker", name="yeti")), "no marker called “yeti”"),
        (front(Picture("pie", (1, 0))), "could not be typeset"),
        (replace(front(number(1)), set_letter="?"), "no set"),
    ],
)
def test_what_cannot_be_drawn_is_named(card, cause):
    with pytest.raises(PrintError, match=cause):
        card_pngs([card], 20)

import random

import numpy as np
import pytest

from printables.qr import pattern, patterns
from tests.printables.paper import zbar_codes, zxing_codes

CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:"


def test_the_quick_patterns_are_those_that_qrcode_makes():
    choose = random.Random(1)
    codes = ["".join(choose.choices(CHARACTERS, k=10)) for _ in range(200)] + [c * 10 for c in CHARACTERS]
    assert np.array_equal(patterns(codes), [pattern(code) for code in codes])


def test_no_codes_give_no_patterns():
    assert patterns([]).shape == (0, 21, 21)


@pytest.mark.parametrize("read", [zxing_codes, zbar_codes])
def test_a_pattern_decodes_to_its_code(read):
    pixels = np.kron(np.pad(~pattern("Q7K2M9XZ4B"), 4, constant_values=True), np.ones((4, 4))) * 255
    assert read(pixels.astype(np.uint8)) == ["Q7K2M9XZ4B"]


@pytest.mark.parametrize("code", ["", "Q1234567A", "Q123456789A", "Q1234a678A"])
def test_anything_but_ten_alphanumeric_characters_is_refused(code):
    for make in (pattern, lambda one: patterns([one])):
        with pytest.raises(ValueError, match="alphanumeric"):
            make(code)

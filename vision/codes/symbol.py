"""The layout of a version 1 QR symbol: which modules are the same on every card, and which carry its code."""

import re
from collections.abc import Container

import numpy as np

from vision.images import Array

MODULES = 21
CARD_PAYLOAD = re.compile(r"[0-9A-Z $%*+./:-]{10}")

# The bit stream opens with its mode and length, and ten characters leave four bits for its terminator.
_TEXT_BITS = range(13, 68)
_CHECKING_BITS = range(72, 208)


def _landmarks() -> Array:
    """Finders, separators and timing: +1 where dark, -1 where light, 0 elsewhere."""
    marks = np.zeros((MODULES, MODULES), np.float32)
    marks[6, :] = marks[:, 6] = 1 - 2 * (np.arange(MODULES) % 2)
    y, x = np.mgrid[:MODULES, :MODULES]
    for row, column in ((3, 3), (3, MODULES - 4), (MODULES - 4, 3)):
        ring = np.maximum(abs(y - row), abs(x - column))
        marks[ring <= 4] = np.where(np.isin(ring, (2, 4)), -1, 1)[ring <= 4]
    return marks


def _modules_of(bits: Container[int]) -> Array:
    """True at the modules that carry these bits of the stream."""
    taken = LANDMARKS != 0
    taken[8, :9] = taken[:9, 8] = taken[8, -8:] = taken[-8:, 8] = True
    stream = []
    for turn, right in enumerate((20, 18, 16, 14, 12, 10, 8, 5, 3, 1)):
        for row in range(MODULES) if turn % 2 else reversed(range(MODULES)):
            stream += [(row, column) for column in (right, right - 1) if not taken[row, column]]
    mask = np.zeros_like(taken)
    for bit, module in enumerate(stream):
        mask[module] = bit in bits
    return np.asarray(mask)


LANDMARKS = _landmarks()
CHECKING = _modules_of(_CHECKING_BITS)
"""True at the 136 modules of error correction."""
VARYING = CHECKING | _modules_of(_TEXT_BITS)
"""True at the 191 modules that differ from card to card."""

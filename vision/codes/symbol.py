"""The layout of a version 1 QR symbol: which modules are the same on every card, and which carry its code."""

import re

import numpy as np

from vision.images import Array

MODULES = 21
CARD_PAYLOAD = re.compile(r"[0-9A-Z $%*+./:-]{10}")

# The bit stream opens with its mode and length, and ten characters leave four bits for its terminator.
_OPENING_BITS = range(13)
_CLOSING_BITS = range(68, 72)


def _landmarks() -> Array:
    """Finders, separators and timing: +1 where dark, -1 where light, 0 elsewhere."""
    marks = np.zeros((MODULES, MODULES), np.float32)
    marks[6, :] = marks[:, 6] = 1 - 2 * (np.arange(MODULES) % 2)
    y, x = np.mgrid[:MODULES, :MODULES]
    for row, column in ((3, 3), (3, MODULES - 4), (MODULES - 4, 3)):
        ring = np.maximum(abs(y - row), abs(x - column))
        marks[ring <= 4] = np.where(np.isin(ring, (2, 4)), -1, 1)[ring <= 4]
    return marks


def _varying() -> Array:
    taken = LANDMARKS != 0
    taken[8, :9] = taken[:9, 8] = taken[8, -8:] = taken[-8:, 8] = True
    stream = []
    for turn, right in enumerate((20, 18, 16, 14, 12, 10, 8, 5, 3, 1)):
        for row in range(MODULES) if turn % 2 else reversed(range(MODULES)):
            stream += [(row, column) for column in (right, right - 1) if not taken[row, column]]
    mask = ~taken
    for bit in (*_OPENING_BITS, *_CLOSING_BITS):
        mask[stream[bit]] = False
    return np.asarray(mask)


LANDMARKS = _landmarks()
VARYING = _varying()
"""True at the 191 modules that differ from card to card."""

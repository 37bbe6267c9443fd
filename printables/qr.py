"""QR patterns: version 1, error correction H, ten alphanumeric characters, one fixed mask."""

from collections.abc import Sequence
from functools import cache
from typing import Final

import numpy as np
import qrcode
from numpy.typing import NDArray
from qrcode.util import ALPHA_NUM, QRData

from printables.geometry import MODULES

# Fixed, so that no library update changes a pattern. Of the eight, it scores the lowest mean
# penalty (the standard's own measure of hard-to-read patterns) on cards' codes.
MASK = 6
LENGTH = 10

_CHARACTERS = ALPHA_NUM.decode("ascii")
_VALUES = bytes.maketrans(ALPHA_NUM, bytes(range(len(ALPHA_NUM))))
_ALPHANUMERIC_MODE: Final = 2
_PAIR_BITS = 11


def pattern(code: str) -> NDArray[np.bool_]:
    """The 21 x 21 modules of a code, True where dark."""
    _check(code)
    symbol = qrcode.QRCode(1, qrcode.constants.ERROR_CORRECT_H, border=0, mask_pattern=MASK)
    symbol.add_data(QRData(code, mode=_ALPHANUMERIC_MODE))
    symbol.make(fit=False)
    return np.array(symbol.get_matrix(), dtype=np.bool_)


def patterns(codes: Sequence[str]) -> NDArray[np.bool_]:
    """`pattern` for many codes at once, quick enough for every card of every set.

    With the mask fixed, each data bit flips the same modules whatever the other bits are. So a
    pattern is the all-zero code's pattern with the flips of its own bits applied.
    """
    for code in codes:
        _check(code)
    typed = "".join(codes).encode().translate(_VALUES)
    values = np.frombuffer(typed, np.uint8).astype(np.int64).reshape(-1, LENGTH)
    pairs = values[:, 0::2] * len(_CHARACTERS) + values[:, 1::2]
    zero, flips = _flips()
    packed = np.tile(zero, (len(codes), 1))
    for place, flip in enumerate(flips):
        packed ^= flip[pairs[:, place]]
    return np.unpackbits(packed, axis=1, count=MODULES**2).view(np.bool_).reshape(-1, MODULES, MODULES)


@cache
def _flips() -> tuple[NDArray[np.uint8], list[NDArray[np.uint8]]]:
    """The all-zero code's pattern, and what each value of each pair of characters flips in it."""
    zero = np.packbits(pattern("0" * LENGTH))
    flips = []
    for place in range(LENGTH // 2):
        by_value = np.zeros_like(zero)[None]
        for bit in range(_PAIR_BITS):
            pair = "".join(_CHARACTERS[value] for value in divmod(1 << bit, len(_CHARACTERS)))
            flip = np.packbits(pattern(("00" * place + pair).ljust(LENGTH, "0"))) ^ zero
            by_value = np.concatenate([by_value, by_value ^ flip])
        flips.append(by_value)
    return zero, flips


def _check(code: str) -> None:
    if len(code) != LENGTH or code.strip(_CHARACTERS):
        raise ValueError(f"A code is {LENGTH} of QR's alphanumeric characters, not {code!r}")

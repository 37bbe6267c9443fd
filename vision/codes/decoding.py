"""Decode QR codes outright with zxing-cpp, which needs no codebook."""

from typing import NamedTuple, cast

import cv2
import numpy as np
import zxingcpp

from vision.codes.pyramid import Pyramid, warp_of
from vision.codes.symbol import CARD_PAYLOAD, MODULES
from vision.images import Array, Image

_QR = zxingcpp.BarcodeFormat.QRCode
_ENLARGED_PX_PER_MODULE = 4
_ENLARGED_MODULES = MODULES + 8


class Decoded(NamedTuple):
    text: str
    warp: Array
    """As if the code had a card's 21 modules."""
    like_a_card: bool


def decode(grey: Image) -> list[Decoded]:
    found = []
    for code in zxingcpp.read_barcodes(grey, _QR, try_rotate=False, try_invert=False):  # type: ignore[arg-type]
        at = code.position
        corners = np.array([(p.x, p.y) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)])
        version = cast(dict[str, object], code.extra or {}).get("Version", "1")
        like_a_card = str(version) == "1" and CARD_PAYLOAD.fullmatch(code.text) is not None
        found.append(Decoded(code.text, warp_of(corners.astype(np.float64), MODULES), like_a_card))
    return found


def decode_modules(signs: Array) -> str | None:
    """What a pattern says, once error correction has mended it."""
    picture = np.pad(np.where(signs > 0, 0, 255).astype(np.uint8), 2, constant_values=255)
    found = zxingcpp.read_barcodes(
        picture.repeat(2, axis=0).repeat(2, axis=1),
        _QR,  # type: ignore[arg-type]
        try_rotate=False,
        try_downscale=False,
        try_invert=False,
        binarizer=zxingcpp.Binarizer.FixedThreshold,
        is_pure=True,
    )
    return found[0].text if found else None


def decode_enlarged(pyramid: Pyramid, warp: Array) -> Decoded | None:
    """The code at about this warp, with a warp of its own, since the one given may have the wrong turn."""
    step, middle = 1 / _ENLARGED_PX_PER_MODULE, (_ENLARGED_MODULES - 1 / _ENLARGED_PX_PER_MODULE) / 2
    to_frame = warp @ np.array([[step, 0, -middle], [0, step, -middle], [0, 0, 1]])
    for code in decode(enlarged(pyramid, warp)):
        return code._replace(warp=to_frame @ np.vstack([code.warp, (0, 0, 1)]))
    return None


def enlarged(pyramid: Pyramid, warp: Array) -> Image:
    """One code, upright, sharpened and at a size that stock readers like."""
    side = _ENLARGED_MODULES * _ENLARGED_PX_PER_MODULE
    y, x = (np.mgrid[:side, :side].reshape(2, -1) - (side - 1) / 2) / _ENLARGED_PX_PER_MODULE
    points = np.stack([x, y, np.ones_like(x)]).astype(np.float32)
    patch = pyramid.sample(warp[None], points, 1 / _ENLARGED_PX_PER_MODULE).reshape(side, side)
    patch = 2 * patch - cv2.GaussianBlur(patch, (0, 0), 0.7 * _ENLARGED_PX_PER_MODULE)
    gain = 90 / max(float(patch.std()), 1)
    return np.asarray(np.clip(150 + gain * (patch - patch.mean()), 0, 255), np.uint8)

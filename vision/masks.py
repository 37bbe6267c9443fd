"""Masks: pictures that are 255 where something is so, and 0 elsewhere. `&`, `|` and `~` combine them."""

from collections.abc import Sequence
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.images import Array, Image, square

Mask = NDArray[np.uint8]


def above(image: Image, level: float) -> Mask:
    return cast(Mask, cv2.threshold(image, level, 255, cv2.THRESH_BINARY)[1])


def over(image: Image, other: Image, share: float = 1) -> Mask:
    """Where one picture is brighter than this share of another."""
    scaled = other if share == 1 else cv2.convertScaleAbs(other, alpha=share)
    return cast(Mask, cv2.compare(image, scaled, cv2.CMP_GT))


def mask_where(chosen: Array) -> Mask:
    return cast(Mask, chosen * np.uint8(255))


def grown(mask: Image, side_px: int) -> Mask:
    return cast(Mask, cv2.dilate(mask, square(side_px)))


def shrunk(mask: Image, side_px: int) -> Mask:
    return cast(Mask, cv2.erode(mask, square(side_px)))


def closed(mask: Image, side_px: int) -> Mask:
    """With its gaps filled. In a grey picture, that rubs out ink."""
    return shrunk(grown(mask, side_px), side_px)


def opened(mask: Image, side_px: int) -> Mask:
    """Without its thin parts."""
    return grown(shrunk(mask, side_px), side_px)


def sized_like(mask: Mask, other: Image) -> Mask:
    return cast(Mask, cv2.resize(mask, other.shape[1::-1], interpolation=cv2.INTER_NEAREST))


def outlines(mask: Mask) -> Sequence[Array]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def filled(shapes: Sequence[Array], like: Image) -> Mask:
    return cast(Mask, cv2.drawContours(np.zeros_like(like), shapes, -1, (255,), cv2.FILLED))


def longer_than(mask: Mask, length_px: float) -> Mask:
    """Its connected parts that are."""
    long = [part for part in outlines(mask) if len(part) > 3 and max(cv2.minAreaRect(part)[1]) > length_px]
    return filled(long, mask) & mask

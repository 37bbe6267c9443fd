"""Find dark squares on light ground, of any size: the places where a code may be."""

import math

import cv2
import numpy as np

from vision.images import Array, Image, square
from vision.pyramid import Pyramid
from vision.symbol import MODULES

# The frame is searched at sizes half an octave apart, each for squares of about this side. At that size a
# code's modules have run together while its quiet zone is still open.
SIDE_PX = (9.5, 19)
DARKER_THAN = (0.8, 0.66)
"""Shares of the local white."""
LEAST_FILL = 0.72
LONGEST_ASPECT = 2.1

_WHITE_REACH = square(9)
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def find_squares(pyramid: Pyramid, smallest_px: float, largest_px: float) -> Array:
    """Warps of square blobs with sides in this range, at any of their four turns."""
    warps = []
    for step in range(2 * pyramid.depth):
        shrink = math.sqrt(2) ** step
        if SIDE_PX[1] * shrink < 1.2 * smallest_px or 1.2 * SIDE_PX[0] * shrink > largest_px:
            continue
        image = pyramid.level(step // 2)
        if step % 2:
            image = cv2.resize(
                image, None, fx=math.sqrt(0.5), fy=math.sqrt(0.5), interpolation=cv2.INTER_LINEAR
            )
        for warp in _squares(image):
            warp *= shrink
            warp[:, 2] += (shrink - 1) / 2
            warps.append(warp)
    return np.array(warps).reshape(-1, 2, 3)


def _squares(image: Image) -> list[Array]:
    white = cv2.morphologyEx(image, cv2.MORPH_CLOSE, _WHITE_REACH)
    flat = cv2.divide(cv2.GaussianBlur(image, (3, 3), 0.7), white, scale=255)
    found = []
    for share in DARKER_THAN:
        dark = cv2.threshold(flat, 255 * share, 255, cv2.THRESH_BINARY_INV)[1]
        for contour in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if 4 <= len(contour) <= 120 and (warp := _fit_square(contour)) is not None:
                found.append(warp)
    return found


def _fit_square(contour: Array) -> Array | None:
    # Holes run the other way round, so their area is positive.
    if not 0.3 * SIDE_PX[0] ** 2 < -cv2.contourArea(contour, oriented=True) < SIDE_PX[1] ** 2:
        return None
    hull = cv2.convexHull(contour)
    moments = cv2.moments(hull)
    area = moments["m00"]
    if not (SIDE_PX[0] - 1) ** 2 < area < SIDE_PX[1] ** 2:
        return None
    xx, xy, yy = moments["mu20"] / area, moments["mu11"] / area, moments["mu02"] / area
    root = math.sqrt(max(xx * yy - xy * xy, 1e-9))
    if (xx + yy) / root > LONGEST_ASPECT + 1 / LONGEST_ASPECT:
        return None
    # Undoing the blob's stretch makes a tilted code square again, so that a rectangle can be fitted to it.
    stretch = np.array([[xx + root, xy], [xy, yy + root]]) / math.sqrt(root * (xx + yy + 2 * root))
    undo = np.array([[stretch[1, 1], -stretch[0, 1]], [-stretch[0, 1], stretch[0, 0]]], np.float32)
    centre, (width, height), degrees = cv2.minAreaRect(hull[:, 0].astype(np.float32) @ undo)
    if area < LEAST_FILL * width * height:
        return None
    cos, sin = math.cos(math.radians(degrees)) / MODULES, math.sin(math.radians(degrees)) / MODULES
    upright = [[width * cos, -height * sin, centre[0]], [width * sin, height * cos, centre[1]]]
    return np.asarray(stretch @ upright)

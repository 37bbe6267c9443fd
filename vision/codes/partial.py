"""Name a code from the part of it that shows.

Only the modules that show are estimated, with no code in mind. A code is then named only if a code drawn at
random would almost never agree with them so well. So the fewer the modules, the better they must agree.
"""

import math
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.codes.aligning import FINE, moved
from vision.codes.codebook import Codebook
from vision.codes.finding import Spot
from vision.codes.pyramid import Pyramid
from vision.codes.symbol import CHECKING, MODULES, VARYING
from vision.images import Array

SURPRISE_BITS = 25
"""The odds against a chance match, on top of one bit for each doubling of the codebook."""
CHECKING_BITS = 19
"""The same for the error-correction modules alone, which are nearly all that tells a card's sets apart."""
LEAST_AGREEMENT = 0.65
"""Two sets' codes can agree in those by more than chance, but not by this much."""
LEAD_BITS = 6
"""The odds against the next best code, from the modules in which the two differ."""
HOPEFUL_BITS = 16
LEAST_SHOWING = 0.3
LEAST_INK = 0.2
LEAST_LIKENESS = 0.42
MOST_PLACES = 2500
MOST_POSES = 5
TURNS = 36

_REACH = 17
"""Modules from a code's centre to the edge of a patch that holds it at any turn."""
_BLUR_MODULES = 0.55
_PENALTY = 0.15
_TILTS = 2.0 ** np.arange(-2, 5.1, 0.5)[:, None]


def likely_poses(ink: Array, shows: Array, codebook: Codebook) -> list[tuple[complex, float]]:
    """The centres and turns at which a code best fits what shows of a picture with one pixel a module."""
    ink, shows = (np.pad(picture, _REACH) for picture in (cv2.GaussianBlur(ink, (0, 0), 0.5) * shows, shows))
    showing, inked = (
        cv2.blur(each, (MODULES - 2,) * 2)[_REACH:-_REACH, _REACH:-_REACH] for each in (shows, ink)
    )
    density = inked / np.maximum(showing, LEAST_SHOWING) * (showing > LEAST_SHOWING)
    rows, columns = np.nonzero((density > LEAST_INK) & (np.indices(density.shape).sum(axis=0) % 2 == 0))
    chosen = np.argsort(-density[rows, columns])[:MOST_PLACES]
    rows, columns = rows[chosen], columns[chosen]
    if not len(rows):
        return []
    seen, weights = (
        sliding_window_view(each, (2 * _REACH + 1,) * 2)[rows, columns].reshape(len(rows), -1)
        for each in (ink, shows)
    )
    templates = _templates(codebook.fixed.astype(np.float32).tobytes())
    count, wanted, wanted_squares = np.split(weights @ templates, 3, axis=1)
    total, product = np.split(seen @ templates[:, : 2 * TURNS], 2, axis=1)
    count += 1e-3
    spreads = (wanted_squares - wanted**2 / count) * (seen**2 @ templates[:, :TURNS] - total**2 / count)
    likeness = (product - total * wanted / count) / np.sqrt(np.maximum(spreads, 1))
    merit = likeness * count**0.15 * (likeness > LEAST_LIKENESS)
    poses: list[tuple[complex, float]] = []
    centres, turns = columns + 1j * rows, np.arange(TURNS)
    while len(poses) < MOST_POSES and merit.any():
        place, turn = np.unravel_index(merit.argmax(), merit.shape)
        poses.append((complex(centres[place]), 2 * math.pi * int(turn) / TURNS))
        merit[np.ix_(abs(centres - centres[place]) < 3, (turns - turn + 2) % TURNS <= 4)] = 0
    return poses


def named(pyramid: Pyramid, warp: Array, shows: Callable[[Array], Array], codebook: Codebook) -> Spot | None:
    """The code at about this warp, if it is beyond doubt. `shows` says which pixels may be of it."""
    for hoped in (HOPEFUL_BITS, SURPRISE_BITS + math.log2(len(codebook))):
        visible = shows(FINE.points.T @ warp.T)
        if visible.mean() < LEAST_SHOWING:
            return None
        warp, modules = _estimated(pyramid, warp, visible, codebook)
        second, best = np.argsort(np.append(codebook.signs @ modules, -np.inf))[-2:]
        signs = codebook.signs[best]
        if surprise(modules * signs) < hoped:
            return None
    checking = (modules * signs)[CHECKING[VARYING]]
    if surprise(checking) < CHECKING_BITS or checking.sum() < LEAST_AGREEMENT * abs(checking).sum():
        return None
    if len(codebook) > 1 and surprise((modules * signs)[signs != codebook.signs[second]]) < LEAD_BITS:
        return None
    whole = codebook.fixed.copy()
    whole[VARYING] = signs
    solver = np.linalg.pinv(_terms(whole)[visible])
    for _ in range(2):
        warp = _stepped(warp, solver @ FINE.sample(pyramid, warp[None])[0, visible])
    return Spot(warp, codebook.codes[best], partial=True)


def _estimated(pyramid: Pyramid, warp: Array, visible: Array, codebook: Codebook) -> tuple[Array, Array]:
    """The warp, aligned to what is visible; and each varying module: positive if dark, 0 if hidden."""
    terms, free = _model(codebook.fixed.astype(np.float32).tobytes())
    showing = visible @ free / free.sum(axis=0)
    columns = np.column_stack([terms[visible], free[visible][:, showing > 0.05]])
    penalties = np.where(np.arange(columns.shape[1]) < terms.shape[1], 1e-3, _PENALTY)
    solver = np.linalg.inv(columns.T @ columns + np.diag(penalties))
    for _ in range(3):
        fitted = solver @ (FINE.sample(pyramid, warp[None])[0, visible] @ columns)
        warp = _stepped(warp, fitted)
    modules = np.zeros_like(showing)
    modules[showing > 0.05] = fitted[terms.shape[1] :] / max(fitted[0], 1)
    return warp, modules.clip(-0.7, 0.7) * (showing > 0.5)


def surprise(agreeing: Array) -> float:
    """Bits of odds against random signs summing to as much as these do, by Chernoff's bound."""
    tilted = _TILTS * agreeing
    return float((tilted - np.logaddexp(tilted, -tilted) + math.log(2)).sum(axis=1).max() / math.log(2))


def _terms(signs: Array) -> Array:
    """Columns that explain a patch: its pattern; scaling, turning and shifting it; and the light."""
    ink, xx, xy, x, yx, yy, y, *light = FINE.terms(signs, _BLUR_MODULES)
    return np.column_stack([ink, xx + yy, yx - xy, x, y, *light])


def _stepped(warp: Array, fitted: Array) -> Array:
    """Part of a code cannot tell its shape, which the table's plane gives anyway."""
    ink, size, turn, x, y = fitted[:5]
    return np.asarray(moved(warp[None], np.array([[ink, size, -turn, x, turn, size, y]]))[0])


@cache
def _model(fixed: bytes) -> tuple[Array, Array]:
    signs = np.frombuffer(fixed, np.float32).reshape(MODULES, MODULES)
    return _terms(signs), FINE.modules(VARYING, _BLUR_MODULES)


@cache
def _templates(fixed: bytes) -> Array:
    """For each turn, columns of where a code and its quiet zone lie, of its mean ink, and of that squared."""
    fine = 4
    ink: Array = np.pad((np.frombuffer(fixed, np.float32).reshape(MODULES, MODULES) + 1) / 2, 2)
    ink = cv2.GaussianBlur(ink.repeat(fine, axis=0).repeat(fine, axis=1), (0, 0), 0.8 * fine)
    offsets = (np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1].T @ (1, 1j)).ravel()
    points = offsets[:, None] * np.exp(-2j * np.pi * np.arange(TURNS) / TURNS) * fine + (len(ink) - 1) / 2 * (
        1 + 1j
    )
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    within = cv2.remap(np.ones_like(ink), x, y, cv2.INTER_NEAREST)
    wanted = cv2.remap(ink, x, y, cv2.INTER_LINEAR) * within
    return np.concatenate([within, wanted, wanted**2], axis=1)

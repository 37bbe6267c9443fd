"""The table's plane, worked out from the codes that lie on it: each is a square of known size."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vision.images import Array

HELD_MAGNIFICATION = 1.11
"""A card that looks this much larger than those on the table is above it. A reprint may differ by 6%."""
LEAST_TABLE_SHARE = 0.2

# A code's two midlines and two diagonals, as pairs of ends in modules, and their lengths.
_ENDS = 10.0 * np.array([(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)])
_LOG_LENGTHS = np.log(2 * np.linalg.norm(_ENDS[:4], axis=1))
# How far each term may be expected to stray from nothing, against the error of one measured length.
_TERM_SPREADS = np.array([100, 0.3, 0.3, 0.25, 0.25, 0.05])
_LENGTH_ERROR = 0.012
_NUDGE = 1e-5


@dataclass(frozen=True, eq=False)
class Plane:
    """Maps pixels to places in card widths, and back."""

    size: tuple[int, int]
    terms: Array
    """Log scale, log aspect, shear, two of perspective, and the lens's bend."""
    turn: complex = 1
    shift: complex = 0

    def places(self, pixels: Array) -> Array:
        """Places as complex numbers, for pixels whose last axis is x and y."""
        return np.asarray(_flatten(self.terms, *_centred(pixels, self.size)) * self.turn + self.shift)

    def pixels(self, places: Array) -> Array:
        scale, aspect, shear, lean_x, lean_y, bend = self.terms.tolist()
        flat = (places - self.shift) / self.turn / math.exp(scale)
        y = flat.imag * math.exp(aspect)
        x = (flat.real - shear * y) * math.exp(-aspect)
        depth = np.maximum(1 - lean_x * x - lean_y * y, 0.05)
        x, y = x / depth, y / depth
        wanted = np.minimum(x * x + y * y, 2)
        shrink = 1 / (1 + bend * wanted)
        for _ in range(3):
            shrink = 1 / (1 + bend * np.minimum(wanted * shrink**2, 2))
        reach = math.hypot(*self.size) / 2 * shrink
        return np.stack([x * reach + self.size[0] / 2, y * reach + self.size[1] / 2], axis=-1)

    def pinned(self, pixels: Array, places: Array) -> Self:
        """The same plane, turned and shifted so that most of these pixels fall on these places."""
        own = replace(self, turn=1, shift=0).places(pixels)
        weights, turn, shift = np.ones(len(own)), self.turn, self.shift
        for reach in (1, 0.3, 0.1, 0.05):
            here, there = np.average(own, weights=weights), np.average(places, weights=weights)
            spin = complex((weights * (places - there) * np.conj(own - here)).sum())
            turn = spin / abs(spin) if abs(spin) > 1e-9 else turn
            shift = complex(there - turn * here)
            weights = 1 / (1 + (abs(own * turn + shift - places) / reach) ** 2) ** 2
        return replace(self, turn=turn, shift=shift)


def fit_plane(warps: Array, module: float, size: tuple[int, int], anchored: int = 0) -> Plane:
    """The plane under these codes, of which some may be held above it. `module` is in card widths.

    The first `anchored` of them have been seen lying on the table.
    """
    ends = _ends(warps, size)
    terms = np.zeros(6)
    terms[0] = -np.median(_errors(terms, ends, module))
    # A code's shape tells the tilt whatever its height, so sizes wait until the tilt is roughly known.
    terms = _improved(terms, ends, module, np.zeros(len(warps), np.bool_), 3)
    for _ in range(2):
        sizes = _errors(terms, ends, module).mean(axis=1)
        level = min(_table_level(sizes), float(np.median(sizes[:anchored])) if anchored else math.inf)
        terms[0] -= level
        terms = _improved(terms, ends, module, abs(sizes - level) < math.log(HELD_MAGNIFICATION), 2)
    return Plane(size, terms)


def _table_level(sizes: Array) -> float:
    """Nothing lies below the table, so its codes are the smallest, but for the odd card on the floor."""
    alike = abs(sizes[:, None] - sizes) < math.log(HELD_MAGNIFICATION) / 2
    support = alike.sum(axis=1)
    enough = support >= min(float(support.max()), max(3, LEAST_TABLE_SHARE * len(sizes)))
    return float(np.median(sizes[alike[np.where(enough, sizes, np.inf).argmin()]]))


def _improved(terms: Array, ends: tuple[Array, Array], module: float, on_table: Array, steps: int) -> Array:
    nudges = np.concatenate([np.zeros((1, 6)), _NUDGE * np.eye(6)])
    prior = (_LENGTH_ERROR / _TERM_SPREADS) ** 2
    for _ in range(steps):
        errors = _errors((terms + nudges).T[:, :, None, None], ends, module)
        errors -= errors.mean(axis=2, keepdims=True) * ~on_table[:, None]
        misfit = (errors[0] ** 2).mean(axis=1)
        weights = np.repeat(1 / (1 + misfit / max(2 * np.median(misfit), _LENGTH_ERROR**2)) ** 2, 4)
        slopes = (errors[1:] - errors[0]).reshape(6, -1) / _NUDGE
        pull = slopes * weights
        step = np.linalg.solve(
            pull @ slopes.T + np.diag(prior), pull @ errors[0].ravel() + prior * terms * (prior > 1e-6)
        )
        terms = terms - np.clip(step, -0.4, 0.4)
        terms[5] = np.clip(terms[5], -0.12, 0.4)
    return terms


def _ends(warps: Array, size: tuple[int, int]) -> tuple[Array, Array]:
    return _centred(_ENDS @ warps[:, :, :2].transpose(0, 2, 1) + warps[:, None, :, 2], size)


def _errors(terms: Array, ends: tuple[Array, Array], module: float) -> Array:
    places = _flatten(terms, *ends)
    return np.asarray(np.log(abs(places[..., :4] - places[..., 4:]) / module + 1e-9) - _LOG_LENGTHS)


def _centred(pixels: Array, size: tuple[int, int]) -> tuple[Array, Array]:
    reach = math.hypot(*size) / 2
    return (pixels[..., 0] - size[0] / 2) / reach, (pixels[..., 1] - size[1] / 2) / reach


def _flatten(terms: Array, x: Array, y: Array) -> Array:
    scale, aspect, shear, lean_x, lean_y, bend = terms
    stretch = 1 + bend * np.minimum(x * x + y * y, 2)
    x, y = x * stretch, y * stretch
    depth = np.maximum(1 + lean_x * x + lean_y * y, 0.05)
    return np.asarray(np.exp(scale) / depth * (x * np.exp(aspect) + shear * y + 1j * y * np.exp(-aspect)))

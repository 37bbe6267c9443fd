"""Name a code that is too blurred to decode, by comparing it with every code in the codebook.

A score is the cosine between a patch and a blurred pattern over the varying modules alone, after both have
been sharpened as far as noise allows. Sharpening matters: it keeps the scores of wrong codes low.
"""

import cmath
import math
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from vision.codes.aligning import FINE, Template
from vision.codes.codebook import Codebook
from vision.codes.symbol import LANDMARKS, MODULES, VARYING
from vision.images import Array

BLURS_MODULES = (0.35, 0.55, 0.8)
USUAL_BLUR = 1
HEAVY_BLUR_MODULES = 1.05
SWEEP_MODULES = 3
SWEEP_TURNS = 6
LEAST_SCORE = 0.72
LEAST_LEAD = 0.15
SHORTLIST = 4

_NOISE_PENALTY = 0.04


class Matches(NamedTuple):
    rows: Array
    """The best code's row in the codebook, for each patch."""
    scores: Array
    leads: Array

    @property
    def sure(self) -> Array:
        return np.asarray((self.scores >= LEAST_SCORE) & (self.leads >= LEAST_LEAD))


class _Whitener(NamedTuple):
    of_patch: Array
    of_signs: Array


class Model:
    """What is worked out once for all codes that share their fixed modules."""

    def __init__(self, fixed: Array) -> None:
        self.fixed = fixed.astype(np.float32)
        self.either_way = Template(FINE, LANDMARKS, BLURS_MODULES[USUAL_BLUR], 0.2)
        self._whiteners = [self._whitener(blur) for blur in BLURS_MODULES]
        # Of the modules that are not landmarks, estimate those that are fixed, and compare them both ways.
        loose = LANDMARKS == 0
        columns = _without(FINE.modules(loose, 0.55), FINE.terms(LANDMARKS, 0.55).T)
        gram = columns.T @ columns + _NOISE_PENALTY * np.eye(columns.shape[1])
        self._loose = np.linalg.solve(gram, columns.T).T.astype(np.float32)
        self._unmirrored = self._loose @ (self.fixed - self.fixed.T)[loose]

    @cached_property
    def unusual(self) -> list[_Whitener]:
        """For a lens out of focus, and for a card or camera that moved."""
        sweeps = [SWEEP_MODULES * cmath.exp(1j * math.pi * turn / SWEEP_TURNS) for turn in range(SWEEP_TURNS)]
        return [self._whitener(HEAVY_BLUR_MODULES), *(self._whitener(0.5, sweep) for sweep in sweeps)]

    def _whitener(self, blur: float, sweep: complex = 0) -> _Whitener:
        x, y, _ = FINE.points
        modules = FINE.modules(np.ones_like(VARYING), blur, sweep)
        ink = modules @ (self.fixed.ravel() + 1)
        softer = FINE.render(self.fixed, blur + 0.2)[0]
        light = np.stack([x * x, x * y, y * y, ink * x, ink * y, ink, softer])
        columns = _without(
            modules[:, VARYING.ravel()], np.concatenate([FINE.terms(self.fixed, blur), light]).T
        )
        power, basis = np.linalg.eigh(columns.T @ columns)
        power = np.maximum(power, 1e-9)
        weight = 1 / np.sqrt(power + _NOISE_PENALTY)
        return _Whitener(
            (columns @ (basis * weight / np.sqrt(power))).astype(np.float32),
            (basis * weight * np.sqrt(power)).astype(np.float32),
        )

    def unmirrored(self, patches: Array) -> Array:
        """Evidence that each patch is the right way round (positive) or mirrored (negative)."""
        return np.asarray(patches @ self._unmirrored / np.maximum(patches.std(axis=1), 1e-3))

    def estimate(self, patches: Array) -> Array:
        """Each patch's varying modules: positive where they look dark."""
        whitener = self._whiteners[USUAL_BLUR]
        return np.asarray(patches @ whitener.of_patch @ whitener.of_signs.T)

    def whole_of_any(self, patches: Array) -> Array:
        """Whole patterns for patches that may be anyone's codes, whose fixed modules are not ours."""
        patterns = np.repeat(LANDMARKS[None], len(patches), axis=0)
        patterns[:, LANDMARKS == 0] = patches @ self._loose
        return patterns

    def whole(self, signs: Array) -> Array:
        """Whole patterns from rows of varying modules."""
        patterns = np.repeat(self.fixed[None], len(signs), axis=0)
        patterns[:, VARYING] = signs
        return patterns

    def match(self, patches: Array, codebook: Codebook, unusual: bool = False) -> Matches:
        """`unusual` tries the rarer kinds of blur as well."""
        whiteners = self._whiteners + self.unusual if unusual else self._whiteners
        signs = codebook.signs
        each = np.arange(len(patches))
        rough = self.estimate(patches) @ signs.T
        shortlist = np.empty((len(patches), min(SHORTLIST, len(signs))), np.intp)
        for place in range(shortlist.shape[1]):
            shortlist[:, place] = rough.argmax(axis=1)
            rough[each, shortlist[:, place]] = -np.inf
        scores = self._scores(patches, signs[shortlist], whiteners)
        best = scores.argmax(axis=1)
        top = scores[each, best]
        scores[each, best] = 0
        return Matches(shortlist[each, best], top, top - scores.max(axis=1))

    def _scores(self, patches: Array, signs: Array, whiteners: list[_Whitener]) -> Array:
        """Each patch against its own few rows of signs, at whichever blur suits best."""
        best = np.full(signs.shape[:2], -1, np.float32)
        for whitener in whiteners:
            seen = patches @ whitener.of_patch
            wanted = (signs.reshape(-1, signs.shape[2]) @ whitener.of_signs).reshape(signs.shape)
            sizes = np.linalg.norm(seen, axis=1)[:, None] * np.linalg.norm(wanted, axis=2)
            best = np.maximum(best, (wanted @ seen[:, :, None])[:, :, 0] / np.maximum(sizes, 1e-6))
        return best


def _without(columns: Array, nuisances: Array) -> Array:
    basis = np.linalg.qr(nuisances.astype(np.float64))[0]
    return np.asarray(columns - basis @ (basis.T @ columns))


def model_for(codebook: Codebook) -> Model:
    return _model(codebook.fixed.astype(np.int8).tobytes())


@cache
def _model(fixed: bytes) -> Model:
    return Model(np.frombuffer(fixed, np.int8).reshape(MODULES, MODULES).astype(np.float64))

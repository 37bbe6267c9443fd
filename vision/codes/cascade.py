"""Find and read every code in a frame, cheapest method first."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.codes import zbar
from vision.codes.aligning import FINE, align_to, landmarks
from vision.codes.blobs import find_squares
from vision.codes.codebook import Codebook
from vision.codes.decoding import Decoded, decode, decode_enlarged, decode_modules, enlarged
from vision.codes.matching import BLURS_MODULES, USUAL_BLUR, model_for
from vision.codes.pyramid import Pyramid, handedness, module_px, within_any
from vision.codes.symbol import CARD_PAYLOAD, MODULES
from vision.images import Array, square

LEAST_SQUARENESS = 0.4
FINDER_HINTED = 0.45
"""Worth trying to read when the middling finder shows this well."""
FINDER_SEEN = 0.7
"""Certainly a code when even the worst finder shows this well."""
SAME_CODE_MODULES = 8
SAME_SQUARE_MODULES = 3
ATTEMPTS = 4
HOPEFUL_SCORE = 0.5
MOST_SQUARES = 600
MOST_LAST_OPINIONS = 12


@dataclass(frozen=True, eq=False)
class Spot:
    """One QR code in the frame."""

    warp: Array
    text: str | None
    """None when it is certainly a code, but cannot be read."""
    foreign: bool = False


def find_codes(
    pyramid: Pyramid,
    codebook: Codebook,
    sides_px: tuple[float, float],
    expected: Sequence[Spot] = (),
) -> list[Spot]:
    """`sides_px` bounds the codes that are worth matching; `expected` are codes seen here a moment ago."""
    search = _Search(pyramid, codebook)
    search.decode_frame()
    search.match(search.squares(sides_px))
    search.match(search.near(warps_of(expected)))
    search.name_the_rest()
    return search.spots


def with_codes_at(pyramid: Pyramid, codebook: Codebook, spots: Sequence[Spot], warps: Array) -> list[Spot]:
    """The spots, with any more that can be matched about where these warps put them."""
    search = _Search(pyramid, codebook)
    search.spots = [spot for spot in spots if spot.text is not None]
    search.match(search.near(warps))
    unread = [spot for spot in spots if spot.text is None and len(search.unclaimed(spot.warp[None]))]
    found = [spot for spot in search.spots if spot not in spots]
    return search.spots + unread if found else list(spots)


def warps_of(spots: Sequence[Spot]) -> Array:
    return np.array([spot.warp for spot in spots]).reshape(-1, 2, 3)


def ours_and_foreign(spots: Sequence[Spot]) -> tuple[list[Spot], list[Spot]]:
    return [spot for spot in spots if not spot.foreign], [spot for spot in spots if spot.foreign]


class _Search:
    def __init__(self, pyramid: Pyramid, codebook: Codebook) -> None:
        self._pyramid, self._codebook, self._model = pyramid, codebook, model_for(codebook)
        self.spots: list[Spot] = []
        self._left: Array = np.empty((0, 2, 3))

    def decode_frame(self) -> None:
        self._keep_decoded(decode(self._pyramid.grey))

    def _keep_decoded(self, decoded: list[Decoded]) -> None:
        self.spots += [Spot(code.warp, code.text, foreign=True) for code in decoded if not code.like_a_card]
        ours = [code for code in decoded if code.like_a_card]
        if ours:
            # zxing-cpp gives whole pixels and guesses one corner; the table's plane needs better.
            warps = self._model.either_way.align(self._pyramid, np.array([code.warp for code in ours]), 2)
            warps = self._facing(warps, FINE.sample(self._pyramid, warps))[0]
            rows = [self._codebook.rows.get(code.text) for code in ours]
            known = np.array([row is not None for row in rows])
            if known.any():
                warps[known] = self._polished(
                    warps[known], np.array([row for row in rows if row is not None])
                )
            self._keep(warps, [code.text for code in ours])

    def squares(self, sides_px: tuple[float, float]) -> Array:
        warps = self.unclaimed(find_squares(self._pyramid, sides_px, warps_of(self.spots)))
        if not len(warps):
            return warps
        likeness = landmarks().squareness(self._pyramid, warps)
        order = np.argsort(-likeness)[:MOST_SQUARES]
        warps = _distinct(warps[order[likeness[order] > LEAST_SQUARENESS]])
        if not len(warps):
            return warps
        return self._model.either_way.align(self._pyramid, landmarks().settle(self._pyramid, warps), 1)

    def match(self, warps: Array) -> None:
        warps = self.unclaimed(warps)
        if not len(warps):
            return
        patches = FINE.sample(self._pyramid, warps)
        hinted = landmarks().finders(patches)[:, 1] > FINDER_HINTED
        if not hinted.any():
            return
        warps, patches = self._facing(warps[hinted], patches[hinted])
        for attempt in range(ATTEMPTS if len(self._codebook) else 0):
            matches = self._model.match(patches, self._codebook, unusual=attempt > 0)
            warps = align_to(patches, warps, self._patterns(matches.rows), BLURS_MODULES[USUAL_BLUR])
            self._keep(warps[matches.sure], [self._codebook.codes[row] for row in matches.rows[matches.sure]])
            hopeless = ~matches.sure & (matches.scores < HOPEFUL_SCORE) & (attempt > 0)
            self._left = np.concatenate([self._left, warps[hopeless]])
            warps = self.unclaimed(warps[~matches.sure & ~hopeless])
            if not len(warps):
                break
            patches = _flattened(self._pyramid, warps) if attempt == 1 else FINE.sample(self._pyramid, warps)
        self._left = np.concatenate([self._left, warps])

    def near(self, warps: Array) -> Array:
        """Align warps that are already upright, but may be a module or two out."""
        if not len(warps := self.unclaimed(warps)):
            return warps
        return self._model.either_way.align(self._pyramid, landmarks().upright(self._pyramid, warps), 1)

    def name_the_rest(self) -> None:
        """Decode what matched nothing, since it may be a code from outside the codebook."""
        warps = self.unclaimed(self._left)
        if not len(warps):
            return
        warps = self._model.either_way.align(self._pyramid, warps, 2)
        patches = FINE.sample(self._pyramid, warps)
        finders = landmarks().finders(patches)
        patterns = self._model.whole(self._model.estimate(patches))
        others = self._model.whole_of_any(patches)
        unread = []
        for n in np.argsort(-finders[:, 0]):
            if finders[n, 1] > FINDER_SEEN and len(self.unclaimed(warps[n : n + 1])):
                if text := decode_modules(patterns[n]) or decode_modules(others[n]):
                    self._keep(warps[n : n + 1], [text])
                elif (code := decode_enlarged(self._pyramid, warps[n])) is not None:
                    self._keep_decoded([code])
                elif finders[n, 0] > FINDER_SEEN:
                    unread.append(n)
        warps = _distinct(self.unclaimed(warps[unread]))
        self._keep(warps, [None] * len(warps))

    def _facing(self, warps: Array, patches: Array) -> tuple[Array, Array]:
        """Turn warps over where needed. A mirror flips the whole frame, so all its codes vote."""
        ours = warps_of([spot for spot in self.spots if not spot.foreign])
        votes = np.sign(handedness(ours) if len(ours) else handedness(warps))
        way = (votes if len(ours) else votes * self._model.unmirrored(patches)).sum()
        wrong = handedness(warps) * way < 0
        warps[wrong] = warps[wrong][:, :, [1, 0, 2]]
        turned = patches[wrong].reshape(-1, FINE.count, FINE.count).transpose(0, 2, 1)
        patches[wrong] = turned.reshape(-1, FINE.count**2)
        return warps, patches

    def _patterns(self, rows: Array) -> Array:
        return self._model.whole(self._codebook.signs[rows])

    def _polished(self, warps: Array, rows: Array) -> Array:
        return align_to(
            FINE.sample(self._pyramid, warps), warps, self._patterns(rows), BLURS_MODULES[USUAL_BLUR]
        )

    def _keep(self, warps: Array, texts: Sequence[str | None]) -> None:
        self.spots += [_spot(warps[n], texts[n]) for n in _distinct_rows(warps, SAME_CODE_MODULES)]

    def unclaimed(self, warps: Array) -> Array:
        return np.asarray(warps[~within_any(warps[:, :, 2], warps_of(self.spots), MODULES / 2)])


def with_last_opinions(pyramid: Pyramid, spots: Sequence[Spot], unread: Sequence[Spot]) -> list[Spot]:
    """The spots, with any of the unread ones that zbar can name."""
    asked = unread[:MOST_LAST_OPINIONS]
    texts = zbar.read_patches([enlarged(pyramid, spot.warp) for spot in asked])
    named = {spot: _spot(spot.warp, text) for spot, text in zip(asked, texts, strict=True) if text}
    return [named.get(spot, spot) for spot in spots]


def _spot(warp: Array, text: str | None) -> Spot:
    return Spot(warp, text, foreign=text is not None and not CARD_PAYLOAD.fullmatch(text))


def _distinct(warps: Array) -> Array:
    return np.asarray(warps[_distinct_rows(warps, SAME_SQUARE_MODULES)])


def _distinct_rows(warps: Array, reach_modules: float) -> list[int]:
    """The first of each set of warps that share a centre."""
    centres = warps[:, :, 2]
    close = np.linalg.norm(centres[:, None] - centres, axis=2) < reach_modules * module_px(warps)
    return [int(n) for n in np.flatnonzero(~np.tril(close, -1).any(axis=1))]


def _flattened(pyramid: Pyramid, warps: Array) -> Array:
    """Fine patches with the edge of any hard shadow divided out."""
    rows = pyramid.sample(warps, FINE.points, FINE.spacing)
    for row in rows:
        patch = row.reshape(FINE.count, FINE.count)
        patch /= cv2.blur(cv2.morphologyEx(patch, cv2.MORPH_CLOSE, square(11)), (3, 3)) / 255 + 1e-3
    return np.asarray(rows.mean(axis=1, keepdims=True) - rows)

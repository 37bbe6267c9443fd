"""What has changed in a video, worked out on thumbnails so that a table at rest costs almost nothing."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.images import Array, Image, Rect, halved, merged, square, to_grey

THUMBNAIL_PX = 480
NOISE_SIGMAS = 5
LEAST_CHANGE = 5
"""In grey levels, on top of the allowances below."""
LIGHT_ALLOWANCE = 0.05
SHAKE_ALLOWANCE = 0.2
"""A share of the local contrast, so that a camera that trembles by a pixel changes nothing."""
BLOWN_OUT = 248
DAZZLED_SHARE = 0.01
DIMMED = 0.94
"""A frame with this share blown out hides faint print, so is read again once the exposure falls this far."""
WHOLE_SHARE = 0.55
"""When this much of the frame has changed, it is the light or the camera and not something on the table."""
HAND_CARDS = 1.3
HAND_AT_EDGE_CARDS = 0.3
"""The least area of a hand, in cards' areas, clear of the frame's edge and touching it."""
HIDING_SECONDS = 20
RESTING_SECONDS = 3
"""How long something may keep still and yet be a hand, when it hides a card and when it only reaches in from
the frame's edge. Anything else that keeps still is part of the table: paper, or cards dealt face down."""


def _gain(image: Image, older: Image) -> float:
    """How much brighter the picture has become, going by the middling pixel."""
    new, old = image[::8, ::8].ravel(), older[::8, ::8].ravel()
    usable = (old > 12) & (old < BLOWN_OUT) & (new < BLOWN_OUT)
    ratios = new[usable] / old[usable].astype(np.float32)
    return float(np.partition(ratios, len(ratios) // 2)[len(ratios) // 2]) if len(ratios) > 20 else 1.0


def _differences(image: Image, older: Image, allowance: Image) -> Image:
    gain = _gain(image, older)
    if abs(gain - 1) > 0.015:
        older = cv2.convertScaleAbs(older, alpha=gain)
        # What was blown out may have been any brightness.
        image = np.minimum(image, min(255, round(BLOWN_OUT * gain)))
        older = np.minimum(older, min(255, round(BLOWN_OUT * gain)))
    difference = cv2.absdiff(image, older)
    if difference.ndim == 3:
        blue, green, red = cv2.split(difference)
        difference = cv2.max(cv2.max(blue, green), red)
    sample = difference[::8, ::8].ravel()
    sigma = 1.5 * (float(np.partition(sample, len(sample) // 2)[len(sample) // 2]) + 0.3)
    floor = min(max(LEAST_CHANGE, NOISE_SIGMAS * sigma), 30)
    over = cv2.threshold(cv2.subtract(difference, allowance), floor, 1, cv2.THRESH_BINARY)[1]
    if cv2.countNonZero(over) < 3:
        return np.zeros_like(over)
    return cv2.threshold(cv2.boxFilter(over, -1, (3, 3), normalize=False), 2, 255, cv2.THRESH_BINARY)[1]


def _dazzling(grey: Image) -> bool:
    return bool(np.count_nonzero(grey >= BLOWN_OUT) > DAZZLED_SHARE * grey.size)


def _allowance(grey: Image) -> Image:
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square(3))
    return cv2.addWeighted(contrast, SHAKE_ALLOWANCE, grey, LIGHT_ALLOWANCE, 0)


def _share(mask: Image, outline: Array) -> float:
    """How much of an outline, in the mask's pixels, the mask covers."""
    rect = Rect.around(outline).within(Rect.of(mask))
    if rect.empty or not cv2.countNonZero(mask[rect.slices]):
        return 0
    inside = np.zeros_like(mask[rect.slices])
    cv2.fillConvexPoly(inside, np.rint(outline - rect[:2]).astype(np.int32), (255,))
    return cv2.countNonZero(cv2.bitwise_and(inside, mask[rect.slices])) / max(1, cv2.countNonZero(inside))


class Changes:
    """Compares each frame with the one before, and with the table as it was last read."""

    def __init__(self) -> None:
        self._last: Image | None = None
        self.shrink = 1
        self.moving = False
        self._dazzled = 0.0
        """The highest exposure at which a blown-out frame was read, against that of the last reading."""

    def see(self, grey: Image, margin_px: int) -> list[Rect]:
        """The parts of this frame, with a margin, that must be read again. They then count as read."""
        whole, small, self.shrink = Rect.of(grey), grey, 1
        while max(small.shape) > THUMBNAIL_PX and min(small.shape) > 32:
            small, self.shrink = halved(small), 2 * self.shrink
        last, self._last = self._last, small.copy()
        if last is None:
            self._read, self._allowance = small.copy(), _allowance(small)
            self._first, self.motion = small.copy(), np.zeros_like(small)
            self._dazzled = float(_dazzling(small))
            return [whole]
        changed = _differences(small, self._read, self._allowance)
        stirred = cv2.countNonZero(changed) > 0
        # With no change since the last reading, which was of the frame before or its like, nothing moved.
        self.motion = _differences(small, last, self._allowance) if stirred else changed
        self.moving = stirred and cv2.countNonZero(self.motion) > 0
        dimmed = self._dazzled > 0 and _gain(small, self._read) < DIMMED * self._dazzled
        if not (stirred or dimmed):
            return []
        contours = cv2.findContours(
            cv2.dilate(changed, square(5)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]
        boxes = (np.array(cv2.boundingRect(contour)) * self.shrink for contour in contours)
        rects = merged(
            [
                Rect(x, y, x + w, y + h).grown(margin_px).within(whole)
                for x, y, w, h in map(np.ndarray.tolist, boxes)
            ]
        )
        gain = _gain(small, self._read)
        if dimmed or sum(rect.area for rect in rects) > WHOLE_SHARE * whole.area:
            rects, self._dazzled = [whole], 0
        self._dazzled = max(self._dazzled / max(gain, 0.01), float(_dazzling(small)))
        self._read = cv2.convertScaleAbs(self._read, alpha=gain)
        for rect in rects:
            part = Rect(*(value // self.shrink for value in rect)).slices
            self._read[part] = small[part]
        self._allowance = _allowance(self._read)
        return rects

    def lay_under(self, card: Array, top: Array) -> bool:
        """Whether the first frame already showed this card sticking out from under a top one, now gone."""
        changed = _differences(self._read, self._first, self._allowance)
        shares = []
        for outline, other in ((card, top), (top, card)):
            sliver = cv2.fillConvexPoly(
                np.zeros_like(changed), np.rint(outline / self.shrink).astype(np.int32), (255,)
            )
            cv2.fillConvexPoly(sliver, np.rint(other / self.shrink).astype(np.int32), (0,))
            sliver = cv2.erode(sliver, square(2))
            shares.append(cv2.countNonZero(sliver & changed) / max(cv2.countNonZero(sliver), 10))
        return shares[1] > 0.1 and shares[0] < shares[1] / 2

    def stirs(self, outline: Array) -> bool:
        """Whether anything moved inside this outline since the frame before."""
        return self.moving and _share(self.motion, outline / self.shrink) > 0.01


class Hands:
    """Finds what has come over the table and is no card, by comparison with the table when it was clear."""

    def __init__(self) -> None:
        self._clear: Image | None = None
        self._mask: Image | None = None
        self._shrink = 1

    def forget(self) -> None:
        """The camera has moved, so the clear table must be learnt again."""
        self._clear = self._mask = None

    @property
    def present(self) -> bool:
        return self._mask is not None

    def cover(self, outline: Array) -> float:
        return 0 if self._mask is None else _share(self._mask, outline / self._shrink)

    def see(
        self,
        frame: Image,
        changes: Changes,
        cards: Sequence[Array],
        missing: Sequence[Array],
        card_px: float,
        seconds: float,
    ) -> None:
        """`cards` are outlines, old and new, that explain a difference, and `missing` those of cards that
        have gone from view. `card_px` is a card's area."""
        self._shrink = 2 * changes.shrink
        size = (changes.motion.shape[1] // 2, changes.motion.shape[0] // 2)
        small = halved(cv2.resize(frame, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR))
        small = cv2.blur(small[..., :3] if small.ndim == 3 else small, (3, 3))
        if self._clear is None or self._clear.shape != small.shape:
            self._clear, self._calm, self._stirred = small, small, np.full(size[::-1], seconds)
            return
        rested = (seconds - self._stirred > RESTING_SECONDS).astype(np.uint8)
        calm = cv2.convertScaleAbs(self._calm, alpha=_gain(self._clear, self._calm))
        self._calm = cv2.copyTo(self._clear, rested, calm)
        self._stirred[halved(changes.motion) > 0] = seconds
        clear = cv2.convertScaleAbs(self._clear, alpha=_gain(small, self._clear))
        allowance = _allowance(to_grey(clear))
        different = _differences(small, self._clear, allowance)
        # A plain sleeve on a patterned table can be learnt as table. What is back as it was is no hand.
        different &= _differences(small, self._calm, allowance)
        different = cv2.morphologyEx(different, cv2.MORPH_CLOSE, square(5))
        unexplained = different.copy()
        for outline in cards:
            corners = np.rint(outline / self._shrink).astype(np.int32)
            cv2.fillConvexPoly(unexplained, corners, (0,))
            cv2.polylines(unexplained, [corners], True, (0,), 4)
        hands = np.zeros_like(different)
        contours = cv2.findContours(different, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        for contour in contours if cv2.countNonZero(different) < WHOLE_SHARE * different.size else ():
            x, y, width, height = cv2.boundingRect(contour)
            at_edge = min(x, y, size[0] - x - width, size[1] - y - height) == 0
            least = card_px / self._shrink**2 * (HAND_AT_EDGE_CARDS if at_edge else HAND_CARDS)
            if cv2.contourArea(contour) < least:
                continue
            region = cv2.drawContours(np.zeros_like(different), [contour], 0, (255,), cv2.FILLED)
            hiding = any(_share(region, outline / self._shrink) > 0.3 for outline in missing)
            patience = HIDING_SECONDS if hiding else RESTING_SECONDS if at_edge else 0
            if (
                seconds - self._stirred[region > 0].max() <= patience
                and cv2.countNonZero(cv2.bitwise_and(region, unexplained)) > least
                and _has_come(contour, unexplained, small, clear)
            ):
                hands = cv2.bitwise_or(hands, region)
        self._mask = hands if cv2.countNonZero(hands) else None
        self._clear = cv2.copyTo(clear, cv2.dilate(hands, square(5)), small)


def _has_come(contour: Array, unexplained: Image, now: Image, before: Image) -> bool:
    """A difference is a thing that has come or has gone. Its edge is in the picture that holds it."""
    columns, rows = contour[:, 0].T
    own = unexplained[rows, columns] > 0
    edge_now, edge_before = (
        int(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, square(5))[rows[own], columns[own]].sum())
        for image in (now, before)
    )
    return edge_now > edge_before

"""What has changed in a video, worked out on thumbnails so that a table at rest costs almost nothing."""

import cv2
import numpy as np

from vision.images import BLOWN_OUT, Array, Image, Rect, channel_bounds, halved, merged, square

THUMBNAIL_PX = 480
NOISE_SIGMAS = 5
LEAST_CHANGE = 5
PLAIN_CHANGE = 30
"""In grey levels, on top of the allowances below: what counts with no noise, and with any."""
LIGHT_ALLOWANCE = 0.05
SHAKE_ALLOWANCE = 0.2
"""A share of the local contrast, so that a camera that trembles by a pixel changes nothing."""
NEARLY_BLACK = 12
"""The grey level below which a pixel says nothing of the exposure."""
STEADY_GAIN = 0.015
"""A change of exposure by less than this share is left uncorrected."""
DAZZLED_SHARE = 0.01
DIMMED = 0.94
"""A frame with this share blown out hides faint print, so is read again once the exposure falls this far."""
WHOLE_SHARE = 0.55
"""When this much of the frame has changed, it is the light or the camera and not something on the table."""
STIRRED_SHARE = 0.01
UNCOVERED_SHARE = 0.1
"""How much of an outline must have moved, and of the place where a top card stuck out must have changed."""


def gain_since(image: Image, older: Image) -> float:
    """How much brighter the picture has become, going by the middling pixel."""
    new, old = image[::8, ::8].ravel(), older[::8, ::8].ravel()
    usable = (old > NEARLY_BLACK) & (old < BLOWN_OUT) & (new < BLOWN_OUT)
    ratios = new[usable] / old[usable].astype(np.float32)
    return float(np.partition(ratios, len(ratios) // 2)[len(ratios) // 2]) if len(ratios) > 20 else 1.0


def differences(image: Image, older: Image, allowance: Image) -> Image:
    """A mask of what has changed by more than exposure, noise and the allowance explain."""
    gain = gain_since(image, older)
    if abs(gain - 1) > STEADY_GAIN:
        older = cv2.convertScaleAbs(older, alpha=gain)
        # What was blown out may have been any brightness.
        image = np.minimum(image, min(255, round(BLOWN_OUT * gain)))
        older = np.minimum(older, min(255, round(BLOWN_OUT * gain)))
    difference = channel_bounds(cv2.absdiff(image, older))[1]
    sample = difference[::8, ::8].ravel()
    sigma = 1.5 * (float(np.partition(sample, len(sample) // 2)[len(sample) // 2]) + 0.3)
    floor = min(max(LEAST_CHANGE, NOISE_SIGMAS * sigma), PLAIN_CHANGE)
    over = cv2.threshold(cv2.subtract(difference, allowance), floor, 1, cv2.THRESH_BINARY)[1]
    if cv2.countNonZero(over) < 3:
        return np.zeros_like(over)
    return cv2.threshold(cv2.boxFilter(over, -1, (3, 3), normalize=False), 2, 255, cv2.THRESH_BINARY)[1]


def _dazzling(grey: Image) -> bool:
    return bool(np.count_nonzero(grey >= BLOWN_OUT) > DAZZLED_SHARE * grey.size)


def allowance_of(grey: Image) -> Image:
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square(3))
    return cv2.addWeighted(contrast, SHAKE_ALLOWANCE, grey, LIGHT_ALLOWANCE, 0)


def share_covered(mask: Image, outline: Array) -> float:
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
            self._read, self._allowance = small.copy(), allowance_of(small)
            self._first, self.motion = small.copy(), np.zeros_like(small)
            self._dazzled = float(_dazzling(small))
            return [whole]
        changed = differences(small, self._read, self._allowance)
        stirred = cv2.countNonZero(changed) > 0
        # With no change since the last reading, which was of the frame before or its like, nothing moved.
        self.motion = differences(small, last, self._allowance) if stirred else changed
        self.moving = stirred and cv2.countNonZero(self.motion) > 0
        dimmed = self._dazzled > 0 and gain_since(small, self._read) < DIMMED * self._dazzled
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
        gain = gain_since(small, self._read)
        if dimmed or sum(rect.area for rect in rects) > WHOLE_SHARE * whole.area:
            rects, self._dazzled = [whole], 0
        self._dazzled = max(self._dazzled / max(gain, 0.01), float(_dazzling(small)))
        self._read = cv2.convertScaleAbs(self._read, alpha=gain)
        for rect in rects:
            part = Rect(*(value // self.shrink for value in rect)).slices
            self._read[part] = small[part]
        self._allowance = allowance_of(self._read)
        return rects

    def lay_under(self, card: Array, top: Array) -> bool:
        """Whether the first frame already showed this card sticking out from under a top one, now gone."""
        changed = differences(self._read, self._first, self._allowance)
        shares = []
        for outline, other in ((card, top), (top, card)):
            sliver = cv2.fillConvexPoly(
                np.zeros_like(changed), np.rint(outline / self.shrink).astype(np.int32), (255,)
            )
            cv2.fillConvexPoly(sliver, np.rint(other / self.shrink).astype(np.int32), (0,))
            sliver = cv2.erode(sliver, square(2))
            shares.append(cv2.countNonZero(sliver & changed) / max(cv2.countNonZero(sliver), 10))
        return shares[1] > UNCOVERED_SHARE and shares[0] < shares[1] / 2

    def stirs(self, outline: Array) -> bool:
        """Whether anything moved inside this outline since the frame before."""
        return self.moving and share_covered(self.motion, outline / self.shrink) > STIRRED_SHARE

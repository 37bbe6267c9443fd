"""Keep the codes of a video up to date, reading only where the picture has changed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.codes.cascade import Spot, find_codes, warps_of
from vision.codes.codebook import Codebook
from vision.codes.pyramid import Pyramid, module_px, within_any
from vision.codes.symbol import MODULES
from vision.images import Array, Image, Rect, merged
from vision.reader import SMALLEST_FRAME_PX, code_sides

AVERAGED_FRAMES = 8
SECOND_LOOK_SECONDS = 0.19
"""Sooner than a group settles, so that it settles with whatever the second look finds."""
LONGEST_WAIT_SECONDS = 8


def reread(
    grey: Image, parts: Sequence[Rect], spots: Sequence[Spot], lost: Sequence[Spot], codebook: Codebook
) -> list[Spot]:
    """The spots, with those in these parts read afresh. `lost` are places where codes may show again."""
    whole = Rect.of(grey)
    sides = code_sides((whole.right, whole.bottom))
    spots = list(spots)
    for part in parts:
        if min(part.right - part.left, part.bottom - part.top) < SMALLEST_FRAME_PX:
            continue
        stale = [spot for spot in spots if part.holds(spot.warp[:, 2]) or part == whole]
        # The part grows to hold every code that it cuts, so that none is lost for being cut.
        reaches = [
            Rect.around(spot.warp[None, :, 2]).grown(round(MODULES * float(module_px(spot.warp))))
            for spot in stale
        ]
        part = merged([part, *reaches])[0].within(whole)
        corner = np.array([[0, 0, part.left], [0, 0, part.top]])
        expected = [
            replace(spot, warp=spot.warp - corner)
            for spot in (*stale, *lost)
            if not spot.foreign and part.holds(spot.warp[:, 2])
        ]
        found = find_codes(Pyramid(np.ascontiguousarray(grey[part.slices])), codebook, sides, expected)
        spots = [spot for spot in spots if spot not in stale]
        kept = warps_of(spots)
        for spot in found:
            warp = spot.warp + corner
            if not within_any(warp[None, :, 2], kept, MODULES / 2)[0]:
                spots.append(replace(spot, warp=warp))
    return spots


@dataclass(eq=False)
class _Wait:
    part: Rect
    still_since: float
    delay: float = SECOND_LOOK_SECONDS


class Evidence:
    """Parts of the frame that have come to rest are read again from the mean of several frames, which has
    less noise; and again, ever more rarely, for as long as they hold a card that is not read."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, Image]] = deque(maxlen=AVERAGED_FRAMES)
        self._waits: list[_Wait] = []

    def gather(self, grey: Image, changed: Sequence[Rect], seconds: float) -> None:
        stirred = [wait for wait in self._waits if any(not wait.part.within(part).empty for part in changed)]
        self._waits = [wait for wait in self._waits if wait not in stirred]
        self._waits += [_Wait(part, seconds) for part in merged([*changed, *(wait.part for wait in stirred)])]
        if self._waits:
            self._frames.append((seconds, grey.copy()))
        else:
            self._frames.clear()

    def due(self, grey: Image, unread: Sequence[Array], seconds: float) -> tuple[Image, list[Rect]]:
        """A frame with the parts that are due averaged, and those parts. `unread` are outlines."""
        ready = [wait for wait in self._waits if seconds - wait.still_since >= wait.delay]
        if not ready:
            return grey, []
        grey, parts = grey.copy(), []
        for wait in ready:
            self._waits.remove(wait)
            doubts = merged([Rect.around(outline).grown(8).within(wait.part) for outline in unread])
            for part in [wait.part] if wait.delay == SECOND_LOOK_SECONDS else doubts:
                frames = [frame[part.slices] for time, frame in self._frames if time >= wait.still_since]
                total = np.zeros(frames[0].shape, np.uint16)
                for frame in frames:
                    total += frame
                grey[part.slices] = cv2.convertScaleAbs(total, alpha=1 / len(frames))
                parts.append(part)
            later = wait.delay + min(3 * wait.delay, LONGEST_WAIT_SECONDS)
            self._waits += [_Wait(part, wait.still_since, later) for part in doubts]
        return grey, parts
